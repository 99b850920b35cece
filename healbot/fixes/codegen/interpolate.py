"""Filling a template with captured code, so that each capture keeps its meaning."""

import re
from collections.abc import Sequence
from typing import NamedTuple, Self

from tree_sitter import Node

from healbot.syntax.indentation import indent_unit
from healbot.syntax.languages import jsx
from healbot.syntax.languages.type_contexts import is_loose_type
from healbot.syntax.tree import ParsedFile, is_comment, parse_snippet


class Capture(NamedTuple):
    start: int
    end: int


class Verbatim(str):
    """White space from the file, which has its indentation already."""


class Carried(Verbatim):
    """Code or white space that the rewrite takes over from the file, with its layout."""

    origin: Capture

    def __new__(cls, source: ParsedFile, start: int, end: int) -> Self:
        carried = super().__new__(cls, source.text[start:end])
        carried.origin = Capture(start, end)
        return carried


Piece = str | Capture


def fill(source: ParsedFile, pieces: Sequence[Piece], offset: int) -> str:
    """The code for the place at `offset`, in its indentation, with parentheses where precedence needs them."""
    outline = ["x" if isinstance(piece, Capture) else piece for piece in pieces]
    in_strings = _string_lines(source, "".join(outline))
    template = "".join("x" if isinstance(piece, Capture | Verbatim) else piece for piece in pieces)
    code, position = "", 0
    for index, piece in enumerate(pieces):
        indent = re.sub(r"\S.*", "", code.rpartition("\n")[2]) if "\n" in code else source.lines.indent(offset)
        if isinstance(piece, Capture):
            text = _moved(source, piece, indent)
            before, after = "".join(outline[:index]), "".join(outline[index + 1 :])
            loose = is_loose(source, piece, before, after, stays=piece.start == offset and not before)
            code += f"({text})" if loose else text
        elif isinstance(piece, Carried) and not piece.isspace():
            code += _moved(source, piece.origin, indent)
        elif isinstance(piece, Verbatim):
            code += piece
        else:
            for found in re.finditer(r"(\r?\n)?[^\r\n]*", piece):
                kept = position + found.start() in in_strings
                blank = found[0].isspace() and piece.startswith(("\r", "\n"), found.end())
                line = found[0].lstrip("\r\n")
                if found[1]:
                    line = line if kept else _reindented(source, line, template)
                    line = source.lines.newline(offset) + ("" if kept or blank else source.lines.indent(offset)) + line
                code += line
        position += len(outline[index])
    return code


def _reindented(source: ParsedFile, line: str, template: str) -> str:
    """A template's line with the file's own indentation for each of its levels."""
    levels, unit = [len(spaces) for spaces in re.findall(r"\n( +)\S", template)], indent_unit(source)
    if not unit or not levels or any(level % min(levels) for level in levels):
        return line
    return re.sub("^ +", lambda spaces: unit * (len(spaces[0]) // min(levels)), line)


def _string_lines(source: ParsedFile, outline: str) -> set[int]:
    """The template's line ends that are inside a string, where indentation would change the value."""
    parsed = parse_snippet(source.language, outline) if "\n" in outline else None
    if parsed is None:
        return set()
    snippet, start = parsed
    return {found.start() for found in re.finditer(r"\r?\n", outline) if _in_string(snippet, start + found.start())}


def _in_string(source: ParsedFile, offset: int) -> bool:
    prose = source.enclosing_string_or_comment(source.at(offset))
    return prose is not None and not is_comment(prose) and prose.type != jsx.TEXT


def _moved(source: ParsedFile, capture: Capture, indent: str) -> str:
    """Captured code whose later lines move as far as its first line does."""
    text, old = source.text[capture.start : capture.end], source.lines.indent(capture.start)
    if indent == old or "\n" not in text:
        return text
    return re.sub(
        rf"\n{old}(?![\r\n])",
        lambda found: found[0] if _in_string(source, capture.start + found.start()) else "\n" + indent,
        text,
    )


def is_loose(source: ParsedFile, capture: Capture, before: str, after: str, *, stays: bool = False) -> bool:
    """Between this text, the captured expression would not stay one node, and in parentheses it would.

    One that `stays` at the start of the match is still in the brackets that allow its line breaks.
    """
    nodes, code = source.exactly(*capture), source.text[capture.start : capture.end]
    if nodes and (verdict := is_loose_type(source, nodes[0], before, after)) is not None:
        return verdict
    is_unparsed = source.covering(*capture).type in source.kinds.token_lists and _is_whole(source, "", code, "")
    if code.isidentifier() or not (is_unparsed or (nodes and _is_value(source, nodes[0]))):
        return False
    if "\n" in code and source.language.spelling.breaks_lines(code) and not re.search(r"[(\[{,]\s*$", before):
        return not stays or not _is_whole(source, "", " ".join(code.split()), after)
    if nodes and _continues_chain(source, nodes[0], before, after):
        return False
    return not _is_whole(source, before, code, after) and _is_whole(source, before, f"({code})", after, True)


def _continues_chain(source: ParsedFile, node: Node, before: str, after: str) -> bool:
    """`a and (b and c)` runs just as `a and b and c` does."""
    operator = node.child_by_field_name("operator")
    sign = source.of(operator) if operator else ""
    is_last = re.match(r"\s*($|[:,;)\]{])", after)
    return sign in ("and", "or", "&&", "||") and before.endswith(f" {sign} ") and bool(is_last)


def _is_value(source: ParsedFile, node: Node) -> bool:
    """An expression, or values between commas with no brackets around them, which may be a tuple."""
    is_bare_list = node.child_count > 1 and node.children[0].is_named and node.children[1].type == ","
    return is_bare_list or source.kinds.is_expression(node)


def _is_whole(source: ParsedFile, before: str, code: str, after: str, parenthesised: bool = False) -> bool:
    parsed = parse_snippet(source.language, before + code + after)
    if parsed is None:
        return False
    snippet, start = parsed[0], parsed[1] + len(before)
    nodes = snippet.exactly(start, start + len(code))
    if parenthesised:
        is_tuple = bool(nodes) and nodes[0].type in source.kinds.lists and source.kinds.is_expression(nodes[0])
        return is_tuple or (
            bool(nodes) and (nodes[0].type == "parenthesized_expression" or source.language.grammar_only)
        )
    return bool(nodes) and not source.language.spelling.needs_parens(nodes[0])
