"""Whether running a piece of code could change anything."""

from tree_sitter import Node

from healbot.fixes.names import names_of
from healbot.fixes.source import Source, walk


def has_effects(source: Source, node: Node, in_callbacks: bool = False) -> bool:
    """An assignment, `++`, `await` or a call that is not a known pure builtin."""
    language = source.language
    for each in walk(node, lambda inner: in_callbacks or inner.type not in language.functions):
        if each.type in language.effects:
            return True
        if each.type in language.calls and not _is_pure(source, each, source.callee(each)):
            return True
        if each.type == "token_tree" and each.parent and each.parent.type == "token_tree" and _is_call(source, each):
            return True
    return False


def _is_pure(source: Source, call: Node, callee: str) -> bool:
    pure = source.language.pure_calls
    if callee in pure:
        return all(binding.imported for binding in names_of(source).resolve(callee.partition(".")[0], call))
    return "." in callee and "." + callee.rpartition(".")[2] in pure


def _is_call(source: Source, brackets: Node) -> bool:
    """A macro's arguments are bare tokens, in which brackets after a name are a call."""
    name = brackets.prev_sibling
    if name and name.type == "!":
        name = name.prev_sibling
    if name is None or source.text[brackets.start_byte] != "(" or name.type not in ("identifier", ">"):
        return False
    return "." * (source.text[name.start_byte - 1] == ".") + source.of(name) not in source.language.pure_calls
