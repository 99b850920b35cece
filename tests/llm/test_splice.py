from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.model.loopback import fenced
from healbot.fixes.plan import DeclinedError
from healbot.fixes.target import Target
from healbot.llm.answer import Answer, read_answer
from healbot.llm.excerpts import Excerpts
from healbot.llm.splice import spliced
from healbot.model import Rule, Violation
from healbot.repo.tree import Tree


def splice(path, text, reply, is_second=False):
    """Answers for the code around `old`. `reply` is a text, or a function of that code."""
    start, file = text.index("old"), Excerpts(path, text)
    statement = file.statement(start, start + 3)
    excerpt = file.at(file.function(statement) if is_second else statement)
    violation = Violation("R-1", "forbidden", "No", path, start=start, end=start + 3)
    target = Target(path, text, Rule("R-1"), [violation], Tree(Path(), ()), tuple, "model")
    return spliced(target, file, excerpt, read_answer(reply if isinstance(reply, str) else reply(excerpt.code)))


def renaming(code):
    return fenced(code.replace("old", "new1"))


FILES = {
    "a.py": 'class A:\n    def f(self):\n        """One.\n\n        Two."""\n'
    '        old("""\n  x\n""",\n# c\n            1)  # d\n',
    "a.js": "describe('a', () => {\n\tif (a) { old(`\n${b}\n\t\tc`) }  \n})",
    "a.go": "package a\n\nfunc f() {\n\told(\n\t\t`a\nb`,\n\t)\nL:\n\tfor {\n\t\tbreak L\n\t}\n}\n",
    "a.rs": "impl A {\n    fn f() -> u8 {\n        // é😀\n        old(1)\n    }\n}\n",
    "A.java": "class A {\n  int a = old();\n}\n",
    "a.vue": "<template>\n  <p>a</p>\n</template>\n<script>\nfunction f() {\n  old('```')\n}\n</script>\n",
    "a.rb": "def f\n  old 1 # why\nend\n",
    "a.yml": "a:\n  - b: old\n    c: 1\n",
    "a.txt": "one\n   old two\nthree",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("path", FILES)
def test_only_what_the_model_changed_changes(path, newline):
    text = FILES[path].replace("\n", newline)
    assert {splice(path, text, renaming, is_second) for is_second in (False, True)} == {text.replace("old", "new1")}


@pytest.mark.parametrize(
    "reply",
    [
        "```python\nwith a() as b:\n    c(b)\n```",
        "Sure: ~~~\r\n        with a() as b:\r\n            c(b)\r\n~~~\r\nDone.",
        "<think>\n```\ndraft()\n```\nDECLINE\n</think>\n```\n\nwith a() as b:  # PROSE\n    # PROSE\n    c(b)```",
        "Before:\n```\nold()\n```\nAfter:\n```\nwith a() as b:\n    c(b)\n```\nIMPORT: none",
        "1. Use\n   ```py\n   with a() as b:\n       c(b)\n   ```\nIMPORT: import unused\nIMPORT: print(1)",
    ],
)
def test_a_reply_is_read_however_it_is_laid_out(reply):
    assert splice("a.py", "def f():\r\n    old()\r\n", reply) == "def f():\r\n    with a() as b:\r\n        c(b)\r\n"


def test_of_several_blocks_the_one_most_like_the_old_code_is_the_answer():
    reply = "```\nconst a = fresh(b)\n```\nUse it so:\n```\nprint(a)\n```"
    assert splice("a.js", "const a = old(b)\n", reply) == "const a = fresh(b)\n"


def test_a_new_string_keeps_its_lines():
    assert splice("a.js", "{\n  old()\n}\n", "```\nf(`a\nb`,\n  1)\n```") == "{\n  f(`a\nb`,\n    1)\n}\n"


@pytest.mark.parametrize(
    "reply",
    [
        "```\nreturn loads(a)\n```\nIMPORT: from json import loads, dumps",
        "**Import:** `from json import loads`\n```\nreturn loads(a)\n```",
        "```\nfrom json import loads\n\nreturn loads(a)\n```",
        "```\nreturn loads(a)\n```\n```\nfrom json import loads\nimport sys\n```",
        "```\nreturn loads(a)\nIMPORT: from json import loads\n```",
    ],
)
def test_imports_are_placed_and_those_left_unused_go(reply):
    text = "import sys\nimport ast\n\n\ndef f(a):\n    return ast.old(a)\n"
    lines = splice("a.py", text, reply).splitlines()
    assert (sorted(filter(None, lines[:-2])), lines[-1]) == (
        ["from json import loads", "import sys"],
        "    return loads(a)",
    )


def test_an_import_that_the_new_code_holds_is_not_added_again():
    assert (
        splice("a.rs", "use old::Value;\n", "```\nuse new::Value;\n```\nIMPORT: use new::Value;") == "use new::Value;\n"
    )


def test_an_import_that_would_change_a_names_meaning_is_refused():
    with pytest.raises(DeclinedError, match="another `loads`"):
        splice("a.py", "from pickle import loads\nold(loads)\n", "```\nloads(1)\n```\nIMPORT: from json import loads")


@pytest.mark.parametrize("sign", ["\0", "\x1b", "\u202e", "\u200b"])
def test_an_invisible_character_is_refused_unless_the_code_had_it(sign):
    with pytest.raises(DeclinedError, match="cannot see"):
        splice("a.txt", "old\n", fenced(f"a{sign}b"))
    assert splice("a.txt", f"old{sign}b\n", renaming) == f"new1{sign}b\n"


def test_only_the_word_deletes():
    assert splice("a.js", "a()\n  old()\nb()\n", "**DELETE**") == "a()\nb()\n"
    assert [read_answer(each).kind for each in ("```js\n```", "DELETE FROM users", "I would DELETE.")] == [
        "no-code"
    ] * 3


def test_a_comment_is_kept_only_where_the_violation_is_in_one():
    assert splice("a.js", "// old way\nf()\n", "```\n// another way\n```") == "// another way\nf()\n"
    markup = "```\nconst a = <p>{/* PROSE */}<b /></p>\n```"
    assert splice("a.jsx", "const a = <p><old /></p>\n", markup) == "const a = <p><b /></p>\n"


def test_an_open_fence_a_secret_and_a_flood_are_no_code():
    replies = ("```js\nf(", "```\nconst password = 'made-up-1'\n```", fenced("f()\n" * 7000))
    assert [read_answer(each) for each in replies] == [Answer("cut-off"), Answer("secret"), Answer("too-long")]


@given(st.lists(st.sampled_from(["```", "~~~", "\n", " ", "f()", "IMPORT:", "import a", "# c", "'''", "(", "é", "\r"])))
def test_no_reply_touches_code_outside_its_statement(parts):
    answer = read_answer("```\n" + "".join(parts) + "\n```")
    if answer.kind == "code":
        try:
            text = splice("a.py", "def f():\n    first()\n    old()\n    last()\n", "```\n" + "".join(parts) + "\n```")
        except DeclinedError:
            return
        assert ("def f():\n    first()\n" in text, text.endswith("\n    last()\n")) == (True, True)
