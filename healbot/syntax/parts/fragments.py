"""A piece of a parsed file, and how to make its text parse when it is cut out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from healbot.syntax.edits import Span
from healbot.syntax.languages import jsx
from healbot.syntax.languages.language import Language
from healbot.syntax.parts.idioms import Frame, idioms_of
from healbot.syntax.parts.roles import is_block, is_parameter, is_sequence
from healbot.syntax.parts.tokens import Tokens, cover, leaves, overlaps, parts, subtree, tokens_of
from healbot.syntax.registry import language_of
from healbot.syntax.tree import ParsedFile, ancestors, parse

_ANNOTATION = ("x: ", "")  # in Python, `Optional[int]` is another kind of node there than in an expression


@dataclass(frozen=True)
class Fragment:
    """One node of a file, or several that follow each other, such as neighbouring statements."""

    file: ParsedFile
    nodes: tuple[Node, ...]

    @property
    def node(self) -> Node:
        """The one node, or the node that holds them all."""
        return self.nodes[0] if len(self.nodes) == 1 else self.nodes[0].parent or self.file.root

    @property
    def span(self) -> Span:
        return self.nodes[0].start_byte, self.nodes[-1].end_byte

    @property
    def text(self) -> str:
        return self.file.text[slice(*self.span)]

    @cached_property
    def leaves(self) -> list[Node]:
        return [leaf for node in self.nodes for leaf in leaves(self.file, node)]

    @cached_property
    def tokens(self) -> Tokens:
        return tokens_of(self.file, self.leaves)

    @property
    def parts(self) -> list[Node]:
        return parts(self.file, self.node) if len(self.nodes) == 1 else list(self.nodes)

    @property
    def is_macro(self) -> bool:
        """A call whose arguments the parser leaves as bare tokens."""
        return self.node.type in self.file.kinds.calls and self.parts[-1].type in self.file.kinds.token_lists

    def walk(self) -> Iterator[Node]:
        return (inner for node in self.nodes for inner in subtree(self.file, node))


def parse_valid(path: str, text: str) -> ParsedFile | None:
    """None for a file that has no grammar or does not parse."""
    language = language_of(path)
    file = parse(language, text) if language else None
    return file if file and not file.root.has_error else None


def fragment_at(language: Language, text: str, span: Span) -> Fragment | None:
    """None unless the text parses and the span is one node or whole statements, with or without a last `;`."""
    file = parse(language, text + "\n")
    if file.root.has_error:
        return None
    (start, end), node = span, cover(file, file.root, span)
    inside = tuple(each for each in parts(file, node) if overlaps(each, span)) if is_block(node) else ()
    if len(inside) > 1 and inside[0].start_byte == start and text[end : inside[-1].end_byte] in ("", ";"):
        return Fragment(file, inside)
    whole = node.parent and node.start_byte == start and text[end : node.end_byte] in ("", ";") and node.end_byte >= end
    return Fragment(file, (node,)) if whole else None


def frame_for(original: Fragment, *texts: str) -> Frame | None:
    """Code to put around each of the texts so that it parses, the first of them as `original` did in its file."""
    language, node = original.file.language, original.node
    idioms = idioms_of(language)
    frames = [*idioms.frames, ("", ""), ("", ";"), *language.contexts, _ANNOTATION]
    if node.type == jsx.TAGS[0] and original.parts:
        frames.append(("", f"</{original.file.of(original.parts[0])}>"))
    if node.type == "variable_declarator" and idioms.declaration:
        frames.insert(0, idioms.declaration)
    if idioms.parameter and node.parent and is_parameter(node.parent) and is_sequence(node.parent):
        frames.insert(0, idioms.parameter)
    fitting = None
    for head, tail in frames:
        found = [fragment_at(language, head + text + tail, (len(head), len(head) + len(text))) for text in texts]
        if found[0] and all(found):
            if any(each.type == original.nodes[0].type for each in ancestors(found[0].nodes[0])):
                return head, tail
            fitting = fitting or (head, tail)
    return fitting
