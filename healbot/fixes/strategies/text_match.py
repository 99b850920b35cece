"""Text that `find` matches, but that is not what the hint means."""

import re

from tree_sitter import Node

from healbot.fixes.plan import DeclinedError
from healbot.fixes.strategies.find import check_unhyphenated
from healbot.fixes.target import Target
from healbot.fixes.template import Replace
from healbot.syntax.edits import Edit, Spans
from healbot.syntax.languages import jsx
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, is_comment


def check_meaning(source: ParsedFile, template: Replace, target: Target, edit: Edit) -> str | None:
    """Decline text that only looks like what the hint means. Return a doubt, if there is one."""
    wanted = target.matched
    node = source.at(edit.start)
    prose = source.enclosing_string_or_comment(node)
    if prose and (prose.start_byte < edit.start or is_comment(prose) or prose.type == jsx.TEXT):
        return _check_prose(source, template, edit, wanted, is_comment(prose))
    name = source.of(node)
    pair = node.parent if node.parent and node.parent.type in source.kinds.pairs else None
    is_key = pair is not None and pair.start_byte == edit.start
    if pair and is_key and (pair.type == jsx.ATTRIBUTE or wanted.overlap(node.end_byte, node.end_byte + 1)):
        return None  # the rule is about this key
    is_member = source.is_member(node) or node.type in source.kinds.keys
    has_dot = wanted.overlap(edit.start - 1, edit.start)
    if is_member and not has_dot and not _means_member(source, template, target, node, edit):
        raise DeclinedError("false-match", f"`{name}` here belongs to another object")
    return None


def _check_prose(source: ParsedFile, template: Replace, edit: Edit, wanted: Spans, in_comment: bool) -> str | None:
    text, old = source.text, source.text[edit.start : edit.end]
    is_call = text.startswith("(", edit.end) and wanted.overlap(edit.end, edit.end + 1)
    is_code = template.import_lines or is_call or re.search(r"\w\(|^\s*[=!<>&|]{2,}\s*$", old)
    is_decorator = re.fullmatch(r"@[\w.]+\s*", old) and source.lines.opens(edit.start)
    if template.code_only or ((is_code or is_decorator) and not in_comment):
        raise DeclinedError("false-match", "the match is text in a string or comment, not code")
    check_unhyphenated(text, edit.start, edit.end, wanted)
    in_sentence = re.search(
        rf"[A-Za-z] {re.escape(old)}|{re.escape(old)},? [a-z]", text[max(edit.start - 2, 0) : edit.end + 3]
    )
    is_word = re.fullmatch("[a-z]+", old) or (not in_comment and scopes_of(source).is_declared(old))
    return f"`{old}` here may be a plain word of a sentence" if in_sentence and is_word else None


def _means_member(source: ParsedFile, template: Replace, target: Target, node: Node, edit: Edit) -> bool:
    """Whether a `find` that starts with a bare name is about methods and properties of that name."""
    name = source.of(node)
    if any(f".{name}" in example for example in target.rule.violating_examples):
        return True
    if template.import_lines or name in source.language.scoping.global_names or scopes_of(source).uses(name):
        return False
    if (
        node.parent
        and source.of(node.parent.children[0])
        in source.language.scoping.global_names - source.language.scoping.global_owners
    ):
        return False
    old = source.text[edit.start : edit.end]
    start = re.match(r"\w+", edit.text)
    is_operand = bool(edit.text) and (start is None or start[0] in re.findall(r"\w+", old.partition("(")[2]))
    if "." in old + edit.text or is_operand:
        return False
    return source.text.startswith("(", node.end_byte) or not name.islower() or "_" in name
