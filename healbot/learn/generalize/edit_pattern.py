"""Splits one fix into what it carried over, which becomes variables, and what it changed or dropped."""

import difflib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tree_sitter import Node

from healbot.learn.generalize.layout import lay_out
from healbot.syntax.edits import Span
from healbot.syntax.parts.fragments import Fragment
from healbot.syntax.parts.roles import (
    has_field,
    is_block,
    is_collection,
    is_item,
    is_parameter,
    is_plain_value,
    is_receiver,
    is_sequence,
    is_value,
)
from healbot.syntax.parts.tokens import WORD, Tokens, children, cover, leaves, overlaps, subtree, tokens
from healbot.syntax.tree import ParsedFile, ancestors
from healbot.syntax.variables import VARIABLE

BOUND = "$N"  # a name that the fix brought and the code around it binds
_LETTERS = "ABCDEFGHIJKLMOPQRSTUV"  # the last few are kept free for variables that are added to a pattern


class Known(NamedTuple):
    """What is known about a fix besides its code."""

    literal_tokens: frozenset[str] | None = None  # the rule's words, in lower case. None: all of the match
    bound: str | None = None  # the name that `BOUND` stands for
    whole_items: bool = False  # a keyword argument, a pair or a spread may be carried as one part


@dataclass(frozen=True, eq=False)
class EditPattern:
    """The old and new code of one fix. A part that it carried over is known on both sides by its tokens."""

    before: Fragment
    after: Fragment
    span: Span  # the violation
    captured: Mapping[Node, Tokens]  # the carried parts of the old code, in its order
    reused: Mapping[Node, Tokens]  # where they stand in the new code
    dropped: tuple[Node, ...]  # operands that the fix left out
    bound: tuple[Node, ...]  # where the fix brought the name that the code around it binds
    known: Known
    overrides: Mapping[Node, str] = field(default_factory=dict)

    @property
    def spans_statements(self) -> bool:
        return any(len(side.nodes) > 1 and is_block(side.node) for side in (self.before, self.after))

    def narrowed(self, before: Fragment, after: Fragment) -> "EditPattern":
        """The same fix, as far as these parts of it show."""
        return edit_pattern(before, after, self.span, self.known)

    def with_whole_items(self) -> "EditPattern":
        return edit_pattern(self.before, self.after, self.span, self.known._replace(whole_items=True))

    def carried(self) -> Iterator[tuple[ParsedFile, Node, Tokens]]:
        """The carried parts of both sides."""
        yield from ((self.before.file, node, key) for node, key in self.captured.items())
        yield from ((self.after.file, node, key) for node, key in self.reused.items())

    def carried_leaves(self) -> set[Node]:
        return {leaf for file, node, _ in self.carried() for leaf in leaves(file, node)}

    def variables(self) -> dict[Tokens, str]:
        """A name for each carried part, in the order of the old code."""
        return {key: _letter(index) for index, key in enumerate(dict.fromkeys(self.captured.values()))}

    def spare_variables(self, nodes: tuple[Node, ...]) -> dict[Node, str]:
        """Further variables, for old nodes that were not carried. Equal nodes share one."""
        own = {node: tokens(self.before.file, node) for node in nodes}
        keys = list(dict.fromkeys((*self.variables(), *own.values())))
        return {node: "$" + _letter(keys.index(key)) for node, key in own.items()}

    def patterns(self, fixed: frozenset[Tokens] = frozenset(), ignored: tuple[Node, ...] = ()) -> tuple[str, str]:
        """`match` and `rewrite`. Carried parts in `fixed` stay as they are, and `ignored` nodes match anything."""
        old, new = lay_out(self.before, self.after, self.fills(fixed) | self.spare_variables(ignored))
        return old.text, new.text

    def refilled(self, fills: Mapping[Node, str]) -> "EditPattern":
        """The same fix, with other text than usual in its patterns for these nodes."""
        return replace(self, overrides={**self.overrides, **fills})

    def fills(self, fixed: frozenset[Tokens] = frozenset()) -> dict[Node, str]:
        """What the patterns have in place of each node that is not literal."""
        names = self.variables()
        sequences = {key for node, key in self.captured.items() if is_sequence(node)}
        fills = {
            node: placeholder(file, node, names[key], "$$$" if key in sequences and not is_sequence(node) else "$")
            for file, node, key in self.carried()
            if key not in fixed
        }
        return {**fills, **dict.fromkeys(self.bound, BOUND), **self.overrides}


