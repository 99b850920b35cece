"""One fix by a person, cut down to a few tokens that parse alone. This is all that the store keeps of it."""

import functools
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from healbot.learn.extract.align import LONGEST_SITE, Site, Span
from healbot.learn.extract.nodes import Node, tree_of
from healbot.learn.generalize.layout import lay_out
from healbot.learn.generalize.outline import EditPattern, fill, outline_of

LONGEST = 600
_LONGEST_OPERAND = 40
# In a closure, `?` and `.await` are allowed whatever the function around the real code was.
_CLOSURES = {"rust": (("const F: T = || { let _ = ", "; };"), ("const F: T = || {\n", "\n};"))}
_ANNOTATION = ("x: ", "")  # in Python, `Optional[int]` is another kind of node there than in an expression
# Alone, the `a = b` of a declaration would parse as an assignment.
_DECLARATIONS = {"javascript": ("let ", ""), "java": ("class C { T ", "; }")}
_DOTTED = re.compile(r"^(member_expression|attribute|selector_expression|field_access|qualified_type|scoped_\w+)$")


class Example(msgspec.Struct, frozen=True, omit_defaults=True):
    file: str
    before: str
    after: str  # empty: the statement was removed
    site: Span  # the part of `before` that `after` replaces
    match: Span
    imports: tuple[str, ...] = ()  # of the names that the fix brought
    drops: tuple[str, ...] = ()  # imports of the names that it took away
    local: tuple[str, ...] = ()  # the names that it brought and its own file defines
    moved: bool = False  # it took a member from a module that has members of its own

    @property
    def frame(self) -> tuple[str, str]:
        return self.before[: self.site[0]], self.before[self.site[1] :]

    def record(self) -> dict[str, Any]:
        record: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return record


def read_examples(records: object) -> list[Example]:
    """The stored examples that are still whole. People may edit the store."""
    examples = []
    for record in records if isinstance(records, list) else ():
        try:
            example = msgspec.convert(record, Example)
        except msgspec.ValidationError:
            continue
        if outline_for(example, None):
            examples.append(example)
    return examples


@functools.lru_cache(maxsize=1024)
def outline_for(example: Example, spelt: frozenset[str] | None) -> EditPattern | None:
    """A removal is outlined against itself."""
    start, end = example.site
    before = _node_at(example.file, example.before, start, end)
    new_end = end + len(example.after) - len(example.before)
    after = _node_at(example.file, example.after, start, new_end) if example.after else before
    if before is None or after is None or not before.overlaps(*example.match):
        return None
    return outline_of(before, after, example.match, spelt)


def cut_example(path: str, site: Site, span: Span, spelt: frozenset[str] | None) -> Example | None:
    """None for a fix that is too long to be a pattern."""
    for before, after in _widening(site):
        if max(len(before.text), len(after.text)) > LONGEST_SITE:
            return None
        outline = outline_of(before, after, span, spelt)
        for fills in (_stand_ins(outline), {}):
            old, new = lay_out(before, after, fills)
            if max(len(old.text), len(new.text)) > LONGEST:
                continue
            if frame := _frame_for(path, before, old.text, new.text):
                head, tail = frame
                start, end = old.span_of(*span)
                return Example(
                    path,
                    head + old.text + tail,
                    head + new.text + tail if site.after else "",
                    (len(head), len(head) + len(old.text)),
                    (len(head) + start, len(head) + end),
                )
    return None


def _widening(site: Site) -> Iterator[tuple[Node, Node]]:
    """The site and the pairs around it, from the first that holds a whole dotted name and its arguments."""
    pairs = [(site.before, site.after or site.before), *site.outer]
    while len(pairs) > 1 and _is_piece(*pairs[0], *pairs[1]):
        del pairs[0]
    return (pair for pair in pairs[:3] if not pair[0].is_block)


def _is_piece(old: Node, new: Node, outer: Node, new_outer: Node) -> bool:
    dotted = _DOTTED.search(outer.kind) and (not old.children or _DOTTED.search(old.kind))
    called = old.field in ("function", "constructor", "macro") or outer.kind == "method_invocation"
    rest_is_same = len(outer.tokens) - len(old.tokens) == len(new_outer.tokens) - len(new.tokens) and all(
        a.tokens == b.tokens for a, b in zip(outer.children, new_outer.children, strict=False) if a is not old
    )
    return bool(dotted or called) and rest_is_same and len(outer.text) < LONGEST_SITE


def _stand_ins(outline: EditPattern) -> Mapping[Node, str]:
    """Short names for the parts that were only carried over, where they are long or had to change their quotes."""
    names = outline.variables()
    long = {key for node, key in outline.holes.items() if len(node.text) > _LONGEST_OPERAND or "\n" in node.text}
    texts = {(key, node.text) for node, key in outline.holes.items() if "'" in node.text or '"' in node.text}
    long |= {key for key, count in Counter(key for key, _ in texts).items() if count > 1 and len(key) > 1}
    return {
        node: f'"text{names[key]}"' if node.is_string else fill(node, f"value{names[key]}", "")
        for node, key in outline.holes.items()
        if key in long
    }


def _frame_for(path: str, node: Node, old: str, new: str) -> tuple[str, str] | None:
    """Code around both versions in which they parse as they did in their file."""
    language = node.file.language
    frames = [*_CLOSURES.get(language.family, ()), ("", ""), ("", ";"), *language.contexts, _ANNOTATION]
    if node.kind == "jsx_opening_element" and node.parts:
        frames.append(("", f"</{node.parts[0].text}>"))
    if node.kind == "variable_declarator" and language.family in _DECLARATIONS:
        frames.insert(0, _DECLARATIONS[language.family])
    fitting = []
    for head, tail in frames:
        found = [_node_at(path, head + text + tail, len(head), len(head) + len(text)) for text in (old, new)]
        if found[0] and found[1]:
            if any(inner.kind == node.kind for inner in (found[0], *found[0].ancestors())):
                return head, tail
            fitting.append((head, tail))
    return fitting[0] if fitting else None


def _node_at(path: str, text: str, start: int, end: int) -> Node | None:
    root = tree_of(path, text + "\n")
    node = root.cover(start, end) if root else None
    whole = node and node.parent and node.start == start and text[end : node.end] in ("", ";") and node.end >= end
    return node if whole else None
