"""Rust's `use` declarations, as rustfmt orders and wraps them."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from healbot.syntax.edits import Edit
from healbot.syntax.import_styles.style import ImportStyle, NameList, natural
from healbot.syntax.languages.language import Import
from healbot.syntax.tree import ParsedFile, neighbour

_KEYWORDS = {"self": 0, "super": 1, "crate": 2}
_LAST = {"*": 4, "{": 5}


class RustStyle(ImportStyle):
    collapses_lists = fills_lines = True

    def section(self, found: Import) -> int:
        crate = (found.module or found.member).partition("::")[0]
        return 0 if crate in ("std", "core", "alloc") else 2 if crate in _KEYWORDS else 1

    def statement_orders(self) -> Sequence[Callable[[Import], Any]]:
        def order(by_name: Callable[[str], Any]) -> Callable[[Import], Any]:
            return lambda found: by_name(re.sub(r"^.*?\buse\s+|;$", "", (found.statement.text or b"").decode()))

        return [order(by_name) for by_name in self.name_orders()]

    def name_orders(self) -> Sequence[Callable[[str], Any]]:
        def order(by_segment: Callable[[str], Any]) -> Callable[[str], Any]:
            return lambda entry: [
                (_KEYWORDS.get(segment, _LAST.get(segment[:1], 3)), by_segment(segment))
                for segment in entry.partition(" as ")[0].split("::")
            ]

        orders = [
            order(lambda name: (name[:1].isupper(), name.isupper(), name)),  # modules, then types, then constants
            order(lambda name: natural(name.replace("_", " "))),  # since the 2024 edition
        ]
        is_recent = any(re.search(r'edition\s*=\s*"202[4-9]', text) for text in self._configs)
        return orders[::-1] if is_recent else orders

    def entry(self, host: Import, wanted: Import, source: ParsedFile) -> str | None:
        written = source.of(host.node).partition(" as ")[0]
        is_listed = host.node.parent is not None and host.node.parent.type == "use_list"
        if not is_listed or written == "self" or not self._may_join(host, wanted, source):
            return None
        return "".join(written.rpartition("::")[:2]) + _last_segment(wanted)

    def opening(self, host: Import, wanted: Import, source: ParsedFile) -> list[Edit]:
        if host.node.parent != host.statement or not self._may_join(host, wanted, source):
            return []
        start = source.text.rindex("::", host.node.start_byte, host.node.end_byte) + 2
        names = sorted([source.text[start : host.node.end_byte], _last_segment(wanted)], key=self.name_orders()[0])
        return [Edit(start, host.node.end_byte, f"{{{', '.join(names)}}}")]

    @cached_property
    def one_name_a_statement(self) -> bool:
        is_set = any(re.search(r'imports_granularity\s*=\s*"Item"', text) for text in self._configs)
        return is_set or self.shows_one_name_a_statement(self.imports)

    @cached_property
    def width(self) -> int:
        limits = (re.search(r"^max_width\s*=\s*(\d+)", text, re.MULTILINE) for text in self._configs)
        return next((int(limit[1]) for limit in limits if limit), 100) - 2  # as rustfmt counts a `use`

    def on_one_line(self, listed: NameList) -> str:
        is_bare = len(listed.names) == 1 and listed.names != ["self"]
        return listed.head + listed.names[0] + listed.tail if is_bare else super().on_one_line(listed)

    def wrapped(self, listed: NameList, indent: str) -> list[str]:
        lines = [f"{listed.head}{{"]
        for name in listed.names:
            if len(lines) > 1 and len(f"{indent}{lines[-1]} {name},".expandtabs(4)) <= self.width + 1:
                lines[-1] += f" {name},"
            else:
                lines.append(f"{self.indent}{name},")
        return [*lines, f"}}{listed.tail}"]

    def _may_join(self, host: Import, wanted: Import, source: ParsedFile) -> bool:
        """An attribute or `pub` on either statement would come to hold for both names."""
        above = neighbour(host.statement, -1)
        is_bare = all(each.statement.children[0].type == "use" for each in (host, wanted))
        is_bare &= above is None or above.type != "attribute_item"
        return (
            is_bare and bool(host.module) and "*" not in (host.member, wanted.member) and not self.one_name_a_statement
        )

    @cached_property
    def _configs(self) -> list[str]:
        return list(self.configs(("rustfmt.toml", ".rustfmt.toml", "Cargo.toml")))


def _last_segment(found: Import) -> str:
    return found.line.rpartition("::")[2].removesuffix(";")
