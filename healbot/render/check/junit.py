"""`check` as JUnit XML: a failed test for each rule and file, and a passed one for each rule or linter that holds."""

from collections import defaultdict
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from healbot.model import Violation
from healbot.render.check.report import CheckReport, printable
from healbot.render.check.text import build_error, canonical


def render(report: CheckReport) -> str:
    failed: dict[str, dict[str | None, list[Violation]]] = defaultdict(lambda: defaultdict(list))
    for violation in report.violations:
        failed[violation.rule_id][violation.file].append(violation)
    suite = Element("testsuite", name="healbot")
    for rule in report.rules:
        for file, violations in failed[rule.id].items():
            case = _case(suite, rule.id, f"{rule.id} in {file}" if file else rule.id)
            failure = SubElement(case, "failure", type=violations[0].kind, message=printable(violations[0].message))
            failure.text = "\n\n".join(map(canonical, violations))
        if not failed[rule.id]:
            case = _case(suite, rule.id, rule.id)
            if rule.id in report.unfinished:
                SubElement(case, "skipped").text = "Not checked in full. See the warnings."
    for error in report.build_errors:
        case = _case(suite, error.rule_id, f"{error.rule_id} in {error.file}" if error.file else error.rule_id)
        SubElement(case, "error", type="build_error", message=printable(error.message)).text = build_error(error)
    with_findings = {each.rule_id.partition("/")[0] for each in (*report.violations, *report.build_errors)}
    for name in (linter for linter in report.linters if linter not in with_findings):
        _case(suite, name, name)
    if report.warnings:
        SubElement(suite, "system-err").text = "\n".join(report.warnings)
    counts = {
        "tests": _count(suite, "testcase"),
        "failures": _count(suite, "failure"),
        "errors": _count(suite, "error"),
    }
    suite.attrib.update(counts, skipped=_count(suite, "skipped"))
    suites = Element("testsuites", counts, name="healbot")
    suites.append(suite)
    indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites, encoding="unicode")}'


def _case(suite: Element, rule_id: str, name: str) -> Element:
    return SubElement(suite, "testcase", classname=printable(rule_id), name=printable(name))


def _count(suite: Element, tag: str) -> str:
    return str(sum(1 for _ in suite.iter(tag)))
