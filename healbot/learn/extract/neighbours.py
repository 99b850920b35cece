"""Finds the neighbouring statements that a fix changed together with the one that held the violation."""

from collections.abc import Callable

from tree_sitter import Node

from healbot.learn.extract.siblings import Pairing
from healbot.syntax.parts.fragments import Fragment
from healbot.syntax.parts.tokens import leaves, parts
from healbot.syntax.tree import ParsedFile, neighbour

_MOST_STATEMENTS = 20


def changed_together(
    old: ParsedFile, new: ParsedFile, pairing: Pairing, statement: Node, is_foreign: Callable[[Node], bool]
) -> tuple[Fragment, Fragment] | None:
    """The old and the new statements, if either are several. They grow from this one while they share a name.

    `is_foreign` holds for an import, and for a statement with a violation of its own.
    """
    gone, come = pairing.hunks.get(statement, ([], []))
    names = {node: _names(file, node) for file, nodes in ((old, gone), (new, come)) for node in nodes}
    first = pairing.partners.get(statement) or max(come, key=lambda n: len(names[n] & names[statement]), default=None)
    if first not in come or first is None or is_foreign(first) or not names[first] & names[statement]:
        return None
    # The new statement may be more like a neighbour, as `return f()` is more like `x = f()` than like `return x`.
    ends = sorted(gone.index(node) for node in gone if node == statement or pairing.partners.get(node) == first)
    before, after = gone[ends[0] : ends[-1] + 1], [first]
    if any(node != statement and is_foreign(node) for node in before):
        return None
    shared, paired = names[statement] | names[first], {*pairing.partners, *pairing.partners.values()}

    def belongs(node: Node, step: int) -> bool:
        if node not in names or node in paired or is_foreign(node):
            return False
        beyond = neighbour(node, step)
        rival = names[beyond] if beyond and beyond in names and (is_foreign(beyond) or beyond in paired) else set()
        return len(names[node] & shared) >= max(len(names[node] & rival), 1)

    for run in (before, after):
        while (node := neighbour(run[-1], 1)) and belongs(node, 1):
            run.append(node)
        while (node := neighbour(run[0], -1)) and belongs(node, -1):
            run.insert(0, node)
    if not 1 < max(len(before), len(after)) <= _MOST_STATEMENTS:
        return None
    return Fragment(old, tuple(before)), Fragment(new, tuple(after))


def _names(file: ParsedFile, statement: Node) -> set[str]:
    return {file.of(leaf) for leaf in leaves(file, statement) if leaf.is_named and not parts(file, leaf)}
