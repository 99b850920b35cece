"""Adding the imports that a fix needs: once, above the first use, and never over another meaning of the name."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tree_sitter import Node

from healbot.fixes.edits import Edit
from healbot.fixes.import_places import holder_of, insertion
from healbot.fixes.languages.language import Import, Language
from healbot.fixes.names import names_of
from healbot.fixes.plan import UnsafeError
from healbot.fixes.source import Source, lineage, parse


def imports_in(language: Language, code: str) -> list[Import]:
    """What a template's import line binds."""
    source = parse(language, code + "\n")
    found = names_of(source).imports
    if source.errors or not found:
        raise UnsafeError(f"the fix's import line is not an import in {language.name}")
    return found


def complete(language: Language, line: str) -> str:
    """An import line with what its author may have left out: Go's keyword, or a `;` that is required."""
    line = re.sub(r'^(?=(\w+ )?")(?!import )', "import ", line)
    return line if line.endswith(language.terminator) else line + language.terminator


def add_imports(source: Source, path: str, lines: Sequence[str], uses: Sequence[Edit]) -> list[Edit]:
    """The insertions that give these lines' names their meaning in the new code of `uses`."""
    missing: dict[Node, dict[str, None]] = defaultdict(dict)
    first_use: dict[Node, int] = {}
    for line in lines:
        wanted = imports_in(source.language, line)
        lacking: dict[Node, dict[str, None]] = defaultdict(dict)
        for each in wanted:
            for offset in _places(source, each, uses):
                if not _is_there(source, each, offset):
                    holder = holder_of(source, source.covering(offset, offset))
                    lacking[holder][each.line] = None
                    first_use[holder] = min(offset, first_use.get(holder, offset))
        if lacking and (conflict := source.language.import_conflict(path, source.root, source.of, line)):
            raise UnsafeError(f"the import cannot go into this file: {conflict}")
        for holder, parts in lacking.items():
            missing[holder] |= {line: None} if len(parts) == len(wanted) else parts
    return [edit for holder, new in missing.items() for edit in insertion(source, holder, [*new], first_use[holder])]


def _places(source: Source, wanted: Import, uses: Sequence[Edit]) -> list[int]:
    """Where the name is needed. One that no edit spells, such as a trait's, is needed at every edit."""
    name = re.compile(rf"(?<![\w$]){re.escape(wanted.name)}(?![\w$])")
    places = [use.start for use in uses if name.search(use.text)] or [use.start for use in uses]
    return places or [node.start_byte for node in names_of(source).uses(wanted.name)] or [len(source.text)]


def _is_there(source: Source, wanted: Import, offset: int) -> bool:
    names, place = names_of(source), source.covering(offset, offset)
    if wanted.name in ("", "*"):
        return any(found.name == wanted.name and _origin(found) == _origin(wanted) for found in names.imports)
    bindings = names.resolve(wanted.name, place)
    present = [binding.imported for binding in bindings if binding.imported]
    if len(present) < len(bindings):
        raise UnsafeError(f"the file already gives `{wanted.name}` another meaning, so it cannot be imported")
    same = [found for found in present if _provides(found, wanted)]
    if not same and any(not (_is_package(found) and _is_package(wanted)) for found in present):
        raise UnsafeError(f"the file already imports another `{wanted.name}`, from {present[0].module}")
    if not same:
        wildcards = [binding.imported for binding in names.resolve("*", place)]
        return any(found and found.module == wanted.module and wanted.member for found in wildcards)
    if all(found.types_only for found in same) and not wanted.types_only:
        raise UnsafeError(f"the file imports `{wanted.name}` for its type only")
    if _comes_late(source, same[0], place, offset):
        raise UnsafeError(f"`{wanted.name}` would be used above the line that imports it")
    return True


def _origin(found: Import) -> str:
    """What is imported, however the module is spelt."""
    module = re.sub(r"^node:|(?<=.)(/index)?(\.[cm]?[jt]sx?)?$", "", found.module)
    return f"{module}.{found.member}".rstrip(".")


def _is_package(found: Import) -> bool:
    """Python's `import a.b` binds `a`, and any number of those may stand side by side."""
    return found.line == f"import {found.module}"


def _provides(found: Import, wanted: Import) -> bool:
    if _is_package(found) and _is_package(wanted):
        return f"{found.module}.".startswith(f"{wanted.module}.")
    return _origin(found) == _origin(wanted)


def _comes_late(source: Source, found: Import, place: Node, offset: int) -> bool:
    if found.statement.start_byte <= offset or not source.language.runs_in_order(found.statement):
        return False

    def function(node: Node) -> Node | None:
        return next((each for each in lineage(node) if each.type in source.language.functions), None)

    return function(found.statement) == function(place)
