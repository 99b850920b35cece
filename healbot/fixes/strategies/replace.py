"""`replace_with` in its text form."""

import re
from collections import defaultdict
from itertools import accumulate

from tree_sitter import Node

from healbot.contracts.regex import Match
from healbot.fixes.codegen.interpolate import Capture, Piece, fill
from healbot.fixes.codegen.markup import in_tag_layout
from healbot.fixes.imports.unused import named_imports
from healbot.fixes.placeholders import CAPTURED, KEY, check_filled
from healbot.fixes.plan import DeclinedError, Plan, SiteEdit, brief
from healbot.fixes.repair import is_whole_among_tokens
from healbot.fixes.strategies.env_var import from_environment
from healbot.fixes.strategies.find import check_unhyphenated, check_whole_words, places
from healbot.fixes.strategies.rewrite import vetoes
from healbot.fixes.strategies.text_match import check_meaning
from healbot.fixes.target import Target
from healbot.fixes.template import Replace
from healbot.syntax.edits import Edit, Spans, narrowed
from healbot.syntax.languages import jsx
from healbot.syntax.tree import ParsedFile, ancestors, is_comment, span

_REFERENCE = re.compile(rf"(\$(?:[$&]|\d\d?|<\w+>)|{re.escape(CAPTURED)})")


def replace_text(source: ParsedFile, template: Replace, target: Target, plan: Plan) -> None:
    new = template.replace
    plan.summary = _summary(new)
    wanted = target.matched
    is_vetoed = vetoes(source, template, wanted)
    values: dict[str, set[str]] = defaultdict(set)
    dropped = Spans(span(each.node) for each in named_imports(source, template.drop_imports))
    for match in places(template, target, plan):
        if dropped.overlap(match.start, match.end):  # it goes once its uses have
            continue
        with plan.attempt(match.start):
            check_filled(new, CAPTURED, KEY)
            if is_vetoed(match.start, match.end):
                raise DeclinedError("excepted", "the fix makes an exception for code of this form")
            if KEY in new:
                plan.changes.append(from_environment(source, match, new, values, target))
                continue
            check_whole_words(source.text, match.start, match.end)
            pieces = _pieces(template, match)
            _check_brackets(source, pieces)
            edit = Edit(match.start, match.end, fill(source, pieces, match.start))
            if (
                not plan.changes
                and re.fullmatch(r"[\w.]+\(?", edit.text)
                and not source.enclosing_string_or_comment(source.at(edit.start))
            ):
                plan.summary = _summary(edit.text)  # names read better than references, and hold no secret
            doubt = check_meaning(source, template, target, edit)
            plan.changes.append(text_change(source, in_tag_layout(source.lines, edit), doubt))
    if key := next((key for key, literals in values.items() if len(literals) > 1), None):
        plan.decline("conflicting-value", None, f"two different values would both become {key}")
        plan.changes.clear()


def replace_unparsed(template: Replace, target: Target, plan: Plan) -> None:
    """In a file with no grammar, only the very text that the hint spells out."""
    plan.summary = _summary(template.replace)
    for match in places(template, target, plan):
        with plan.attempt(match.start):
            check_filled(template.replace, CAPTURED)
            check_whole_words(target.text, match.start, match.end)
            check_unhyphenated(target.text, match.start, match.end, target.matched)
            newline = plan.lines.newline(match.start)
            text = "".join(
                target.text[slice(*piece)] if isinstance(piece, Capture) else re.sub(r"\r?\n", newline, piece)
                for piece in _pieces(template, match)
            )
            plan.changes.append(SiteEdit(in_tag_layout(plan.lines, Edit(match.start, match.end, text))))


def text_change(source: ParsedFile, edit: Edit, review: str | None = None) -> SiteEdit:
    """A text edit, with the expression, item or statement that it alters."""
    is_in_macro = source.covering(edit.start, edit.end).type in source.kinds.token_lists
    if is_in_macro and source.text[edit.end - 1] == ")" and not is_whole_among_tokens(source, edit):
        edit = edit._replace(text=f"({edit.text})")
    small = narrowed(source.text, edit)
    if small.start == small.end and not small.text:
        raise DeclinedError("no-change", "the replacement changes nothing")
    subject = _subject(source, small if small.start < small.end and small.text else edit, edit.text)
    if is_comment(subject):
        return SiteEdit(small, review=review)
    if not source.enclosing_string_or_comment(subject):
        small = _set_apart(source, small)
    # If the changed part does not stand alone, all that the hint spells out may.
    whole = _subject(source, edit, edit.text)
    is_spelt = whole.start_byte == edit.start and (whole.end_byte == edit.end or edit.text.endswith("("))
    return SiteEdit(small, subject, review, wider=whole if is_spelt and whole != subject else None)


