"""`remove_pattern`: what a match belongs to, and whether that can go."""

import re

from tree_sitter import Node

from healbot.fixes.edits import Edit
from healbot.fixes.effects import has_effects
from healbot.fixes.layout import with_comma, with_spaces
from healbot.fixes.matches import check_whole_words, places
from healbot.fixes.names import names_of
from healbot.fixes.plan import Change, Plan, UnsafeError
from healbot.fixes.remove_statements import Doomed, remove_statements
from healbot.fixes.source import Source, is_comment, items, lineage, neighbour, span, walk
from healbot.fixes.target import Target
from healbot.fixes.template import Template

# `it.only(...)` is still a test without its suffix, which `log.debug(...)` is not.
_MODIFIERS = ("only", "skip", "concurrent", "serial", "failing", "fails", "fixme")
_WRAPPERS = ("await_expression", "await", "parenthesized_expression")
_JUMPS = re.compile(r"(return|throw|raise|break|continue|goto)_(statement|expression)")
_USED = "its value is used, so it cannot simply go"


def remove_matches(source: Source, template: Template, target: Target, plan: Plan) -> None:
    plan.summary = "remove the forbidden code"
    doomed: list[Doomed] = []
    for match in places(template, target, plan):
        start, end = source.trim(match.start, match.end)
        with plan.attempt(start):
            if start == end:
                raise UnsafeError("the match is only white space, which belongs to no statement")
            found = _removal(source, start, end)
            if isinstance(found, Change):
                plan.changes.append(found)
            else:
                doomed += found
    remove_statements(source, doomed, plan)


def _removal(source: Source, start: int, end: int) -> Change | list[Doomed]:
    node = source.at(start)
    prose = source.prose(node)
    if prose and is_comment(prose):
        return _comment(source, prose)
    if prose and (prose.start_byte < start or prose.type == "jsx_text"):
        raise UnsafeError("the match is inside a string")
    check_whole_words(source.text, start, start)
    if not source.text.startswith(".", end - 1) and source.text[end - 1] != "_":
        check_whole_words(source.text, end, end)
    if member := _suffix_at(source, start, end):
        return _suffix(source, member, start, end)
    if attribute := _attribute_at(source, node, start):
        is_item = attribute.parent is not None and attribute.parent.type in source.language.lists
        cut = with_comma(source, attribute) if is_item else with_spaces(source, *source.trim(*span(attribute)))
        is_decorator = attribute.type in source.language.decorators
        return Change(Edit(*cut, ""), review=None if is_decorator else _doubt(source, attribute, end))
    if source.is_name(node):
        names_of(source).check_not_shadowed(source.of(node), node)
    return _statements(source, start, end)


def _comment(source: Source, comment: Node) -> Change:
    holder = comment.parent
    whole = holder if holder and holder.type == "jsx_expression" and holder.named_child_count == 1 else comment
    text = source.of(comment)
    documents = text.startswith("/**") and len(re.findall(r"(?m)^.*\w", text)) > 1
    cut = with_spaces(source, *source.trim(*span(whole)))
    return Change(Edit(*cut, ""), review="the comment documents more than what the rule matched" if documents else None)


def _attribute_at(source: Source, node: Node, start: int) -> Node | None:
    """The attribute, property or keyword argument whose key has the match, or the decorator that has it."""
    for each in lineage(node):
        if each.type in source.language.decorators:
            return each
        if each.type in source.language.pairs:
            return each if start < each.children[0].end_byte else None
        if source.in_block(each) or (each.parent and each.parent.type in source.language.lists):
            break
    return None


def _suffix_at(source: Source, start: int, end: int) -> Node | None:
    """The name after the dot, if the match starts there or ends in a modifier such as `.only`."""
    text = source.text[start:end]
    modifier = re.search(rf"\.\s*({'|'.join(_MODIFIERS)})\b", text.partition("(")[0])
    dot = re.match(r"(\??\.\s*)?", text)
    name = source.at(start + (modifier.start(1) if modifier else dot.end() if dot else 0))
    return name if source.is_member(name) and name.parent and name.parent.type in source.language.members else None


