"""What a language must say about its imports so that a new one looks like the others."""

import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from tree_sitter import Node

from healbot.repo.tree import Tree
from healbot.syntax.edits import Edit
from healbot.syntax.indentation import indent_unit
from healbot.syntax.languages.language import Import
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile


class NameList(NamedTuple):
    """An import statement, split around the names that it lists."""

    head: str
    names: list[str]
    tail: str


class ImportStyle:
    """One file's way of writing imports. This base class joins nothing, and adds each import below the last."""

    sections_are_rigid = False  # sorters keep the sections apart, even where no blank line does
    separates_sections = False  # with a blank line, in a file that does not show its habit
    collapses_lists = False  # the formatter puts a list back on one line once it fits
    fills_lines = False  # a wrapped list has as many names on each line as fit
    default_indent = "    "

    def __init__(self, source: ParsedFile, path: str, tree: Tree) -> None:
        self.source, self.path, self.tree = source, path, tree

    def section(self, found: Import) -> int:
        return 0

    def statement_orders(self) -> Sequence[Callable[[Import], Any]]:
        """The ways in which sorters order the statements of a section, by their first name. Likeliest first."""
        return ()

    def name_orders(self) -> Sequence[Callable[[str], Any]]:
        """The ways in which sorters order the entries of a list. Likeliest first."""
        return ()

    def respelt(self, line: str, wanted: Import) -> str:
        """A statement as this file would write it."""
        return line

    def entry(self, host: Import, wanted: Import, source: ParsedFile) -> str | None:
        """What to write beside `host` to import `wanted` from the same module. None if it cannot stand there."""
        return None

    def opening(self, host: Import, wanted: Import, source: ParsedFile) -> list[Edit]:
        """The edits that let a statement take `wanted`, where it has no list with a place for it."""
        return []

    def blank_lines_above(self, following: Node | None) -> int | None:
        """How many blank lines part a file's first import from what follows it. None leaves them as they are."""
        return None

    @property
    def one_name_a_statement(self) -> bool:
        return False

    @property
    def width(self) -> int | None:
        """The longest line that the project's formatter allows, if it has one."""
        return None

    def split(self, statement: str) -> NameList | None:
        found = re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", statement)
        return NameList(found[1], entries_in(found[2]), found[3]) if found else None

    def on_one_line(self, listed: NameList) -> str:
        return f"{listed.head}{{{', '.join(listed.names)}}}{listed.tail}"

    def wrapped(self, listed: NameList, indent: str) -> list[str]:
        """The statement's lines. `indent` is that of its first line, which the caller adds to all."""
        return [f"{listed.head}{{", *(f"{self.indent}{name}," for name in listed.names), f"}}{listed.tail}"]

    @cached_property
    def indent(self) -> str:
        return indent_unit(self.source) or self.default_indent

    @cached_property
    def imports(self) -> list[Import]:
        return scopes_of(self.source).imports

    def same_module(self, first: Import, second: Import) -> bool:
        locate = self.source.language.imports.locate
        return locate(first.module, self.path) == locate(second.module, self.path)

    def shows_one_name_a_statement(self, plain: Sequence[Import]) -> bool:
        """Whether these imports take names from one module in several statements, and never list two."""
        modules = {(found.module, found.statement.parent) for found in plain}
        return len(modules) < len(plain) == len({found.statement for found in plain})

    @cached_property
    def folders(self) -> list[str]:
        """From the file's own folder up to the root."""
        folders = [posixpath.dirname(self.path)]
        while folders[-1]:
            folders.append(posixpath.dirname(folders[-1]))
        return folders

    def configs(self, names: Sequence[str]) -> Iterator[str]:
        """The texts of the files with these names that apply to the file, nearest first."""
        texts = (self.tree.text(posixpath.join(folder, name)) for folder in self.folders for name in names)
        return filter(None, texts)


def entries_in(text: str) -> list[str]:
    return [" ".join(name.split()) for name in text.split(",") if name.strip()]


def natural(text: str) -> list[tuple[str, int]]:
    """A sort key under which `v2` comes before `v10`."""
    return [("0", int(digits)) if digits else (sign, 0) for digits, sign in re.findall(r"([0-9]{1,18})|(.)", text)]
