"""`rename_local`: gives the local variable that a violation is about another name, throughout its scope."""

import re
from collections.abc import Callable

from tree_sitter import Node

from healbot.errors import HintError
from healbot.fixes.placeholders import upper_snake, words_in
from healbot.fixes.plan import DeclinedError, Plan, SiteEdit
from healbot.fixes.target import Target
from healbot.fixes.template import Rename
from healbot.model import Violation
from healbot.syntax.edits import Edit, Span
from healbot.syntax.parts.headers import headers_around
from healbot.syntax.parts.roles import is_class_body, is_identifier, is_parameter
from healbot.syntax.parts.tokens import overlaps
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, span


def _camel_case(name: str) -> str:
    first, *rest = words_in(name) or [name]
    return first.lower() + "".join(word.capitalize() for word in rest)


SPELLINGS: dict[str, Callable[[str], str]] = {
    "{name}": str,
    "{snake_case}": lambda name: upper_snake(name).lower(),
    "{camelCase}": _camel_case,
    "{UPPER_SNAKE_CASE}": upper_snake,
}


def renamed(name: str, to: str) -> str:
    for placeholder, spell in SPELLINGS.items():
        to = to.replace(placeholder, spell(name))
    return to


def rename_locals(source: ParsedFile, template: Rename, target: Target, plan: Plan) -> None:
    if not renamed("name", template.to).replace("$", "_").isidentifier():
        raise HintError("to", f"must be a name, in which {', '.join(SPELLINGS)} may stand for the old one")
    plan.summary, done = "rename a variable", set[Node]()
    for violation in target.violations:
        with plan.attempt(violation.start):
            name = name_meant(source, violation, template.literal)
            if name is None:
                raise DeclinedError("no-match", "the violation is not about one local variable that the fix renames")
            if name not in done:
                places = places_of(source, name)
                done.update(places)
                plan.changes.append(_site(source, name, places, renamed(source.of(name), template.to)))


def quoted_names(message: str) -> list[str]:
    return re.findall(r"""[`'"‘“]([\w$]+)[`'"’”]""", message)


def name_meant(source: ParsedFile, violation: Violation, wanted: str | None = None) -> Node | None:
    """The one variable in the violation's span, or else the one there that its message quotes."""
    scopes, quoted = scopes_of(source), quoted_names(violation.message)
    # A linter may give only the place where the name starts.
    end = max(violation.end, violation.start + 1)
    starts = (found.start() for found in re.compile(r"[\w$]+").finditer(source.text, violation.start, end))
    nodes = [node for node in map(source.at, starts) if source.is_name(node) and wanted in (None, source.of(node))]
    names = {source.of(node): node for node in reversed(nodes) if scopes.lookup(node)}
    meant = list(names) if len(names) == 1 else [name for name in names if name in quoted]
    return names[meant[0]] if len(meant) == 1 else None


def places_of(source: ParsedFile, name: Node) -> list[Node]:
    """Every place of this variable. Loops that each bind the same name in one scope count as separate variables."""
    scopes, text = scopes_of(source), source.of(name)
    bindings = scopes.lookup(name)
    places = [node for node in source.occurrences(text, *span(_scope(source, name))) if scopes.lookup(node) == bindings]
    loops = [_bound_by_header(source, binding.node) for binding in bindings]
    owners = {node: [loop for loop in loops if loop and overlaps(node, loop)] for node in places}
    if all(len(around) == 1 for around in owners.values()):
        return [node for node in places if owners[node] == owners.get(name)]
    return places


def _bound_by_header(source: ParsedFile, binding: Node) -> Span | None:
    """The statement or clause whose header binds this name."""
    holder, header = next(headers_around(source, binding), (None, []))
    return span(holder) if holder and binding.end_byte <= header[-1].end_byte else None


def is_local(source: ParsedFile, name: Node) -> bool:
    """Whether this file declares the variable, and not as a member of a class."""
    scopes = scopes_of(source)
    bindings = scopes.lookup(name)
    if not bindings or any(binding.imported for binding in bindings):
        return False
    return not is_class_body(_scope(source, name)) and not any(scopes.is_export(each.node) for each in bindings)


def _scope(source: ParsedFile, name: Node) -> Node:
    scopes = scopes_of(source)
    first = scopes.lookup(name)[0]
    return scopes.scope_of(first.node, first.declaration)


def _site(source: ParsedFile, name: Node, places: list[Node], new: str) -> SiteEdit:
    scopes, old, scope = scopes_of(source), source.of(name), _scope(source, name)
    if not is_local(source, name):
        raise DeclinedError("changed-export", f"`{old}` is not a local variable, so other code may use it")
    if new == old:
        raise DeclinedError("no-change", "the variable has that name already")
    if new.startswith("_") and not old.startswith("_") and any(map(scopes.is_use, places)):
        raise DeclinedError("value-used", f"`{new}` would mark `{old}` as unused, and it is used")
    slots = re.compile(rf"\{{({re.escape(old)})[:!}}]").finditer(source.text, *span(scope))
    if not all(map(is_identifier, places)) or any(not source.is_name(source.at(slot.start(1))) for slot in slots):
        raise DeclinedError("unclear-place", f"`{old}` is also the name of a property, or of a slot in a string")
    _check_free(source, places, scope, new)
    first, *rest = (Edit(*span(node), new) for node in sorted(places, key=lambda node: node != name))
    is_keyword = source.kinds.labelled and any(is_parameter(each.declaration) for each in scopes.lookup(name))
    return SiteEdit(first, review=f"a caller may pass `{old}` by name" if is_keyword else None, extra=tuple(rest))


def _check_free(source: ParsedFile, places: list[Node], scope: Node, new: str) -> None:
    """Two variables may share a name only if neither is ever used."""
    scopes = scopes_of(source)
    others = list(source.occurrences(new, *span(scope)))
    if others and any(map(scopes.is_use, (*others, *places))):
        raise DeclinedError("name-taken", f"`{new}` is already in use here")
