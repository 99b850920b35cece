import pytest

from healbot.action.comments.commands import Command, commands_in


@pytest.mark.parametrize(
    ("body", "command"),
    [
        ("/healbot retry", Command("retry")),
        ("Thanks!\r\n  /Healbot APPLY  A-1, `eslint/no-var`\r\n", Command("apply", ("A-1", "eslint/no-var"))),
        ("> 2 fixes ready\n\n/healbot skip A-1", Command("skip", ("A-1",))),
        ("```\ncode\n```\n/healbot skip A-1 ./my docs/__init__.py", Command("skip", ("A-1",), "my docs/__init__.py")),
        ("\ufeff/healbot retry\n-- \nSent by mail", Command("retry")),
        ("<blockquote>\n\n2 fixes ready\n\n</blockquote>\n\n/healbot retry", Command("retry")),
        ("/healbot skip `A-1` `src/lib/`", Command("skip", ("A-1",), "src/lib")),
    ],
)
def test_a_command_is_read_as_people_type_it(body, command):
    assert commands_in(body) == [command]
    assert command.is_valid


@pytest.mark.parametrize(
    "body",
    [
        "> /healbot retry",
        "> You wrote:\n/healbot retry",
        "```\n/healbot retry\n```",
        "~~~sh\n\n/healbot retry",
        "    /healbot retry",
        "`/healbot retry`",
        "Type `\n/healbot retry\n` to go on",
        "- /healbot retry",
        "<!--\n\n/healbot retry\n-->",
        "<pre>\n\n/healbot retry\n</pre>",
        "<blockquote>\n\n/healbot retry\n\n</blockquote>",
        "<details><summary>A log</summary>\n\n/healbot retry\n\n</details>",
        "## /healbot retry",
        "Try /healbot retry",
        "/healbots retry",
    ],
)
def test_a_command_that_is_only_mentioned_is_none(body):
    assert commands_in(body) == []


@pytest.mark.parametrize("body", ["/healbot", "/healbot help", "/healbot skip", "/healbot retry A-1"])
def test_a_wrong_command_is_kept_for_the_reply(body):
    assert [command.is_valid for command in commands_in(body)] == [False]
