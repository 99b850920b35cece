"""Splits one fix into what it carried over, which becomes variables, and what it changed or dropped."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from tree_sitter import Node

from healbot.learn.generalize.layout import lay_out
from healbot.syntax.edits import Span
from healbot.syntax.parts.fragments import Fragment
from healbot.syntax.parts.roles import is_block, is_collection, is_plain_value, is_receiver, is_sequence, is_value
from healbot.syntax.parts.tokens import WORD, Tokens, children, leaves, overlaps, subtree, tokens
from healbot.syntax.tree import ParsedFile, ancestors
from healbot.syntax.variables import VARIABLE


@dataclass(frozen=True, eq=False)
class EditPattern:
    """The old and new code of one fix. A part that it carried over is known on both sides by its tokens."""

    before: Fragment
    after: Fragment
    span: Span  # the violation
    captured: Mapping[Node, Tokens]  # the carried parts of the old code, in its order
    reused: Mapping[Node, Tokens]  # where they stand in the new code
    dropped: tuple[Node, ...]  # operands that the fix left out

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
        names = self.variables()
        sequences = {key for node, key in self.captured.items() if is_sequence(node)}
        fills = {
            node: placeholder(file, node, names[key], "$$$" if key in sequences and not is_sequence(node) else "$")
            for file, node, key in self.carried()
            if key not in fixed
        }
        old, new = lay_out(self.before, self.after, fills | self.spare_variables(ignored))
        return old.text, new.text


def edit_pattern(before: Fragment, after: Fragment, span: Span, literal_tokens: frozenset[str] | None) -> EditPattern:
    """`literal_tokens` are the words that the rule spells out, in lower case. None means all of the match."""
    old, new = before.file, after.file
    literal = {node for leaf in _literal_leaves(before, after, span, literal_tokens) for node in ancestors(leaf)}
    # A name that looks like a class's is a value all the same if the fix passes it as one.
    values = {new.of(leaf) for leaf in after.leaves if is_value(new, leaf)}
    passed = {n for side in (before, after) for n in side.leaves if side.file.of(n) in values and is_receiver(n)}
    operands = [n for n in before.walk() if n != before.node and n not in literal and (is_value(old, n) or n in passed)]
    # A `true` or a `1` that the fix also brought cannot be told from the one that it carried.
    surplus = Counter(after.tokens) - Counter(before.tokens)
    keys = {_key(old, node) for node in operands if not (is_plain_value(old, node) and surplus[old.of(node)])}
    # `is` suits `None`, and no other value that could stand there.
    keys -= {(value,) for value in re.findall(r"\bis (?:not )?(None|True|False)\b", after.text) if surplus["is"]}
    while True:
        reused = dict(_outermost(new, after.nodes, keys, lambda n: is_value(new, n, callees=True) or n in passed))
        captured = dict(_outermost(old, before.nodes, set(reused.values()), set(operands).__contains__))
        unbound = set(reused.values()) - set(captured.values())
        if not unbound:
            break
        # The fix used a part and also a piece of it, so only the pieces can be variables.
        wholes = {key for node, key in captured.items() if any(_key(old, n) in unbound for n in subtree(old, node))}
        keys -= wholes or unbound
    kept = {node for part in captured for node in (*ancestors(part), *subtree(old, part))}
    lost = {n for n in operands if n not in kept and not is_sequence(n) and not _only_qualifies(old, n, span)}
    remaining = {tokens(new, node) for node in after.walk()} if lost else set()
    outermost = (node for node in operands if node in lost and lost.isdisjoint(ancestors(node.parent)))
    dropped = tuple(node for node in outermost if tokens(old, node) not in remaining)
    return EditPattern(before, after, span, captured, reused, dropped)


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
    return chr(ord("A") + index % 26) * (1 + index // 26)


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
    # What the rule spells out is the same thing wherever else it stands.
    return [leaf for leaf in before.leaves if file.of(leaf) in spelled]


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
