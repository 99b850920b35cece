"""One heal, from the scan and the report to results, changes and scores. It writes nothing."""

import contextlib
import dataclasses
import secrets
from collections.abc import Iterator, Mapping

from healbot.detectors.scan import Scan, Scanner
from healbot.heal import explain
from healbot.heal.assignment import Assignment
from healbot.heal.baseline import new_violations
from healbot.heal.gates.detection import Inspector
from healbot.heal.healer import Healer
from healbot.heal.job import Job
from healbot.heal.results import Results, with_new_scores
from healbot.heal.selection import Selection, missing_in, select
from healbot.heal.worker import TimeoutWorker
from healbot.masking import mask
from healbot.model import Event, HealRun, Reason, Result, Unit
from healbot.patterns.matching import template_warnings
from healbot.process import Crashed, TimedOut
from healbot.reports.failures import Failures, find_failures
from healbot.settings import SETTINGS_FILE

_PREEXISTING = "The merge base has this violation too, so it is not this change's to fix. Use `fix: all` to heal it."
_FAILURES_SHOWN = 5


def heal(job: Job) -> HealRun:
    scanner = Scanner(job.contracts, job.settings)
    scan = scanner.scan(job.tree, progress=job.progress)
    failures = (
        None if job.reports is None else find_failures(job.reports, job.contracts, job.tree.paths, scan.violations)
    )
    violating = {violation.file for violation in scan.violations if violation.file}
    with TimeoutWorker(Inspector(job, scanner, violating)) as worker:
        selection = select(job, scanner, worker, scan, failures)
        assignments = _assignments(job, worker, scan, selection)
        healer = Healer(job, worker, selection.broken)
        results = [
            *_other_failures(failures, healer.results.secrets),
            *healer.heal([each for unit, each in assignments.items() if unit in selection.wanted]),
            *_not_healed(job, healer.results, scan, selection, assignments),
        ]
        firing = {*assignments, *scan.timeouts, *_still_open(job, worker, scan)}
    rule_ids = {rule.id for rule in job.contracts.rules if not scanner.exempt(rule.id, None)}
    warnings = [
        *job.contracts.warnings,
        *scan.warnings,
        *(failures.warnings if failures else ()),
        *_unreported(None if job.units else failures, assignments),
        *template_warnings(job.store, {unit.rule_id for unit in selection.wanted}),
        *healer.warnings,
        *_unknown_ids(job),
    ]
    return HealRun(
        heal_task_id=job.task_id or f"heal-{secrets.token_hex(4)}",
        results=with_new_scores(job, results, healer.scorer.changes),
        changes=healer.changes,
        pattern_changes=healer.scorer.changes,
        warnings=tuple(mask(warning, healer.results.secrets) for warning in dict.fromkeys(warnings)),
        notices=tuple(dict.fromkeys(healer.notices)),
        max_iterations=job.settings.max_iterations,
        firing=frozenset(firing),
        checked_rules=frozenset(rule_ids - job.contracts.broken_rules),
        complete=not job.contracts.warnings and not scan.warnings,
        secrets=healer.results.secrets,
    )


def _unreported(failures: Failures | None, assignments: Mapping[Unit, Assignment]) -> Iterator[str]:
    """The output of a test command that never started looks like that of a green one."""
    if assignments and failures and failures.is_green:
        found = sum(len(each.violations) for each in assignments.values())
        yield (
            f"The report names no failed rule, but the scan finds {found:,} violation(s). "
            "Check that the tests ran, or leave out `report` to heal what the scan finds."
        )


def _unknown_ids(job: Job) -> Iterator[str]:
    """A misspelt id would let healbot edit what the settings mean to keep from it."""
    known = {rule.id for rule in job.contracts.rules}
    ignored = [entry.rule for entry in job.settings.ignore if entry.rule != "*"]
    for key, ids in (("rules", list(job.settings.rules)), ("ignore", ignored)):
        for rule_id in (each for each in ids if each not in known):
            yield f"{SETTINGS_FILE}: {key} names {rule_id}, which no contract has. Correct or remove it."


def _assignments(job: Job, worker: TimeoutWorker, scan: Scan, selection: Selection) -> dict[Unit, Assignment]:
    """An assignment for each unit that this change answers for."""
    assignments = {}
    for unit, violations in selection.broken.items():
        slow = frozenset(each.rule_id for each in scan.timeouts if each.file == unit.file)
        try:
            new = dict.fromkeys(new_violations(job, worker, unit, violations, slow))
        except (TimedOut, Crashed):
            if unit in selection.wanted:
                selection.wanted.remove(unit)
                selection.unseen[unit] = "timeout"
            continue
        if new:
            old = tuple(violation for violation in violations if violation not in new)
            assignments[unit] = Assignment(unit, tuple(new), old, tuple(selection.messages.get(unit, ())), slow)
    return assignments


def _not_healed(
    job: Job, results: Results, scan: Scan, selection: Selection, assignments: Mapping[Unit, Assignment]
) -> Iterator[Result]:
    seconds = job.settings.discovery_timeout
    for unit, reason in selection.unseen.items():
        unchecked = unit.file in scan.skipped or unit.rule_id in job.contracts.broken_rules
        why = explain.UNCHECKED if unchecked and reason == "not_reproduced" else explain.unseen(reason, unit, seconds)
        result = results.settled(unit, "escalated", reason, why)
        stopped = Event(1, ("discovery_timeout",), False, round(seconds * 1000), "a regex was stopped")
        yield dataclasses.replace(result, events=(stopped,) if reason == "timeout" else ())
    for unit, violations in selection.broken.items():
        if unit in selection.wanted and unit not in assignments:
            yield results.settled(unit, "skipped", "preexisting", _PREEXISTING, violations)


def _other_failures(failures: Failures | None, known: frozenset[str]) -> Iterator[Result]:
    if failures is None:
        return
    kinds: dict[Reason, tuple[str, ...]] = {"build_error": failures.build_errors, "journey_failure": failures.journeys}
    for reason, lines in kinds.items():
        if lines:
            message = mask("\n".join(lines[:_FAILURES_SHOWN]), known)
            yield Result(None, None, "escalated", message, reason, explain.other_failure(reason))


def _still_open(job: Job, worker: TimeoutWorker, scan: Scan) -> Iterator[Unit]:
    """Open issues that the scan alone cannot clear: their file was skipped, or must hold a required pattern."""
    with_required = {rule.id for rule in job.contracts.rules if rule.required}
    for unit in job.recheck:
        lacking = True
        if unit.file not in scan.skipped:
            with contextlib.suppress(TimedOut, Crashed):
                lacking = unit.rule_id in with_required and bool(worker.run(missing_in, unit))
        if lacking:
            yield unit