def _suffix(source: Source, name: Node, start: int, end: int) -> Change | list[Doomed]:
    member = name.parent or name
    receiver, holder = member.children[0], member.parent or member
    if source.of(name) in _MODIFIERS and member.type not in source.language.calls:
        if source.of(receiver).endswith(")") or not _is_test(source, member):
            raise UnsafeError(f"`.{source.of(name)}` here is not a modifier of a test")
        return Change(Edit(receiver.end_byte, name.end_byte, ""), member)
    if member.type in source.language.calls:
        call: Node | None = member
    else:
        call = holder if holder.type in source.language.calls and holder.start_byte == member.start_byte else None
    whole = call or member
    outer = whole.parent or whole
    is_statement = outer.type == "expression_statement" or outer.child_by_field_name("left") == whole
    if is_statement and (not has_effects(source, receiver) or "assignment" in outer.type):
        return _statements(source, whole.start_byte, max(end, name.end_byte))
    if call and end < call.end_byte and receiver.type not in source.language.calls:
        raise UnsafeError(_USED)
    arguments = call.child_by_field_name("arguments") if call else None
    review = _doubt(source, arguments, start) if arguments else None
    return Change(Edit(receiver.end_byte, whole.end_byte, ""), whole, review)


def _is_test(source: Source, member: Node) -> bool:
    """A call through this member takes a title first, as `it.only('adds', ...)` does and `query.skip(10)` does not."""
    chain = [node for node in lineage(member) if node.start_byte == member.start_byte]
    calls = [node.child_by_field_name("arguments") for node in chain if node.type in source.language.calls]
    return any(arguments and len(items(arguments)) > 1 for arguments in calls)


def _statements(source: Source, start: int, end: int) -> Change | list[Doomed]:
    language, node = source.language, source.covering(start, end)
    if node.type in language.blocks:  # the match runs over several statements
        covered = [each for each in items(node) if each.start_byte < end and start < each.end_byte]
        if covered and covered[0].start_byte == start:
            return [Doomed(each, _doubt(source, each, end)) for each in covered]
        node = source.at(start)
    called = node.type in language.calls
    while (parent := node.parent) and not source.in_block(node) and not node.type.endswith("_statement"):
        leads = parent.start_byte == node.start_byte
        if language.bodies.get(parent.type) and parent.child_by_field_name(language.bodies[parent.type]) == node:
            if not _is_void(source, node):
                raise UnsafeError(_USED)
            return Change(Edit(*span(node), language.empty_body), node, _doubt(source, node, end))
        heads = leads and not called and (parent.type in language.calls or parent.type in language.members)
        assigned = leads and "assignment" in parent.type
        declares = not language.is_expression(node) and node.start_byte == start and leads
        if not (heads or assigned or declares or parent.type in (*_WRAPPERS, "expression_statement")):
            raise UnsafeError(_USED)
        node, called = parent, called or parent.type in language.calls
    if node.parent is None:
        raise UnsafeError("the match is no part of a statement")
    if language.is_expression(node) and neighbour(node, 1) is None and not _is_void(source, node):
        raise UnsafeError(_USED)  # a Rust block's last expression is its value
    return [Doomed(node, _doubt(source, node, end))]


def _is_void(source: Source, node: Node) -> bool:
    return node.type in source.language.calls and source.callee(node).startswith(source.language.void_calls)


def _doubt(source: Source, node: Node, match_end: int) -> str | None:
    """Why more than the forbidden code itself might be lost."""
    language = source.language
    core = node
    while core.type in (*_WRAPPERS, "expression_statement"):
        core = items(core)[0]
    parts = [core]
    if core.type in language.calls or "assignment" in core.type:
        parts = items(core)
    if any(_JUMPS.fullmatch(each.type) for each in walk(node, lambda each: each.type not in language.functions)):
        return "removing it changes where the code goes next"
    if any(part.end_byte > match_end and has_effects(source, part, in_callbacks=True) for part in parts[:1]) or any(
        has_effects(source, part, in_callbacks=True) for part in parts[1:]
    ):
        return "code that may have effects would be removed with it"
    return None
