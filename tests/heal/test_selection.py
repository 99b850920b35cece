import pytest

from healbot.contracts.load import load_contracts
from healbot.heal.job import Job
from healbot.heal.run import heal as heal_job
from healbot.model import Unit
from healbot.patterns.store import Store
from healbot.repo.tree import working_tree
from healbot.settings import Settings
from tests.support.repos import forbid
from tests.support.rules import AUTH, BROKEN, BUFFER, GUARDED_ROUTE, HINTED, MENDED, NO_LOG, OPEN_ROUTE, outcomes

FILES = {"src/a.ts": BROKEN, "src/b.ts": BROKEN, "src/clean.ts": MENDED, "lib/old.ts": BROKEN}


def report(rule, path=None, message="Use Buffer.from"):
    return f"CONTRACT VIOLATION: {rule} - {message}\n" + (f"  File: {path}\n" if path else "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (report("NODE-001", "src/b.ts"), [("src/b.ts", "fixed", None)]),
        (report("NODE-001"), [("src/a.ts", "fixed", None), ("src/b.ts", "fixed", None)]),
        (report("NODE-001", "src/clean.ts"), [("src/clean.ts", "escalated", "not_reproduced")]),
        (report("NODE-001", "lib/old.ts"), [("lib/old.ts", "escalated", "out_of_scope")]),
        (report("LOG-002", message="Not allowed"), [(None, "escalated", "not_reproduced")]),
        (report("GONE-009", "src/a.ts", "Gone"), [("src/a.ts", "escalated", "unknown_rule")]),
        ("src/a.ts(1,1): error TS2322: Type mismatch.\n", [(None, "escalated", "build_error")]),
        ("Tests: 4 passed, 4 total\n", []),
    ],
)
def test_the_report_chooses_the_units_and_the_scan_says_what_fires(heal, text, expected):
    run = heal([HINTED, NO_LOG], FILES, text)
    assert outcomes(run) == expected
    assert run.firing == {Unit("NODE-001", "src/a.ts"), Unit("NODE-001", "src/b.ts")}


def test_a_missing_pattern_with_no_file_is_escalated_until_a_report_names_one(heal):
    files = {"src/routes/a.ts": OPEN_ROUTE, "src/routes/b.ts": OPEN_ROUTE}
    assert outcomes(heal([AUTH], files)) == [(None, "escalated", "no_guidance")]
    named = heal(report=report("AUTH-001", "src/routes/b.ts", "Routes need requireUser"))
    assert outcomes(named) == [("src/routes/b.ts", "fixed", None)]


def test_an_issue_for_a_named_file_stays_open_although_another_file_has_the_pattern(heal, repo):
    files = {"src/routes/a.ts": GUARDED_ROUTE, "src/routes/b.ts": "export {}\n"}
    heal([AUTH], files, report("AUTH-001", "src/routes/b.ts", "Routes need requireUser"))
    assert heal().firing == {Unit("AUTH-001", "src/routes/b.ts")}


def test_a_regex_that_runs_out_of_time_does_not_stop_a_fix_in_the_same_file(heal):
    files = {"src/a.ts": BROKEN + f"go('{'a' * 60}b ac')\n"}
    run = heal([forbid("/(a+)+(?=c)/", "SLOW-001"), HINTED], files, discovery_timeout=2)
    assert outcomes(run) == [("src/a.ts", "fixed", None), ("src/a.ts", "escalated", "timeout")]
    assert not run.complete


def job_in(repo, settings, **more):
    tree = working_tree(repo.root)
    return Job(settings, tree, load_contracts(tree, settings), Store(), **more)


def test_a_refused_fingerprint_lapses_when_its_lines_change_and_a_refused_unit_does_not(repo):
    def run(text, *refused):
        repo.write({"src/a.ts": text})
        return heal_job(job_in(repo, Settings(), refused=frozenset(refused))).results[0]

    repo.rules(HINTED)
    fingerprint, changed = run(BROKEN).fingerprint, BROKEN.replace("'a'", "'b'")
    assert run("\n" + BROKEN, fingerprint).reason == "rejected_before"
    assert run(changed, fingerprint).outcome == "fixed"
    assert run(changed, Unit("NODE-001", "src/a.ts")).reason == "rejected_before"


def test_a_cap_on_a_rule_that_no_contract_has_is_a_warning(repo):
    repo.rules(HINTED)
    (warning,) = heal_job(job_in(repo, Settings(rules={"node-001": "report", "NODE-001": "suggest"}))).warnings
    assert "rules names node-001" in warning


def test_a_reported_rule_whose_regex_is_invalid_is_not_called_sound(heal):
    report = "CONTRACT VIOLATION: BAD-001 - Not allowed\n  File: src/a.ts\n"
    (result,) = heal([HINTED, forbid("/(/", "BAD-001")], {"src/a.ts": "go()\n"}, report).results
    assert (result.reason, "had to skip" in result.rca) == ("not_reproduced", True)


def test_a_report_that_names_nothing_is_a_warning_while_the_scan_finds_violations(heal):
    run = heal([BUFFER], {"src/a.ts": BROKEN * 2}, report="npx: command not found\n")
    assert (run.results, run.complete) == ((), True)
    assert "names no failed rule, but the scan finds 2 violation(s)" in run.warnings[0]
    assert heal(files={"src/a.ts": ""}, report="ok\n").warnings == ()
