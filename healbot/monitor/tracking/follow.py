"""Adds to a check what only the code can tell: where each issue is, and what became of those that are gone."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cache
from posixpath import basename

import msgspec

from healbot.model import HealRun, Unit
from healbot.monitor.checks import Ending, Observation, Sighting
from healbot.monitor.conditions import LOCAL, unit_of
from healbot.monitor.documents import Document
from healbot.monitor.issues import PARKED_AT, Monitor
from healbot.monitor.tracking.checkout import Checkout
from healbot.monitor.tracking.digests import digest_of, holds_passages, passages_of, similarity, sketch_of
from healbot.monitor.tracking.moves import SIMILAR, find_moves
from healbot.monitor.tracking.trace import Trace, trace_of
from healbot.repo.tree import Tree

_NAMESAKES = 50
_FEW_LINES = 5


def follow(check: Observation, run: HealRun, monitor: Monitor, tree: Tree, commit: str = "") -> Observation:
    """`tree` holds `commit`, or else is a working tree in which the run's fixes have been applied."""
    issues = {unit_of(issue["condition"]): issue for issue in monitor.tracked(check.place)}
    if not (issues or check.findings):
        return check
    follower = _Follower(run, tree, issues, check.place == LOCAL, commit)
    standing = {result.unit for result in run.results if result.reason == "preexisting"}
    found = check.firing | {finding.unit for finding in check.findings}
    went = follower.moves(issues.keys() - found, (found | standing) - issues.keys())
    moves = {old: new for old, new in went.items() if new in found and new not in issues}
    endings = {
        unit: "dropped" if went.get(unit, unit) in standing else follower.ending(unit, went.get(unit, unit))
        for unit in issues.keys() - found - moves.keys()
    }
    by_hand = frozenset(unit for unit in _by_file(endings) if not follower.has_fix(unit, went.get(unit, unit)))
    earlier = issues | {new: issues[old] for old, new in moves.items()}
    described = {finding.unit for finding in check.findings}
    sightings = {unit: follower.sighting(unit, earlier.get(unit)) for unit in _by_file(described)}
    # Of one that the run did not look into, the lines are not known, but the history may have been rewritten.
    for unit in (found & earlier.keys()) - described if check.place == LOCAL else ():
        sightings[unit] = Sighting(follower.in_history(trace_of(earlier[unit]), earlier[unit]), None)
    return replace(check, moves=moves, endings=endings, by_hand=by_hand, sightings=sightings)


def _by_file(units: Iterable[Unit]) -> list[Unit]:
    """In this order, a file is split into lines only once."""
    return sorted(units, key=lambda unit: (unit.file or "", unit.rule_id))


