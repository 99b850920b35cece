"""Finds what became of a violation: the smallest piece of code that its fix replaced, and the piece in its place."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from healbot.learn.extract.nodes import WORD, Node

Span = tuple[int, int]
Pair = tuple[Node, Node]

LONGEST_SITE = 30_000  # characters, with the operands that a fix only carries over
_ALIKE = 0.35
_MOST_COMPARISONS = 10_000
_TARGETS = re.compile(r"(?:(?:export|const|let|var|if|mut) )*([\w, ]+?) ?(?::=|=(?!=)|: )")
_CHAINS = ("function", "object", "operand", "value", "macro")


@dataclass(frozen=True)
class Site:
    before: Node
    after: Node | None  # None: the statement was deleted
    # Whether the code around it changed too, so that the site may show only a part of the fix.
    entangled: bool
    outer: tuple[Pair, ...] = ()  # the pairs that hold it, innermost first


@dataclass(frozen=True)
class _Matching:
    partners: dict[Node, Node]
    gaps: dict[Node, tuple[list[Node], list[Node]]]  # the run of changed siblings that each changed node is in


class Alignment:
    """Two versions of a file. `violations` are the old version's, and `imports` the nodes that import in either."""

    def __init__(self, before: Node, after: Node, violations: Sequence[Span], imports: Iterable[Node] = ()) -> None:
        self._roots = (before, after)
        self._violations = violations
        self._imports = set(imports)
        self._matchings: dict[Node, _Matching] = {}

    def site_of(self, span: Span) -> Site | None:
        """None where the code did not change, or went with something larger."""
        chain = [self._roots]
        while True:
            before, after = chain[-1]
            child = before.child_over(*span)
            if child is None or not child.named or before.kind != after.kind:
                break
            partner = self._matching(before, after).partners.get(child)
            if partner is None:
                if before.is_block:
                    return Site(child, None, any(not self._violates(n) for n in self._strays(child, chain[-1])))
                break
            chain.append((child, partner))
        while len(chain) > 1 and not chain[-2][0].is_block and self._reaches_out(chain, span):
            chain.pop()
        before, after = chain[-1]
        if before.is_block or before.text == after.text or before.tokens == after.tokens:
            return None
        return Site(before, after, self._entangled(chain, span), tuple(reversed(chain[1:-1])))

    def _reaches_out(self, chain: list[Pair], span: Span) -> bool:
        """Whether the change of the innermost pair is a part of a change to the expression around it."""
        before, after = chain[-1]
        if before.tokens == after.tokens or before.kind.endswith(("arguments", "argument_list", "token_tree")):
            return True
        moved = set(before.tokens) ^ set(after.tokens)
        moved |= set(re.findall(r"\{(\w+)", after.text)) - set(WORD.findall(before.text))  # into a format string
        inner = before
        for outer, new in reversed(chain[:-1]):
            if outer.is_block or outer.end - outer.start > LONGEST_SITE:
                break
            old_rest, new_rest = _around(outer, before), _around(new, after)
            if old_rest != new_rest:
                crossed = any(WORD.search(token) and token in moved for token in set(old_rest) ^ set(new_rest))
                # A callee, a receiver and their arguments change together.
                called = inner.field in _CHAINS and inner.start == outer.start
                renamed = inner.field == "arguments" and outer.parts[0].tokens != new.parts[0].tokens
                # So do the two sides of an assignment or comparison, and a call's arguments when one comes or goes.
                sides = inner is before and inner.field == "left" and len(old_rest) != len(new_rest)
                counted = before.parent is outer and outer.field == "arguments" and len(outer.parts) != len(new.parts)
                together = crossed or called or renamed or sides or counted
                return together and not self._others_in(outer, span, outside=before)
            inner = outer
        return False

    def _entangled(self, chain: list[Pair], span: Span) -> bool:
        before, after = chain[-1]
        level = max(index for index, (node, _) in enumerate(chain[:-1]) if node.is_block or index == 0)
        statement, new_statement = chain[level + 1]
        # A new default for a parameter comes with code in the body, and a new result with other names to hold it.
        in_signature = any("parameter" in node.kind for node, _ in chain[level + 1 :])
        if in_signature and not self._others_in(statement, span, outside=before):
            growth = len(after.tokens) - len(before.tokens)
            if len(new_statement.tokens) - len(statement.tokens) != growth:
                return True
        if statement is not before and len(_assigned(statement)) != len(_assigned(new_statement)):
            return True
        words = set(WORD.findall(before.text + " " + after.text)) | _assigned(statement)
        brought = set(after.tokens) - set(before.tokens)
        # Another violation that went may have been merged into this one.
        return any(
            brought.intersection(node.tokens) if self._violates(node) else words.intersection(WORD.findall(node.text))
            for node in self._strays(statement, chain[level])
        )

    def _strays(self, statement: Node, holder: Pair) -> list[Node]:
        """The statements that were added or deleted next to this one, other than imports."""
        matching = self._matching(*holder)
        old, new = matching.gaps.get(statement, ([], []))
        paired = {matching.partners.get(node) for node in old}
        gone = [node for node in old if node not in matching.partners]
        return [node for node in (*gone, *new) if node not in paired and node not in self._imports]

    def _violates(self, node: Node) -> bool:
        return node.file is self._roots[0].file and any(node.overlaps(*span) for span in self._violations)

    def _others_in(self, node: Node, span: Span, outside: Node) -> bool:
        return any(
            other != span and node.overlaps(*other) and not outside.overlaps(*other) for other in self._violations
        )

    def _matching(self, before: Node, after: Node) -> _Matching:
        if before not in self._matchings:
            self._matchings[before] = self._match(before.parts, after.parts, before.is_block)
        return self._matchings[before]

    def _match(self, old: list[Node], new: list[Node], statements: bool) -> _Matching:
        keys = [["".join(node.text.split()) for node in nodes] for nodes in (old, new)]
        matching = _Matching({}, {})
        for tag, a, b, c, d in difflib.SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes():
            if tag == "equal":
                matching.partners.update(zip(old[a:b], new[c:d], strict=True))
                continue
            matching.gaps.update(dict.fromkeys(old[a:b], (old[a:b], new[c:d])))
            for importing in (True, False):
                sides = ([n for n in nodes if (n in self._imports) == importing] for nodes in (old[a:b], new[c:d]))
                matching.partners.update(_pairs(next(sides), next(sides), statements))
        return matching


