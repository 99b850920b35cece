"""What `init` did, what it found, and what is left for a person."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from healbot.model import Violation
from healbot.render.check.report import CheckReport, printable
from healbot.render.words import count

_RULES_SHOWN = 10


class InitReport(NamedTuple):
    written: Mapping[str, bool]  # False: the file was there already
    places: tuple[str, ...]
    notes: tuple[str, ...]
    check: CheckReport
    hinted: Set[str]  # the ids of rules that have an `auto_fix`
    active: Set[str]  # and of those whose scope holds a file
    action_step: str = ""  # what is left to do about the repository that the workflow takes the Action from


def init_text(report: InitReport) -> str:
    files = [f"Created {path}" if new else f"Kept    {path} (it exists)" for path, new in report.written.items()]
    sections = (files, report.notes, _preview(report), _next_steps(report))
    return "\n\n".join(filter(None, ("\n".join(map(printable, lines)) for lines in sections)))


def _preview(report: InitReport) -> Iterator[str]:
    rules, violations = [rule for rule in report.check.rules if not rule.linter], report.check.violations
    if rules:
        hinted = sum(rule.id in report.hinted for rule in rules)
        yield f"{count(len(rules), 'rule')} to scan for in {', '.join(report.places)}, {hinted or 'none'} with a fix."
    if report.check.linters:
        yield f"Linters: {', '.join(report.check.linters)}."
    elif not report.check.has_files:
        yield f"Nothing is checked: {'no rule has a file in its scope' if rules else 'no linter ran'}."
        return
    if idle := sum(rule.id not in report.active for rule in rules):
        yield f"{count(idle, 'rule')} with no file in scope; `healbot lint` says which."
    if errors := report.check.build_errors:
        yield f"{count(len(errors), 'file')} with a build error, which healbot never fixes; `healbot check` lists them."
    if not violations:
        yield "No standing violations."
        return
    yield f"{count(len(violations), 'standing violation')}. On a pull request healbot answers only for new ones."
    first = {violation.rule_id: violation for violation in reversed(violations)}
    counts = Counter(violation.rule_id for violation in violations)
    shown = counts.most_common(_RULES_SHOWN)
    width = max(len(rule_id) for rule_id, _ in shown)
    for rule_id, number in shown:
        violation = first[rule_id]
        place = ":".join(str(each) for each in (violation.file, violation.line) if each)
        yield f"  {number:>5,}  {rule_id:<{width}}  {violation.message}" + (f" ({place})" if place else "")
    if len(counts) > len(shown):
        yield f"         and those of {count(len(counts) - len(shown), 'more rule')}; `healbot check` lists them all."
    if outlook := Counter(_outlook(each, report.hinted) for each in violations if each.kind == "linter"):
        yield "What healbot would do about the linters' findings:"
        yield from (f"  {number:>5,}  {action}" for action, number in sorted(outlook.items()))


def _outlook(finding: Violation, hinted: Set[str]) -> str:
    if finding.is_repeatable and (finding.rule_id in hinted or any(fix.is_safe for fix in finding.edits)):
        return "apply your hint or the linter's safe fix, once it is proven"
    if finding.edits or finding.rule_id in hinted:
        return "suggest a fix"
    return "use a fix learnt from your history, or else explain the finding"


def _next_steps(report: InitReport) -> Iterator[str]:
    steps = ["Run `healbot lint` to find mistakes in the contracts."] if report.places else []
    if can_fix := any(violation.rule_id in report.hinted or violation.edits for violation in report.check.violations):
        steps.append("Run `healbot heal --dry-run` to see the fixes, and `healbot heal` to apply them.")
    if report.check.linters:
        steps.append("Run `healbot learn` to learn how this team fixes findings. A long history takes minutes.")
    elif not can_fix and any(rule.id not in report.hinted for rule in report.check.rules):
        steps.append("Run `healbot learn` to learn fixes from this repository's history.")
    steps.append(
        'On GitHub, turn on Settings > Actions > General > "Allow GitHub Actions to create and approve pull requests".'
    )
    if report.action_step:
        steps.append(report.action_step)
    if any(report.written.values()):
        steps.append("Commit the new files and push them.")
    yield "Next:"
    yield from (f"  {number}. {step}" for number, step in enumerate(steps, 1))