class _Follower:
    def __init__(self, run: HealRun, tree: Tree, issues: Mapping[Unit, Document], is_local: bool, commit: str) -> None:
        self._tree, self._issues, self._commit = tree, issues, commit
        self._before = {result.file: result.before for result in run.results if result.before is not None}
        self._fixed = {result.unit: result.after for result in run.results if result.outcome == "fixed"}
        self._final = {path: content for change in run.changes for path, content in change.files.items()}
        found = {result.file for result in run.results if result.file}
        cleared = {unit.file for unit in issues.keys() - run.firing if unit.file}
        self._checkout = Checkout(tree.root, found, cleared) if is_local else None
        self._trace_of_file = cache(self._file_trace)

    def moves(self, gone: Collection[Unit], new: Collection[Unit]) -> dict[Unit, Unit]:
        """For the units whose file has moved, the same rule in that file."""
        traces = {unit.file: trace_of(self._issues[unit]) for unit in _by_file(gone) if unit.file}
        rules = {unit.rule_id for unit in gone}
        suspects = {unit.file for unit in new if unit.file and unit.rule_id in rules}
        lost = {path: trace for path, trace in traces.items() if self._is_lost(path, trace, bool(suspects))}
        # A file that had issues of its own was there before.
        known = {unit.file for unit in self._issues} - lost.keys()
        # A parked issue's file may be missing for months, which must not cost a search of the tree each time.
        is_news = any(unit.file in lost and PARKED_AT not in self._issues[unit] for unit in gone)
        paths = (path for path in (self._tree.paths if is_news else suspects) if path not in known)
        moved = find_moves(lost, paths, self._read, suspects) if lost else {}
        moved |= self._with_fixes({path for path in lost if path not in moved and self._read(path) is None}, gone)
        return {unit: Unit(unit.rule_id, moved[unit.file]) for unit in gone if unit.file in moved}

    def ending(self, unit: Unit, now: Unit) -> Ending:
        issue = self._issues[unit]
        was, digest = trace_of(issue), digest_of(self._read(now.file))
        ending = self._checkout and self._checkout.ending(unit.file or "", was, digest, PARKED_AT in issue)
        if ending in ("parked", "dropped"):
            return ending
        return "unchanged" if was.digest and was.digest == digest else ending or "resolved"

    def has_fix(self, unit: Unit, now: Unit) -> bool:
        """Whether healbot's fix is in the code. One that left no trace gets the benefit of the doubt."""
        fix, content = trace_of(self._issues[unit]).fix, self._read(now.file)
        is_deleted = now.file is not None and content is None
        return not is_deleted and (not fix or holds_passages(content or b"", fix))

    def sighting(self, unit: Unit, issue: Document | None) -> Sighting:
        path, checkout = unit.file or "", self._checkout
        found = self._trace_of_file(path, as_found=True)
        if after := self._fixed.get(unit):
            trace = msgspec.structs.replace(found, fix=self._passages(path, after))
        else:
            trace = self._trace_of_file(path, as_found=False) if checkout and path in self._final else found
        if checkout is None:
            return Sighting(trace, self._commit)
        is_committed = checkout.head and checkout.version(checkout.head, path) == found.digest
        return Sighting(self.in_history(trace, issue), checkout.head if is_committed else "")

    def in_history(self, trace: Trace, issue: Document | None) -> Trace:
        assert self._checkout is not None
        others = trace_of(issue).others if issue else self._checkout.others
        return msgspec.structs.replace(trace, head=self._checkout.head, branch=self._checkout.branch, others=others)

    def _passages(self, path: str, alone: bytes) -> str:
        return passages_of(self._read(path) or b"", alone, self._final.get(path, alone))

    def _with_fixes(self, paths: Collection[str], gone: Collection[Unit]) -> dict[str, str]:
        """A small file that moved after healbot's fix is no longer similar, but it has that fix and its name."""
        traces = ((unit.file, trace_of(self._issues[unit])) for unit in gone if unit.file in paths)
        fixes = {path: trace.fix for path, trace in traces if path and trace.fix}
        namesakes = defaultdict(list)
        for path in self._tree.paths if fixes else ():
            namesakes[basename(path)].append(path)
        return {
            old: new
            for old, fix in fixes.items()
            for new in namesakes[basename(old)][:_NAMESAKES]
            if holds_passages(self._read(new) or b"", fix)
        }

    def _is_lost(self, path: str, trace: Trace, may_be_replaced: bool) -> bool:
        """Whether the file is gone, or another has taken its name. A few lines are too little to tell that by."""
        content = self._read(path)
        if content is None or not may_be_replaced or len(trace.sketch.split()) < _FEW_LINES:
            return content is None
        return similarity(trace.sketch, sketch_of(content)) < SIMILAR and not holds_passages(content, trace.fix)

    def _file_trace(self, path: str, as_found: bool) -> Trace:
        content = self._read(path) if as_found else self._final[path]
        return Trace(digest_of(content), sketch_of(content or b""))

    def _read(self, path: str | None) -> bytes | None:
        """A file as the run found it."""
        return self._before.get(path) or self._tree.read(path) if path else None
