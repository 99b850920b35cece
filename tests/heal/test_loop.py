import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.fixes import harness
from tests.support.patterns import store_text, stored
from tests.support.repos import forbid
from tests.support.rules import (
    AUTH,
    BROKEN,
    BUFFER,
    GUARDED_ROUTE,
    HINT,
    HINTED,
    MENDED,
    NAMES_THE_FILE,
    NO_LOG,
    OPEN_ROUTE,
    STORE,
    outcomes,
)


def actions(result):
    return [list(event.actions) for event in result.events]


def test_an_import_is_built_on_in_the_next_round(heal, repo):
    (result,) = heal([AUTH], {"src/routes/a.ts": OPEN_ROUTE}).results
    assert repo.read("src/routes/a.ts") == GUARDED_ROUTE
    assert [(event.actions, event.success) for event in result.events] == [
        (("add_import",), False),
        (("wrap_with",), True),
    ]


def test_an_import_that_nothing_uses_is_undone(heal, repo):
    (result,) = heal([AUTH], {"src/routes/a.ts": "export const a = 1\n"}).results
    assert (result.outcome, result.diff) == ("escalated", None)
    assert repo.read("src/routes/a.ts") == "export const a = 1\n"


def test_a_match_with_no_source_takes_no_round_and_offers_the_hint_of_its_examples(heal):
    examples = {"example_violation": "new Buffer(data)", "example_compliant": "Buffer.from(data)"}
    (result,) = heal([BUFFER | {"behavior": BUFFER["behavior"] | examples}], {"src/a.ts": BROKEN}).results
    assert (result.reason, result.events) == ("no_guidance", ())
    assert "Buffer.from(" in result.suggested_hint


def test_the_second_round_with_no_candidate_stops_the_loop(heal):
    rule = BUFFER | {"auto_fix": HINT | {"find": "SlowBuffer"}}
    (result,) = heal([rule], {"src/a.ts": BROKEN}, max_iterations=9).results
    assert result.reason == "no_candidate"
    assert actions(result) == [["discovery_none"], ["discovery_none", "repeated_none_guard_triggered"]]
    assert result.events[-1].error in result.rca


@pytest.mark.parametrize(("rounds", "reason", "attempts"), [(1, "exhausted", 1), (9, "no_progress", 2)])
def test_a_failing_fix_is_tried_once(heal, repo, rounds, reason, attempts):
    (result,) = heal([HINTED], {"src/a.ts": BROKEN}, max_iterations=rounds, test_command=NAMES_THE_FILE).results
    assert (result.reason, len(result.events)) == (reason, attempts)
    assert repo.read("src/a.ts") == BROKEN


def test_a_search_that_backtracks_is_stopped_and_other_units_go_on(heal):
    slow = forbid("/a{9}.*/", "SLOW-001", auto_fix={"strategy": "replace_with", "find": "/(a+)+c/", "replace": "b"})
    files = {"src/slow.ts": f"go('{'a' * 60}')\n", "src/a.ts": BROKEN}
    run = heal([slow, HINTED], files, discovery_timeout=2)
    assert outcomes(run) == [("src/slow.ts", "escalated", "timeout"), ("src/a.ts", "fixed", None)]
    assert actions(run.results[0]) == [["discovery_timeout"]]


def test_a_hint_fixes_a_file_whole_or_not_at_all(heal, repo):
    text = "console.log(1)\nsend('console.log(2)')\n"
    assert heal([NO_LOG], {"src/a.ts": text}).results[0].outcome == "escalated"
    assert repo.read("src/a.ts") == text


def test_a_suggestion_may_cover_a_part_and_says_what_it_left(heal, repo):
    pattern = stored(0.8, "silver", fix_template={"match": "new Buffer('a')", "rewrite": "Buffer.from('a')"})
    files = {"src/a.ts": BROKEN + "new Buffer(4)\n", STORE: store_text(pattern)}
    (result,) = heal([BUFFER], files).results
    assert (result.outcome, [violation.line for violation in result.left]) == ("suggested", [2])
    assert heal(apply_suggestions=True).results[0].outcome == "escalated"
    assert repo.read("src/a.ts") == MENDED + "new Buffer(4)\n"


def test_a_malformed_hint_escalates_only_its_rule(heal):
    run = heal(
        [NO_LOG | {"auto_fix": {"strategy": "replace_with", "find": "x"}}, HINTED],
        {"src/a.ts": BROKEN + "console.log(1)\n"},
    )
    assert [result.outcome for result in run.results] == ["escalated", "fixed"]
    assert all(word in run.warnings[0] for word in ("feature.yml", "LOG-002", "replace"))


def test_two_rules_in_one_file_make_two_changes_and_each_fix_stands_alone_too():
    run, _ = harness.run([HINTED, NO_LOG], {"src/a.ts": BROKEN + "console.log(1)\n"})
    assert [change.files["src/a.ts"].decode() for change in run.changes] == [MENDED + "console.log(1)\n", MENDED]
    assert [result.after.decode() for result in run.results] == [MENDED + "console.log(1)\n", BROKEN]


@pytest.mark.parametrize("order", [1, -1])
def test_a_violation_that_another_fix_removed_is_fixed(heal, order):
    run = heal([NO_LOG, forbid("/cardNumber/", "PAY-002")][::order], {"src/a.ts": "console.log(cardNumber)\ngo()\n"})
    assert [result.outcome for result in run.results] == ["fixed", "fixed"]


def test_a_recipe_moves_files_that_the_report_does_not_name_or_none(heal, repo):
    hint = {"strategy": "replace_with", "find": "localStorage", "replace": "chrome.storage.local"}
    rule, write = forbid("/localStorage/", "STORE-001", auto_fix=hint), "localStorage.clear()\n"
    report = "CONTRACT VIOLATION: STORE-001 - Not allowed\n  File: src/a.ts\n"
    files = {"src/a.ts": write, "src/b.ts": write}
    blocked = heal([rule], files, report, verify_command="grep -q localStorage src/b.ts || ! echo src/b.ts")
    assert [result.outcome for result in blocked.results] == ["escalated", "escalated"]
    assert [result.outcome for result in heal(report=report).results] == ["fixed", "fixed"]


@pytest.mark.parametrize(("cap", "expected"), [("suggest", ["suggested"]), ("report", ["escalated"]), ("disabled", [])])
def test_the_settings_cap_a_rule(repo, cap, expected):
    repo.rules(HINTED, NO_LOG)
    repo.write({"src/a.ts": BROKEN, ".specflow/healbot.yml": f"rules: {{NODE-001: {cap}}}"})
    done = repo.healbot("heal", "--format", "json")
    assert [result["outcome"] for result in json.loads(done.stdout)["results"]] == expected
    assert repo.read("src/a.ts") == BROKEN


LINES = ["console.log(1)", "go(a)", "// é😀", "", "if (a) console.log(a)", "x = console.log(2)", "f(new Buffer('b'))"]


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(LINES), max_size=6), st.sampled_from(["\n", "\r\n"]), st.sampled_from(["", "\ufeff"]))
def test_an_escalated_file_is_untouched_and_a_second_run_changes_nothing(heal, repo, lines, newline, bom):
    text = bom + newline.join(lines) + newline
    run = heal([NO_LOG, HINTED], {"src/a.ts": text})
    healed = repo.read("src/a.ts")
    assert (healed != text) == any(result.outcome == "fixed" for result in run.results)
    assert healed.startswith(bom)
    assert healed.count("\n") == healed.count(newline)
    assert heal().changes == ()
