"""One thing that a rule looks for, and the violations that its hits amount to."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from healbot.contracts.offsets import places
from healbot.contracts.twins import Silences, read_silences
from healbot.contracts.widen import is_line_bound
from healbot.detectors import regex, structural
from healbot.detectors.domains import forbidden_urls
from healbot.detectors.ignores import ignored_lines
from healbot.model import Kind, Query, Rule, RulePattern, Violation
from healbot.syntax.generated import is_generated


class Hit(NamedTuple):
    start: int
    matcher: int  # its number
    end: int
    message: str


# A hit, then its line, column, match and source line: a violation in the form that is cheap to hand over.
Located = tuple[int, int, int, str, int, int, str, str]


class Matcher(NamedTuple):
    """One pattern of a rule, or the rule's domain lists."""

    number: int
    rule_index: int
    rule: Rule
    kind: Kind
    pattern: RulePattern | None

    @property
    def scope(self) -> tuple[str, ...]:
        return self.rule.scope if self.pattern is None or self.pattern.scope is None else self.pattern.scope

    @property
    def query(self) -> Query | None:
        return self.pattern.query if self.pattern else None

    @property
    def is_line_bound(self) -> bool:
        """Each line decides its own violations, in a text that has no ignore comment."""
        source = self.pattern.regex if self.pattern and not self.pattern.code_only else None
        return source is not None and not (self.rule.twins or self.rule.skip_generated) and is_line_bound(source)

    def can_read(self, path: str) -> bool:
        """A structural pattern says nothing about a file in a language that it does not compile for."""
        return self.query is None or structural.can_read(self.query, path)

    def find(self, path: str, text: str, by_line: bool) -> list[Hit]:
        if self.pattern is None:
            return [Hit(start, self.number, end, why) for start, end, why in forbidden_urls(self.rule, text)]
        spans = structural.find(self.query, path, text) if self.query else regex.find(self.pattern, path, text, by_line)
        return [Hit(start, self.number, end, self.pattern.message) for start, end in spans]

    def is_met(self, path: str, text: str, by_line: bool) -> bool:
        """Whether the text has this required pattern."""
        if self.pattern is None or self.query:
            return bool(self.find(path, text, by_line))
        return regex.is_met(self.pattern, path, text, by_line)

    def absence(self, path: str | None) -> Violation:
        message = self.pattern.message if self.pattern else ""
        return Violation(self.rule.id, self.kind, message, path, pattern=self.pattern, rule_index=self.rule_index)


def matchers_of(rules: Iterable[tuple[int, Rule]]) -> list[Matcher]:
    matchers: list[Matcher] = []
    for index, rule in rules:
        parts: list[tuple[Kind, RulePattern | None]] = [("forbidden", pattern) for pattern in rule.forbidden]
        parts += [("required", pattern) for pattern in rule.required]
        if rule.allowed_domains or rule.forbidden_domains:
            parts.append(("domain", None))
        for kind, pattern in parts:
            matchers.append(Matcher(len(matchers), index, rule, kind, pattern))
    return matchers


def locate(hits: list[Hit], path: str, text: str, matchers: Sequence[Matcher]) -> list[Located]:
    """The hits in the text's order, less those that an ignore comment, a silenced twin or `skip_generated` exempts."""
    if not hits:
        return []
    hits, ignored = sorted(hits), ignored_lines(text)
    generated = cache(lambda: is_generated(text))

    @cache
    def silences(rule: Rule) -> Silences:
        return read_silences(rule.twins, text)

    def is_exempt(matcher: Matcher, line: int, start: int, end: int) -> bool:
        rule = matcher.rule
        if (ignored and line in ignored.get(rule.id.casefold(), ())) or (rule.skip_generated and generated()):
            return True
        if not rule.twins or silences(rule).is_empty:
            return False
        # Where the rule matches an argument or a method's name, its twin may report the whole call.
        edges = structural.lines_of_call(path, text, start, end) if matcher.query else ()
        lines = [(line, line + text.count("\n", start, end)), *((edge, edge) for edge in edges)]
        return any(silences(rule).cover(*each) for each in lines)

    return [
        (start, number, end, message, line, column, text[start:end], source_line)
        for (start, number, end, message), (line, column, source_line) in zip(
            hits, places(text, (hit.start for hit in hits)), strict=True
        )
        if not is_exempt(matchers[number], line, start, end)
    ]


def violations_of(located: Iterable[Located], path: str, matchers: Sequence[Matcher]) -> Iterator[Violation]:
    for start, number, end, message, line, column, match, source_line in located:
        _, rule_index, rule, kind, pattern = matchers[number]
        yield Violation(rule.id, kind, message, path, line, column, match, start, end, source_line, pattern, rule_index)
