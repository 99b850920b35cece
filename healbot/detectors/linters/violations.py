"""Places a report's findings in the files. A report is data, so whatever does not fit the files is refused."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from healbot.contracts.offsets import places
from healbot.detectors.ignores import ignored_lines
from healbot.detectors.linters.findings import Finding, LinterReport, Point, ReportedFix, Snapshot
from healbot.detectors.linters.paths import PathResolver
from healbot.detectors.linters.positions import SourceText
from healbot.detectors.linters.staleness import changed_since, is_same
from healbot.model import LinterFix, Violation
from healbot.repo.tree import Reader
from healbot.syntax.edits import Edit, Span, in_order

_LONGEST_MESSAGE = 2000


class Placed(NamedTuple):
    violation: Violation
    kind: str  # the finding's: finding, build_error or notice
    is_ignored: bool = False  # by a `healbot: ignore` comment


class Placer:
    """Places the reports of the linter `name` on the files in `folder`."""

    def __init__(self, name: str, folder: Path, paths: PathResolver, is_saved: bool) -> None:
        self._name, self._folder, self._paths, self._is_saved = name, folder, paths, is_saved
        self._reader = Reader(folder)

    def place(self, report: LinterReport) -> Iterator[Placed]:
        by_file: dict[str, list[Finding]] = defaultdict(list)
        # Cargo reports a file once for each target that includes it.
        for finding in dict.fromkeys(report.findings):
            if path := finding.path and self._paths.resolve(finding.path):
                by_file[path].append(finding)
            elif not finding.path or not self._paths.is_left_out(finding.path):
                where = f" (in {finding.path}, which is not in the repository)" if finding.path else ""
                yield Placed(self._violation(finding._replace(message=finding.message + where), None), finding.kind)
        snapshots: dict[str | None, list[Snapshot]] = defaultdict(list)
        for snapshot in dict.fromkeys(report.snapshots if self._is_saved else ()):
            snapshots[self._paths.resolve(snapshot.path)].append(snapshot)
        revisions = set(report.revisions if self._is_saved else ())
        changed = {path for revision in revisions for path in changed_since(self._folder, revision, by_file)}
        for path, findings in sorted(by_file.items()):
            if (content := self._reader.read(path)) is None:
                continue  # a link, which healbot never follows, or a file that was deleted
            source = SourceText(content)
            verdicts = {is_same(snapshot, source) for snapshot in snapshots[path]}
            is_stale = False in verdicts or (path in changed and True not in verdicts)
            yield from self._in_file(path, source, findings, is_stale)

    def _in_file(self, path: str, source: SourceText, findings: Sequence[Finding], is_stale: bool) -> Iterator[Placed]:
        spans = {finding: span for finding in findings if (span := _span(finding, source))}
        is_stale |= self._is_saved and any(finding.region and finding not in spans for finding in findings)
        for finding in (each for each in findings if each not in spans):
            start = finding.region and finding.region.start
            line = start.line if isinstance(start, Point) and start.line > 0 else None
            yield Placed(
                dataclasses.replace(self._violation(finding, path), line=line, is_stale=is_stale), finding.kind
            )
        ignored: Mapping[str, set[int]] = ignored_lines(source.text)
        ordered = sorted(spans, key=lambda finding: (spans[finding], finding.rule, finding.message))
        for finding, place in zip(ordered, places(source.text, (spans[each][0] for each in ordered)), strict=True):
            start, end = spans[finding]
            fixes = () if is_stale else filter(None, (self._fix(fix, path, source) for fix in finding.fixes))
            violation = dataclasses.replace(
                self._violation(finding, path),
                line=place.line,
                column=place.column,
                source_line=place.source_line,
                match=source.text[start:end],
                start=start,
                end=end,
                edits=tuple(sorted(fixes, key=lambda fix: not fix.is_safe)),
                is_stale=is_stale,
            )
            yield Placed(violation, finding.kind, place.line in ignored.get(violation.rule_id.casefold(), ()))

    def _violation(self, finding: Finding, path: str | None) -> Violation:
        rule_id = f"{self._name}/{'build-error' if finding.kind == 'build_error' else _valid(finding.rule)}"
        message = " ".join(_valid(finding.message[:_LONGEST_MESSAGE]).split())
        return Violation(rule_id, "linter", message, path, is_repeatable=not self._is_saved)

    def _fix(self, fix: ReportedFix, path: str, source: SourceText) -> LinterFix | None:
        """None unless every part of it lies in this file's text, and no two overlap."""
        edits = []
        for region, text, target in fix.replacements:
            span = source.span(region)
            if span is None or (target and self._paths.resolve(target) != path) or _valid(text) != text:
                return None
            edits.append(Edit(*span, text.removeprefix("\ufeff") if span[0] == 0 else text))
        edits = in_order(edits)
        overlaps = any(later.start < earlier.end for earlier, later in pairwise(edits))
        if overlaps or all(source.text[edit.start : edit.end] == edit.text for edit in edits):
            return None
        return LinterFix(tuple(edits), fix.is_safe, " ".join(_valid(fix.description).split()))


def _span(finding: Finding, source: SourceText) -> Span | None:
    """Where a finding lies. Unlike an edit, it is still of use when only its start fits."""
    region = finding.region
    return region and (source.span(region) or source.span(region._replace(end=region.start)))


def _valid(text: str) -> str:
    """JSON can spell half of a surrogate pair, which cannot be printed or saved."""
    return text.encode(errors="replace").decode()
