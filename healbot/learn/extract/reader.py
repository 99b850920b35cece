"""Reads two versions of a file for how one violation was fixed."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from healbot.contracts.matching import pattern_spans
from healbot.learn.extract.align import Alignment, Site
from healbot.learn.extract.example import Example, cut_example, edit_of
from healbot.learn.extract.macros import inside_macro
from healbot.learn.extract.origins import renamed_local, with_origins
from healbot.learn.extract.respelling import is_respelled
from healbot.learn.select.trial import literal_tokens_of
from healbot.masking import MASK, mask, rule_secrets, secrets_in
from healbot.model import Rule, Violation
from healbot.syntax.edits import Span
from healbot.syntax.parts.fragments import Fragment
from healbot.syntax.parts.roles import is_block
from healbot.syntax.parts.tokens import is_plain_string, overlaps, parts, tokens
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, is_comment

_MOST_ADDITIONS = 20
_DELETED = "deleted or moved with the code around it"


class ObservedFix(NamedTuple):
    """A violation, and the edit with which a person cleared it."""

    violation: Violation
    example: Example
    tangled: bool  # with other edits: it starts no pattern, and fails one only where such fixes prevail
    like_linter: bool | None = None  # whether the linter's own unsafe fix does the same. None: it has none


class ExampleReader:
    """`old` and `new` are the violations of the two versions."""

    def __init__(
        self, path: str, before: ParsedFile, after: ParsedFile, old: list[Violation], new: list[Violation]
    ) -> None:
        self._path, self._before, self._after, self._old, self._new = path, before, after, old, new
        self._imports = {
            statement
            for file in (before, after)
            for statement in parts(file, file.root)
            if scopes_of(file).in_imports.overlap(statement.start_byte, statement.start_byte + 1)
        }
        self._alignment = Alignment(before, after, [self._span(each) for each in old if each.end], self._imports)

    def fixes_of(self, violation: Violation, rule: Rule) -> Iterator[ObservedFix | str]:
        """Each fix, or why it teaches nothing."""
        if violation.kind == "required":
            yield from self._additions(violation, rule)
            return
        fix = self._replacement(violation, rule)
        is_partial = fix == _DELETED or (isinstance(fix, ObservedFix) and fix.tangled)
        whole = self._with_neighbours(violation, rule) if is_partial else None
        # The part is kept too, since it counts for or against the templates of one expression.
        yield from filter(None, (None if whole and fix == _DELETED else fix, whole))

    def _with_neighbours(self, violation: Violation, rule: Rule) -> ObservedFix | None:
        span = self._span(violation)
        site = self._alignment.statements_of(span)
        if site is None or site.after is None or any(_within(site.after, violation, self._new)):
            return None
        fix = self._fix(violation, rule, site, cut_example(self._path, site, span, literal_tokens_of(violation)))
        return fix if isinstance(fix, ObservedFix) else None

    def _replacement(self, violation: Violation, rule: Rule) -> ObservedFix | str | None:
        """None for a violation that is still there."""
        span, file = self._span(violation), self._before
        if (prose := file.enclosing_string_or_comment(file.covering(*span))) and is_comment(prose):
            return "in a comment"
        site = self._alignment.site_of(span)
        if site is None or (site.after is None and not self._went_alone(site, span)):
            return _DELETED
        if site.after and (renamed := renamed_local(site.before, site.after, span, violation.message)):
            name = Site(*renamed, tangled=False)
            example = cut_example(self._path, name, name.before.span, None)
            return self._fix(violation, rule, name, example and msgspec.structs.replace(example, renames=True))
        words = literal_tokens_of(violation)
        if site.after and words and is_respelled(site.before, site.after, words):
            return "only respelled to get past the rule"
        if site.after and any(_within(site.after, violation, self._new)):
            return None
        if site.after and scopes_of(file).in_imports.overlap(*span):
            if set(site.after.tokens) <= set(site.before.tokens) or self._took_its_names(span):
                return _DELETED
            site, span = _module_only(site, site.after, span)
        spans = [self._span(each) for each in _within(site.before, violation, self._old)]
        inner, span, spans = inside_macro(site, span, spans) or (site, span, spans)
        if sum(overlaps(inner.before.node, each) for each in spans) > 1:
            return "fixed in one edit with another violation"
        return self._fix(violation, rule, site, cut_example(self._path, inner, span, words))

    def _additions(self, violation: Violation, rule: Rule) -> Iterator[ObservedFix | str]:
        """The calls that gained a required pattern. Read backwards, each is a call that lost a forbidden one."""
        spans = pattern_spans(violation.pattern, self._path, self._after.text) if violation.pattern else []
        backwards = Alignment(self._after, self._before, spans, self._imports)
        for span in spans[:_MOST_ADDITIONS]:
            site = backwards.site_of(span)
            if site is None or site.after is None:
                continue
            pairs = [(old, new) for new, old in ((site.before, site.after), *site.outer) if not is_block(old.node)]
            if call := next((pair for pair in pairs[:4] if pair[0].node.type in self._before.kinds.calls), None):
                site, callee = Site(*call, site.tangled), (call[0].span[0], call[0].parts[-1].start_byte)
                yield self._fix(violation, rule, site, cut_example(self._path, site, callee, None))

    def _fix(self, violation: Violation, rule: Rule, site: Site, example: Example | None) -> ObservedFix | str:
        if example is None or edit_of(example, literal_tokens_of(violation)) is None:
            return "rewritten at too great a length"
        example = with_origins(example, site.before, site.after or site.before)
        texts = [example.before, example.after, *example.imports, *example.drops, str(example.enclosing)]
        known = rule_secrets(rule, violation) | _secrets_near(site)
        if any(mask(text, known) != text or MASK in text for text in texts):
            return "holding a secret"
        return ObservedFix(violation, example, site.tangled)

    def _span(self, violation: Violation) -> Span:
        start, end = self._before.trim(violation.start, violation.end)
        if violation.kind == "domain" and (host := re.match(r"\w+://[^/?#]*", self._before.text[start:end])):
            end = start + host.end()
        return start, max(end, start + 1)

    def _took_its_names(self, span: Span) -> bool:
        """Whether the names that the import at this span binds were in use, and are no more. Then their uses teach."""
        old, new = scopes_of(self._before), scopes_of(self._after)
        meant = [each for each in old.imports if overlaps(each.node, span)]
        meant = meant or [each for each in old.imports if overlaps(each.statement, span)]
        return bool(meant) and all(old.uses(each.name) and not new.imports_of(each.name) for each in meant)

    def _went_alone(self, site: Site, span: Span) -> bool:
        """Whether the deleted statement is the violation itself. An import goes only because its uses did."""
        statement, before, after = site.before, self._before.text, self._after.text
        commented_out = after.count(statement.text) >= before.count(statement.text)
        leads = "(" not in before[statement.span[0] : span[0]] and statement.node not in self._imports
        return leads and not commented_out and not site.tangled


def topic(violation: Violation) -> tuple[int, object]:
    """What tells apart the kinds of violation that people may fix differently: the rule, and its pattern."""
    return violation.rule_index, violation.pattern


def _module_only(site: Site, after: Fragment, span: Span) -> tuple[Site, Span]:
    """Where only an import's module changed, the fix is about that string, whatever is imported from it."""
    old, new = site.before.file, after.file
    pairs = zip(site.before.leaves, after.leaves, strict=False)
    changed = [(a, b) for a, b in pairs if tokens(old, a) != tokens(new, b)]
    if len(site.before.leaves) != len(after.leaves) or len(changed) != 1:
        return site, span
    module, other = changed[0]
    if not (is_plain_string(old, module) and overlaps(module, span)):
        return site, span
    inside = max(span[0], module.start_byte), min(span[1], module.end_byte)
    return Site(Fragment(old, (module,)), Fragment(new, (other,)), tangled=False), inside


def _secrets_near(site: Site) -> set[str]:
    """The name that marks a literal as a secret may lie outside the site."""
    sides = filter(None, (site.before, site.after))
    return {secret for s in sides for secret in secrets_in(s.file.text[max(s.span[0] - 200, 0) : s.span[1] + 200])}


def _within(code: Fragment, like: Violation, violations: Sequence[Violation]) -> Iterator[Violation]:
    start, end = code.span
    return (each for each in violations if topic(each) == topic(like) and each.start < end and start < each.end)
