"""Reads a snippet as a type. Alone, `Optional[int]` parses as an expression and `interface{}` not at all."""

from tree_sitter import Node

from healbot.syntax.tree import ParsedFile, snippet_parses

# What to put around the snippet, by ast-grep's name for the language.
TYPE_CONTEXTS = {
    "typescript": ("let _: ", ";"),
    "tsx": ("let _: ", ";"),
    "python": ("_: ", ""),
    "go": ("var _ ", "\n"),
    "rust": ("type T = ", ";"),
    "java": ("class C { ", " x; }"),
    "cpp": ("using T = ", ";"),
    "csharp": ("class C { ", " x; }"),
    "kotlin": ("val a: ", "\n"),
    "swift": ("var a: ", "\n"),
    "scala": ("type T = ", "\n"),
}


def is_loose_type(source: ParsedFile, node: Node, before: str, after: str) -> bool | None:
    """Whether a type needs parentheses between this text, as `A | B` does before `[]`. None if it is no type there."""
    context = TYPE_CONTEXTS.get(source.language.name)
    if context is None or "type" not in node.type or source.kinds.is_expression(node):
        return None
    code = source.of(node)
    for snippet, offset in snippet_parses(source.language, before + code + after, [context, *source.language.contexts]):
        return not snippet.exactly(offset + len(before), offset + len(before + code))
    return None
