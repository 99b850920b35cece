"""Reads a change to a file for the violations that it fixed, and turns each into an example."""

import functools
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from healbot.contracts.ignores import count_ignores
from healbot.contracts.scan import Scanner
from healbot.fixes.names import names_of
from healbot.fixes.syntax import language_of
from healbot.learn.align import Alignment, Site
from healbot.learn.example import Example, cut_example, outline_for
from healbot.learn.names import with_origins
from healbot.learn.nodes import Node, tree_of
from healbot.learn.trial import spelt_words
from healbot.masking import MASK, mask, rule_secrets, secrets_in
from healbot.model import Contracts, Violation

# More fixes of one rule in one commit say nothing new.
_MOST_PER_RULE = 150


class FileChange(NamedTuple):
    path: str
    before: str
    after: str


class Fix(NamedTuple):
    violation: Violation
    example: Example
    entangled: bool  # with other edits: it can confirm a pattern, but not start or fail one


class Addition(NamedTuple):
    """A required pattern that a file gained."""

    violation: Violation
    change: FileChange


@dataclass
class Observed:
    fixes: list[Fix] = field(default_factory=list)
    additions: list[Addition] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)  # violations that went and teach nothing, by cause


class Observer:
    def __init__(self, scanner: Scanner, contracts: Contracts, rule_ids: Collection[str] | None = None) -> None:
        self._scanner, self._contracts = scanner, contracts
        self._unwanted = {rule.id for rule in contracts.rules if rule_ids is not None and rule.id not in rule_ids}
        # In a history, one commit's new text is a later one's old text.
        self._scan = functools.lru_cache(maxsize=256)(self._scan_text)

    def observe(self, changes: Iterable[FileChange]) -> Observed:
        observed = Observed()
        for change in changes:
            old = self._scan(change.path, change.before)
            if not old or change.path in self._contracts.files:
                continue
            new = self._scan(change.path, change.after)
            counts = Counter(fix.violation.rule_index for fix in observed.fixes)
            if gone := [violation for violation in _gone(old, new) if counts[violation.rule_index] < _MOST_PER_RULE]:
                self._read(change, gone[:_MOST_PER_RULE], old, new, observed)
        return observed

    def _scan_text(self, path: str, text: str) -> list[Violation]:
        return self._scanner.scan_text(path, text, self._unwanted) + self._scanner.missing(path, text, self._unwanted)

    def _read(
        self, change: FileChange, gone: list[Violation], old: list[Violation], new: list[Violation], observed: Observed
    ) -> None:
        before, after = tree_of(change.path, change.before), tree_of(change.path, change.after)
        if count_ignores(change.after) > count_ignores(change.before):
            observed.skipped["silenced by an ignore comment"] += len(gone)
        elif language_of(change.path) is None:
            observed.skipped["in a language that healbot has no grammar for"] += len(gone)
        elif before is None or after is None:
            observed.skipped["in a file that does not parse"] += len(gone)
        else:
            reader = _Reader(change, before, after, old, new)
            for violation in gone:
                if violation.kind == "required":
                    observed.additions.append(Addition(violation, change))
                    continue
                fix = reader.fix_of(violation, rule_secrets(self._contracts.rules[violation.rule_index], violation))
                if isinstance(fix, Fix):
                    observed.fixes.append(fix)
                elif fix:
                    observed.skipped[fix] += 1


class _Reader:
    def __init__(self, change: FileChange, before: Node, after: Node, old: list[Violation], new: list[Violation]):
        self._change, self._before, self._old, self._new = change, before, old, new
        statements = (node for root in (before, after) for node in root.parts)
        importing = [node for node in statements if names_of(node.file).in_imports.overlap(node.start, node.start + 1)]
        self._importing = set(importing)
        self._alignment = Alignment(before, after, [self._span(each) for each in old if each.end], importing)

    def fix_of(self, violation: Violation, secrets: set[str]) -> Fix | str | None:
        """The fix, or why it teaches nothing. None for a violation that is still there."""
        span, file = self._span(violation), self._before.file
        if (prose := file.prose(file.covering(*span))) and "comment" in prose.type:
            return "in a comment"
        site = self._alignment.site_of(span)
        if site is None or (site.after is None and not self._went_alone(site, span)):
            return "deleted or moved with the code around it"
        if site.after and any(_within(site.after, violation, self._new)):
            return None
        if len(list(_within(site.before, violation, self._old))) > 1:
            return "fixed in one edit with another violation"
        spelt = spelt_words(violation)
        example = cut_example(self._change.path, site, span, spelt)
        if example is None or outline_for(example, spelt) is None:
            return "rewritten at too great a length"
        example = with_origins(example, site.before, site.after or site.before)
        texts = [example.before, example.after, *example.imports, *example.drops]
        known = secrets | self._secrets_near(site)
        if any(mask(text, known) != text or MASK in text for text in texts):
            return "holding a secret"
        return Fix(violation, example, site.entangled)

    def _span(self, violation: Violation) -> tuple[int, int]:
        start, end = self._before.file.trim(violation.start, violation.end)
        return start, max(end, start + 1)

    def _went_alone(self, site: Site, span: tuple[int, int]) -> bool:
        """Whether the deleted statement is the violation itself. An import goes only because its uses did."""
        statement, change = site.before, self._change
        commented_out = change.after.count(statement.text) >= change.before.count(statement.text)
        leads = "(" not in change.before[statement.start : span[0]] and statement not in self._importing
        return leads and not commented_out and not site.entangled

    def _secrets_near(self, site: Site) -> set[str]:
        """The name that marks a literal as a secret may lie outside the site."""
        nodes = filter(None, (site.before, site.after))
        return {secret for n in nodes for secret in secrets_in(n.source[max(n.start - 200, 0) : n.end + 200])}


def _gone(old: Sequence[Violation], new: Sequence[Violation]) -> list[Violation]:
    """The violations whose line is gone, of each pattern that now matches less often."""
    fewer = Counter(map(_topic, old)) - Counter(map(_topic, new))
    lines = Counter((_topic(v), v.source_line) for v in old) - Counter((_topic(v), v.source_line) for v in new)
    return [v for v in old if fewer[_topic(v)] and lines[_topic(v), v.source_line]]


def _topic(violation: Violation) -> tuple[int, object]:
    return violation.rule_index, violation.pattern


def _within(node: Node, like: Violation, violations: Sequence[Violation]) -> Iterator[Violation]:
    return (each for each in violations if _topic(each) == _topic(like) and node.overlaps(each.start, each.end))
