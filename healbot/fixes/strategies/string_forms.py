"""A `match` for a plain string, as in `'$A{}$B'.format($C)`, also serves Python's raw strings and adjacent ones."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tree_sitter import Node

from healbot.fixes.codegen.interpolate import Capture, fill
from healbot.fixes.codegen.landing import check_landing
from healbot.fixes.plan import SiteEdit
from healbot.repo.tree import Tree
from healbot.syntax.edits import Edit, Span
from healbot.syntax.languages.language import Language
from healbot.syntax.modules import project_of
from healbot.syntax.parts.idioms import idioms_of
from healbot.syntax.pattern import Found, find_all
from healbot.syntax.string_parts import open_strings, strings_in
from healbot.syntax.tree import ParsedFile, items
from healbot.syntax.variables import VARIABLE

# An f-string, and beside it on a line of its own a string with no slot, with or without the prefix.
_SLOTLESS = r"""[ ]+(f?)["'][^{}\n]*["']"""
_BESIDE_SLOTS = re.compile(rf"""(?m)^{_SLOTLESS}\n(?=[ ]+f["'].*\{{)|\bf["'].*\{{.*["']\n{_SLOTLESS}""")


def other_string_forms(source: ParsedFile, match: str, rewrite: str) -> Iterator[Found]:
    """The matches in which the one string that holds variables is raw or in several pieces."""
    if not idioms_of(source.language).adjacent_strings:
        return
    opened, strings = open_strings(source.language, match)
    if len(strings) != 1 or len(strings_in(source.language, rewrite, plain=False)) != 1:
        return
    start, end = strings_in(source.language, rewrite, plain=False)[0]
    if len(re.findall("[\"']", rewrite[start:end])) != 2:
        return  # its own quotes could clash with those of the file's string
    ((name, written),) = strings.items()
    for found in find_all(source, opened) if written[0] in "\"'" else ():
        node = source.covering(*found.captures[name])
        if (stretches := _stretches(source, node, written)) and stretches.keys().isdisjoint(found.captures):
            captures = {**found.captures, **stretches}
            yield found._replace(captures=captures, literal=[*found.literal, node], pattern=match)


def _stretches(source: ParsedFile, node: Node, written: str) -> dict[str, Span] | None:
    """What each variable of `written` stands for. A stretch may run from one piece into the next."""
    pieces = items(node) if node.type == idioms_of(source.language).adjacent_strings else [node]
    openings = {source.of(each.children[0]) if each.type in source.kinds.strings else None for each in pieces}
    opening = openings.pop() if len(openings) == 1 else None
    if opening not in ("'", '"', "r'", 'r"') or (len(pieces) == 1 and len(opening) == 1):
        return None
    names, spelt, quote = VARIABLE.findall(written), VARIABLE.split(written[1:-1]), opening[-1]
    marks = re.escape("".join(set(re.findall(r"[^\w\s'\"]", "".join(spelt)))))
    escape = rf"\\[^{marks}]|\\" if marks else r"\\."
    stretch = rf"((?:{quote}\s*{opening}|{escape}|[^\\\n{quote}{marks}])*+)"
    found = re.compile(opening + stretch.join(map(re.escape, spelt)) + quote).fullmatch(source.text, *node.byte_range)
    if found is None or len(set(names)) != len(names):
        return None
    return {name: found.span(number) for number, name in enumerate(names, 1)}


def with_string_form(source: ParsedFile, found: Found, rewrite: str, tree: Tree) -> SiteEdit:
    """The new string is raw if the old one was, and has the same quotes and pieces."""
    (start, end), (first, last) = source.code_span(found.node), strings_in(source.language, rewrite, plain=False)[0]
    prefix, body = re.split("[\"']", rewrite[first : last - 1], maxsplit=1)
    raw, quote = "r" * source.of(found.literal[-1]).startswith("r"), source.of(found.literal[-1])[-1]
    opening = prefix + raw * ("r" not in prefix.lower()) + quote
    joint = re.compile(rf"(?<!\\){quote}(\s*){raw}{quote}")
    stretches = {name for name in VARIABLE.findall(body) if not re.search(rf"\{{{re.escape(name)}(?!\w)", body)}
    texts = {name: joint.sub("", source.text[slice(*found.captures[name])]) for name in stretches}
    check_landing(source, found.captures, f"{rewrite[:first]}{opening}{body}{quote}{rewrite[last:]}", texts)

    def text_of(name: re.Match[str]) -> str:
        code = source.text[slice(*found.captures[name[0]])]
        return joint.sub(rf"{quote}\1{opening}", code) if name[0] in stretches else code

    string = opening + VARIABLE.sub(text_of, body) + quote
    if "f" in opening and not _prefixes_every_piece(tree, source.language):
        piece = re.compile(rf"{opening}((?:\\.|[^\\\n{quote}])*){quote}")
        string = piece.sub(lambda each: each[0] if "{" in each[1] else each[0].replace("f", "", 1), string)

    def filled(template: str) -> str:
        parts = re.split(f"({VARIABLE.pattern})", template)
        return fill(source, [Capture(*found.captures[p]) if i % 2 else p for i, p in enumerate(parts)], start)

    return SiteEdit(Edit(start, end, filled(rewrite[:first]) + string + filled(rewrite[last:])), found.node)


@lru_cache(maxsize=4)
def _prefixes_every_piece(tree: Tree, language: Language) -> bool:
    """Whether the project mostly writes `f` also before a piece that has no slot."""
    paths = (path for paths in project_of(tree, language).modules.values() for path in paths)
    prefixes = ["".join(found) for path in paths for found in _BESIDE_SLOTS.findall(tree.text(path))]
    return prefixes.count("f") > prefixes.count("")
