"""One thing to look for, and what it finds in one text."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from healbot.contracts.offsets import places
from healbot.contracts.regex import find_spans, has_match
from healbot.detectors.domains import domain_findings
from healbot.detectors.ignores import ignored_lines
from healbot.model import Kind, Rule, RulePattern, Violation


class Hit(NamedTuple):
    start: int
    check: int  # into the scanner's checks
    end: int
    message: str


# A finding, then its line, column, match and source line: a violation in the form that is cheap to hand over.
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

    def find(self, text: str, by_line: bool) -> list[Hit]:
        if self.pattern is None:
            return [Hit(start, self.number, end, why) for start, end, why in domain_findings(self.rule, text)]
        assert self.pattern.regex
        return [
            Hit(offset + start, self.number, offset + end, self.pattern.message)
            for offset, piece in _pieces(text, by_line)
            for start, end in find_spans(self.pattern.regex, piece)
        ]

    def is_met(self, text: str, by_line: bool) -> bool:
        """Whether the text has this required pattern. specflow-cli asks the whole file even when it goes by line."""
        if self.pattern is None or self.pattern.regex is None or has_match(self.pattern.regex, text):
            return True
        return by_line and any(has_match(self.pattern.regex, line) for _, line in _pieces(text, by_line))

    def absence(self, path: str | None) -> Violation:
        message = self.pattern.message if self.pattern else ""
        return Violation(self.rule.id, self.kind, message, path, pattern=self.pattern, rule_index=self.rule_index)


def matchers_of(rules: Iterable[tuple[int, Rule]]) -> list[Matcher]:
    checks: list[Matcher] = []
    for index, rule in rules:
        parts: list[tuple[Kind, RulePattern | None]] = [("forbidden", pattern) for pattern in rule.forbidden]
        parts += [("required", pattern) for pattern in rule.required]
        if rule.allowed_domains or rule.forbidden_domains:
            parts.append(("domain", None))
        for kind, pattern in parts:
            checks.append(Matcher(len(checks), index, rule, kind, pattern))
    return checks


def locate(findings: list[Hit], text: str, checks: Sequence[Matcher]) -> list[Located]:
    """The findings in the text's order, less those that an ignore comment exempts."""
    if not findings:
        return []
    findings = sorted(findings)
    ignored = ignored_lines(text)
    return [
        (start, check, end, message, line, column, text[start:end], source_line)
        for (start, check, end, message), (line, column, source_line) in zip(
            findings, places(text, (finding.start for finding in findings)), strict=True
        )
        if not ignored or line not in ignored.get(checks[check].rule.id.casefold(), ())
    ]


def violations_of(located: Iterable[Located], path: str, checks: Sequence[Matcher]) -> Iterator[Violation]:
    for start, number, end, message, line, column, match, source_line in located:
        _, rule_index, rule, kind, pattern = checks[number]
        yield Violation(rule.id, kind, message, path, line, column, match, start, end, source_line, pattern, rule_index)


def _pieces(text: str, by_line: bool) -> Iterator[tuple[int, str]]:
    """What a pattern is tested on, each piece with its offset."""
    if not by_line:
        yield 0, text
        return
    offset = 0
    for line in text.split("\n"):
        yield offset, line.removesuffix("\r")
        offset += len(line) + 1
