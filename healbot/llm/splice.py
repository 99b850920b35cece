"""Puts a model's answer in place of the code that it was shown, in the file's own layout and with its imports."""

import contextlib
import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from tree_sitter import Node

from healbot.fixes.codegen.layout import with_spaces
from healbot.fixes.imports.add import complete, imports_in
from healbot.fixes.imports.resolve import reaching
from healbot.fixes.imports.update import import_edits
from healbot.fixes.plan import DeclinedError
from healbot.fixes.target import Target
from healbot.llm.answer import Answer
from healbot.llm.excerpts import Excerpt, Excerpts
from healbot.syntax.edits import Edit, Span, Spans, apply_edits, edits_between, in_order
from healbot.syntax.languages.language import Import, Language
from healbot.syntax.registry import grammar_of, syntax_verdict
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, is_comment, items, parse, span, walk

# Control characters, and those that have no width or turn the direction of the text.
_INVISIBLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]")
_TOKEN = re.compile(r"\w+|\S")


def spliced(target: Target, file: Excerpts, excerpt: Excerpt, answer: Answer) -> str:
    """The target's text with the answer in it. Raises DeclinedError where the answer is no edit, or an import fails."""
    imports: list[str] = []
    if answer.kind == "delete":
        text = apply_edits(file.text, [_removal(file, excerpt.span)])
    else:
        code, imports = _code_and_imports(file, excerpt, answer)
        if set(_INVISIBLE.findall(code)) - set(excerpt.code):
            raise DeclinedError("syntax-error", "it holds a character that a reviewer cannot see")
        text = _laid_out(file, excerpt, code)
        if file.source and _breaks_out(file.source, excerpt.span, text):
            raise DeclinedError("changed-structure", "it closes a block that it did not open")
        text = _without_new_comments(target, text, excerpt.span)
    if file.source and syntax_verdict(file.path, file.text, text) == "ok":
        text = _with_imports(target, file.source, text, imports)
    if text == file.text:
        raise DeclinedError("no-change", "it leaves the code as it was")
    return text


def _code_and_imports(file: Excerpts, excerpt: Excerpt, answer: Answer) -> tuple[str, list[str]]:
    """Models also put imports in their fenced blocks, repeat the old code, and add examples of use."""
    source, imports, codes = file.source, list(answer.imports), []
    shows_imports = source is None or scopes_of(source).in_imports.overlap(*excerpt.span)
    for block in answer.blocks:
        lines = block.split("\n")
        imports += [line.removeprefix("IMPORT:").strip() for line in lines if line.startswith("IMPORT:")]
        code = _dedented("\n".join(line for line in lines if not line.startswith("IMPORT:")))
        if source and not shows_imports:
            leading, code = _leading_imports(source.language, code)
            imports += leading
        if code.strip() and code.split() != excerpt.code.split():
            codes.append(code)
    return max(reversed(codes), key=lambda code: _likeness(excerpt.code, code), default=excerpt.code), imports


def _likeness(first: str, second: str) -> float:
    return SequenceMatcher(None, _TOKEN.findall(first), _TOKEN.findall(second)).quick_ratio()


def _dedented(code: str) -> str:
    code = code.strip("\n")
    indent = code[: len(code) - len(code.lstrip(" \t"))]
    return "\n".join(line.removeprefix(indent) for line in code.split("\n")).rstrip()


def _leading_imports(language: Language, code: str) -> tuple[list[str], str]:
    source, lines, end = parse(language, code + "\n"), [], 0
    statements = {each.statement for each in scopes_of(source).imports}
    for node in items(source.root):
        if node not in statements or node.has_error:
            break
        lines.append(source.of(node))
        end = node.end_byte
    return lines, code[end:].lstrip() if lines else code


