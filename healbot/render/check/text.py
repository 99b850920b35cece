"""`check` as text: the canonical report, which `heal` reads back."""

from healbot.model import Violation
from healbot.render.check.report import CheckReport, printable
from healbot.render.words import count


def render(report: CheckReport) -> str:
    return "\n\n".join([*map(canonical, report.violations), _summary(report)])


def canonical(violation: Violation) -> str:
    match = violation.match and " ".join(violation.match.split())
    details = {"File": violation.file, "Line": violation.line, "Match": match}
    lines = [f"CONTRACT VIOLATION: {violation.rule_id} - {violation.message}"]
    lines += [f"  {label}: {value}" for label, value in details.items() if value]
    return "\n".join(map(printable, lines))


def _summary(report: CheckReport) -> str:
    rules = count(len(report.rules), "rule")
    warnings = f", with {count(len(report.warnings), 'warning')}" if report.warnings else ""
    if report.rules and not report.has_files:
        return f"Nothing was checked: no file is in the scope of the {rules}{warnings}. Run `healbot lint`."
    if not report.violations:
        return f"No violations of {rules}{warnings}."
    broken = len({violation.rule_id for violation in report.violations})
    return f"{count(len(report.violations), 'violation')} in {broken} of {rules}{warnings}."