def edit_pattern(before: Fragment, after: Fragment, span: Span, known: Known) -> EditPattern:
    old, new = before.file, after.file
    spelled = _literal_leaves(before, after, span, known.literal_tokens)
    literal = {node for leaf in spelled for node in ancestors(leaf)}
    # Where the rule spells out nothing, as a linter's does not, the violation itself may be carried.
    is_whole = not spelled and before.span == span and after.tokens != before.tokens
    holders = ancestors(cover(old, old.root, span) if not spelled else None)
    literal |= {node for node in holders if node.start_byte < span[0] or span[1] < node.end_byte}
    literal |= set() if is_whole else {before.node}
    bound = _brought(before, after, known.bound) if known.bound else ()
    new_code = {node for leaf in bound for node in ancestors(leaf)}
    are_statements = len(before.nodes) > 1 and is_block(before.node)

    # In `function (a) {}` to `a => {}` it is the one parameter that is carried, and not a list of any length.
    unlisted = {tokens(new, node) for node in after.walk() if has_field(node, "parameter")}

    def may_vary(file: ParsedFile, node: Node) -> bool:
        if is_sequence(node) and is_parameter(node) and _key(file, node) in unlisted:
            return False
        is_statement = are_statements and node.is_named and node.parent is not None and is_block(node.parent)
        return (
            is_value(file, node, callees=file is not old) or is_statement or (known.whole_items and is_item(file, node))
        )

    # A name that looks like a class's is a value all the same if the fix passes it as one.
    values = {new.of(leaf) for leaf in after.leaves if is_value(new, leaf)}
    passed = {n for side in (before, after) for n in side.leaves if side.file.of(n) in values and is_receiver(n)}
    operands = [n for n in before.walk() if n not in literal and (may_vary(old, n) or n in passed)]
    # A `true` or a `1` that the fix also brought cannot be told from the one that it carried.
    surplus = Counter(after.tokens) - Counter(before.tokens)
    keys = {_key(old, node) for node in operands if not (is_plain_value(old, node) and surplus[old.of(node)])}
    keys -= {tokens(old, leaf) for leaf in spelled}
    # `is` suits `None`, and no other value that could stand there.
    keys -= {(value,) for value in re.findall(r"\bis (?:not )?(None|True|False)\b", after.text) if surplus["is"]}
    reusable = {n for n in after.walk() if n not in new_code and (may_vary(new, n) or n in passed)}
    while True:
        reused = dict(_outermost(new, after.nodes, keys, reusable.__contains__))
        captured = dict(_outermost(old, before.nodes, set(reused.values()), set(operands).__contains__))
        unbound = set(reused.values()) - set(captured.values())
        if not unbound:
            break
        # The fix used a part and also a piece of it, so only the pieces can be variables.
        wholes = {key for node, key in captured.items() if any(_key(old, n) in unbound for n in subtree(old, node))}
        keys -= wholes or unbound
    operands = [
        node
        for node in operands
        if node != before.node and not (node.parent and is_block(node.parent) and are_statements)
    ]
    kept = {node for part in captured for node in (*ancestors(part), *subtree(old, part))}
    lost = {n for n in operands if n not in kept and not is_sequence(n) and not _only_qualifies(old, n, span)}
    remaining = {tokens(new, node) for node in after.walk()} if lost else set()
    outermost = (node for node in operands if node in lost and lost.isdisjoint(ancestors(node.parent)))
    dropped = tuple(node for node in outermost if tokens(old, node) not in remaining)
    return EditPattern(before, after, span, captured, reused, dropped, bound, known)


