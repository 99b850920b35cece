"""One heal, from the scan and the report to results, changes and scores. It writes nothing."""

import contextlib
import dataclasses
import secrets
from collections.abc import Iterator, Mapping, Sequence

from healbot.detectors.build import build_detectors
from healbot.detectors.linters.rules import with_linter_rules
from healbot.detectors.linters.run import LinterRun, Linters
from healbot.detectors.scan import Scan
from healbot.heal import explain
from healbot.heal.assignment import Assignment
from healbot.heal.baseline import new_violations, old_findings
from healbot.heal.gates.detection import Inspector
from healbot.heal.gates.linters import LinterGate
from healbot.heal.gates.types import can_verify_types
from healbot.heal.healer import Healer
from healbot.heal.job import Job
from healbot.heal.results import Results, with_new_scores
from healbot.heal.selection import Selection, missing_in, select
from healbot.heal.worker import TimeoutWorker
from healbot.llm.session import missing_setting
from healbot.masking import mask
from healbot.model import Event, HealRun, Reason, Result, Score, Unit
from healbot.patterns.matching import template_warnings
from healbot.patterns.shared import read_shared
from healbot.process import Crashed, TimedOut
from healbot.reports.failures import Failures, find_failures
from healbot.settings import SETTINGS_FILE

_PREEXISTING = "The merge base has this violation too, so it is not this change's to fix. Use `fix: all` to heal it."
_FAILURES_SHOWN = 5


def heal(job: Job) -> HealRun:
    scanner, linters = build_detectors(job.tree, job.contracts, job.settings)
    scan, linted = scanner.scan(job.tree, progress=job.progress), _lint(job, linters)
    failures = _failures(job, scan, linters)
    contracts, findings = with_linter_rules(job.contracts, linted.violations)
    job, scan = dataclasses.replace(job, contracts=contracts), scan._replace(violations=(*scan.violations, *findings))
    shared = read_shared(job.tree.root, job.settings, job.store, job.untracked)
    job = dataclasses.replace(job, store=shared.store)
    job = dataclasses.replace(job, is_verified=can_verify_types(job, scan.violations))
    violating = {violation.file for violation in scan.violations if violation.file}
    with TimeoutWorker(Inspector(job, scanner, violating)) as worker:
        selection = select(job, scanner, worker, scan, failures)
        assignments = _assignments(
            job, worker, scan, selection, old_findings(job, linters, findings) if linters else {}
        )
        healer = Healer(job, worker, selection.broken, LinterGate(job, linters, linted) if linters else None)
        # Findings beside a build error may be a part of those that there are, or its symptoms.
        unbuilt = {unit for unit, each in assignments.items() if each.is_finding and unit.file in linted.build_errors}
        wanted = selection.wanted - unbuilt
        results = [
            *_other_failures(job, failures, linted, healer.results.secrets),
            *healer.heal([each for unit, each in assignments.items() if unit in wanted]),
            *_not_healed(job, healer.results, scan, selection, assignments),
        ]
        firing = {*assignments, *scan.timeouts, *_still_open(job, worker, scan)}
        accepted = healer.model.conclude() if healer.model else []
    known = {
        *(rule.id for rule in contracts.rules),
        *(unit.rule_id for unit in job.recheck if _is_linters(linters, unit.rule_id)),
    }
    checked = {rule_id for rule_id in known - contracts.broken_rules if not scanner.exempt(rule_id, None)}
    unchecked = {rule_id for rule_id in checked if _is_unlinted(linters, linted, rule_id)}
    warnings = [
        *contracts.warnings,
        *scan.warnings,
        *linted.warnings,
        *(failures.warnings if failures else ()),
        *_unreported(None if job.units else failures, assignments),
        *template_warnings(job.store, {unit.rule_id for unit in selection.wanted}),
        *shared.warnings,
        *healer.warnings,
        *(job.model.warnings if job.model else filter(None, [missing_setting(job.settings)])),
        *_unknown_ids(job, linters),
    ]
    used = {use.id for result in results for use in result.patterns}
    used |= {change.pattern_id for change in healer.scorer.changes if isinstance(change, Score)}
    return HealRun(
        heal_task_id=job.task_id or f"heal-{secrets.token_hex(4)}",
        results=with_new_scores(job, results, healer.scorer.changes),
        changes=healer.changes,
        pattern_changes=(*shared.adopted(used), *healer.scorer.changes, *accepted),
        warnings=tuple(mask(warning, healer.results.secrets) for warning in dict.fromkeys(warnings)),
        notices=tuple(dict.fromkeys(healer.notices)),
        max_iterations=job.settings.max_iterations,
        firing=frozenset(firing),
        checked_rules=frozenset(checked - unchecked),
        complete=not (contracts.warnings or scan.warnings or linted.warnings or linted.build_errors),
        model=healer.model.usage if healer.model else None,
        secrets=healer.results.secrets,
    )


