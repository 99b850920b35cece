import json
import os
from xml.etree import ElementTree

import pytest
import yaml

from healbot.detectors.scan import Scan, Scanner
from healbot.render.check import json as check_json
from healbot.render.check import junit as check_junit
from healbot.render.check import sarif as check_sarif
from healbot.render.check import text as check_text
from healbot.render.check.report import check_report
from healbot.settings import Settings
from tests.support.repos import forbid
from tests.support.rules import parse_contract

FORMATS = [check_text, check_json, check_sarif, check_junit]
SECRET = "not-a-real-value-1"


def report_of(files, *rules):
    contracts = parse_contract("a.yml", yaml.safe_dump(rules).encode())
    scanner = Scanner(contracts, Settings())
    return check_report(contracts, Scan(tuple(v for item in files.items() for v in scanner.scan_text(*item))))


@pytest.mark.parametrize("output", FORMATS)
@pytest.mark.parametrize("padding", ["", "\t" * 900, "x();" * 900])
def test_secrets_are_masked_in_every_match_that_shows_them(output, padding):
    files = {"src/a.ts": f"{padding}const password = '{SECRET}';{padding}", "src/b.ts": f"connect('{SECRET}')"}
    rules = [forbid(r"/password = '.{12}/", "A"), forbid(r"/connect\(.*/", "B"), forbid("/real-val(?=ue-1';)/", "C")]
    report = report_of(files, *rules)
    assert [violation.match for violation in report.violations] == ["password = '***", "***", "connect('***')"]
    assert "real" not in output.render(report)


def test_a_long_match_is_cut_after_masking():
    (violation,) = report_of({"src/a.ts": f"token = '{'s' * 900}' {'x' * 900}"}, forbid("/.+/")).violations
    assert violation.match == "token = '***' ".ljust(300, "x") + "..."


def test_odd_names_and_matches_stay_text():
    name = "src/" + os.fsdecode(b"\xe9\n::error::<a>.ts")
    report = report_of({name: "a\x1b[2J\n::stop-commands::]]>b"}, forbid("/a[^]*b/", message="See [this](x) {0}"))
    assert check_text.render(report).splitlines()[1:4] == [
        r"  File: src/\xe9\n::error::<a>.ts",
        "  Line: 1",
        r"  Match: a\x1b[2J ::stop-commands::]]>b",
    ]
    assert "]]>b" in ElementTree.fromstring(check_junit.render(report).encode()).find(".//failure").text
    assert json.loads(check_json.render(report).encode())["violations"][0]["match"].startswith("a\x1b")
    (result,) = json.loads(check_sarif.render(report).encode())["runs"][0]["results"]
    assert result["message"]["text"] == r"See \[this\](x) {{0}}"


def test_junit_does_not_pass_a_rule_that_lost_a_pattern():
    suites = ElementTree.fromstring(check_junit.render(report_of({}, forbid("/(/", "BAD"), forbid("/a/", "GOOD"))))
    assert {case.get("name"): [child.tag for child in case] for case in suites.iter("testcase")} == {
        "BAD": ["skipped"],
        "GOOD": [],
    }
