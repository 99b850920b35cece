"""Python's imports, as isort and ruff order them and as Black and ruff wrap them."""

import posixpath
import re
import sys
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from tree_sitter import Node

from healbot.syntax.import_styles.style import ImportStyle, NameList, entries_in, natural
from healbot.syntax.languages.language import Import
from healbot.syntax.tree import ParsedFile

_CONFIGS = (".ruff.toml", "ruff.toml", "pyproject.toml", ".isort.cfg", "setup.cfg", "tox.ini", ".flake8")
_FUTURE, _STANDARD, _THIRD_PARTY, _FIRST_PARTY, _RELATIVE = range(5)
# Modules that some supported version of Python has, and the running one may lack.
_OTHER_VERSIONS = """aifc annotationlib asynchat asyncore audioop cgi cgitb chunk compression crypt distutils imghdr imp
    lib2to3 mailcap msilib nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau telnetlib uu xdrlib"""
_STANDARD_MODULES = sys.stdlib_module_names.union(_OTHER_VERSIONS.split())


class PythonStyle(ImportStyle):
    sections_are_rigid = separates_sections = True

    def section(self, found: Import) -> int:
        top = found.module.partition(".")[0]
        if top in ("", "__future__"):
            return _FUTURE if top else _RELATIVE
        for key, section in (("known-first-party", _FIRST_PARTY), ("known-third-party", _THIRD_PARTY)):
            if any(f"{found.module}.".startswith(f"{name}.") for name in re.findall(r"[\w.]+", self._setting(key))):
                return section
        return _STANDARD if top in _STANDARD_MODULES else _FIRST_PARTY if self._is_own(top) else _THIRD_PARTY

    def statement_orders(self) -> Sequence[Callable[[Import], Any]]:
        def order(by_name: Callable[[str], Any], mixed: bool) -> Callable[[Import], Any]:
            def key(found: Import) -> Any:
                name = found.module.lstrip(".")
                module = len(name) - len(found.module), natural(name.lower()), name
                is_from = bool(found.member)
                return (is_from and not mixed), module, is_from, by_name(_entry_of(found))

            return key

        mixed = self._setting("force-sort-within-sections").lower() == "true"
        return [order(by_name, each) for each in (mixed, not mixed) for by_name in self.name_orders()]

    def name_orders(self) -> Sequence[Callable[[str], Any]]:
        orders = [_by_type, _by_letters]
        return [*(orders[::-1] if self._setting("order-by-type").lower() == "false" else orders), str]

    def respelt(self, line: str, wanted: Import) -> str:
        twins = (each.module for each in self.imports if each.member and self.same_module(each, wanted))
        return line.replace(f"from {wanted.module} ", f"from {next(twins, wanted.module)} ", 1)

    def entry(self, host: Import, wanted: Import, source: ParsedFile) -> str | None:
        if {host.member, wanted.member} & {"", "*"} or self.one_name_a_statement:
            return None
        # Sorters give each alias a statement of its own, unless they are told to combine them.
        present = (self.split(source.of(host.statement)) or NameList("", [], "")).names
        aliases = [name for name in present if " as " in name]
        combines = self._setting("combine-as-imports").lower() == "true" or (aliases and len(present) > 1)
        return _entry_of(wanted) if combines or not (aliases or wanted.name != wanted.member) else None

    def blank_lines_above(self, following: Node | None) -> int:
        if following is None:
            return 0
        return 2 if following.type.endswith("_definition") and not self.path.endswith(".pyi") else 1

    @cached_property
    def one_name_a_statement(self) -> bool:
        if forced := self._setting("force-single-line"):
            return forced.lower() == "true"
        return self.shows_one_name_a_statement([each for each in self.imports if each.name == each.member != "*"])

    @cached_property
    def width(self) -> int:
        limit = self._setting("line-length") or self._setting("max-line-length")
        return int(limit) if limit.isdecimal() else 88

    def split(self, statement: str) -> NameList | None:
        found = re.fullmatch(r"(from\s[^\n]+?\simport )\s*\(?([^()]*)\)?", statement)
        return NameList(found[1], entries_in(found[2]), "") if found else None

    def on_one_line(self, listed: NameList) -> str:
        return listed.head + ", ".join(listed.names)

    def wrapped(self, listed: NameList, indent: str) -> list[str]:
        if listed.names == ["*"]:
            return [self.on_one_line(listed)]
        return [f"{listed.head}(", *(f"{self.indent}{name}," for name in listed.names), ")"]

    @cached_property
    def _settings(self) -> dict[str, str]:
        """The keys of ruff, isort and Black, whichever table or file they are in. TOML and INI spell them alike."""
        line = r"^(?:[\w.]+\.)?([\w-]+)[ \t]*=[ \t]*(\[[^\]]*\]|[^#\r\n]*(?:\r?\n[ \t]+[\w., ]+$)*)"
        pairs = [pair for text in self.configs(_CONFIGS) for pair in re.findall(line, text, re.MULTILINE)]
        return {key.replace("_", "-"): value.strip() for key, value in reversed(pairs)}

    def _setting(self, key: str) -> str:
        return self._settings.get(key, "")

    def _is_own(self, top: str) -> bool:
        """Whether the module is the file's own package, or lies in the root or `src` of the file's project."""
        for folder in self.folders:
            if posixpath.basename(folder) == top and self._has(f"{folder}/__init__.py"):
                return True
            is_project = not folder or any(self._has(f"{folder}/{name}") for name in _CONFIGS)
            places = (posixpath.join(folder, inner, top) + end for inner in ("", "src") for end in ("/", ".py"))
            if is_project and any(map(self._has, places)):
                return True
        return False

    def _has(self, prefix: str) -> bool:
        index = bisect_left(self.tree.paths, prefix)
        return any(path.startswith(prefix) for path in self.tree.paths[index : index + 1])


def _entry_of(found: Import) -> str:
    return re.split(r"\bimport\s+", found.line, maxsplit=1)[1]


def _by_letters(entry: str) -> Any:
    name, _, alias = entry.partition(" as ")
    return natural(name.lower()), name, alias


def _by_type(entry: str) -> Any:
    """Constants, then classes, then the rest."""
    name = entry.partition(" ")[0]
    return name != "*", not (len(name) > 1 and name.isupper()), not name[:1].isupper(), _by_letters(entry)
