"""Applies a template to an example with the engine that heals, and compares the result with the person's."""

import dataclasses
import re
from pathlib import Path

from healbot.errors import HintError
from healbot.fixes.engine import propose
from healbot.fixes.strategies.context.headers import filled
from healbot.fixes.strategies.rename_local import renamed
from healbot.fixes.target import Target
from healbot.fixes.template import Rename, from_pattern
from healbot.learn.extract.example import STAND_IN, Example, edit_of
from healbot.learn.generalize.candidate import Candidate, without_tuples
from healbot.learn.generalize.edit_pattern import BOUND, EditPattern
from healbot.learn.generalize.readings import readings
from healbot.learn.select.compare import Agreement, compare
from healbot.model import Rule, Violation
from healbot.repo.tree import Tree
from healbot.syntax.languages.language import Language
from healbot.syntax.parts.fragments import parse_valid
from healbot.syntax.parts.tokens import tokens
from healbot.syntax.registry import language_named
from healbot.syntax.variables import VARIABLE

_NO_FILES = Tree(Path(), ())
_MOST_RECALLED = 10_000


class Trials:
    """For the violations of one pattern of a rule, in one language. It remembers its results."""

    def __init__(self, rule: Rule, violation: Violation, family: str) -> None:
        self.rule, self.message, self.family = rule, violation.message, family
        self.literal_tokens, self.is_required = literal_tokens_of(violation), violation.kind == "required"
        self.signature, self._violation = violation.signature, violation
        self._agreements: dict[tuple[Candidate, Example], Agreement] = {}
        self._readings: dict[Example, Candidate | None] = {}

    @property
    def language(self) -> Language:
        language = language_named(self.family)
        assert language, "examples come only from files that have a grammar"
        return language

    @property
    def regex_source(self) -> str:
        """Empty unless the rule's pattern is a regex."""
        pattern = self._violation.pattern
        return pattern.regex.source if pattern and pattern.regex else ""

    def edit(self, example: Example) -> EditPattern:
        edit = edit_of(example, self.literal_tokens)
        assert edit, "examples are checked when they are cut or read"
        return edit

    def reading_of(self, example: Example) -> Candidate | None:
        """The likeliest template that reproduces the example."""
        if example not in self._readings:
            narrowed = (without_tuples(each, self.language) for each in readings(example, self.edit(example)))
            options = (self.anchored(each, example) for each in narrowed)
            self._readings[example] = next((each for each in options if self.agreement(each, example) == "same"), None)
        return self._readings[example]

    def recall(self, earlier: "Trials") -> None:
        """Takes over an earlier commit's results, since stored examples are tried again with each new one."""
        if len(earlier._agreements) < _MOST_RECALLED:
            self._agreements, self._readings = earlier._agreements, earlier._readings

    def anchored(self, candidate: Candidate, example: Example) -> Candidate:
        """With `at`, if the example's finding is in one of the template's variables."""
        if self._violation.kind != "linter":
            return candidate
        if VARIABLE.fullmatch(candidate.patterns[0]):  # alone, it would match any code
            return candidate.plus(at=candidate.patterns[0])
        if self.agreement(candidate, example):
            return candidate
        options = (candidate.plus(at=name) for name in dict.fromkeys(VARIABLE.findall(candidate.patterns[0])))
        return next((each for each in options if self.agreement(each, example)), candidate)

    def agreement(self, candidate: Candidate, example: Example) -> Agreement:
        if (candidate, example) not in self._agreements:
            self._agreements[candidate, example] = self._try(candidate, example)
        return self._agreements[candidate, example]

    def _try(self, candidate: Candidate, example: Example) -> Agreement:
        if example.renames or candidate.strategy == Rename.strategy:
            return self._try_rename(candidate, example)
        if STAND_IN.search(f"{candidate.sought} {candidate.new_code}".replace("\\b", " ")):
            return None  # it spells out what was cut from the example
        if not set(VARIABLE.findall(example.before)).isdisjoint(VARIABLE.findall(candidate.patterns[0])):
            return None  # the code's own `$HOME` would match anything
        start, end = example.match
        if _starts_at_member(candidate, example):
            return None
        text = example.before + "\n"
        violation = dataclasses.replace(
            self._violation,
            file=example.file,
            start=start,
            end=end,
            match=text[start:end],
            line=text.count("\n", 0, start) + 1,
            source_line=text.splitlines()[text.count("\n", 0, start)].strip(),
        )
        keys = {"language": self.family} | candidate.keys
        name = example.enclosing.name if example.enclosing else "unbound"
        keys |= {key: filled(keys[key], {BOUND: name}) for key in ("rewrite", "around") if key in keys}
        result = edited(Candidate.of(candidate.strategy, keys), self.rule, [violation], text)
        ours = parse_valid(example.file, result) if result is not None else None
        if ours is None:
            return None
        if not example.after:
            return "same" if tokens(ours, ours.root) in ((), (ours.language.spelling.empty_body,)) else None
        edit = self.edit(example)
        agreement = compare(edit, ours)
        # A template for a part of such a fix is judged by the example of that part.
        match, rewrite = candidate.patterns
        is_shorter = "\n" not in match + rewrite or len(re.findall(r"(?m)^[^\s})\]]", match)) < len(edit.before.nodes)
        is_partial = edit.spans_statements and "around" not in keys and is_shorter
        return None if is_partial and agreement != "same" else agreement

    def _try_rename(self, candidate: Candidate, example: Example) -> Agreement:
        """An example holds only the two names, so this needs no engine."""
        if not example.renames or candidate.strategy != Rename.strategy:
            return None
        edit, template = self.edit(example), from_pattern(candidate.strategy, candidate.keys)
        if not isinstance(template, Rename) or template.literal not in (None, edit.before.text):
            return None
        return "same" if renamed(edit.before.text, template.to) == edit.after.text else "different"


def _starts_at_member(candidate: Candidate, example: Example) -> bool:
    """A bare name may need an import, so its template says nothing about the same name behind a dot."""
    find, start = candidate.keys.get("find", ""), example.match[0]
    return (
        find.startswith("\\b") and example.before[:start].endswith(".") and bool(re.match(find, example.before[start:]))
    )


def edited(candidate: Candidate, rule: Rule, violations: list[Violation], text: str) -> str | None:
    """The text after one pass of the template. None where it makes no edit."""
    target = Target(violations[0].file or "", text, rule, violations, _NO_FILES, tuple)
    try:
        fix = propose(from_pattern(candidate.strategy, candidate.keys), target)
    except HintError:
        return None
    return None if fix.applicability == "rejected" else fix.applied_to(target.path, text)


def literal_tokens_of(violation: Violation) -> frozenset[str] | None:
    """The words that the rule's pattern spells out. The rest of a match could have been anything."""
    if violation.kind == "linter":
        return frozenset()
    if violation.pattern is None or violation.kind == "required":
        return None
    return frozenset(word.lower() for word in violation.pattern.words)
