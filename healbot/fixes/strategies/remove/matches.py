"""`remove_pattern`: what a match belongs to, and whether that can go."""

import re

from tree_sitter import Node

from healbot.fixes.codegen.layout import with_comma, with_spaces
from healbot.fixes.imports.unused import inner_imports
from healbot.fixes.plan import DeclinedError, Plan, SiteEdit
from healbot.fixes.strategies.find import check_whole_words, places
from healbot.fixes.strategies.remove.statements import USED, remove_statements
from healbot.fixes.strategies.remove.suffixes import suffix_at, without_suffix
from healbot.fixes.target import Target, words_of
from healbot.fixes.template import Remove
from healbot.syntax.edits import Edit, Span, Spans
from healbot.syntax.languages import jsx
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, is_comment, items, neighbour, span

_SIGN_BEFORE = re.compile(r"[;{}(),=>&|!:]\s*(?=\w)")  # what `(^|[^.\w])alert` takes along
_PLAIN_NAME = re.compile(r"[.@]?[A-Za-z_][\w.]{0,38}!?(?=\(|$)")
_UNNAMED = "the forbidden code"


def remove_matches(source: ParsedFile, template: Remove, target: Target, plan: Plan) -> None:
    names: set[str] = set()
    spelt = words_of(template.find) if template.find else target.rule_words
    doomed: list[Node] = []
    for match in places(template, target, plan):
        start, end = source.trim(match.start, match.end)
        with plan.attempt(start):
            if start == end:
                raise DeclinedError("false-match", "the match is only white space, which belongs to no statement")
            found = _removal(source, start, end)
            names.add(_name_of(source, start, end))
            if isinstance(found, SiteEdit):
                plan.changes.append(found)
            else:
                doomed += [found, *_spelt_after(source, found, end, spelt)]
    plan.summary = f"remove {names.pop() if len(names) == 1 else _UNNAMED}"
    gone = Spans(span(each) for each in doomed)
    doomed += inner_imports(source, template.drop_imports, gone)
    remove_statements(source, doomed, plan)


def _name_of(source: ParsedFile, start: int, end: int) -> str:
    """For the commit subject: a short name in the code, and never a literal, which may be a secret."""
    name = _PLAIN_NAME.match(source.text, start, end)
    return name[0] if name and not source.enclosing_string_or_comment(source.at(start)) else _UNNAMED


def _spelt_after(source: ParsedFile, statement: Node, end: int, spelt: frozenset[str]) -> list[Node]:
    """The next statements that the regex asks for by name, as opposed to those that a `.*` runs into."""
    found = []
    following = neighbour(statement, 1) if source.in_block(statement) else None
    while following and following.end_byte <= end + 1 and re.split(r"\W", source.of(following))[0] in spelt:
        found.append(following)
        following = neighbour(following, 1)
    return found


def _removal(source: ParsedFile, start: int, end: int) -> SiteEdit | Node:
    node = source.at(start)
    prose = source.enclosing_string_or_comment(node)
    if prose and is_comment(prose):
        return _comment(source, prose)
    if prose and (prose.start_byte < start or prose.type == jsx.TEXT):
        raise DeclinedError("false-match", "the match is inside a string")
    if sign := _SIGN_BEFORE.match(source.text, start, end):
        return _removal(source, sign.end(), end)
    check_whole_words(source.text, start, start)
    if not source.text.startswith(".", end - 1) and source.text[end - 1] != "_":
        check_whole_words(source.text, end, end)
    if attribute := _attribute_at(source, node, start):
        if attribute.type in source.kinds.pairs and attribute.parent and attribute.parent.child_count == 1:
            raise DeclinedError("value-used", "it is the only key, so the mapping would turn into nothing")
        return SiteEdit(Edit(*_attribute_span(source, attribute), ""))
    if name := suffix_at(source, start, end):
        return without_suffix(source, name) or _statement(source, name, start, end)
    if node.parent and node.parent.type in source.kinds.functions and scopes_of(source).binder(node):
        raise DeclinedError("false-match", f"this defines `{source.of(node)}`, and is no use of it")
    return _statement(source, node, start, end)


def _comment(source: ParsedFile, comment: Node) -> SiteEdit:
    holder = comment.parent
    whole = holder if holder and holder.type == jsx.BRACES and holder.named_child_count == 1 else comment
    return SiteEdit(Edit(*with_spaces(source, *source.trim(*span(whole))), ""))


def _attribute_span(source: ParsedFile, attribute: Node) -> Span:
    holder, (start, end) = attribute.parent or attribute, source.code_span(attribute)
    if holder.type in source.kinds.lists:
        return with_comma(source, attribute)
    following, is_first_key = (
        neighbour(attribute, 1),
        attribute.type in source.kinds.pairs and holder.start_byte == start,
    )
    if (
        following
        and is_first_key
        and not source.lines.opens(start)
        and source.text[end : following.start_byte].isspace()
    ):
        return start, following.start_byte  # the next key moves up to the dash of a YAML list item
    return with_spaces(source, start, end)


def _attribute_at(source: ParsedFile, node: Node, start: int) -> Node | None:
    """The attribute, property or keyword argument whose key has the match, or the decorator that has it."""
    for each in ancestors(node):
        if each.type in source.kinds.decorators:
            return each
        if each.type in source.kinds.pairs:
            return each if start < each.children[0].end_byte else None
        if source.in_block(each) or (each.parent and each.parent.type in source.kinds.lists):
            break
    return None


def _statement(source: ParsedFile, node: Node, start: int, end: int) -> SiteEdit | Node:
    """The statement that is this code and nothing more."""
    language = source.language
    called = node.type in language.kinds.calls
    if node.type in language.kinds.blocks:
        raise DeclinedError("false-match", "the match is no part of a statement")
    if node.start_byte < start:
        raise DeclinedError("value-used", USED)
    while (parent := node.parent) and not source.in_block(node) and not node.type.endswith("_statement"):
        if (
            language.kinds.bodies.get(parent.type)
            and parent.child_by_field_name(language.kinds.bodies[parent.type]) == node
        ):
            if not _is_void(source, node):
                raise DeclinedError("value-used", USED)
            return SiteEdit(Edit(*span(node), language.spelling.empty_body), node, is_emptied=True)
        leads = parent.start_byte == node.start_byte
        spelt = parent.type in language.kinds.members and parent.children[-1].start_byte < end
        links = parent.type in language.kinds.calls or parent.type in language.kinds.members
        heads = links and (source.is_member(node) or (leads and (spelt or not called)))
        declares = not language.kinds.is_expression(node) and node.start_byte == start
        holds = parent.type in ("expression_statement", *language.kinds.wrappers) and len(items(parent)) == 1
        if not (heads or holds or (leads and (declares or "assignment" in parent.type))):
            raise DeclinedError("value-used", USED)
        node, called = parent, called or parent.type in language.kinds.calls
    if node.child_by_field_name("body") and (name := node.child_by_field_name("name")) and end <= name.start_byte:
        raise DeclinedError("false-match", f"the match is only a keyword of `{source.of(name)}`")
    if node.parent is None or node == node.parent.child_by_field_name("value"):
        raise DeclinedError("value-used", USED)
    if language.kinds.is_expression(node) and neighbour(node, 1) is None and not _is_void(source, node):
        raise DeclinedError("value-used", USED)  # a Rust block's last expression is its value
    return node


def _is_void(source: ParsedFile, node: Node) -> bool:
    while node.type in source.kinds.wrappers:
        node = items(node)[0]
    return node.type in source.kinds.calls and source.callee(node).startswith(source.language.effects.void_calls)
