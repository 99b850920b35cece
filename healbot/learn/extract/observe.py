"""Finds the violations that changes to files cleared, and has each read as an example."""

import functools
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from healbot.detectors.ignores import count_ignores
from healbot.detectors.linters.rules import with_linter_rules
from healbot.detectors.linters.suppressions import suppressions
from healbot.detectors.scan import Scanner
from healbot.learn.extract.reader import ExampleReader, ObservedFix, topic
from healbot.model import Contracts, LinterFix, Violation
from healbot.syntax.edits import Edit, Lines, apply_edits
from healbot.syntax.parts.fragments import parse_valid
from healbot.syntax.registry import language_of

# More fixes of one rule in one commit say nothing new.
_MOST_PER_RULE = 150


class FileChange(NamedTuple):
    path: str
    before: str
    after: str
    # What the linters found in each text. Unlike the contracts' patterns, they cannot run in memory.
    old_findings: tuple[Violation, ...] = ()
    new_findings: tuple[Violation, ...] = ()


@dataclass
class Observed:
    fixes: list[ObservedFix] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)  # violations that went and teach nothing, by cause


class Observer:
    def __init__(self, scanner: Scanner, contracts: Contracts, rule_ids: Collection[str] | None = None) -> None:
        self._scanner, self._contracts = scanner, contracts
        self._rule_ids = rule_ids
        self._unwanted = {rule.id for rule in contracts.rules if rule_ids is not None and rule.id not in rule_ids}
        # In a history, one commit's new text is a later one's old text.
        self._scan = functools.lru_cache(maxsize=256)(self._scan_text)

    def observe(self, changes: Iterable[FileChange]) -> Observed:
        observed = Observed()
        for change in changes:
            old = self._scan(change.path, change.before) + self._indexed(change.old_findings)
            if not old or change.path in self._contracts.files:
                continue
            new = self._scan(change.path, change.after) + self._indexed(change.new_findings)
            counts = Counter(fix.violation.rule_index for fix in observed.fixes)
            gone = [violation for violation in _gone(old, new) if counts[violation.rule_index] < _MOST_PER_RULE]
            if gone := _worth_learning(change, gone, observed.skipped):
                self._read(change, gone[:_MOST_PER_RULE], old, new, observed)
        return observed

    def _indexed(self, findings: Sequence[Violation]) -> list[Violation]:
        wanted = [each for each in findings if self._rule_ids is None or each.rule_id in self._rule_ids]
        if wanted:
            self._contracts, wanted = with_linter_rules(self._contracts, wanted)
        return wanted

    def _scan_text(self, path: str, text: str) -> list[Violation]:
        return self._scanner.scan_text(path, text, self._unwanted) + self._scanner.missing(path, text, self._unwanted)

    def _read(
        self, change: FileChange, gone: list[Violation], old: list[Violation], new: list[Violation], observed: Observed
    ) -> None:
        before, after = parse_valid(change.path, change.before), parse_valid(change.path, change.after)
        if count_ignores(change.after) > count_ignores(change.before):
            observed.skipped["silenced by an ignore comment"] += len(gone)
        elif language_of(change.path) is None:
            observed.skipped["in a language that healbot has no grammar for"] += len(gone)
        elif before is None or after is None:
            observed.skipped["in a file that does not parse"] += len(gone)
        else:
            reader = ExampleReader(change.path, before, after, old, new)
            for violation in gone:
                for fix in reader.fixes_of(violation, self._contracts.rules[violation.rule_index]):
                    if isinstance(fix, ObservedFix):
                        observed.fixes.append(fix._replace(like_linter=_is_like_linter(violation, change)))
                    else:
                        observed.skipped[fix] += 1


def _worth_learning(change: FileChange, gone: list[Violation], skipped: Counter[str]) -> list[Violation]:
    """Leaves out the findings that were only silenced, and those that the linter can fix the same way by itself."""
    if all(violation.kind != "linter" for violation in gone):
        return gone
    is_silenced = bool(suppressions(change.after) - suppressions(change.before))
    lines, after, kept = Lines(change.before), "".join(change.after.split()), []
    for violation in gone:
        if violation.kind == "linter" and is_silenced:
            skipped["silenced by an ignore comment"] += 1
        elif any(_fixed_lines(lines, fix) in after for fix in violation.edits if fix.is_safe):
            skipped["fixed as the linter's own safe fix does"] += 1
        else:
            kept.append(violation)
    return kept


def _is_like_linter(violation: Violation, change: FileChange) -> bool | None:
    unsafe = [fix for fix in violation.edits if not fix.is_safe]
    if not unsafe:
        return None
    lines, after = Lines(change.before), _plain(change.after)
    return any(_plain(_fixed_lines(lines, fix)) in after for fix in unsafe)


def _plain(code: str) -> str:
    """Without what a formatter changes: white space, the kind of quotes, last commas and added parentheses."""
    return re.sub(r"[\s,()]", "", code).replace("'", '"')


def _fixed_lines(lines: Lines, fix: LinterFix) -> str:
    """The lines of the fix's last edit as it leaves them, without white space. An earlier edit may add an import."""
    start, end = lines.start(fix.edits[-1][0]), lines.after(max(fix.edits[-1][0], fix.edits[-1][1] - 1))
    edits = [Edit(first - start, last - start, text) for first, last, text in fix.edits if first >= start]
    return "".join(apply_edits(lines.text[start:end], edits).split())


def _gone(old: Sequence[Violation], new: Sequence[Violation]) -> list[Violation]:
    """The violations whose line is gone, of each pattern that now matches less often."""
    fewer = Counter(map(topic, old)) - Counter(map(topic, new))
    lines = Counter((topic(v), v.source_line) for v in old) - Counter((topic(v), v.source_line) for v in new)
    # A finding's fix may be on another line. The reader tells whether it is still there.
    return [v for v in old if fewer[topic(v)] and (lines[topic(v), v.source_line] or v.kind == "linter")]
