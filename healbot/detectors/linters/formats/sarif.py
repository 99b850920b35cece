"""SARIF 2.1, from any tool. It has no way to mark a fix as safe."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import msgspec

from healbot.detectors.linters.findings import (
    Counting,
    Finding,
    LinterReport,
    Point,
    Region,
    Replacement,
    ReportedFix,
    Snapshot,
)
from healbot.detectors.linters.formats import sarif_schema as sarif
from healbot.detectors.linters.tools import ANY_LINE_BREAK, BYTES, counting_of, tool_name

Item = TypeVar("Item")
_NO_PROBLEM = ("pass", "notApplicable", "informational")


def parse(document: Any, report: LinterReport) -> None:
    log = msgspec.convert(document, sarif.Log)
    if not log.version.startswith("2.1"):
        raise ValueError(f"it is SARIF {log.version}")
    if not log.runs:
        report.failures.append("its SARIF holds no run")
    for run in log.runs or ():
        _RunReader(run, report).read()


def _at(items: Sequence[Item] | None, index: int) -> Item | None:
    return items[index] if items and 0 <= index < len(items) else None


def _is_problem(result: sarif.Result) -> bool:
    is_suppressed = any(each.status == "accepted" for each in result.suppressions or ())
    return result.kind not in _NO_PROBLEM and result.baseline_state != "absent" and not is_suppressed


class _RunReader:
    def __init__(self, run: sarif.Run, report: LinterReport) -> None:
        self._run, self._report = run, report
        self._tool = tool_name(run.tool.driver.name)
        declared = Counting(
            "utf-32-le" if run.column_kind == "unicodeCodePoints" else "utf-16-le", False, ANY_LINE_BREAK
        )
        self._counting = counting_of(self._tool, declared)
        self._rules = {rule.id: rule for each in (*run.tool.extensions, run.tool.driver) for rule in each.rules or ()}

    def read(self) -> None:
        run, report = self._run, self._report
        report.findings += map(self._finding, filter(_is_problem, run.results or ()))
        for invocation in run.invocations:
            self._read_invocation(invocation)
        if run.results is None and not report.failures:  # the standard's way to say that the tool did not start
            report.failures.append("its SARIF has no list of results")
        report.revisions += (each.revision_id for each in run.version_control_provenance[:1] if each.revision_id)
        for artifact in run.artifacts:
            if (path := self._path(artifact.location)) and (artifact.hashes or artifact.contents.text is not None):
                report.snapshots.append(Snapshot(path, tuple((artifact.hashes or {}).items()), artifact.contents.text))

    def _read_invocation(self, invocation: sarif.Invocation) -> None:
        """An error about one file means that it could not be analysed, and any other that the run failed."""
        notes = (*invocation.tool_execution_notifications, *invocation.tool_configuration_notifications)
        errors = [note for note in notes if note.level == "error"]
        for note in errors:
            place, text = (note.locations or [sarif.Location()])[0].physical_location, note.message.text or ""
            if path := self._path(place.artifact_location):
                region = self._region(place.region)
                self._report.findings.append(Finding(self._tool, "", text, path, region, kind="build_error"))
            elif not invocation.execution_successful:
                self._report.failures.append(text)
        if not invocation.execution_successful and not errors:
            self._report.failures.append(" ".join(["its SARIF says so.", *(note.message.text or "" for note in notes)]))

    def _finding(self, result: sarif.Result) -> Finding:
        place = (result.locations or [sarif.Location()])[0].physical_location
        path, rule = self._path(place.artifact_location), self._rule(result)
        for each in (place.region, place.context_region):
            if path and each.snippet.text and each.start_line:
                self._report.snapshots.append(Snapshot(path, snippet=each.snippet.text, line=each.start_line))
        fixes = tuple(self._fixes(result.fixes or ()))
        return Finding(self._tool, rule.id, _text(result.message, rule), path, self._region(place.region), fixes)

    def _rule(self, result: sarif.Result) -> sarif.Rule:
        if rule_id := result.rule_id or result.rule.id:
            return self._rules.get(rule_id) or sarif.Rule(rule_id)
        extension = result.rule.tool_component and _at(self._run.tool.extensions, result.rule.tool_component.index)
        return (
            _at((extension or self._run.tool.driver).rules, max(result.rule_index, result.rule.index)) or sarif.Rule()
        )

    def _fixes(self, fixes: Sequence[sarif.Fix]) -> Iterator[ReportedFix]:
        for fix in fixes:
            parts = [
                self._replacement(each, self._path(change.artifact_location))
                for change in fix.artifact_changes
                for each in change.replacements
            ]
            if all(parts):
                yield ReportedFix(tuple(filter(None, parts)), False, (fix.description and fix.description.text) or "")

    def _replacement(self, replacement: sarif.Replacement, path: str | None) -> Replacement | None:
        region, content = self._region(replacement.deleted_region), replacement.inserted_content or sarif.Content()
        if region is None or (content.binary and content.text is None):
            return None
        return Replacement(region, content.text or "", path)

    def _region(self, region: sarif.Region) -> Region | None:
        if line := region.start_line:
            start, end = Point(line, region.start_column or 1), Point(region.end_line or line, region.end_column)
            return Region(start, end, self._counting)
        if region.char_offset >= 0:
            return Region(region.char_offset, region.char_offset + region.char_length, self._counting)
        if region.byte_offset >= 0:
            return Region(region.byte_offset, region.byte_offset + region.byte_length, BYTES)
        return None

    def _path(self, location: sarif.ArtifactLocation) -> str | None:
        if not location.uri and (artifact := _at(self._run.artifacts, location.index)):
            location = artifact.location
        uri, bases = location.uri, dict(self._run.original_uri_base_ids or {})
        while uri and not re.match(r"/|\w+:", uri) and (base := bases.pop(location.uri_base_id or "", None)):
            uri, location = (f"{base.uri.removesuffix('/')}/{uri}" if base.uri else uri), base
        return uri


def _text(message: sarif.Message, rule: sarif.Rule) -> str:
    text = message.text or (rule.message_strings or {}).get(message.id or "", sarif.Message()).text or rule.id
    if message.arguments:
        text = re.sub(r"\{(\d{1,9})\}", lambda found: _at(message.arguments, int(found[1])) or "", text)
    return re.sub(r"\[([^\[\]]*)\]\(\d+\)", r"\1", text)  # a link to a related location
