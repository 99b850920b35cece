"""Joins the report and the scan into the units that this run answers for."""

from collections import defaultdict
from dataclasses import dataclass, field

from healbot.detectors.scan import Scan, Scanner
from healbot.heal.gates.detection import Inspector, as_text
from healbot.heal.gates.protection import why_protected
from healbot.heal.job import Job
from healbot.heal.providers.order import moves_whole_scope
from healbot.heal.worker import TimeoutWorker
from healbot.model import Reason, Unit, Violation
from healbot.patterns.identity import signature
from healbot.process import Crashed, TimedOut
from healbot.reports.failures import Failure, Failures


@dataclass
class Selection:
    broken: dict[Unit, list[Violation]]  # all that the code breaks
    wanted: set[Unit] = field(default_factory=set)  # those of them that the report is about
    messages: dict[Unit, list[str]] = field(default_factory=lambda: defaultdict(list))  # the report's wording
    unseen: dict[Unit, Reason] = field(default_factory=dict)  # named, but not found broken


def select(job: Job, scanner: Scanner, worker: TimeoutWorker, scan: Scan, failures: Failures | None) -> Selection:
    broken = defaultdict(list)
    for violation in scan.violations:
        broken[Unit(violation.rule_id, violation.file)].append(violation)
    selection = Selection(dict(broken))
    if failures is None:
        selection.wanted = set(broken)
        selection.unseen = dict.fromkeys(scan.timeouts, "timeout")
    else:
        selector = _Selector(job, scanner, worker, scan, selection)
        # Files first: a missing pattern that one of them takes is no longer the whole scope's.
        for failure in sorted(failures.failed, key=lambda failure: failure.file is None):
            if not scanner.exempt(failure.rule_id, failure.file):
                selector.add(failure)
        # A linter is its own report, unless the run is for the given units alone.
        if job.reports or not job.units:
            selection.wanted.update(unit for unit, violations in broken.items() if violations[0].kind == "linter")
        for unit in sorted(job.units, key=lambda unit: (unit.file is None, unit.rule_id, unit.file or "")):
            selector.add_if_broken(unit)
    selection.unseen = {unit: why for unit, why in selection.unseen.items() if _is_asked(job, scanner, unit)}
    selection.wanted = {unit for unit in selection.wanted - selection.unseen.keys() if _is_asked(job, scanner, unit)}
    return selection


def _is_asked(job: Job, scanner: Scanner, unit: Unit) -> bool:
    """Whether the unit is among the rules and paths that the run is narrowed to."""
    if job.rule_ids and unit.rule_id not in job.rule_ids:
        return False
    if job.paths is None or unit.file:
        return job.paths is None or unit.file in job.paths
    rules = (rule for rule in job.contracts.rules if rule.id == unit.rule_id)
    return any(scanner.covers(rule, path) for rule in rules for path in job.paths)


def missing_in(inspector: Inspector, unit: Unit) -> list[Violation]:
    content = inspector.job.tree.read(unit.file) if unit.file else None
    if unit.file is None or content is None:
        return []
    return [
        violation for violation in inspector.missing(unit.file, as_text(content)) if violation.rule_id == unit.rule_id
    ]


class _Selector:
    def __init__(self, job: Job, scanner: Scanner, worker: TimeoutWorker, scan: Scan, selection: Selection) -> None:
        self._job, self._scanner, self._worker, self._selection = job, scanner, worker, selection
        self._timeouts = scan.timeouts
        self._found = {unit: tuple(violations) for unit, violations in selection.broken.items()}
        self._rules = defaultdict(list)
        for rule in job.contracts.rules:
            self._rules[rule.id].append(rule)
        self._taken_whole: set[str] = set()

    def add(self, failure: Failure) -> None:
        unit, selection = Unit(failure.rule_id, failure.file), self._selection
        if failure.rule_id not in self._rules:
            selection.unseen[unit] = "unknown_rule"
            return
        units = self._whole_rule(unit) if failure.file is None else self._one_file(unit, failure.file, failure.message)
        for each in units:
            selection.messages[each] += filter(None, [failure.message])
        selection.wanted.update(units)
        if units and failure.rule_id not in self._taken_whole:
            self._taken_whole.add(failure.rule_id)
            if any(map(moves_whole_scope, self._rules[failure.rule_id])):
                selection.wanted.update(self._whole_rule(unit))

    def add_if_broken(self, unit: Unit) -> None:
        """As if a report named the unit, but with nothing to say where it has been fixed since."""
        if unit not in self._selection.unseen and not self._scanner.exempt(*unit):
            self.add(Failure(*unit))
            if self._selection.unseen.get(unit) != "timeout":
                self._selection.unseen.pop(unit, None)

    def _whole_rule(self, unit: Unit) -> list[Unit]:
        slow = [each for each in self._timeouts if each.rule_id == unit.rule_id]
        self._selection.unseen |= dict.fromkeys(slow, "timeout")
        units = [each for each in self._selection.broken if each.rule_id == unit.rule_id]
        if not units and not slow and not any(each.rule_id == unit.rule_id for each in self._selection.unseen):
            self._selection.unseen[unit] = "not_reproduced"
        return units

    def _one_file(self, unit: Unit, path: str, message: str | None) -> list[Unit]:
        unseen, rules = self._selection.unseen, self._rules[unit.rule_id]
        if unit in self._timeouts:
            unseen[unit] = "timeout"
            return []
        if any(rule.required for rule in rules):
            try:
                self._require(unit, message)
            except (TimedOut, Crashed):
                unseen[unit] = "timeout"
                return []
        if unit in self._selection.broken:
            return [unit]
        has_scope = any(rule.scope or rule.forbidden or rule.required for rule in rules)
        if has_scope and not any(self._scanner.covers(rule, path) for rule in rules):
            unseen[unit] = "out_of_scope"
        else:
            unseen[unit] = "protected_path" if why_protected(self._job, path) else "not_reproduced"
        return []

    def _require(self, unit: Unit, message: str | None) -> None:
        """A file that the report names for a required pattern must have it, whatever the other files have."""
        broken, scope_wide = self._selection.broken, Unit(unit.rule_id, None)
        lacking = self._worker.run(missing_in, unit)
        named = [v for v in lacking if message and signature(v.message) == signature(message)]
        if not named and unit not in self._found:
            nowhere = {violation.pattern for violation in self._found.get(scope_wide, ())}
            forbidden = {signature(p.message) for rule in self._rules[unit.rule_id] for p in rule.forbidden}
            if message is None or signature(message) not in forbidden:
                named = [violation for violation in lacking if violation.pattern in nowhere] or lacking
        if not named:
            return
        broken[unit] = list(dict.fromkeys([*broken.get(unit, ()), *named]))
        taken = {violation.pattern for violation in named}
        if rest := [violation for violation in broken.pop(scope_wide, ()) if violation.pattern not in taken]:
            broken[scope_wide] = rest
