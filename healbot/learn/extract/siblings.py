"""Pairs the children of a node with the children of its new version."""

import difflib
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tree_sitter import Node

from healbot.syntax.parts.tokens import WORD
from healbot.syntax.tree import ParsedFile

Pair = tuple[Node, Node]  # old and new

_LEAST_SIMILARITY = 0.35
_MOST_COMPARISONS = 10_000


@dataclass(frozen=True)
class Pairing:
    partners: dict[Node, Node]  # the new version of each old child that has one
    hunks: dict[Node, tuple[list[Node], list[Node]]]  # for a changed child, the old and new children of its hunk


def pair_siblings(
    files: tuple[ParsedFile, ParsedFile], old: list[Node], new: list[Node], statements: bool, imports: Collection[Node]
) -> Pairing:
    """Unchanged children first, then the changed ones by similarity. An import pairs only with an import."""
    texts = {node: file.of(node) for file, nodes in zip(files, (old, new), strict=True) for node in nodes}
    keys = [["".join(texts[node].split()) for node in nodes] for nodes in (old, new)]
    pairing = Pairing({}, {})
    for tag, a, b, c, d in difflib.SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes():
        if tag == "equal":
            pairing.partners.update(zip(old[a:b], new[c:d], strict=True))
            continue
        pairing.hunks.update(dict.fromkeys(old[a:b], (old[a:b], new[c:d])))
        for importing in (True, False):
            sides = ([n for n in nodes if (n in imports) == importing] for nodes in (old[a:b], new[c:d]))
            pairing.partners.update(_most_similar(next(sides), next(sides), texts, statements))
    return pairing


def _most_similar(old: list[Node], new: list[Node], texts: dict[Node, str], statements: bool) -> Sequence[Pair]:
    """Pairs changed siblings in order, so that the pairs share as many words as they can."""
    one_line = len(old) == len(new) == 1 and "\n" not in texts[old[0]] + texts[new[0]]
    old_shapes, new_shapes = ([WORD.sub("w", texts[node]) for node in nodes] for nodes in (old, new))
    if len(old) == len(new) and (one_line or not statements or old_shapes == new_shapes):
        return list(zip(old, new, strict=True))
    if len(old) * len(new) > _MOST_COMPARISONS:
        return list(zip(old, new, strict=True)) if len(old) == len(new) else []
    words = {node: Counter(WORD.findall(texts[node])) for node in (*old, *new)}
    row: list[tuple[float, tuple[Pair, ...]]] = [(0.0, ())] * (len(new) + 1)
    for left in old:
        above, row = row, [row[0]]
        for index, right in enumerate(new):
            shared = 2 * (words[left] & words[right]).total() / (words[left].total() + words[right].total() or 1)
            similarity = shared + 0.15 * (left.type == right.type)
            score, pairs = above[index]
            similar = similarity >= _LEAST_SIMILARITY or (shared and len(old) == len(new) == 1)
            taken = [(score + similarity, (*pairs, (left, right)))] if similar else []
            row.append(max([row[-1], above[index + 1], *taken], key=lambda entry: entry[0]))
    return row[-1][1]