def _pairs(old: list[Node], new: list[Node], statements: bool) -> list[Pair]:
    """Pairs changed siblings in order, so that the pairs are as alike as they can be."""
    if len(old) == len(new) and (not statements or (len(old) == 1 and "\n" not in old[0].text + new[0].text)):
        return list(zip(old, new, strict=True))
    if len(old) * len(new) > _MOST_COMPARISONS:
        return list(zip(old, new, strict=True)) if len(old) == len(new) else []
    words = {node: Counter(WORD.findall(node.text)) for node in (*old, *new)}
    row: list[tuple[float, tuple[Pair, ...]]] = [(0.0, ())] * (len(new) + 1)
    for left in old:
        above, row = row, [row[0]]
        for index, right in enumerate(new):
            shared = 2 * (words[left] & words[right]).total() / (words[left].total() + words[right].total() or 1)
            likeness = shared + 0.15 * (left.kind == right.kind)
            score, pairs = above[index]
            alike = likeness >= _ALIKE or (shared and len(old) == len(new) == 1)
            taken = [(score + likeness, (*pairs, (left, right)))] if alike else []
            row.append(max([row[-1], above[index + 1], *taken], key=lambda entry: entry[0]))
    return list(row[-1][1])


def _around(outer: Node, inner: Node) -> list[str]:
    """The tokens of `outer` that are neither in `inner` nor in a block."""
    if outer is inner or outer.is_block:
        return []
    if outer.children:
        return [token for child in outer.children for token in _around(child, inner)]
    return [] if outer.text in (",", ";") else list(outer.tokens)


def _assigned(statement: Node) -> set[str]:
    found = _TARGETS.match(statement.text)
    return set(WORD.findall(found[1])) if found else set()
