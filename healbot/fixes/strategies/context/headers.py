"""Headers in a template: a `match` that is one, and the header that `inside` asks for."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tree_sitter import Node

from healbot.errors import HintError
from healbot.fixes.codegen.interpolate import Capture, is_loose
from healbot.fixes.plan import DeclinedError, SiteEdit, brief
from healbot.fixes.template import Rewrite
from healbot.syntax.edits import Edit, Span, narrowed, same_ends
from healbot.syntax.parts.headers import Matched, header_of, headers_around, match_header
from healbot.syntax.parts.tokens import leaves
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile
from healbot.syntax.variables import VARIABLE, named_variables

_TOKEN = re.compile(rf"{VARIABLE.pattern}|\w+|\S")


class Enclosing(NamedTuple):
    """What the header around a match gives to its rewrite."""

    values: Mapping[str, str]  # by variable
    edits: tuple[Edit, ...] = ()  # where the header had to change first


def enclosing_header(source: ParsedFile, template: Rewrite, node: Node) -> Enclosing:
    """The search goes outwards, and ends at the function or at the first header that starts with the same keyword."""
    inside = template.inside or ""
    keyword = re.match(r"\w+", inside)
    for _, header in headers_around(source, node):
        if header[-1].end_byte > node.start_byte:
            continue
        if matched := match_header(source, header, inside):
            _check_not_hidden(source, matched, node)
            return Enclosing(_values_of(source, matched))
        if template.or_inside and (matched := match_header(source, header, template.or_inside)):
            values = dict.fromkeys(named_variables(inside), template.new_name or "") | _values_of(source, matched)
            return Enclosing(values, (_header_edit(matched, template.or_inside, inside, values),))
        if keyword and source.of(leaves(source, header[0])[0]) == keyword[0]:
            break
    raise DeclinedError("no-match", f"the code is not inside `{brief(inside)}`")


def header_site(source: ParsedFile, holder: Node, match: str, rewrite: str) -> SiteEdit:
    """For a node whose header has the form of `match`."""
    header = header_of(source, holder)
    matched = match_header(source, header, match) or []
    rewrite = _with_parentheses(source, rewrite, captures_of(matched))
    edit = narrowed(source.text, _header_edit(matched, match, rewrite, _values_of(source, matched)))
    altered = (node for node in header if node.start_byte <= edit.start and edit.end <= node.end_byte)
    values = (node for node in altered if source.kinds.is_expression(node) and not scopes_of(source).binder(node))
    return SiteEdit(edit, next(values, None))


def _with_parentheses(source: ParsedFile, rewrite: str, captures: Mapping[str, Span]) -> str:
    """Around each variable whose code would not stay one operand. A header is given an empty body to tell."""
    body = "}" if rewrite.rstrip().endswith("{") else f" {source.language.spelling.empty_body}"

    def bracketed(found: re.Match[str]) -> str:
        before, after = (VARIABLE.sub("x", part) for part in (rewrite[: found.start()], rewrite[found.end() :]))
        is_operand = found[0] in captures and not found[0].startswith("$$$")
        loose = is_operand and is_loose(source, Capture(*captures[found[0]]), before, after + body)
        return f"({found[0]})" if loose else found[0]

    return VARIABLE.sub(bracketed, rewrite)


def _header_edit(matched: list[Matched], match: str, rewrite: str, values: Mapping[str, str]) -> Edit:
    """Only the tokens in which the two patterns differ are replaced, so the rest keeps its layout and comments."""
    old, new = list(_TOKEN.finditer(match)), list(_TOKEN.finditer(rewrite))
    head, tail = same_ends([each[0] for each in old], [each[0] for each in new])
    start = _code_offset(matched, old[head - 1].end(), is_end=True) if head else matched[0].code[0]
    end = _code_offset(matched, old[-tail].start(), is_end=False) if tail else matched[-1].code[1]
    text = rewrite[new[head - 1].end() if head else 0 : new[-tail].start() if tail else len(rewrite)]
    if unknown := [name for name in VARIABLE.findall(text) if name not in values]:
        raise HintError("rewrite", f"moves {unknown[0]} in a header, so that variable needs a name in both patterns")
    return Edit(min(start, end), end, filled(text, values))


def _values_of(source: ParsedFile, matched: list[Matched]) -> dict[str, str]:
    return {name: source.text[slice(*span)] for name, span in captures_of(matched).items()}


def captures_of(matched: list[Matched]) -> dict[str, Span]:
    return {each.variable: each.code for each in matched if each.variable and named_variables(each.variable)}


def filled(pattern: str, values: Mapping[str, str]) -> str:
    return VARIABLE.sub(lambda found: values.get(found[0], found[0]), pattern)


def _code_offset(matched: list[Matched], offset: int, is_end: bool) -> int:
    """Where the start or end of a token of the pattern is in the code."""
    part = next(each for each in matched if each.written[0] + is_end <= offset < each.written[1] + is_end)
    return part.code[is_end] if part.variable else part.code[0] + offset - part.written[0]


def _check_not_hidden(source: ParsedFile, matched: list[Matched], place: Node) -> None:
    """A name that the header binds must still mean that at the match."""
    scopes = scopes_of(source)
    for span in captures_of(matched).values():
        name = source.covering(*span)
        is_declared = source.is_name(name) and scopes.binder(name)
        if is_declared and all(binding.node != name for binding in scopes.resolve(source.of(name), place)):
            raise DeclinedError("shadowed-name", f"`{source.of(name)}` means something else here")
