"""Imports that come from elsewhere: the rule's hint, the file itself, or another file in the rule's scope."""

import posixpath
from collections import Counter
from collections.abc import Sequence

from healbot.fixes.imports.add import complete, imports_in
from healbot.fixes.imports.header import is_header
from healbot.fixes.imports.unused import named_imports
from healbot.fixes.plan import DeclinedError
from healbot.fixes.target import Target
from healbot.fixes.template import hints_of
from healbot.syntax.languages.language import Language
from healbot.syntax.modules import project_of
from healbot.syntax.registry import language_of
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, parse

_LENDERS = 20  # how many other files are asked for an import


def hinted_import(language: Language, target: Target, name: str) -> str | None:
    for line in (line for hint in hints_of(target.rule) for line in hint.import_lines):
        if name in line:
            for found in imports_in(language, reaching(language, target, complete(language, line))):
                if found.name == name:
                    return found.line
    return None


def borrowed_import(language: Language, target: Target, name: str) -> str | None:
    lines: Counter[str] = Counter()
    origins = set()
    for path in target.scope_paths():
        other = language_of(path)
        if path == target.path or other is None or other.family != language.family or lines.total() >= _LENDERS:
            continue
        text = target.tree.text(path)
        for found in scopes_of(parse(other, text)).imports if name in text else ():
            if found.name == name and not found.types_only:
                lines[language.imports.rebase(found.line, path, target.path)] += 1
                origins.add(language.imports.locate(found.module, path))
    if len(origins) > 1:
        raise DeclinedError(
            "import-source", f"other files import `{name}` from different modules, so it is not clear which is meant"
        )
    return lines.most_common(1)[0][0] if lines else None


def as_the_file_has_it(source: ParsedFile, line: str, alternatives: Sequence[str]) -> str:
    """The file's own import of the line's name, if that is one of these alternatives."""
    present = named_imports(source, alternatives)
    if not present or is_header(source.language, line):
        return line
    names = [each.name for each in imports_in(source.language, line)]
    return next((complete(source.language, each.line) for each in present if names == [each.name]), line)


def reaching(language: Language, target: Target, line: str) -> str:
    """A hint's relative import suits one depth of folder. From another, it is rebased to the one file it can mean."""
    module = "" if is_header(language, line) else imports_in(language, line)[0].module
    if not module.startswith("."):
        return line
    present = project_of(target.tree, language).modules
    if language.imports.locate(module, target.path) in present:
        return line
    origins = {f"{posixpath.dirname(path)}/_".lstrip("/") for path in target.scope_paths()}
    meant = {name: origin for origin in sorted(origins) if (name := language.imports.locate(module, origin)) in present}
    return language.imports.rebase(line, meant.popitem()[1], target.path) if len(meant) == 1 else line