def _laid_out(file: Excerpts, excerpt: Excerpt, code: str) -> str:
    """A line that the model kept returns as the file had it. A new one is indented, unless it continues a string."""
    (start, end), lines = excerpt.span, code.split("\n")
    indent, newline = file.lines.indent(start), file.lines.newline(start)
    originals = re.split("\r?\n", file.text[start:end])
    shown = [line.rstrip() for line in excerpt.code.split("\n")[1:]]
    kept: dict[int, str] = {}
    for old, new, count in SequenceMatcher(None, shown, [line.rstrip() for line in lines[1:]]).get_matching_blocks():
        kept |= {new + step + 1: originals[old + step + 1] for step in range(count)}

    def joined(unindented: Sequence[int]) -> str:
        def line(number: int, text: str) -> str:
            is_bare = number == 0 or number in unindented or not text.strip()
            return kept.get(number, text if is_bare else indent + text)

        return file.text[:start] + newline.join(map(line, range(len(lines)), lines)) + file.text[end:]

    draft = Excerpts(file.path, text := joined(()))
    starts = draft.line_starts((start, end + len(text) - len(file.text)))
    return joined([number for number, offset in enumerate(starts, 1) if draft.starts_in_string(offset)])


def _breaks_out(source: ParsedFile, place: Span, text: str) -> bool:
    """Whether the file parses only because the new code ends the node around it and starts another."""
    around = (node for node in ancestors(source.covering(*place)) if node.parent)
    holder = next((node for node in around if node.start_byte < place[0] and place[1] < node.end_byte), None)
    if holder is None or source.of(holder)[-1] not in ")]}" or (after := parse(source.language, text)).errors:
        return False
    return not after.exactly(holder.start_byte, holder.end_byte + len(text) - len(source.text))


def _removal(file: Excerpts, place: Span) -> Edit:
    whole_lines = file.lines.start(place[0]), file.lines.after(place[1] - 1)
    return Edit(*(with_spaces(file.source, *place) if file.source else whole_lines), "")


def _without_new_comments(target: Target, text: str, place: Span) -> str:
    """A comment is prose, which no check can judge. It stays only where the violation itself is in one."""
    if (language := grammar_of(target.path)) is None:
        return text
    before, after = parse(language, target.text), parse(language, text)
    old = list(_comments(before, place))
    if any(target.matched.overlap(*span(node)) for node in old):
        return text
    known = {"".join(before.of(node).split()) for node in old}
    new = _comments(after, (place[0], place[1] + len(text) - len(target.text)))
    for node in reversed([node for node in new if "".join(after.of(node).split()) not in known]):
        is_markup = node.parent and node.parent.type == "jsx_expression" and not items(node.parent)
        start, end = with_spaces(after, *after.trim(*span(node.parent if node.parent and is_markup else node)))
        text = text[:start] + text[end:]
        after = ParsedFile(language, text)
    return text


def _comments(source: ParsedFile, place: Span) -> Iterator[Node]:
    inside = Spans([place])
    nodes = walk(source.root, lambda node: inside.overlap(*span(node)) and not is_comment(node))
    return (node for node in nodes if is_comment(node) and inside.overlap(*span(node)))


def _with_imports(target: Target, source: ParsedFile, text: str, named: Sequence[str]) -> str:
    """Adds the named imports that the new code uses, and drops those that only the old code did."""
    language, edits = source.language, edits_between(source.text, text)
    brought = set(re.findall(r"[\w$]+", " ".join(edit.text for edit in edits)))
    gone = set(re.findall(r"[\w$]+", " ".join(source.text[start:end] for start, end, _ in edits)))

    def is_needed(name: str) -> bool:
        # A trait is imported for its methods, so no code spells its name.
        return name in brought or (language.scoping.is_static and name[:1].isupper())

    old, new = ({each[:3] for each in scopes_of(side).imports} for side in (source, parse(language, text)))
    lacking = (each for each in _imports(language, named) if is_needed(each.name) and each[:3] not in new - old)
    wanted = [reaching(language, target, each.line) for each in lacking]
    stale = _imports(language, (each.line for each in scopes_of(source).imports if each.name in gone))
    imports = import_edits(source, target, [*dict.fromkeys(wanted)], [each.line for each in stale], edits, edits)
    together = in_order([*imports, *edits])
    if any(first.end > second.start for first, second in pairwise(together)):
        raise DeclinedError("import-placement", "the fix rewrites the very lines where its import would go")
    return apply_edits(source.text, together)


def _imports(language: Language, lines: Iterable[str]) -> Iterator[Import]:
    """Any other code on these lines is dropped. If a name is missing for that, the checks say so."""
    for line in lines:
        with contextlib.suppress(DeclinedError):
            yield from imports_in(language, complete(language, line))
