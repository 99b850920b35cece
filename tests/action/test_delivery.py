"""How a fix falls back when a step is refused, and what it keeps of each file."""

import pytest

from healbot.demo.double.bare import identity
from healbot.demo.double.web import ApiError
from tests.scenarios.usual import FIX, STATE, files, healed_pull, mended, open_issues, open_usual_pull, scores
from tests.support.faults import spent_quota

FIXED_LINE = "+    logger.error('Payment failed', error);"


def test_where_actions_may_not_open_pull_requests_the_comment_has_a_compare_link(github):
    github.actions_may_open_pulls = False
    pull = open_usual_pull(github)

    outcome = github.heal(pull)

    assert f"/compare/feature...{FIX}?expand=1" in pull.comments[0].body
    assert "Allow GitHub Actions to create and approve pull requests" in pull.comments[0].body
    assert (outcome.outputs["branch"], outcome.outputs["pull-request-number"]) == (FIX, "")


def test_without_contents_write_the_patch_is_in_the_comment(github):
    github.permissions["contents"] = "read"
    pull = open_usual_pull(github)

    outcome = github.heal(pull)

    assert FIXED_LINE in pull.comments[0].body
    assert "`contents: write`" in pull.comments[0].body
    assert "The state was not saved" in outcome.summary


def test_with_no_permission_but_reading_code_the_patch_is_in_the_summary(github):
    github.permissions = {"contents": "read"}

    outcome = github.heal(open_usual_pull(github))

    assert FIXED_LINE in outcome.summary
    assert "`pull-requests: write`" in outcome.summary
    assert outcome.outputs["patch-file"]


def test_a_branch_named_healbot_is_named_and_kept(github):
    pull = open_usual_pull(github)
    blocker = github.commit({"notes.txt": "mine\n"}, "healbot")

    outcome = github.heal(pull)

    assert FIXED_LINE in pull.comments[0].body
    assert "The branch `healbot` keeps git" in pull.comments[0].body
    assert "The state was not saved" in outcome.summary
    assert github.branches()["healbot"] == blocker


def test_a_protected_state_branch_falls_back_and_says_so(github):
    pull = open_usual_pull(github)
    github.protected.add("main")

    outcome = github.heal(pull, state_branch="main")

    assert len(github.fix_pulls) == 1
    assert scores(github) == {"LOG-001": (0.9, 9, 0)}
    assert f"kept on `{STATE}` instead" in outcome.summary


def amend(github):
    """As `git commit --amend` does: other files, with the bot's name and message."""
    bare = github.bare
    message = bare.git("log", "-1", "--format=%B", FIX)
    github.commit({"src/note.ts": "export {};\n"}, FIX)
    sha = bare.commit_tree(f"{FIX}^{{tree}}", [bare.resolve(f"{FIX}~2")], message, identity(github.bot))
    bare.git("update-ref", f"refs/heads/{FIX}", sha)
    github.follow_branches()


@pytest.mark.parametrize("next_commit", [{"src/next.ts": "export {};\n"}, mended()], ids=["needed", "unneeded"])
def test_an_amended_fix_is_left_alone(github, next_commit):
    pull = healed_pull(github)
    amend(github)
    theirs = github.branches()[FIX]
    github.commit(next_commit, pull)

    github.heal(pull)

    assert (github.branches()[FIX], github.fix_pulls[0].state) == (theirs, "open")
    assert f"A person has committed to `{FIX}`" in pull.comments[0].body


def test_the_comment_is_found_on_a_later_page_and_a_persons_copy_is_not_taken_for_it(github):
    pull = open_usual_pull(github)
    forged = github.comment(pull, "<!-- healbot:comment 0 -->\nMine")
    for number in range(118):
        github.comment(pull, f"Remark {number}")
    github.heal(pull)
    github.commit(mended(), pull)

    github.heal(pull)

    assert len(pull.comments) == 120
    assert "all clear" in pull.comments[119].body
    assert forged.body.endswith("Mine")


@pytest.mark.parametrize("sign", [False, True])
def test_line_ends_and_modes_survive_an_update(github, sign):
    github.commit(files("main") | {".gitattributes": "src/lf.ts text eol=crlf\n"})
    code = "import a from 'a';\n\nconsole.error(a);\n"
    pull = github.open_pull({"src/lf.ts": code, "src/crlf.ts": code.replace("\n", "\r\n")})
    github.commit({"src/run.ts": code}, pull, modes={"src/run.ts": "100755"})
    github.heal(pull, sign_commits=sign)
    github.commit({"README.md": "Next\n"}, pull)

    github.heal(pull, sign_commits=sign)

    fixed = "import a from 'a';\nimport { logger } from '@/lib/logger';\n\nlogger.error(a);\n"
    assert github.bare.resolve(f"{FIX}^") == pull.head_sha
    assert (github.read(FIX, "src/lf.ts"), github.read(FIX, "src/crlf.ts")) == (fixed, fixed.replace("\n", "\r\n"))
    assert github.bare.git("ls-tree", FIX, "src/run.ts").startswith("100755")
    assert [github.branches()[name] in github.signed for name in (FIX, STATE)] == [sign, sign]


def test_hundreds_of_fixes_need_no_more_calls(github):
    pull = open_usual_pull(github, copies=100)

    github.heal(pull)

    assert len(github.calls) <= 15
    assert len(open_issues(github)) == 300
    assert "In 100 files" in github.fix_pulls[0].body


def test_a_reviewer_who_cannot_be_asked_is_only_a_warning(github):
    outcome = github.heal(open_usual_pull(github), reviewers="stranger")

    assert outcome.outputs["pull-request-number"] == "2"
    assert "ask stranger for a review" in outcome.summary


def test_a_fix_is_in_the_summary_when_the_api_fails_for_good(github):
    step = github.step(open_usual_pull(github))
    github.server.intercept = lambda request, respond: (
        spent_quota(request, respond) if request.kind == "api" and request.writes else respond(request)
    )

    outcome = step.run()

    assert outcome.status == 2
    assert "rate limit is spent" in outcome.log
    assert FIXED_LINE in outcome.summary
    assert STATE not in github.branches()


def test_a_push_that_is_denied_late_is_a_missing_permission(github):
    pull = open_usual_pull(github)
    github.server.intercept = lambda request, respond: (
        ApiError(403, "Forbidden").response if request.kind == "git" and request.writes else respond(request)
    )

    github.heal(pull)

    assert "`contents: write`" in pull.comments[0].body
