"""tree-sitter's parsers. A long text is parsed as an edit of an earlier one, whose tree it then mostly shares."""

import importlib
import re
from bisect import bisect_left
from collections import deque
from functools import cache

from tree_sitter import Language, Node, Parser, Tree

Grammar = tuple[str, str]  # a module, and its function that gives the grammar

# A tree takes some 40 times the memory of its text, and a fix looks at four versions of its file.
LONG_TEXT = 100_000
_earlier: deque[tuple[Grammar, bytes, Tree]] = deque(maxlen=4)


def root_of(grammar: Grammar, text: str) -> Node:
    # tree-sitter counts bytes. With one ASCII stand-in for each other character, bytes are characters.
    plain = text if text.isascii() else re.sub(r"[^\0-\x7f]", lambda found: " " if found[0].isspace() else "Z", text)
    data = plain.encode()
    if len(data) < LONG_TEXT:
        return _parser(*grammar).parse(data).root_node
    tree = _reparsed(grammar, data)
    # Where there are errors, an edited tree may differ from a fresh one.
    if tree is None or tree.root_node.has_error:
        tree = _parser(*grammar).parse(data)
    if not tree.root_node.has_error:
        _earlier.append((grammar, data, tree))
    return tree.root_node


def _reparsed(grammar: Grammar, new: bytes) -> Tree | None:
    """From the earlier text that has the most in common with this one at its two ends, if that is half of it."""
    bases = [(*_shared_ends(old, new), old, tree) for each, old, tree in _earlier if each == grammar]
    if not bases:
        return None
    head, tail, old, tree = max(bases, key=lambda base: base[0] + base[1])
    if 2 * (head + tail) < len(new):
        return None
    old_end, new_end, edited = len(old) - tail, len(new) - tail, tree.copy()
    edited.edit(head, old_end, new_end, _point(old, head), _point(old, old_end), _point(new, new_end))
    return _parser(*grammar).parse(new, edited)


def _shared_ends(old: bytes, new: bytes) -> tuple[int, int]:
    """How many bytes are the same at the start, and how many of the others at the end."""
    most = min(len(old), len(new))
    head = bisect_left(range(most), True, key=lambda count: old[: count + 1] != new[: count + 1])
    return head, bisect_left(range(most - head), True, key=lambda count: old[-count - 1 :] != new[-count - 1 :])


def _point(data: bytes, offset: int) -> tuple[int, int]:
    return data.count(b"\n", 0, offset), offset - data.rfind(b"\n", 0, offset) - 1


@cache
def _parser(module: str, function: str) -> Parser:
    return Parser(Language(getattr(importlib.import_module(module), function)()))
