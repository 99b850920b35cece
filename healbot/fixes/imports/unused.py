"""Imports that a fix leaves unused."""

from collections.abc import Sequence

from tree_sitter import Node

from healbot.fixes.codegen.layout import with_comma, with_spaces
from healbot.fixes.imports.add import complete, imports_in
from healbot.fixes.imports.header import holder_of, is_attribute, is_prologue
from healbot.syntax.edits import Edit, OffsetMap, Span, Spans, apply_edits
from healbot.syntax.languages.language import Import
from healbot.syntax.markup import markup_names
from healbot.syntax.scopes import Scopes, scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, is_comment, items, neighbour, parse, span


def unused_imports(source: ParsedFile, edits: Sequence[Edit], drop_lines: Sequence[str]) -> list[Import]:
    """The imports that the edits leave unused: of those named, or of all where they would stop the build."""
    language = source.language
    if not drop_lines and not language.compiler.refuses_unused:
        return []
    before, after = scopes_of(source), scopes_of(parse(language, apply_edits(source.text, edits)))
    forward, edited = OffsetMap(edits).forward, Spans(edit[:2] for edit in edits if edit.start < edit.end)
    edited_imports = {(each.name, each.statement.start_byte): each for each in after.imports}

    def is_left_unused(found: Import) -> bool:
        now = edited_imports.get((found.name, forward(found.statement.start_byte)))
        if now is None or edited.overlap(*span(found.statement)) or not _is_used(before, found):
            return False
        return not _is_used(after, now) and _may_go(after.source, now.statement)

    candidates = before.imports if language.compiler.refuses_unused else named_imports(source, drop_lines)
    return list(filter(is_left_unused, candidates))


def inner_imports(source: ParsedFile, drop_lines: Sequence[str], gone: Spans) -> list[Node]:
    """The named imports that stand in a function, and serve only statements that are being removed."""
    names, found = scopes_of(source), []
    for each in named_imports(source, drop_lines):
        uses = _uses(names, each)
        is_alone = sum(other.statement == each.statement for other in names.imports) == 1
        if is_alone and each.statement.parent != source.root and uses and all(gone.overlap(*span(use)) for use in uses):
            found.append(each.statement)
    return found


def named_imports(source: ParsedFile, lines: Sequence[str]) -> list[Import]:
    """The file's imports that a hint's `drop_import` names, also under an alias. The module `*` stands for any."""
    language = source.language
    written = [found for line in lines for found in imports_in(language, complete(language, line))]
    return (
        [each for each in scopes_of(source).imports if any(_is_named(each, line) for line in written)]
        if written
        else []
    )


def _is_named(present: Import, written: Import) -> bool:
    is_alias = bool(present.name and written.name) and present.member == written.member
    return written.module in (present.module, "*") and (present.name == written.name or is_alias)


def _is_used(names: Scopes, found: Import) -> bool:
    if found.name in markup_names(names.source):
        return True
    is_listed = "__all__" in names.source.words and any(f"{q}{found.name}{q}" in names.source.text for q in "'\"")
    return is_listed or bool(_uses(names, found))


def _uses(names: Scopes, found: Import) -> list[Node]:
    """Where the name may mean this import. An inline module's import may be taken from it, as by `use super::name`."""
    source, module = names.source, holder_of(names.source, found.statement)

    def may_mean(use: Node) -> bool:
        bindings = names.resolve(found.name, use)
        imports = (binding.imported for binding in bindings if binding.imported)
        return not bindings or any(each == found or holder_of(source, each.statement) != module for each in imports)

    return list(filter(may_mean, names.uses(found.name)))


def _may_go(source: ParsedFile, statement: Node) -> bool:
    """Not from a branch of the module, from a block that would be empty, or where it tests for a package."""
    block = statement.parent
    if block is None or block == holder_of(source, statement):
        return True
    is_probe = any(node.type in source.language.imports.probes for node in ancestors(block))
    return bool(source.function_of(block)) and source.in_block(statement) and len(items(block)) > 1 and not is_probe


def without(source: ParsedFile, found: Import) -> list[Edit]:
    """Delete one imported name, with the brackets or the statement that it leaves empty."""
    others = Spans(span(each.node) for each in scopes_of(source).imports if each.node != found.node)
    part = found.node
    while part != found.statement and part.parent and not others.overlap(*span(part.parent)) and not _is_listed(part):
        part = part.parent
    start, end = with_comma(source, part)
    if part == found.statement:
        first = part
        while (above := neighbour(first, -1)) and is_attribute(source, above):
            first = above
        start, end = with_spaces(source, first.start_byte, part.end_byte)
    return [Edit(*_with_gap(source, start, end), "")]


def _is_listed(node: Node) -> bool:
    """Whether a comma joins it to another item."""
    previous, following = node.prev_sibling, node.next_sibling
    return bool((previous and previous.type == ",") or (following and following.type == "," and neighbour(node, 1)))


def _with_gap(source: ParsedFile, start: int, end: int) -> Span:
    """Whole lines that leave two gaps side by side take the smaller along, and a gap at the edge of a block."""
    text, lines = source.text, source.lines
    if lines.start(start) != start or lines.start(end) != end:
        return start, end
    last, first = source.trim(0, start)[1], source.trim(end, len(text))[0]
    above, below = lines.after(last - 1) if last else 0, lines.start(first)
    if not last or (text[last - 1] in "({:" and not is_comment(source.at(last - 1))):
        return start, max(below, end)
    previous = source.statement(source.at(last - 1))
    if start == above and is_prologue(source, previous) and source.function_of(previous):
        return start, max(below, end) if source.function_of(source.at(first)) == source.function_of(previous) else end
    is_last = text[first : first + 1] in ("", ")", "}")
    return (above, end) if is_last or start - above <= below - end else (start, below)
