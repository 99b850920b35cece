"""Which imports a fix needs and the file lacks. A name that has another meaning there is never imported."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tree_sitter import Node

from healbot.fixes.imports.header import holder_of, is_header
from healbot.fixes.plan import DeclinedError
from healbot.syntax.edits import Edit
from healbot.syntax.languages.language import Import, Language
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, parse


class Missing(NamedTuple):
    line: str
    first_use: int  # in the module, inline or not, that lacks it


def imports_in(language: Language, code: str) -> list[Import]:
    """What a template's import line binds."""
    source = parse(language, code + "\n")
    found = scopes_of(source).imports
    if source.errors or not found:
        raise DeclinedError("bad-template", f"the fix's import line is not an import in {language.name}")
    return found


def complete(language: Language, line: str) -> str:
    """An import line with what its author may have left out: Go's keyword, or a `;` that is required."""
    if is_header(language, line):
        return line
    line = language.imports.spell(line)
    return line if line.endswith(language.spelling.terminator) else line + language.spelling.terminator


def missing_imports(source: ParsedFile, path: str, lines: Sequence[str], uses: Sequence[Edit]) -> list[Missing]:
    """What the file must import to give these lines' names their meaning in the new code of `uses`."""
    missing: dict[Node, dict[str, None]] = defaultdict(dict)
    first_use: dict[Node, int] = {}
    for line in lines:
        wanted = imports_in(source.language, line)
        if any(
            source.language.imports.locate(each.module, path) == source.language.imports.module_of(path) and each.member
            for each in wanted
        ):
            raise DeclinedError("import-cycle", "the file would import itself")
        lacking: dict[Node, dict[str, None]] = defaultdict(dict)
        for each in wanted:
            for offset in _places(source, each, uses):
                if uses and any(
                    source.language.imports.runs_elsewhere(node, source.of) for node in ancestors(source.at(offset))
                ):
                    raise DeclinedError(
                        "import-conflict",
                        f"the new code runs in a browser page, out of reach of an imported `{each.name}`",
                    )
                if not _is_there(source, path, each, offset):
                    holder = holder_of(source, source.covering(offset, offset))
                    lacking[holder][each.line] = None
                    first_use[holder] = min(offset, first_use.get(holder, offset))
        if lacking and (conflict := source.language.imports.conflict(path, source.root, source.of, line)):
            raise DeclinedError("import-conflict", f"the import cannot go into this file: {conflict}")
        for holder, parts in lacking.items():
            missing[holder] |= {line: None} if len(parts) == len(wanted) else parts
    return [Missing(line, first_use[holder]) for holder, new in missing.items() for line in new]


def _places(source: ParsedFile, wanted: Import, uses: Sequence[Edit]) -> list[int]:
    """Where the name is needed. One that no edit spells, such as a trait's, is needed at every edit."""
    name = re.compile(rf"(?<![\w$]){re.escape(wanted.name)}(?![\w$])")
    places = [use.start for use in uses if name.search(use.text)] or [use.start for use in uses]
    names = scopes_of(source)
    present = [] if places else names.uses(wanted.name)
    unbound = [node for node in present if not names.resolve(wanted.name, node)]
    return places or [node.start_byte for node in unbound or present] or [len(source.text)]


def _is_there(source: ParsedFile, path: str, wanted: Import, offset: int) -> bool:
    def origin(found: Import) -> str:
        """What is imported, however the module is spelt."""
        return f"{source.language.imports.locate(found.module, path)}.{found.member}".rstrip(".")

    def provides(found: Import) -> bool:
        if _is_package(found) and _is_package(wanted):
            return f"{found.module}.".startswith(f"{wanted.module}.")
        return origin(found) == origin(wanted)

    names, place = scopes_of(source), source.covering(offset, offset)
    if wanted.name in ("", "*"):
        return any(found.name == wanted.name and origin(found) == origin(wanted) for found in names.imports)
    bindings = names.resolve(wanted.name, place)
    present = [binding.imported for binding in bindings if binding.imported]
    if len(present) < len(bindings):
        raise DeclinedError(
            "import-conflict", f"the file already gives `{wanted.name}` another meaning, so it cannot be imported"
        )
    same = list(filter(provides, present))
    if not same and any(not (_is_package(found) and _is_package(wanted)) for found in present):
        raise DeclinedError(
            "import-conflict", f"the file already imports another `{wanted.name}`, from {present[0].module}"
        )
    if not same:
        wildcards = [binding.imported for binding in names.resolve("*", place)]
        return any(found and found.module == wanted.module and wanted.member for found in wildcards)
    if all(found.types_only for found in same) and not wanted.types_only:
        raise DeclinedError("import-conflict", f"the file imports `{wanted.name}` for its type only")
    guards = [source.language.imports.guard(found.statement) for found in same]
    if all(guard and guard not in ancestors(place) for guard in guards):
        raise DeclinedError("import-conflict", f"the file imports `{wanted.name}` only under a condition")
    return True


def _is_package(found: Import) -> bool:
    """Python's `import a.b` binds `a`, and any number of those may stand side by side."""
    return found.line == f"import {found.module}"
