"""The test output for a run: files of the job, artifacts, and the logs of failed jobs."""

import contextlib
import fnmatch
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from healbot.action.context import GitHub
from healbot.detectors.scan import Scanner
from healbot.errors import HealbotError
from healbot.forge import runs
from healbot.forge.shapes import WorkflowRun
from healbot.heal.job import Job
from healbot.model import Violation
from healbot.reports.failures import Failures, find_failures
from healbot.reports.input.sources import MAX_BYTES, Report, open_reports


class CheckReports(NamedTuple):
    reports: Sequence[Report]
    fail: bool  # False if they are green


def collect_reports(github: GitHub, job: Job) -> CheckReports | None:
    """None if the run has no test output, so that all that the scan finds is healed."""
    collector = _Collector(github, job)
    reports = collector.collect()
    return (
        None if reports is None else CheckReports(reports, bool(reports) and not collector.failures(reports).is_green)
    )


class _Collector:
    def __init__(self, github: GitHub, job: Job) -> None:
        self._github, self._job, self._settings = github, job, job.settings

    def collect(self) -> list[Report] | None:
        runner = self._github.runner
        if finished := runner.payload.workflow_run:
            return [] if finished.conclusion == "success" else self._of_finished(finished)
        reports = open_reports(self._settings.report, runner.workspace, runner.stdin)
        return [*reports, *self._of_this_run()] if self._settings.artifact else reports or None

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

    def _of_finished(self, run: WorkflowRun) -> list[Report]:
        runner, api, name = self._github.runner, self._github.api, self._settings.artifact or "*"
        # A `report` in the settings file is a path in the other run's workspace.
        given = open_reports(self._settings.report, runner.workspace, runner.stdin) if "report" in runner.inputs else []
        listed = [each for each in runs.artifacts(api, run.id) if _is_named(each, name)]
        read = [(report, self.failures([report])) for report in (*given, *self._available(listed))]
        reports = [report for report, failures in read if not failures.is_green]
        if any(failures.failed for _, failures in read):
            return reports
        logs = list(self._available(runs.failed_jobs(api, run.id)))
        # A build or journey failure that only a log shows is no reason for a comment.
        return reports + logs if self.failures(logs).failed else reports

    def _available(self, sources: Sequence[runs.Artifact | runs.Job]) -> Iterator[Report]:
        for source in sources:
            with self._github.if_allowed(f" So {source.name} was not read."):
                yield self._download(source)

    def _download(self, source: runs.Artifact | runs.Job) -> Report:
        file = self._github.remote.folder / f"{type(source).__name__}-{source.id}"
        runs.download(self._github.api, source, file, MAX_BYTES)
        return Report(source.name, lambda: file.open("rb"))

    def failures(self, reports: Sequence[Report]) -> Failures:
        # A run's artifacts may be anything, such as a build.
        with contextlib.suppress(HealbotError):
            return find_failures(reports, self._job.contracts, self._job.tree.paths, self._violations)
        return Failures()

    @cached_property
    def _violations(self) -> Sequence[Violation]:
        return Scanner(self._job.contracts, self._settings).scan(self._job.tree).violations


def _is_named(artifact: runs.Artifact, glob: str) -> bool:
    return any(artifact.name == each or fnmatch.fnmatchcase(artifact.name, each) for each in glob.splitlines())
