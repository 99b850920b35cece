"""New code that would run before the file has declared a name that it uses."""

import re

from tree_sitter import Node

from healbot.fixes.plan import DeclinedError
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, ancestors

# A string, or a name that is neither a member, a key nor assigned to.
_READ = re.compile(r"""(['"]).*?\1|(?<![\w$.])([A-Za-z_$][\w$]*+)(?!\s*[:=])""")
_IN_ORDER = {
    "javascript": ("variable_declarator", "class_declaration"),
    "python": ("assignment", "function_definition", "class_definition"),
}


def check_declared_above(source: ParsedFile, code: str, offset: int) -> None:
    names, place = scopes_of(source), source.at(offset)
    for name in dict.fromkeys(found[2] for found in _READ.finditer(code) if found[2]):
        binders = [names.binder(each.node) for each in names.resolve(name, place)]
        if binders and all(binder and _runs_later(source, binder, place) for binder in binders):
            raise DeclinedError("use-before-declaration", f"`{name}` would be used above the line that declares it")


def _runs_later(source: ParsedFile, binder: Node, place: Node) -> bool:
    def function(node: Node) -> Node | None:
        holders = (each for each in ancestors(node) if each.type in source.kinds.functions)
        return next((each for each in holders if each.start_byte < node.start_byte), None)

    is_below = binder.type in _IN_ORDER.get(source.language.family, ()) and binder.start_byte > place.start_byte
    return is_below and function(binder) == function(place)
