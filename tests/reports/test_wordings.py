"""Output of home-made scripts, and the finer points of naming rules and files."""

import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from healbot.reports.input.skim import CHUNK
from tests.support.reports import (
    FEES,
    GAP,
    LIST,
    PORTAL_LIST,
    RULES,
    VIEW,
    VIOLATIONS,
    failed,
    located,
    read,
    saved,
    unlocated,
)

WORDINGS = yaml.safe_load(Path(__file__).with_name("wordings.yml").read_text("utf-8"))


@pytest.mark.parametrize("name", WORDINGS["located"])
def test_scripts_that_name_files(name):
    assert failed(WORDINGS["located"][name]) == located("LOG")


@pytest.mark.parametrize("name", WORDINGS["unlocated"])
def test_scripts_that_name_no_file(name):
    assert failed(WORDINGS["unlocated"][name]) == unlocated("LOG")


@pytest.mark.parametrize(
    "line",
    [
        "LOG-1: Pages keep clear of log calls - no violations",
        "LOG-1 not violated",
        "LOG-1 errors=0",
        f"[LOG-1] checking {VIEW}",
        "not ok 3 - LOG-1 # TODO later",
        f"✗ LOG-100 {VIEW}",
        f"✗ CATALOG-1 {VIEW}",
        f"✗ LOG-1.2 {VIEW}",
        f"✗ adds the fee\n  TypeError: in {FEES}",
    ],
)
def test_what_is_no_failure_of_a_rule(line):
    assert failed(line) == set()


@pytest.mark.parametrize(
    ("printed", "file"),
    [
        (f"./{VIEW}:3:1", VIEW),
        ("file:///ci/src/billing/late%20fees.ts", FEES),
        (r"C:\\ci\\src\\billing\\late fees.ts", FEES),
        (r'"src/billing/\303\251cart.ts"', GAP),
        ("src/billing/e\u0301cart.ts", GAP),
        ("SRC/Visits/List.ts", LIST),
        (f"/ci/{PORTAL_LIST}", PORTAL_LIST),
        ("view.tsx", VIEW),
        (f"/ci/node_modules/lib/{LIST}", None),
        ("tests/helpers.js:3", None),
        ("see src/lib/log.ts", None),
    ],
)
def test_paths(printed, file):
    assert failed(f"✗ LOG-1\n  {printed}") == {("LOG-1", file)}


def test_a_relative_path_starts_in_the_runners_package():
    log = f" RUN  v3.2.4 /ci/packages/portal\n × LOG-1-WEB\n   → found in {LIST}\n"
    assert failed(log) == {("LOG-1-WEB", PORTAL_LIST)}


def test_a_list_that_was_cut_short_means_all_violations():
    log = f" × LOG-1\n   → expected [ '{VIEW}', …(2) ] to deeply equal []"
    assert failed(log) == {("LOG-1", VIEW), ("LOG-1", FEES), ("LOG-1", LIST)}


def test_the_canonical_report_may_name_a_rule_and_a_file_that_do_not_exist():
    assert read("CONTRACT VIOLATION: OLD-9 - Gone\n  File: src/gone.ts\n").failed == (("OLD-9", "src/gone.ts", "Gone"),)


def test_a_passing_test_does_not_cancel_another_programs_violation():
    log = f"CONTRACT VIOLATION: LOG-1\n  File: {VIEW}\n> clinic@1.0.0 test\n  ✔ parses LOG-1\n  1 passing\n"
    assert failed(log) == {("LOG-1", VIEW)}


@pytest.mark.parametrize("indent", [None, 2])
def test_json_in_a_failures_message_belongs_to_that_failure(indent):
    files = json.dumps([{"file": VIEW}], indent=indent)
    assert failed(f" FAIL  tests/helpers.js > LOG-1\nError: found\n{files}\n") == {("LOG-1", VIEW)}


def test_crosses_in_a_message_start_no_other_test():
    log = (
        f"  1) LOG-1:\n     Error:\n❌ LOG-1 FAILED\n❌ {VIEW}:3\n❌ {FEES}:4\n  2) LOG-1-WEB:\n     Error:\n❌ {GAP}\n"
    )
    assert failed(log) == located("LOG")


def test_a_complaint_that_speaks_of_no_violations_is_no_pass():
    assert failed(f"  ● holds\n\n    LOG-1 allows no violations, but {VIEW} has one\n") == {("LOG-1", VIEW)}


def test_a_syntax_error_inside_a_test_is_no_build_error():
    assert read("  ● reads the feed\n\n    SyntaxError: Unexpected token < in JSON\n").build_errors == ()


def test_a_line_with_thousands_of_rules_and_files():
    assert failed("Found: " + ", ".join([f"LOG-1 in {VIEW}", f"LOG-1-WEB in {GAP}"] * 1000) + f", LOG-1 in {FEES}") == (
        located("LOG")
    )


def test_a_very_long_log_is_skimmed_without_losing_a_failure(monkeypatch):
    monkeypatch.setattr("healbot.reports.input.skim._VERY_LONG", CHUNK)
    passes = "".join(f"test log_10_case_{number} ... ok\n" for number in range(10_000))
    assert failed(passes + saved("cargo.txt") + passes) == located("LOG", "NET")


def test_a_list_of_files_longer_than_several_chunks():
    log = "✗ LOG-1\n" + f"  {VIEW}:3\n" * (4 * CHUNK // len(VIEW)) + f"  {FEES}:4\n"
    assert failed(log) == {("LOG-1", VIEW), ("LOG-1", FEES)}


@pytest.mark.parametrize("shift", [-60, -20, 30, 60])
def test_a_failure_amid_noise_may_straddle_a_chunks_edge(shift):
    noise = "." * 63 + "\n"
    before = noise * (3 * CHUNK // 64 - 2) + "." * (64 + shift) + "\n"
    assert failed(f"{before}✗ LOG-1\n  {VIEW}\n  {FEES}\n✓ done\n{noise * 5000}") == {("LOG-1", VIEW), ("LOG-1", FEES)}


@given(
    st.sets(st.sampled_from([(each.rule_id, each.file) for each in VIOLATIONS])),
    st.permutations([rule.id for rule in RULES]),
    st.sampled_from([("✓ {}", "✗ {}"), ("ok 1 - {}", "not ok 1 - {}"), ("{} ... ok", "{} ... FAILED")]),
    st.sampled_from(["{}", "keeps [{}]", "{}: holds"]),
    st.sampled_from(["{}", "File: {}", "- /ci/{}:3:1", "found in '{}'", '+ "{}",']),
)
def test_any_results_in_any_order_are_read_back(broken, order, marks, title, place):
    lines = []
    for rule_id in order:
        files = sorted(file for each, file in broken if each == rule_id)
        lines += [marks[bool(files)].format(title.format(rule_id)), *(f"    {place.format(file)}" for file in files)]
    assert failed("\n".join(lines)) == broken


@given(st.sampled_from(sorted(WORDINGS["located"].values())), st.integers(0, 400), st.binary(max_size=20))
def test_damage_names_no_rule_that_the_text_lacks(text, at, junk):
    data = text.encode()
    assert {rule_id[:5] for rule_id, _ in failed(b"\n" * 64 + data[:at] + junk + data[at:])} <= {"LOG-1"}