def _subject(source: ParsedFile, edit: Edit, new: str) -> Node:
    start, end = source.trim(edit.start, edit.end)
    node = source.covering(start, max(end, start + 1))
    subject = source.enclosing_string_or_comment(node) or next(
        each for each in ancestors(node) if _stands_alone(source, each)
    )
    # In Java, what is called is no expression of its own.
    if (call := subject.parent) and call.type in source.kinds.members and _is_callee(source, subject, call):
        subject = call if subject == call.child_by_field_name(source.kinds.calls[call.type]) else subject
    # `fetch` to `await fetch` is about the call, and `a.b` to `c(a)` about no more than it says.
    while re.match(r"\w+ ", new) and (parent := subject.parent) and _is_callee(source, subject, parent):
        subject = parent
    return subject


def _set_apart(source: ParsedFile, edit: Edit) -> Edit:
    """`a== None` does not become `ais None`."""
    before, after = source.text[max(edit.start - 1, 0) : edit.start], source.text[edit.end : edit.end + 1]
    left, right = (re.fullmatch(r"\w\w", pair) for pair in (before + edit.text[:1], edit.text[-1:] + after))
    return edit._replace(text=" " * bool(left) + edit.text + " " * bool(right))


def _check_brackets(source: ParsedFile, pieces: list[Piece]) -> None:
    """A regex that splits `f(1, 2)` at its comma must not have the replacement close the call between the halves."""
    for first, between, second in zip(pieces, pieces[1:], pieces[2:], strict=False):
        if isinstance(first, Capture) and isinstance(between, str) and isinstance(second, Capture):
            opens = _depths(source.text[slice(*first)])[-1] > 0
            if opens and min(_depths(between)) < min(_depths(source.text[first.end : second.start])):
                raise DeclinedError("unfit-capture", "a group of the regex ends in the middle of a bracket")


def _depths(code: str) -> list[int]:
    bare = re.sub(r"""(['"`]).*?\1""", "", code)
    return [0, *accumulate((sign in "([{") - (sign in ")]}") for sign in bare)]


def _is_callee(source: ParsedFile, node: Node, parent: Node) -> bool:
    return parent.type in source.kinds.calls and parent.start_byte == node.start_byte


def _stands_alone(source: ParsedFile, node: Node) -> bool:
    parent = node.parent
    if parent is None or source.in_block(node) or parent.type in source.kinds.lists or node.type == jsx.ATTRIBUTE:
        return True
    return (source.kinds.is_expression(node) and not source.is_member(node)) or node.type.endswith("_statement")


def _summary(new: str) -> str:
    if KEY in new:
        return "read the value from the environment"
    return f"use {brief(_REFERENCE.sub('...', new))}" if new.strip() else "remove the matched text"


def _pieces(template: Replace, match: Match) -> list[Piece]:
    """The replacement, with references as JavaScript's `replace` reads them."""
    if template.find is not None and template.find_flags is None:
        return [template.replace]
    pieces: list[Piece] = []
    for index, part in enumerate(_REFERENCE.split(template.replace)):
        name = {"$&": "0", CAPTURED: str(min(len(match.groups) - 1, 1))}.get(part, part[1:].strip("<>"))
        rest = ""
        if index % 2 and len(name) == 2 and name.isdigit() and int(name) >= len(match.groups):
            name, rest = name[0], name[1]
        if index % 2 and (name in match.names or (name.isdigit() and int(name) < len(match.groups))):
            group = match.groups[int(name)] if name.isdigit() else match.names[name]
            pieces += [Capture(*group) if group else "", rest]
        else:
            pieces.append("$" if index % 2 and part == "$$" else part)
    return [piece for piece in pieces if piece]
