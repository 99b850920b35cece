"""`replace_with` in its text form."""

import re

from tree_sitter import Node

from healbot.contracts.regex import Match
from healbot.fixes.edits import Edit, Spans, narrowed
from healbot.fixes.matches import check_whole_words, places
from healbot.fixes.names import names_of
from healbot.fixes.placeholders import CAPTURED, KEY, check_filled
from healbot.fixes.plan import Change, Plan, UnsafeError, brief
from healbot.fixes.rewrite import vetoes
from healbot.fixes.secrets import from_environment
from healbot.fixes.snippets import Capture, Piece, fill
from healbot.fixes.source import Source, is_comment, lineage
from healbot.fixes.target import Target
from healbot.fixes.template import Template

_REFERENCE = re.compile(rf"(\$(?:[$&]|\d\d?|<\w+>)|{re.escape(CAPTURED)})")
_NAME = re.compile(r"[A-Za-z_$][\w$]*")


def replace_text(source: Source, template: Template, target: Target, plan: Plan) -> None:
    new = template.replace or ""
    plan.summary = _summary(template)
    wanted = Spans((violation.start, violation.end) for violation in target.violations)
    is_vetoed = vetoes(source, template, wanted)
    for match in places(template, target, plan):
        with plan.attempt(match.start):
            check_filled(new, CAPTURED, KEY)
            if is_vetoed(match.start, match.end):
                raise UnsafeError("the fix makes an exception for code of this form")
            if KEY in new:
                plan.changes.append(from_environment(source, match, new))
                continue
            check_whole_words(source.text, match.start, match.end)
            edit = Edit(match.start, match.end, fill(source, _pieces(template, match), match.start))
            doubt = _check_meaning(source, template, target, edit, wanted)
            plan.changes.append(text_change(source, edit, doubt))


def replace_unparsed(template: Template, target: Target, plan: Plan) -> None:
    """In a file with no grammar, only the very text that the hint spells out."""
    plan.summary = _summary(template)
    for match in places(template, target, plan):
        with plan.attempt(match.start):
            check_filled(template.replace or "", CAPTURED)
            check_whole_words(target.text, match.start, match.end)
            newline = plan.lines.newline(match.start)
            text = "".join(
                target.text[slice(*piece)] if isinstance(piece, Capture) else re.sub(r"\r?\n", newline, piece)
                for piece in _pieces(template, match)
            )
            plan.changes.append(Change(Edit(match.start, match.end, text)))


def text_change(source: Source, edit: Edit, review: str | None = None) -> Change:
    """A text edit, with the expression, item or statement that it alters."""
    small = narrowed(source.text, edit)
    if small.start == small.end and not small.text:
        raise UnsafeError("the replacement changes nothing")
    start, end = source.trim(*(small if small.start < small.end and small.text else edit)[:2])
    node = source.covering(start, max(end, start + 1))
    subject = source.prose(node) or next(each for each in lineage(node) if _stands_alone(source, each))
    # `fetch` to `await fetch` is about the call, and `a.b` to `c(a)` about no more than it says.
    while re.match(r"\w+ ", edit.text) and (parent := subject.parent) and _is_callee(source, subject, parent):
        subject = parent
    if is_comment(subject):
        return Change(small, review=review)
    return Change(small, subject, review)


def _is_callee(source: Source, node: Node, parent: Node) -> bool:
    return parent.type in source.language.calls and parent.start_byte == node.start_byte


def _stands_alone(source: Source, node: Node) -> bool:
    parent = node.parent
    if parent is None or source.in_block(node) or parent.type in source.language.lists:
        return True
    return (source.language.is_expression(node) and not source.is_member(node)) or node.type.endswith("_statement")


def _summary(template: Template) -> str:
    new = template.replace or ""
    if KEY in new:
        return "read the value from the environment"
    return f"use {brief(_REFERENCE.sub('...', new))}" if new.strip() else "remove the matched text"


def _pieces(template: Template, match: Match) -> list[Piece]:
    """The replacement, with references as JavaScript's `replace` reads them."""
    if template.find is not None and template.find_flags is None:
        return [template.replace or ""]
    pieces: list[Piece] = []
    for index, part in enumerate(_REFERENCE.split(template.replace or "")):
        name = {"$&": "0", CAPTURED: str(min(len(match.groups) - 1, 1))}.get(part, part[1:].strip("<>"))
        rest = ""
        if index % 2 and len(name) == 2 and name.isdigit() and int(name) >= len(match.groups):
            name, rest = name[0], name[1]
        if index % 2 and (name in match.names or (name.isdigit() and int(name) < len(match.groups))):
            group = match.groups[int(name)] if name.isdigit() else match.names[name]
            pieces += [Capture(*group) if group else "", rest]
        else:
            pieces.append("$" if index % 2 and part == "$$" else part)
    return pieces


def _check_meaning(source: Source, template: Template, target: Target, edit: Edit, wanted: Spans) -> str | None:
    """Decline text that only looks like what the hint means. Return a doubt, if there is one."""
    old, node, names = source.text[edit.start : edit.end], source.at(edit.start), names_of(source)
    prose = source.prose(node)
    if prose and (prose.start_byte < edit.start or is_comment(prose)):
        is_code = template.import_lines or re.search(r"\w\(", old)
        if template.code_only or (is_code and not is_comment(prose)):
            raise UnsafeError("the match is text in a string or comment, not code")
        return None
    name = source.of(node)
    if source.is_member(node) or node.type == "property_identifier":
        if not wanted.overlap(edit.start - 1, edit.start) and not _means_member(source, template, target, node, edit):
            raise UnsafeError(f"`{name}` here belongs to another object")
        return None
    if not source.is_name(node):
        return None
    names.check_not_shadowed(name, node)
    new_name = _NAME.match(edit.text)
    if new_name and new_name[0] in source.language.global_names:
        names.check_not_shadowed(new_name[0], node)
    if (
        new_name
        and new_name[0] != name
        and old == name
        and any(not each.imported for each in names.resolve(name, node))
    ):
        return f"it renames `{name}`, which the file declares, and other code may know it by that name"
    return "it changes the key of a shorthand property too" if "shorthand" in node.type else None


def _means_member(source: Source, template: Template, target: Target, node: Node, edit: Edit) -> bool:
    """Whether a `find` that starts with a bare name is about methods and properties of that name."""
    name = source.of(node)
    if any(f".{name}" in example for example in target.rule.violating_examples):
        return True
    if template.import_lines or name in source.language.global_names or names_of(source).uses(name):
        return False
    if "." in source.text[edit.start : edit.end] + edit.text:
        return False
    return source.text.startswith("(", node.end_byte) or not name.islower() or "_" in name
