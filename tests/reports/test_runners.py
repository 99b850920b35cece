"""Saved output of real test runners, as it was printed and as CI systems and other machines change it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.reports import FAMILIES, OUTPUTS, failed, located, read, saved, unlocated

CHECKOUT = "/home/runner/work/clinic/clinic"
EXPECTED = {
    "ava.txt": located("LOG", "NET"),
    "cargo.txt": located("LOG", "NET"),
    "go.txt": located(*FAMILIES),
    "go-json.txt": located(*FAMILIES),
    "go-verbose.txt": located(*FAMILIES),
    "jest.json": located("LOG", "NET", "DOM"),
    "jest-annotations.txt": located("LOG", "NET"),
    "jest-colour.txt": located("LOG"),
    "jest-junit.xml": located("LOG", "NET", "DOM"),
    "jest-verbose.txt": located("LOG", "NET", "DOM"),
    "mocha.json": located("LOG", "NET"),
    "mocha.txt": located("LOG", "NET", "SQL", "KEY") | unlocated("DOM"),
    "mocha-stream.txt": located("LOG", "NET"),
    "mocha-tap.txt": located("LOG", "NET", "DOM"),
    "node-junit.xml": located("LOG", "NET"),
    "node-spec.txt": located("LOG", "NET", "DOM"),
    "node-tap.txt": located("LOG", "NET"),
    "pytest-junit.xml": located("LOG", "NET", "DOM", "SQL"),  # it leaves out what the tests printed
    "pytest-verbose.txt": located(*FAMILIES),
    "tape.txt": located("LOG") | unlocated("NET"),
    "unittest-verbose.txt": located("LOG", "NET"),
    "vitest.json": located("LOG", "NET"),
    "vitest.txt": located("LOG", "NET", "DOM", "SQL"),
    "vitest-junit.xml": located("LOG", "NET", "DOM", "SQL"),
    "vitest-tap.txt": located("LOG", "NET", "DOM"),
}
BUILD_ERRORS = {
    "cargo-build.txt": "E0308",
    "go-build.txt": "b.go:2:23",
    "jest-load.txt": "src/bad.js",
    "mocha-load.txt": "SyntaxError",
    "pytest-load.txt": "SyntaxError",
    "tsc.txt": "TS2322",
    "tsc-pretty.txt": "TS2322",
    "vitest-gone.txt": "gone.js",
    "vitest-load.json": "Failed to parse",
}
JOURNEYS = ("playwright.txt", "playwright.xml")
LOGS = [name for name in EXPECTED if name.endswith(".txt")]


def prefixed(prefix):
    return lambda text: "".join(prefix + line for line in text.splitlines(keepends=True))


def job_log(text):
    script = "##[group]Run npm test\nnpm test || echo 'CONTRACT VIOLATION: LOG-10'\nshell: bash\n##[endgroup]\n"
    end = "\n##[error]Process completed with exit code 1.\nPost job cleanup.\n"
    return "\ufeff" + prefixed("2026-03-04T05:06:07.1234567Z ")(script + text + end)


def on_windows(text):
    text = re.sub(r"(?:/home/runner|\b(?:src|tests))/[\w/.\[\]]*", lambda path: path[0].replace("/", "\\"), text)
    return text.replace("\\home\\runner\\work", "D:\\a").replace("\n", "\r\n")


CHANGES = {
    "job log": job_log,
    "gh run view": prefixed("test\tRun npm test\t2026-03-04T05:06:07.1234567Z "),
    "turbo": prefixed("clinic:test: "),
    "pnpm": prefixed("packages/clinic test: "),
    "compose": prefixed("tests-1  | "),
    "docker build": prefixed("#12 3.456 "),
    "colours": lambda text: re.sub(r"(?m)^( *)(\S+)", "\\1\x1b[31m\\2\x1b[39m", text),
    "other checkout": lambda text: text.replace(CHECKOUT, "/Users/Zoë/My Code/src/clinic"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
}


def test_every_saved_output_is_tested():
    assert {file.name for file in OUTPUTS.iterdir()} == {*EXPECTED, *BUILD_ERRORS, *JOURNEYS}


@pytest.mark.parametrize("name", EXPECTED)
def test_contract_failures(name):
    failures = read(saved(name))
    assert {(each.rule_id, each.file) for each in failures.failed} == EXPECTED[name]
    assert failures.build_errors == failures.journeys == failures.warnings == ()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_as_windows_saves_them(encoding):
    found = {name: failed(saved(name).replace("\n", "\r\n").encode(encoding)) for name in EXPECTED}
    assert found == EXPECTED


@pytest.mark.parametrize("change", CHANGES)
def test_changed_logs(change):
    logs = [name for name in LOGS if change != "colours" or not saved(name).startswith(("{", "["))]
    assert {name: failed(CHANGES[change](saved(name))) for name in logs} == {name: EXPECTED[name] for name in logs}


@pytest.mark.parametrize(
    "name", ["cargo.txt", "go.txt", "jest-verbose.txt", "mocha.txt", "node-spec.txt", "vitest.txt"]
)
def test_windows_paths(name):
    assert failed(on_windows(saved(name))) == EXPECTED[name]


@pytest.mark.parametrize("name", BUILD_ERRORS)
def test_build_errors(name):
    failures = read(saved(name))
    assert BUILD_ERRORS[name] in "\n".join(failures.build_errors)
    assert failures.failed == failures.journeys == ()


@pytest.mark.parametrize("name", JOURNEYS)
def test_a_journey_that_covers_a_rule_has_not_found_it_broken(name):
    failures = read(saved(name))
    assert ["a patient books a visit" in journey for journey in failures.journeys] == [True]
    assert failures.failed == failures.build_errors == ()


@given(st.sampled_from(LOGS), st.sampled_from([name for name in BUILD_ERRORS if ".txt" in name]), st.data())
def test_steps_of_one_job_do_not_disturb_each_other(tests, build, data):
    steps = data.draw(st.permutations([tests, build, "playwright.txt"]))
    failures = read("".join(job_log(saved(name)) for name in steps))
    assert {(each.rule_id, each.file) for each in failures.failed} == EXPECTED[tests]
    assert BUILD_ERRORS[build] in "\n".join(failures.build_errors)
    assert len(failures.journeys) == 1
