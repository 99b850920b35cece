import json
import subprocess

from healbot.demo.double import events
from tests.scenarios.usual import (
    CONTRACT,
    FIX,
    SETTINGS,
    STATE,
    STORE,
    SUGGESTING,
    files,
    healed_pull,
    mended,
    open_usual_pull,
    resolutions,
    scores,
)
from tests.support.github import serving


def test_a_failed_check_becomes_a_fix_a_comment_and_state_and_a_second_run_changes_nothing(github):
    pull = open_usual_pull(github)
    github.commit({"README.md": "The base has moved on.\n"})
    step = github.step(pull, reviewers="maintainer", signoff=True)

    outcome = step.run()

    assert outcome.status == 0, outcome.log
    [fix], [comment] = github.fix_pulls, pull.comments
    assert (fix.head, fix.base, fix.labels, fix.reviewers) == (FIX, "feature", ["healbot"], ["maintainer"])
    assert github.bare.resolve(f"{FIX}~2") == pull.head_sha
    assert github.subjects(f"feature..{FIX}") == [
        "fix(LOG-001): use logger.error [fix-pattern: fix-log-001-logger]",
        "fix(AUTH-001): add requireUser",
    ]
    assert github.bare.git("diff", "--name-only", "feature", FIX).split() == ["src/orders.ts", "src/routes/orders.ts"]
    assert "\nSigned-off-by: github-actions[bot]" in github.bare.git("log", "-1", "--format=%B", FIX)
    assert "gold 0.85, 8 of 8" in fix.body
    assert f"/pull/{fix.number})" in comment.body
    assert f"/blob/{pull.head_sha}/src/receipt.ts#L2)" in comment.body
    assert outcome.outputs | {"pull-request-url": ""} == {
        "outcome": "partial",
        "fixed": "2",
        "suggested": "0",
        "escalated": "1",
        "branch": FIX,
        "pull-request-number": "2",
        "pull-request-url": "",
        "result-file": "healbot-result.json",
        "patch-file": "healbot.patch",
    }
    assert len(json.loads((step.temp / "healbot-result.json").read_text())["results"]) == 3
    subprocess.run(["git", "apply", "--check", step.temp / "healbot.patch"], cwd=step.workspace, check=True)
    assert "::error file=src/receipt.ts,line=2,title=PRICE-001::" in outcome.log
    assert "PRICE-001" in outcome.summary
    assert scores(github) == {"LOG-001": (0.9, 9, 0)}
    assert len(github.calls) <= 15

    github.server.requests.clear()
    again = github.heal(pull, reviewers="maintainer", signoff=True)
    assert github.writes == []
    assert again.outputs == outcome.outputs


def test_the_tag_stays_when_the_run_itself_made_the_pattern_platinum(github):
    pull = healed_pull(github, {STORE: files("main")[STORE].replace("0.85", "0.9")})
    assert scores(github)["LOG-001"] == (0.95, 9, 0)
    github.server.requests.clear()

    github.heal(pull)

    assert github.writes == []


def test_a_new_commit_updates_the_same_fix_and_comment_and_scores_nothing_again(github):
    pull = healed_pull(github)
    github.commit({"src/more.ts": "console.error('again');\n"}, pull)

    github.heal(pull)

    [fix], [comment] = github.fix_pulls, pull.comments
    assert github.bare.resolve(f"{FIX}~2") == pull.head_sha
    assert "src/more.ts" in fix.body
    assert "3 fixes ready" in comment.body
    assert scores(github) == {"LOG-001": (0.9, 9, 0)}


def test_a_persons_own_fix_closes_the_fix_pull_request_and_is_not_credited(github):
    pull = healed_pull(github)
    github.commit(mended(), pull)

    outcome = github.heal(pull)

    assert outcome.outputs["outcome"] == "clean"
    assert github.fix_pulls[0].state == "closed"
    assert FIX not in github.branches()
    assert "all clear" in pull.comments[0].body
    assert list(resolutions(github).values()) == [False] * 3
    github.heal(github.fix_pulls[0])
    assert scores(github) == {"LOG-001": (0.9, 9, 0), "PRICE-001": (0.5, 1, 0)}


def test_a_merged_fix_is_credited_even_if_its_closing_was_missed(github):
    pull = healed_pull(github)
    github.merge(github.fix_pulls[0], squash=True)

    github.heal(pull)

    assert resolutions(github) == {"pr-1:LOG-001:src/orders.ts": True, "pr-1:AUTH-001:src/routes/orders.ts": True}
    assert FIX not in github.branches()


def test_only_new_violations_are_the_authors_business_whatever_was_renamed_or_merged(github):
    github.commit(files("main") | files("feature"))
    old = files("feature")["src/orders.ts"]
    pull = github.open_pull({"src/orders.ts": None, "src/moved.ts": old})
    for number in range(20):
        github.commit({"log.txt": str(number)})

    outcome = github.heal(pull, fail_on_violation=True)

    assert outcome.outputs["outcome"] == "clean"
    assert (pull.comments, github.fix_pulls) == ([], [])


def test_a_run_for_an_old_commit_delivers_nothing(github):
    pull = open_usual_pull(github)
    event = events.pull_request(github, pull)
    github.commit({"src/next.ts": "export {};\n"}, pull)

    outcome = github.heal(event)

    assert github.writes == []
    assert "no longer the head" in outcome.summary


def test_a_dry_run_writes_only_the_summary_and_runs_no_command(github, tmp_path):
    outcome = github.heal(open_usual_pull(github), dry_run=True, test_command=f"touch {tmp_path}/ran")

    assert github.writes == []
    assert "+    logger.error('Payment failed', error);" in outcome.summary
    assert "test-command was skipped" in outcome.summary
    assert not (tmp_path / "ran").exists()


def test_fail_on_violation_fails_while_a_fix_waits(github):
    github.commit(files("main"))
    pull = github.open_pull({"src/a.ts": "console.error(1);\n"})

    outcome = github.run(pull, fail_on_violation=True)

    assert (outcome.status, outcome.outputs["outcome"], len(github.fix_pulls)) == (1, "fixed", 1)


def test_healbots_own_branch_is_not_healed(github):
    healed_pull(github)
    github.server.requests.clear()

    github.heal(github.fix_pulls[0], fail_on_violation=True)
    github.heal(events.on_branch(github, branch=FIX))

    assert github.writes == []


def test_a_contract_that_only_the_base_has_counts_and_a_broken_one_is_never_clean(github):
    github.commit({SETTINGS: "required: every\n"})
    pull = github.open_pull({"src/a.ts": "export const a = 1;\n"})
    github.commit(SUGGESTING | {CONTRACT: "rules: [\n"})

    outcome = github.heal(pull)

    assert (outcome.outputs["outcome"], pull.comments) == ("partial", [])
    assert CONTRACT in outcome.summary


def test_contracts_that_an_earlier_step_installed_are_read(github):
    github.commit({"README.md": "Shop\n"})
    step = github.step(github.open_pull({"src/a.ts": "Date.now();\n"}), contracts="node_modules/rules")
    (step.workspace / "node_modules/rules").mkdir(parents=True)
    (step.workspace / "node_modules/rules/time.yml").write_text(*SUGGESTING.values())

    assert step.run().outputs["suggested"] == "1"


def test_enterprise_server_addresses_work(tmp_path):
    with serving(tmp_path, "/api/v3") as github:
        healed_pull(github)

    assert (len(github.fix_pulls), STATE in github.branches()) == (1, True)
