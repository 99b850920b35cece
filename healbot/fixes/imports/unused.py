"""Imports and variables that a fix leaves unused."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from healbot.fixes.codegen.layout import with_comma, with_spaces
from healbot.fixes.imports.add import complete, imports_in
from healbot.fixes.plan import DeclinedError
from healbot.syntax.edits import Edit, Spans, apply_edits
from healbot.syntax.languages.language import Import
from healbot.syntax.scopes import Scopes, scopes_of
from healbot.syntax.tree import ParsedFile, parse, span


def drop_unused(
    source: ParsedFile, edits: Sequence[Edit], drop_lines: Sequence[str], added: Sequence[Edit]
) -> list[Edit]:
    """Delete the imports that the edits leave unused: those named, or all where they would stop the build."""
    language = source.language
    if not drop_lines and not language.compiler.refuses_unused:
        return []
    before, after = scopes_of(source), scopes_of(parse(language, apply_edits(source.text, edits)))
    if language.compiler.refuses_unused:
        _check_variables(before, after, edits)
    unused = [
        found
        for found in (before.imports if language.compiler.refuses_unused else named_imports(source, drop_lines))
        if _is_used(before, found)
        and not _is_used(after, found)
        and not any(edit.start < found.statement.end_byte and found.statement.start_byte < edit.end for edit in edits)
    ]
    deletions = []
    for statement in dict.fromkeys(found.statement for found in unused):
        parts = [found.node for found in unused if found.statement == statement]
        joined = any(statement.start_byte < edit.start < statement.end_byte for edit in added)
        if len(parts) < sum(found.statement == statement for found in before.imports) or joined:
            deletions += _without_parts(source, parts)
        elif not before.scope(statement).parent and statement.parent == source.root:
            deletions.append(_without_statement(source, statement, added))
    return deletions


def inner_imports(source: ParsedFile, drop_lines: Sequence[str], gone: Spans) -> list[Node]:
    """The named imports that stand in a function, and serve only statements that are being removed."""
    names, found = scopes_of(source), []
    for each in named_imports(source, drop_lines):
        uses = names.uses(each.name)
        is_alone = sum(other.statement == each.statement for other in names.imports) == 1
        if is_alone and each.statement.parent != source.root and uses and all(gone.overlap(*span(use)) for use in uses):
            found.append(each.statement)
    return found


def named_imports(source: ParsedFile, lines: Sequence[str]) -> list[Import]:
    """The file's imports that a hint's `drop_import` names."""
    language = source.language
    named = {(found.name, found.module) for line in lines for found in imports_in(language, complete(language, line))}
    return [each for each in scopes_of(source).imports if (each.name, each.module) in named] if named else []


def _is_used(names: Scopes, found: Import) -> bool:
    return any(
        any(binding.imported for binding in names.resolve(found.name, use)) for use in names.uses(found.name)
    ) or any(f"{quote}{found.name}{quote}" in names.source.text for quote in "'\"" if "__all__" in names.source.words)


def _without_parts(source: ParsedFile, parts: list[Node]) -> list[Edit]:
    deletions: list[Edit] = []
    for start, end in sorted(with_comma(source, part) for part in parts):
        if deletions and start < deletions[-1].end:
            # The last items of a list go together, with the comma before them.
            start = source.text.rindex(",", 0, deletions.pop().start)
        deletions.append(Edit(start, end, ""))
    return deletions


def _without_statement(source: ParsedFile, statement: Node, added: Sequence[Edit]) -> Edit:
    start, end = with_spaces(source, *span(statement))
    gap_above = start == 0 or not source.text[source.lines.start(start - 1) : start].strip()
    gap_below = not source.text[end : source.lines.after(end)].strip()
    if gap_above and gap_below and not any(edit.start == end for edit in added):
        end = source.lines.after(end)
    return Edit(start, end, "")


def _check_variables(before: Scopes, after: Scopes, edits: Sequence[Edit]) -> None:
    taken = {name for edit in edits for name in re.findall(r"\w+", before.source.text[edit.start : edit.end])}
    for name in sorted(taken):
        if _unused_locals(after, name) > _unused_locals(before, name):
            raise DeclinedError("unused-variable", f"the variable `{name}` would be left unused, which stops the build")


def _unused_locals(names: Scopes, name: str) -> int:
    def scope(node: Node) -> int:
        return next((binding.node.start_byte for binding in names.resolve(name, node)), -1)

    declared = {
        scope(node)
        for node in names.source.occurrences(name)
        if (binder := names.binder(node))
        and binder.type not in names.language.compiler.may_be_unused
        and names.scope(binder.parent or binder).parent
    }
    return len(declared - {scope(use) for use in names.uses(name) if not names.language.scoping.is_written(use)})
