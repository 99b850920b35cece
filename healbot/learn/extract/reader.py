"""Reads two versions of a file for how one violation was fixed."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from healbot.contracts.matching import pattern_spans
from healbot.learn.extract.align import Alignment, Site, Span
from healbot.learn.extract.example import Example, cut_example, outline_for
from healbot.learn.extract.macros import inside_macro
from healbot.learn.extract.names import with_origins
from healbot.learn.extract.nodes import Node
from healbot.learn.select.trial import spelt_words
from healbot.masking import MASK, mask, rule_secrets, secrets_in
from healbot.model import Rule, Violation
from healbot.syntax.scopes import scopes_of

_MOST_ADDITIONS = 20


class Fix(NamedTuple):
    violation: Violation
    example: Example
    entangled: bool  # with other edits: it starts no pattern, and fails one only where such fixes prevail


class ExampleReader:
    """`old` and `new` are the violations of the two versions."""

    def __init__(self, path: str, before: Node, after: Node, old: list[Violation], new: list[Violation]) -> None:
        self._path, self._before, self._after, self._old, self._new = path, before, after, old, new
        statements = (node for root in (before, after) for node in root.parts)
        self._importing = {n for n in statements if scopes_of(n.file).in_imports.overlap(n.start, n.start + 1)}
        self._alignment = Alignment(before, after, [self._span(each) for each in old if each.end], self._importing)

    def fixes_of(self, violation: Violation, rule: Rule) -> Iterator[Fix | str]:
        """Each fix, or why it teaches nothing."""
        if violation.kind == "required":
            yield from self._additions(violation, rule)
        elif fix := self._replacement(violation, rule):
            yield fix

    def _replacement(self, violation: Violation, rule: Rule) -> Fix | str | None:
        """None for a violation that is still there."""
        span, file = self._span(violation), self._before.file
        if (prose := file.enclosing_string_or_comment(file.covering(*span))) and "comment" in prose.type:
            return "in a comment"
        site = self._alignment.site_of(span)
        if site is None or (site.after is None and not self._went_alone(site, span)):
            return "deleted or moved with the code around it"
        if site.after and any(_within(site.after, violation, self._new)):
            return None
        if site.after and scopes_of(file).in_imports.overlap(*span):
            if set(site.after.tokens) <= set(site.before.tokens):
                return "deleted or moved with the code around it"
            site, span = _module_only(site, span)
        spans = [self._span(each) for each in _within(site.before, violation, self._old)]
        inner, span, spans = inside_macro(site, span, spans) or (site, span, spans)
        if sum(inner.before.overlaps(*each) for each in spans) > 1:
            return "fixed in one edit with another violation"
        return self._fix(violation, rule, site, cut_example(self._path, inner, span, spelt_words(violation)))

    def _additions(self, violation: Violation, rule: Rule) -> Iterator[Fix | str]:
        """The calls that gained a required pattern. Read backwards, each is a call that lost a forbidden one."""
        spans = pattern_spans(violation.pattern, self._path, self._after.source) if violation.pattern else []
        backwards = Alignment(self._after, self._before, spans, self._importing)
        for span in spans[:_MOST_ADDITIONS]:
            site = backwards.site_of(span)
            if site is None or site.after is None:
                continue
            pairs = [(old, new) for new, old in ((site.before, site.after), *site.outer) if not old.is_block]
            call = next((pair for pair in pairs[:4] if pair[0].kind in pair[0].file.language.kinds.calls), None)
            if call:
                site, callee = Site(*call, site.entangled), (call[0].start, call[0].parts[-1].start)
                yield self._fix(violation, rule, site, cut_example(self._path, site, callee, None))

    def _fix(self, violation: Violation, rule: Rule, site: Site, example: Example | None) -> Fix | str:
        if example is None or outline_for(example, spelt_words(violation)) is None:
            return "rewritten at too great a length"
        example = with_origins(example, site.before, site.after or site.before)
        texts = [example.before, example.after, *example.imports, *example.drops]
        known = rule_secrets(rule, violation) | _secrets_near(site)
        if any(mask(text, known) != text or MASK in text for text in texts):
            return "holding a secret"
        return Fix(violation, example, site.entangled)

    def _span(self, violation: Violation) -> Span:
        start, end = self._before.file.trim(violation.start, violation.end)
        if violation.kind == "domain" and (host := re.match(r"\w+://[^/?#]*", self._before.source[start:end])):
            end = start + host.end()
        return start, max(end, start + 1)

    def _went_alone(self, site: Site, span: Span) -> bool:
        """Whether the deleted statement is the violation itself. An import goes only because its uses did."""
        statement, before, after = site.before, self._before.source, self._after.source
        commented_out = after.count(statement.text) >= before.count(statement.text)
        leads = "(" not in before[statement.start : span[0]] and statement not in self._importing
        return leads and not commented_out and not site.entangled


def topic(violation: Violation) -> tuple[int, object]:
    return violation.rule_index, violation.pattern


def _module_only(site: Site, span: Span) -> tuple[Site, Span]:
    """Where only an import's module changed, the fix is about that string, whatever is imported from it."""
    old, new = site.before.leaves, site.after.leaves if site.after else []
    changed = [pair for pair in zip(old, new, strict=False) if pair[0].tokens != pair[1].tokens]
    if len(old) != len(new) or len(changed) != 1 or not (changed[0][0].is_string and changed[0][0].overlaps(*span)):
        return site, span
    module, other = changed[0]
    return Site(module, other, entangled=False), (max(span[0], module.start), min(span[1], module.end))


def _secrets_near(site: Site) -> set[str]:
    """The name that marks a literal as a secret may lie outside the site."""
    nodes = filter(None, (site.before, site.after))
    return {secret for n in nodes for secret in secrets_in(n.source[max(n.start - 200, 0) : n.end + 200])}


def _within(node: Node, like: Violation, violations: Sequence[Violation]) -> Iterator[Violation]:
    return (each for each in violations if topic(each) == topic(like) and node.overlaps(each.start, each.end))
