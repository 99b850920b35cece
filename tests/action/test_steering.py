"""Commands in comments."""

import pytest

from healbot.demo.double import events
from tests.scenarios.usual import FIX, SUGGESTING, files, healed_pull, open_usual_pull, scores

TIMER = {"src/timer.ts": "export const started = Date.now();\n"}
ORDERS, ROUTES = "src/orders.ts", "src/routes/orders.ts"


@pytest.fixture
def github(github):
    github.grant_as_init()
    return github


def replies(thread):
    return [comment.body for comment in thread.comments if comment.body.startswith("<!-- healbot:reply")]


def test_apply_skip_and_retry_reshape_the_fix_and_are_harmless_when_repeated(github):
    pull = open_usual_pull(github, SUGGESTING)
    github.commit(TIMER | {"src/other.ts": "console.error(1);\n"}, pull)
    github.heal(pull)
    [fix], [notice] = github.fix_pulls, pull.comments
    assert all(f"`/healbot {verb}" in post.body for post in (fix, notice) for verb in ("apply", "skip", "retry"))

    github.server.requests.clear()
    applied = github.say(pull, "Looks right.\n\n/healbot apply time-001", fail_on_violation=True)
    assert github.changed(fix) == [ORDERS, "src/other.ts", ROUTES, "src/timer.ts"]
    assert (applied.reactions, len(github.calls) <= 15) == (["+1"], True)
    assert "it would be only a suggestion: the hint asks for a review" in fix.body
    assert "suggestion" not in notice.body.partition("<sub>")[0]

    skipped = github.say(fix, "/healbot skip LOG-001 src/other.ts")
    assert github.changed(fix) == [ORDERS, ROUTES, "src/timer.ts"]
    assert "A reviewer refused this fix" in notice.body
    tip = fix.head_sha
    again = github.say(fix, "/healbot skip LOG-001 src/other.ts\n/healbot apply")
    assert (fix.head_sha, skipped.reactions, again.reactions, replies(fix)) == (tip, ["+1"], ["+1"], [])
    assert scores(github)["LOG-001"] == (0.9, 9, 0)

    github.commit({"README.md": "Next\n"}, pull)
    github.heal(pull)
    assert github.changed(fix) == [ORDERS, ROUTES, "src/timer.ts"]

    retry = github.say(pull, "/healbot retry")
    assert "src/other.ts" in github.changed(fix)
    github.say(pull, "/healbot skip LOG-001")
    github.heal(events.issue_comment(github, pull, retry))
    assert (github.changed(fix), retry.reactions) == ([ROUTES, "src/timer.ts"], ["+1"])
    assert scores(github)["LOG-001"] == (0.8, 9, 1)


def test_retry_on_a_closed_fix_opens_it_anew(github):
    pull = healed_pull(github)
    [closed] = github.fix_pulls
    github.close(closed)

    github.say(closed, "/healbot retry")

    [fix] = github.open_fixes
    assert (github.changed(fix), scores(github)["LOG-001"][0]) == ([ORDERS, ROUTES], 0.8)
    assert f"Review and merge [#{fix.number}]" in pull.comments[0].body


def test_a_mistake_gets_one_reply_with_the_right_words_and_changes_nothing(github):
    pull = healed_pull(github)
    tips = github.branches()

    unknown = github.say(pull, "/healbot skip LOG-001\n/healbot aply")
    github.heal(events.issue_comment(github, pull, unknown))
    github.say(pull, "/healbot skip LOG-1")
    github.say(pull, "/healbot skip LOG-001 @team/lib")

    command, rule, path = replies(pull)
    assert all(f"/healbot {verb}" in command for verb in ("apply", "skip", "retry"))
    assert "takes `LOG-001`, `AUTH-001`" in rule
    assert (f"`{ORDERS}`" in path, "@team" in path) == (True, False)
    assert (github.branches(), unknown.reactions) == (tips, [])


def test_only_the_own_words_of_someone_with_write_access_count(github):
    pull = healed_pull(github)
    github.collaborators["reader"] = "read"
    github.server.requests.clear()

    for user in ("outsider", "reader", "other[bot]"):
        github.say(pull, "/healbot skip LOG-001", user)
    github.say(pull, "> /healbot skip LOG-001\n\nDoes that work?")
    edited = github.comment(pull, "/healbot skip LOG-001", "maintainer")
    github.heal(events.issue_comment(github, pull, edited, editor="reader"))

    assert github.writes == []


def test_a_command_is_bound_to_the_commit_that_its_author_was_shown(github):
    pull = healed_pull(github)
    [fix] = github.fix_pulls
    early = {thread: github.comment(github.issues[thread], "/healbot skip LOG-001", "maintainer") for thread in (1, 2)}
    github.commit({"src/late.ts": "console.error(2);\n"}, pull)

    github.heal(events.issue_comment(github, pull, early[1]))
    # By now healbot's posts show the new commit, which the author of the command never saw.
    github.heal(pull)
    github.heal(events.issue_comment(github, pull, early[1]))
    github.heal(events.issue_comment(github, fix, early[2]))

    assert ["has moved on" in reply for reply in replies(pull) + replies(fix)] == [True, True]
    assert github.changed(fix) == ["src/late.ts", ORDERS, ROUTES]


def test_a_command_on_a_fork_changes_the_patch_and_runs_none_of_its_code(github, tmp_path):
    github.permissions["actions"] = "read"
    pull = open_usual_pull(github, SUGGESTING, fork=True)
    github.commit(TIMER, pull)
    run = github.add_run(pull, {"report": {"out.txt": "CONTRACT VIOLATION: TIME-001\n"}})
    github.heal(events.workflow_run(github, run))
    github.grant_as_init()

    github.say(pull, "/healbot apply", test_command=f"touch {tmp_path / 'ran'}")

    assert "Apply the patch below" in pull.comments[0].body
    assert "+export const started = performance.now();" in pull.comments[0].body
    assert (FIX in github.branches(), (tmp_path / "ran").exists()) == (False, False)


def test_on_a_tracking_issue_apply_takes_only_what_the_issue_showed(github):
    github.commit(files("main") | SUGGESTING | TIMER)
    github.heal(events.on_branch(github, "schedule"))
    github.commit({"src/clock.ts": TIMER["src/timer.ts"]})

    github.say(github.issues[1], "/healbot apply")

    assert [github.changed(fix) for fix in github.fix_pulls] == [["src/timer.ts"]]