def _lint(job: Job, linters: Linters | None) -> LinterRun:
    """Linters change nothing, so they run in a dry run too."""
    if linters is None:
        return LinterRun()
    with job.stage({}) if job.stage else contextlib.nullcontext(job.tree.root) as folder:
        return linters.run(folder)


def _failures(job: Job, scan: Scan, linters: Linters | None) -> Failures | None:
    """What the reports say of the contracts. A linter's rule that they name is left to the linter."""
    if job.reports is None:
        return None
    failures = find_failures(job.reports, job.contracts, job.tree.paths, scan.violations)
    return dataclasses.replace(
        failures, failed=tuple(f for f in failures.failed if not _is_linters(linters, f.rule_id))
    )


def _is_linters(linters: Linters | None, rule_id: str) -> bool:
    return linters is not None and linters.name_of(rule_id) is not None


def _is_unlinted(linters: Linters | None, linted: LinterRun, rule_id: str) -> bool:
    """The absence of this rule's findings proves nothing: its linter did not run, or met code that does not build."""
    name = linters and linters.name_of(rule_id)
    errors = (error for found in linted.build_errors.values() for error in found)
    return bool(name) and (name not in linted.ran or any(error.rule_id.startswith(f"{name}/") for error in errors))


def _unreported(failures: Failures | None, assignments: Mapping[Unit, Assignment]) -> Iterator[str]:
    """The output of a test command that never started looks like that of a green one."""
    found = sum(len(each.violations) for each in assignments.values() if not each.is_finding)
    if found and failures and failures.is_green:
        yield (
            f"The report names no failed rule, but the scan finds {found:,} violation(s). "
            "Check that the tests ran, or leave out `report` to heal what the scan finds."
        )


def _unknown_ids(job: Job, linters: Linters | None) -> Iterator[str]:
    """A misspelt id would let healbot edit what the settings mean to keep from it."""
    known = {rule.id for rule in job.contracts.rules}
    ignored = [entry.rule for entry in job.settings.ignore if entry.rule != "*"]
    for key, ids in (("rules", list(job.settings.rules)), ("ignore", ignored)):
        for rule_id in (each for each in ids if each not in known and not _is_linters(linters, each)):
            form = " A linter's rule is NAME/RULE." if linters else ""
            yield f"{SETTINGS_FILE}: {key} names {rule_id}, which no contract has. Correct or remove it.{form}"


def _assignments(
    job: Job, worker: TimeoutWorker, scan: Scan, selection: Selection, linted: Mapping[Unit, Sequence[str]]
) -> dict[Unit, Assignment]:
    """An assignment for each unit that this change answers for."""
    assignments = {}
    for unit, violations in selection.broken.items():
        slow = frozenset(each.rule_id for each in scan.timeouts if each.file == unit.file)
        try:
            new = dict.fromkeys(new_violations(job, worker, unit, violations, slow, linted.get(unit, ())))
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


def _other_failures(job: Job, failures: Failures | None, linted: LinterRun, known: frozenset[str]) -> Iterator[Result]:
    firsts = (found[0] for path, found in linted.build_errors.items() if job.paths is None or path in job.paths)
    errors = [f"{':'.join(map(str, filter(None, [each.file, each.line])))}: {each.message}" for each in firsts]
    reported = failures or Failures()
    kinds: dict[Reason, Sequence[str]] = {
        "build_error": [*reported.build_errors, *errors],
        "journey_failure": reported.journeys,
    }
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