def relettered(match: str, rewrite: str) -> tuple[str, str]:
    """The same patterns with their variables named in order, so that equal shapes have equal text."""
    names = dict.fromkeys(found.lstrip("$") for found in VARIABLE.findall(match))
    letters = {name: _letter(index) for index, name in enumerate(names)}

    def reletter(found: re.Match[str]) -> str:
        name = found[0].lstrip("$")
        return found[0].removesuffix(name) + letters.get(name, name)

    return VARIABLE.sub(reletter, match), VARIABLE.sub(reletter, rewrite)


def placeholder(file: ParsedFile, node: Node, name: str, sign: str) -> str:
    """What stands for a carried node: a variable, within the node's own brackets where it is a list."""
    if not is_sequence(node):
        return sign + name
    inner = children(file, node)
    if inner[0].is_named:
        return 3 * sign + name
    space = " " if is_block(node) else ""
    return f"{file.of(inner[0])}{space}{3 * sign}{name}{space}{file.of(inner[-1])}"


def _letter(index: int) -> str:
    return _LETTERS[index % len(_LETTERS)] * (1 + index // len(_LETTERS))


def _literal_leaves(before: Fragment, after: Fragment, span: Span, words: frozenset[str] | None) -> list[Node]:
    """The tokens of the old code that no variable may stand for, since the rule is about them."""
    file = before.file
    # In `(OldError, OSError)` to `OSError`, what stays is the reason that the other may go.
    if is_collection(before.node) and not WORD.search("".join(Counter(after.tokens) - Counter(before.tokens))):
        return before.leaves
    matched = [leaf for leaf in before.leaves if overlaps(leaf, span) and WORD.search(file.of(leaf))]
    if words is None:
        return matched
    inside = {leaf: file.text[max(leaf.start_byte, span[0]) : min(leaf.end_byte, span[1])] for leaf in matched}
    spelled = {file.of(leaf) for leaf, text in inside.items() if not words.isdisjoint(WORD.findall(text.lower()))}
    if not spelled:
        return []
    # What the rule spells out is the same thing wherever else it stands.
    literal = [leaf for leaf in before.leaves if file.of(leaf) in spelled]
    # But a call or a body that was carried whole may only happen to use the word, as many take a test's `t`.
    wholes = [[n for n in side.walk() if n.type in file.kinds.calls or is_block(n)] for side in (before, after)]
    carried = {tokens(after.file, node) for node in wholes[1]}
    inner = {leaf for node in wholes[0] if tokens(file, node) in carried for leaf in leaves(file, node)}
    outside = {file.of(leaf) for leaf in literal if leaf not in inner}
    return [leaf for leaf in literal if leaf not in inner or file.of(leaf) not in outside]


def _brought(before: Fragment, after: Fragment, name: str) -> tuple[Node, ...]:
    """The places of this name in the new code that the old code lacked."""
    old, new = ([side.file.of(leaf) for leaf in side.leaves] for side in (before, after))
    opcodes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    fresh = (leaf for tag, _, _, start, end in opcodes if tag != "equal" for leaf in after.leaves[start:end])
    return tuple(leaf for leaf in fresh if after.file.of(leaf) == name and after.file.is_name(leaf))


def _key(file: ParsedFile, node: Node) -> Tokens:
    """A list counts by its content, so that `try!(a.b())` carries `a.b()`."""
    bracketed = is_sequence(node) and not all(child.is_named for child in children(file, node)[:1])
    return tokens(file, node)[1:-1] if bracketed else tokens(file, node)


def _outermost(
    file: ParsedFile, nodes: Iterable[Node], keys: set[Tokens], eligible: Callable[[Node], bool]
) -> Iterator[tuple[Node, Tokens]]:
    """The largest eligible nodes that have one of these keys."""
    for node in nodes:
        if _key(file, node) in keys and eligible(node):
            yield node, _key(file, node)
        else:
            yield from _outermost(file, children(file, node), keys, eligible)


def _only_qualifies(file: ParsedFile, node: Node, span: Span) -> bool:
    """Whether it only names where the forbidden function lives, as `self` does in `self.assertTrue(x)`."""
    parent = node.parent
    return parent is not None and is_receiver(node) and overlaps(parent, span) and "(" not in tokens(file, node)
