"""Finds what became of a violation: the smallest piece of code that its fix replaced, and the piece in its place."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tree_sitter import Node

from healbot.learn.extract.neighbours import changed_together
from healbot.learn.extract.siblings import Pair, Pairing, pair_siblings
from healbot.syntax.edits import Span
from healbot.syntax.parts.fragments import Fragment
from healbot.syntax.parts.roles import (
    has_field,
    is_argument_list,
    is_block,
    is_callee,
    is_dotted,
    is_parameter,
    is_sequence,
    starts_chain,
)
from healbot.syntax.parts.tokens import WORD, child_over, children, overlaps, parts, tokens
from healbot.syntax.tree import ParsedFile

LONGEST_SITE = 30_000  # characters, with the operands that a fix only carries over
_TARGETS = re.compile(r"(?:(?:export|const|let|var|if|mut) )*([\w, ]+?) ?(?::=|=(?!=)|: )")


@dataclass(frozen=True)
class Site:
    """The code that a fix replaced, and the code in its place."""

    before: Fragment
    after: Fragment | None  # None: the statement was deleted
    # Whether the code around it changed too, so that the site may show only a part of the fix.
    tangled: bool
    outer: tuple[tuple[Fragment, Fragment], ...] = ()  # the pairs that hold it, innermost first


class Alignment:
    """Two versions of a file. `violations` are the old version's, and `imports` the import statements of both."""

    def __init__(
        self, old: ParsedFile, new: ParsedFile, violations: Sequence[Span], imports: Iterable[Node] = ()
    ) -> None:
        self._old, self._new = old, new
        self._violations = violations
        self._imports = set(imports)
        self._pairings: dict[Node, Pairing] = {}

    def site_of(self, span: Span) -> Site | None:
        """None where the code did not change, or went with something larger."""
        chain = self._chain(span)
        if is_block(chain[-1][0]) and (deleted := self._part_over(chain[-1], span)):
            gone, come = self._unpaired(deleted, chain[-1])
            return Site(Fragment(self._old, (deleted,)), None, bool(come) or not all(map(self._violates, gone)))
        while len(chain) > 1 and not is_block(chain[-2][0]) and self._reaches_out(chain, span):
            chain.pop()
        level = _statement_level(chain)
        if self._assigns_others(chain[level]) and not self._others_in(chain[level][0], span, outside=chain[-1][0]):
            del chain[level + 1 :]
        before, after = chain[-1]
        if is_block(before) or self._is_unchanged(before, after):
            return None
        outer = tuple(map(self._fragments, reversed(chain[1:-1])))
        return Site(*self._fragments(chain[-1]), self._is_tangled(chain, span), outer)

    def statements_of(self, span: Span) -> Site | None:
        """The site with the neighbouring statements that changed along with it. None where there are none."""
        chain = self._chain(span)
        blocks = (level for level, pair in enumerate(chain) if is_block(pair[0]) and self._part_over(pair, span))
        level = max(blocks, default=0)
        if (statement := self._part_over(chain[level], span)) is None:
            return None

        def is_foreign(node: Node) -> bool:
            return node in self._imports or (node.parent == statement.parent and self._violates(node))

        found = changed_together(self._old, self._new, self._pairing(*chain[level]), statement, is_foreign)
        return Site(*found, False, tuple(map(self._fragments, reversed(chain[1 : level + 1])))) if found else None

    def _chain(self, span: Span) -> list[Pair]:
        """The nodes that hold the span and have a new version, from the root down."""
        chain = [(self._old.root, self._new.root)]
        while child := self._part_over(chain[-1], span):
            if (partner := self._pairing(*chain[-1]).partners.get(child)) is None:
                break
            chain.append((child, partner))
        return chain + self._first_call(chain[-1], span)

    def _first_call(self, pair: Pair, span: Span) -> list[Pair]:
        """The call where the violation starts, if only that changed. A regex's `.*` may run on into other code."""
        call = self._part_over(pair, (span[0], span[0] + 1))
        if call is None or call.type not in self._old.kinds.calls or span[1] >= pair[0].end_byte or is_block(pair[0]):
            return []
        new = self._pairing(*pair).partners.get(call)
        is_alone = new and _tokens_around(self._old, pair[0], call) == _tokens_around(self._new, pair[1], new)
        return [(call, new)] if new and is_alone and not starts_chain(call) else []

    def _part_over(self, pair: Pair, span: Span) -> Node | None:
        """The old node's part that holds the span, if the new node is of the same kind."""
        child = child_over(self._old, pair[0], span)
        return child if child and child.is_named and pair[0].type == pair[1].type else None

    def _fragments(self, pair: Pair) -> tuple[Fragment, Fragment]:
        return Fragment(self._old, (pair[0],)), Fragment(self._new, (pair[1],))

    def _is_unchanged(self, before: Node, after: Node) -> bool:
        return self._old.of(before) == self._new.of(after) or tokens(self._old, before) == tokens(self._new, after)

    def _reaches_out(self, chain: list[Pair], span: Span) -> bool:
        """Whether the change of the innermost pair is a part of a change to the expression around it."""
        old, new, (before, after) = self._old, self._new, chain[-1]
        if self._is_unchanged(before, after) or is_argument_list(before):
            return True
        moved = set(tokens(old, before)) ^ set(tokens(new, after))
        moved |= set(re.findall(r"\{(\w+)", new.of(after))) - set(WORD.findall(old.of(before)))  # into a format string
        inner = before
        for outer, new_outer in reversed(chain[:-1]):
            if is_block(outer) or outer.end_byte - outer.start_byte > LONGEST_SITE:
                break
            old_rest, new_rest = _tokens_around(old, outer, before), _tokens_around(new, new_outer, after)
            if old_rest != new_rest:
                old_parts, new_parts = parts(old, outer), parts(new, new_outer)
                crossed = any(WORD.search(token) and token in moved for token in set(old_rest) ^ set(new_rest))
                # A callee, a receiver and their arguments change together.
                renamed = has_field(inner, "arguments") and not self._is_unchanged(old_parts[0], new_parts[0])
                # So do the two sides of an assignment or comparison, and a call's arguments when one comes or goes.
                sides = inner == before and has_field(inner, "left") and len(old_rest) != len(new_rest)
                counted = before.parent == outer and has_field(outer, "arguments") and len(old_parts) != len(new_parts)
                # A receiver that becomes an argument goes with its method.
                left = {token for token in set(old_rest) - set(new_rest) if WORD.search(token)}
                call = tokens(new, new_outer.parent) if is_dotted(outer) and new_outer.parent else ()
                crossed |= is_callee(outer) and not left.isdisjoint(call)
                # A parameter's default changes together with its type.
                typed = is_parameter(outer) and not is_sequence(outer)
                together = crossed or starts_chain(inner) or renamed or sides or counted or typed
                return together and not self._others_in(outer, span, outside=before)
            inner = outer
        return False

    def _is_tangled(self, chain: list[Pair], span: Span) -> bool:
        old, new, (before, after) = self._old, self._new, chain[-1]
        level = _statement_level(chain)
        statement = chain[level][0]
        parameters = [node for node, _ in chain[level:] if is_parameter(node)]
        if parameters and self._needed_code(chain[level], parameters[-1], span):
            return True
        if statement != before and self._assigns_others(chain[level]):
            return True
        words = set(WORD.findall(old.of(before) + " " + new.of(after))) | _assigned(old.of(statement))
        brought = set(tokens(new, after)) - set(tokens(old, before))
        gone, come = self._unpaired(statement, chain[level - 1])
        # Another violation that went may have been merged into this one.
        if any(brought.intersection(tokens(old, node)) for node in gone if self._violates(node)):
            return True
        others = [*(old.of(node) for node in gone if not self._violates(node)), *map(new.of, come)]
        return not words.isdisjoint(WORD.findall(" ".join(others)))

    def _needed_code(self, function: Pair, parameter: Node, span: Span) -> bool:
        """Whether the body changed along with a parameter, as it must for a default of `None`."""
        body, new_body = (node.child_by_field_name("body") for node in function)
        if body is None or new_body is None:
            return False
        old, new = tokens(self._old, body), tokens(self._new, new_body)
        name = next(filter(WORD.search, tokens(self._old, parameter)), "")
        has_grown = len(old) != len(new) and not self._others_in(body, span, outside=parameter)
        return has_grown or old.count(name) != new.count(name)

    def _assigns_others(self, statement: Pair) -> bool:
        """A result of another shape needs another number of names to hold it."""
        return len(_assigned(self._old.of(statement[0]))) != len(_assigned(self._new.of(statement[1])))

    def _unpaired(self, statement: Node, block: Pair) -> tuple[list[Node], list[Node]]:
        """The statements that were deleted, and those that were added, next to this one. Imports are left out."""
        pairing = self._pairing(*block)
        old, new = pairing.hunks.get(statement, ([], []))
        paired = {pairing.partners.get(node) for node in old} | self._imports
        gone = [node for node in old if node not in pairing.partners and node not in self._imports]
        return gone, [node for node in new if node not in paired]

    def _violates(self, node: Node) -> bool:
        return any(overlaps(node, span) for span in self._violations)

    def _others_in(self, node: Node, span: Span, outside: Node) -> bool:
        """Whether the node holds another violation than the one at `span`, and not inside `outside`."""
        return any(each != span and overlaps(node, each) and not overlaps(outside, each) for each in self._violations)

    def _pairing(self, before: Node, after: Node) -> Pairing:
        if before not in self._pairings:
            old, new = parts(self._old, before), parts(self._new, after)
            self._pairings[before] = pair_siblings((self._old, self._new), old, new, is_block(before), self._imports)
        return self._pairings[before]


def _statement_level(chain: list[Pair]) -> int:
    """The place in the chain of the innermost statement."""
    return max((index + 1 for index, (node, _) in enumerate(chain[:-1]) if is_block(node) or index == 0), default=0)


def _tokens_around(file: ParsedFile, outer: Node, inner: Node) -> list[str]:
    """The tokens of `outer` that are neither in `inner` nor in a block."""
    if outer == inner or is_block(outer):
        return []
    if inside := children(file, outer):
        return [token for child in inside for token in _tokens_around(file, child, inner)]
    return [] if outer.type in (",", ";") else list(tokens(file, outer))


def _assigned(statement: str) -> set[str]:
    """The names to which a statement gives a value."""
    found = _TARGETS.match(statement)
    return set(WORD.findall(found[1])) if found else set()
