"""Applies a template to an example with the engine that heals, and compares the result with the person's."""

import dataclasses
from pathlib import Path
from typing import Literal

from healbot.errors import HintError
from healbot.fixes.engine import propose
from healbot.fixes.target import Target
from healbot.fixes.template import from_pattern
from healbot.learn.extract.example import Example, outline_for
from healbot.learn.extract.nodes import Node, Tokens, tree_of
from healbot.learn.generalize.candidates import Candidate, readings
from healbot.learn.generalize.outline import EditPattern, is_name
from healbot.model import Rule, Violation
from healbot.repo.tree import Tree

# `akin`: the same fix, and other code was edited besides. None: the template says nothing about this code.
Agreement = Literal["same", "akin", "different"] | None

_NO_FILES = Tree(Path(), ())


class Trials:
    """For the violations of one pattern of a rule, in one language. It remembers its verdicts."""

    def __init__(self, rule: Rule, violation: Violation, language: str) -> None:
        self.rule, self.message, self.language = rule, violation.message, language
        self.spelt, self.is_required = spelt_words(violation), violation.kind == "required"
        self._violation = violation
        self._verdicts: dict[tuple[Candidate, Example], Agreement] = {}

    def outline(self, example: Example) -> EditPattern:
        outline = outline_for(example, self.spelt)
        assert outline, "examples are checked when they are cut or read"
        return outline

    def meaning_of(self, example: Example) -> Candidate | None:
        return next((c for c in readings(example, self.outline(example)) if self.verdict(c, example) == "same"), None)

    def verdict(self, candidate: Candidate, example: Example) -> Agreement:
        if (candidate, example) not in self._verdicts:
            self._verdicts[candidate, example] = self._try(candidate, example)
        return self._verdicts[candidate, example]

    def _try(self, candidate: Candidate, example: Example) -> Agreement:
        start, end = example.match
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
        keys = {"language": self.language} | candidate.keys
        result = edited(Candidate.of(candidate.strategy, keys), self.rule, [violation], text)
        ours = tree_of(example.file, result) if result is not None else None
        if ours is None:
            return None
        if not example.after:
            return "same" if ours.tokens in ((), ("pass",)) else None
        theirs = tree_of(example.file, example.after + "\n")
        if theirs is None or ours.tokens == theirs.tokens or _bare(ours) == _bare(theirs):
            return "same" if theirs else None
        before = self.outline(example).before
        operands = {node.tokens for node in before.walk() if node.named and not node.overlaps(start, end)}
        return "akin" if _is_akin(ours, theirs, operands) or _is_nested(before, ours, theirs, start) else "different"


def edited(candidate: Candidate, rule: Rule, violations: list[Violation], text: str) -> str | None:
    """The text after one pass of the template. None where it makes no edit."""
    target = Target(violations[0].file or "", text, rule, violations, _NO_FILES, tuple)
    try:
        fix = propose(from_pattern(candidate.strategy, candidate.keys), target)
    except HintError:
        return None
    return None if fix.applicability == "rejected" else fix.applied_to(target.path, text)


def spelt_words(violation: Violation) -> frozenset[str] | None:
    """The words that the rule's pattern spells out. The rest of a match could have been anything."""
    if violation.pattern is None or violation.kind == "required":
        return None
    return frozenset(word.lower() for word in violation.pattern.words)


def _bare(node: Node) -> object:
    """The tree without its parentheses, which people add around a long line."""
    if node.kind == "parenthesized_expression" and len(node.parts) == 1:
        return _bare(node.parts[0])
    return [_bare(child) for child in node.children if child.kind not in (",", ";")] or node.tokens


def _is_nested(before: Node, ours: Node, theirs: Node, start: int) -> bool:
    """Whether the person made the same fix in a call's arguments, and another to the code around that call."""
    holders = (node.parent for node in before.cover(start, start + 1).ancestors() if node.field == "arguments")
    calls = [call for call in holders if call and call.start >= before.start and call is not before]
    starts = {(call.kind, call.start, call.parts[0].tokens) for call in calls}
    fixed = {n.tokens for n in ours.walk() if n.parts and (n.kind, n.start, n.parts[0].tokens) in starts}
    fixed -= {call.tokens for call in calls}
    return bool(fixed) and any(node.tokens in fixed for node in theirs.walk())


def _is_akin(ours: Node, theirs: Node, operands: set[Tokens]) -> bool:
    if ours.tokens == theirs.tokens:
        return True
    if ours.text.isdigit() or (theirs.text.lstrip("-").isdigit() and ours.kind.startswith("binary")):
        return False  # `substr(2, 3)` to `slice(2, 5)` is no slip, nor is `n - 3` to `-3`
    if ours.tokens in operands and not is_name(ours) and ours.tokens[0] != "(":
        # Wrapping an operand, or putting another in its place, is a different fix.
        return not any(node.tokens == ours.tokens for node in theirs.walk()) and theirs.tokens not in operands
    mine, yours = ([n for n in node.children if n.text not in (",", ";")] for node in (ours, theirs))
    same_shape = ours.kind == theirs.kind and 0 < len(mine) == len(yours)
    return same_shape and all(_is_akin(a, b, operands) for a, b in zip(mine, yours, strict=True))
