"""Removing a member from a chain: the `.only` of a test, or one call among several."""

import re

from tree_sitter import Node

from healbot.fixes.plan import DeclinedError, SiteEdit
from healbot.fixes.strategies.remove.statements import USED
from healbot.syntax.edits import Edit
from healbot.syntax.effects import has_effects
from healbot.syntax.tree import ParsedFile, ancestors, items

# `it.only(...)` is still a test without its suffix, which `log.debug(...)` is not.
_MODIFIER = re.compile(r"(?:^|\.\s*)(only|skip|concurrent|serial|failing|fails|fixme)\b")
_TEST = re.compile(r"it|test|describe|context|suite|specify")


def suffix_at(source: ParsedFile, start: int, end: int) -> Node | None:
    """The member that the match is about: a modifier, or else the last name of a match that starts after a dot."""
    head = source.text[start:end].partition("(")[0]
    modifier, names = _MODIFIER.search(head), list(re.finditer(r"[\w$]+", re.split(r"[=;,]", head)[0]))
    if not names:
        return None
    first, last = source.at(start + names[0].start()), source.at(start + names[-1].start())
    if modifier and _is_suffix(source, name := source.at(start + modifier.start(1))):
        return name
    if not _is_suffix(source, first):
        return None
    return last if _is_suffix(source, last) else first


def _is_suffix(source: ParsedFile, name: Node) -> bool:
    return source.is_member(name) and name.parent is not None and name.parent.type in source.kinds.members


def without_suffix(source: ParsedFile, name: Node) -> SiteEdit | None:
    """None if the whole statement should go instead."""
    language, member = source.language, name.parent or name
    receiver, holder = member.children[0], member.parent or member
    if _MODIFIER.fullmatch(source.of(name)) and member.type not in language.kinds.calls:
        if source.of(receiver).endswith(")") or not _is_test(source, member):
            raise DeclinedError("false-match", f"`.{source.of(name)}` here is not a modifier of a test")
        return _cut(receiver, member)
    is_called = holder.type in language.kinds.calls and holder.start_byte == member.start_byte
    whole = holder if is_called and member.type not in language.kinds.calls else member
    if (
        whole.type not in language.kinds.calls
        or receiver.type not in language.kinds.calls
        or not has_effects(source, receiver)
    ):
        return None
    outer = next(each for each in ancestors(whole.parent or whole) if each.type not in language.kinds.wrappers)
    if outer.type != "expression_statement" and outer.type not in language.kinds.members:
        raise DeclinedError("value-used", USED)
    return _cut(receiver, whole)


def _cut(receiver: Node, whole: Node) -> SiteEdit:
    return SiteEdit(Edit(receiver.end_byte, whole.end_byte, ""), whole)


def _is_test(source: ParsedFile, member: Node) -> bool:
    """A call through this member has a title or a body, which `query.skip(10)` and `test.skip(isMobile, why)` lack."""
    language = source.language
    chain = [
        node for node in ancestors(member) if node.start_byte == member.start_byte and node.type in language.kinds.calls
    ]
    holder = chain[-1].child_by_field_name("arguments") if chain else None
    arguments = items(holder) if holder else []
    if len(arguments) == 1:
        is_runner = _TEST.fullmatch(source.of(member.children[0]))
        return bool(is_runner) and arguments[0].type in language.kinds.strings | language.kinds.functions
    return len(arguments) > 1 and arguments[-1].type not in language.kinds.strings
