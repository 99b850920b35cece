"""`check` as text: the canonical report, which `heal` reads back."""

from healbot.model import Violation
from healbot.render.check.report import CheckReport, printable
from healbot.render.words import count


def render(report: CheckReport) -> str:
    return "\n\n".join([*map(canonical, report.violations), *map(build_error, report.build_errors), _summary(report)])


def canonical(violation: Violation) -> str:
    match = violation.match and " ".join(violation.match.split())
    details = {"File": violation.file, "Line": violation.line, "Match": match}
    lines = [f"CONTRACT VIOLATION: {violation.rule_id} - {violation.message}"]
    lines += [f"  {label}: {value}" for label, value in details.items() if value]
    return "\n".join(map(printable, lines))


def build_error(error: Violation) -> str:
    place = "".join(f"{part}:" for part in (error.file, error.line, error.column) if part)
    return printable(f"{place} build error: {error.message} ({error.rule_id.partition('/')[0]})".strip())


def _summary(report: CheckReport) -> str:
    scanned = sum(not rule.linter for rule in report.rules)
    rules = count(scanned, "rule")
    extras = {"build error": len(report.build_errors), "warning": len(report.warnings)}
    counted = " and ".join(count(number, noun) for noun, number in extras.items() if number)
    ending = f", with {counted}." if counted else "."
    broken = len({violation.rule_id for violation in report.violations})
    if report.linters:
        sources = ", ".join([*report.linters, *(["the contracts"] if scanned else [])])
        found = (
            f"{count(len(report.violations), 'violation')} of {count(broken, 'rule')}" if broken else "No violations"
        )
        return f"{found} (checked by {sources}){ending}"
    if scanned and not report.has_files:
        return f"Nothing was checked: no file is in the scope of the {rules}{ending} Run `healbot lint`."
    if not report.violations:
        return f"No violations of {rules}{ending}"
    return f"{count(len(report.violations), 'violation')} in {broken} of {rules}{ending}"
