"""All that a fix changes in a file's imports. Each change is made on the text that the one before it left."""

from collections.abc import Sequence

from tree_sitter import Node

from healbot.contracts.matching import pattern_spans
from healbot.fixes.codegen.layout import with_spaces
from healbot.fixes.imports.add import Missing, imports_in, missing_imports
from healbot.fixes.imports.header import at_top, holder_of, is_header
from healbot.fixes.imports.name_lists import joined, refitted
from healbot.fixes.imports.placement import misplaced, placed
from healbot.fixes.imports.unused import unused_imports, without
from healbot.fixes.target import Target
from healbot.syntax.edits import Edit, OffsetMap, Spans, apply_edits, compose
from healbot.syntax.import_styles.registry import import_style
from healbot.syntax.import_styles.style import ImportStyle
from healbot.syntax.languages.language import Import
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, items, parse, span


def import_edits(
    source: ParsedFile,
    target: Target,
    lines: Sequence[str],
    drop_lines: Sequence[str],
    edits: Sequence[Edit],
    uses: Sequence[Edit],
) -> list[Edit]:
    """The edits that import these lines' names for the new code in `uses`, and drop what `edits` leave unused."""
    headers = [line for line in lines if is_header(source.language, line)]
    missing = missing_imports(source, target.path, [line for line in lines if line not in headers], uses)
    unused = unused_imports(source, edits, drop_lines)
    absent = [line for line in headers if line.rstrip(";") not in source.text]
    if not (missing or unused or absent):
        return []

    def drafted(style: ImportStyle) -> _Draft:
        draft = _Draft(source, style, edits, unused)
        if absent:
            draft.apply([at_top(source, source.root, absent)])
        for each in missing:
            draft.add(each)
        for found in unused:
            draft.drop(found)
        draft.refit()
        draft.reorder()
        return draft

    draft = drafted(import_style(source, target.path, target.tree))
    # A required regex may ask for the import exactly as the hint spells it.
    required = {violation.pattern for violation in target.violations if violation.kind == "required"}
    asked = [each for each in required if each and each.regex and pattern_spans(each, target.path, "\n".join(lines))]
    if not all(pattern_spans(each, target.path, draft.source.text) for each in asked):
        draft = drafted(ImportStyle(source, target.path, target.tree))
    return draft.edits


class _Draft:
    """A file with the changes so far to its imports. `edits` make it from the original."""

    def __init__(
        self, source: ParsedFile, style: ImportStyle, code_edits: Sequence[Edit], unused: Sequence[Import]
    ) -> None:
        self.source = self._original = source
        self.edits: list[Edit] = []
        self._style, self._unused = style, unused
        self._rewritten = Spans((edit.start, edit.end) for edit in code_edits if edit.start < edit.end)

    def apply(self, edits: Sequence[Edit]) -> None:
        if edits:
            self.edits = compose(self.edits, self.source.text, edits)
            self.source = parse(self.source.language, apply_edits(self.source.text, edits))

    def add(self, missing: Missing) -> None:
        language, line = self.source.language, missing.line
        wanted = imports_in(language, line)
        statements = parse(language, line + "\n").root.named_children
        # A line with a comment, a condition or other code goes in as it was written.
        is_plain = set(statements) == {each.statement for each in wanted}
        is_split = len(statements) > 1 or self._style.one_name_a_statement
        if is_plain and (is_split or any(self._joined(each, missing) for each in wanted)):
            for each in wanted:
                self.apply(self._joined(each, missing) or self._placed(each.line, missing))
        else:
            self.apply(self._placed(line, missing))

    def drop(self, found: Import) -> None:
        self.apply(without(self.source, self._now(found)))

    def _now(self, original: Import) -> Import:
        start = OffsetMap(self.edits).forward(original.statement.start_byte)
        present = (each for each in scopes_of(self.source).imports if each[:3] == original[:3])
        return min(present, key=lambda each: abs(each.statement.start_byte - start))

    def _going(self) -> set[Node]:
        """The names and whole statements that will be dropped. Where no order shows, a new one takes their place."""
        names = {self._now(each).node for each in self._unused}
        imports = scopes_of(self.source).imports
        staying = {each.statement for each in imports if each.node not in names}
        return names | {each.statement for each in imports if each.statement not in staying}

    def refit(self) -> None:
        """Wrap or unwrap the lists whose length has changed, as the formatter would."""
        back, edits = OffsetMap(self.edits).backward, []
        before = {each.statement.start_byte: self._original.of(each.statement) for each in self._style.imports}
        for statement in self._changed():
            start, end = map(back, span(statement))
            edits += refitted(self._style, self.source, statement, before.get(start) if start < end else None)
        self.apply(edits)

    def reorder(self) -> None:
        """A statement's names may decide its place, as in Rust, where a list comes after a single name."""
        source = self.source
        moving = {
            node: Edit(*with_spaces(source, *span(node)), "")
            for node in misplaced(self._style, source, self._changed())
        }
        places = {node: OffsetMap(self.edits).backward(node.start_byte) for node in moving}
        self.apply(list(moving.values()))
        for node, place in places.items():
            line = source.of(node).replace("\n" + source.lines.indent(node.start_byte), "\n")
            self.apply([placed(self._style, self.source, line, self._place_of(place)[0], len(self.source.text))])

    def _changed(self) -> list[Node]:
        """The import statements that the original does not have in this form."""
        known = {self._original.of(each.statement) for each in self._style.imports}
        statements = dict.fromkeys(each.statement for each in scopes_of(self.source).imports) if self.edits else {}
        return [statement for statement in statements if self.source.of(statement) not in known]

    def _place_of(self, original: int) -> tuple[Node, int]:
        """The module that holds this offset of the original, and where the offset is now."""
        offset = OffsetMap(self.edits).forward(original)
        return holder_of(self.source, self.source.covering(offset, offset)), offset

    def _joined(self, wanted: Import, missing: Missing) -> list[Edit]:
        holder, first_use = self._place_of(missing.first_use)
        back, runs_in_order = OffsetMap(self.edits).backward, self.source.language.imports.runs_in_order
        hosts = [
            each
            for each in scopes_of(self.source).imports
            if each.statement.parent == holder
            and self._style.same_module(each, wanted)
            and (each.statement.end_byte <= first_use or not runs_in_order(each.statement))
            and not self._rewritten.overlap(*map(back, span(each.statement)))
        ]
        return joined(self._style, self.source, hosts, wanted, self._going())

    def _placed(self, line: str, missing: Missing) -> list[Edit]:
        language = self.source.language
        wanted = imports_in(language, line)[0]
        if items(parse(language, line + "\n").root) == [wanted.statement]:
            line = self._style.respelt(line, wanted)
        return [placed(self._style, self.source, line, *self._place_of(missing.first_use), self._going())]
