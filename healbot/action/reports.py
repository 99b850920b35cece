"""The test output for a run: files of the job, artifacts, and the logs of failed jobs."""

import contextlib
import fnmatch
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from healbot.action.context import GitHub
from healbot.contracts.scan import Scanner
from healbot.errors import HealbotError
from healbot.forge import runs
from healbot.forge.shapes import WorkflowRun
from healbot.heal.job import Job
from healbot.model import Unit, Violation
from healbot.repo.scratch import RefusedError
from healbot.reports.failures import Failures, find_failures
from healbot.reports.sources import MAX_BYTES, Report, open_reports, report_from_bytes


class Evidence(NamedTuple):
    reports: Sequence[Report] | None  # None: heal all that the scan finds
    rules_only: bool = False  # a build or journey failure in a job's log is no reason for a comment


class Collector:
    def __init__(self, github: GitHub, job: Job) -> None:
        self._github, self._job, self._settings = github, job, job.settings

    def collect(self, earlier: frozenset[Unit]) -> Evidence:
        """`earlier` is what other jobs found on this commit. Each job of a matrix sees only a part of it."""
        runner = self._github.runner
        finished = runner.payload.workflow_run
        if finished and finished.conclusion == "success":
            return Evidence([])
        reports = open_reports(self._settings.report, runner.workspace, runner.stdin)
        if finished:
            evidence = self._of_finished(finished, reports)
        elif self._settings.artifact:
            evidence = Evidence([*reports, *self._of_this_run()])
        else:
            evidence = Evidence(reports or None)
        if earlier and evidence.reports and self._failures(evidence.reports).failed:
            return evidence._replace(reports=[*evidence.reports, _as_report(earlier)])
        return evidence

    def _of_this_run(self) -> list[Report]:
        name, run = self._settings.artifact, self._github.runner.run_id
        listed = [artifact for artifact in runs.artifacts(self._github.api, run) if not artifact.expired]
        if reports := [self._download(artifact) for artifact in listed if _is_named(artifact, name)]:
            return reports
        there = ", ".join(artifact.name for artifact in listed) or "none"
        raise HealbotError(
            f"This run has no artifact named {name} (it has: {there}). Upload the tests' output under that name, "
            "with `if: ${{ !cancelled() }}`, before this step."
        )

    def _of_finished(self, run: WorkflowRun, given: list[Report]) -> Evidence:
        name = self._settings.artifact or "*"
        listed = [each for each in runs.artifacts(self._github.api, run.id) if _is_named(each, name)]
        read = [(report, self._failures([report])) for report in self._available(listed)]
        reports = given + [report for report, f in read if f.failed or f.build_errors or f.journeys]
        if any(failures.failed for _, failures in read) or (given and self._failures(given).failed):
            return Evidence(reports)
        logs = list(self._available(runs.failed_jobs(self._github.api, run.id)))
        return Evidence(reports + logs, rules_only=not reports)

    def _available(self, sources: Sequence[runs.Artifact | runs.Job]) -> Iterator[Report]:
        for source in sources:
            try:
                yield self._download(source)
            except RefusedError as error:
                self._github.warnings.append(f"{source.name} was not read. {error}")

    def _download(self, source: runs.Artifact | runs.Job) -> Report:
        file = self._github.remote.folder / f"{type(source).__name__}-{source.id}"
        runs.download(self._github.api, source, file, MAX_BYTES)
        return Report(source.name, lambda: file.open("rb"))

    def _failures(self, reports: Sequence[Report]) -> Failures:
        # A run's artifacts may be anything, such as a build.
        with contextlib.suppress(HealbotError):
            return find_failures(reports, self._job.contracts, self._job.tree.paths, self._violations)
        return Failures()

    @cached_property
    def _violations(self) -> Sequence[Violation]:
        return Scanner(self._job.contracts, self._settings).scan(self._job.tree).violations


def _is_named(artifact: runs.Artifact, glob: str) -> bool:
    return any(artifact.name == each or fnmatch.fnmatchcase(artifact.name, each) for each in glob.splitlines())


def _as_report(units: frozenset[Unit]) -> Report:
    blocks = sorted(f"CONTRACT VIOLATION: {rule}\n" + (f"  File: {file}\n" if file else "") for rule, file in units)
    return report_from_bytes("earlier jobs", "\n".join(blocks).encode(errors="replace"))
