"""`add_attribute`: one more attribute on a JSX element."""

import re

from tree_sitter import Node

from healbot.fixes.codegen import layout
from healbot.fixes.placeholders import ACTION, action_label, check_filled
from healbot.fixes.plan import DeclinedError, Plan, SiteEdit, brief
from healbot.fixes.strategies.find import places
from healbot.fixes.strategies.infer.examples import key_of
from healbot.fixes.target import Target
from healbot.fixes.template import AddAttribute
from healbot.syntax.languages import jsx
from healbot.syntax.tree import ParsedFile, ancestors, items


def add_attributes(source: ParsedFile, template: AddAttribute, target: Target, plan: Plan) -> None:
    code = template.add.strip()
    name = re.split(r"[\s=]", code)[0]
    plan.summary = f"add {brief(name)}"
    for match in places(template, target, plan):
        with plan.attempt(match.start):
            check_filled(code, ACTION)
            element = _element_at(source, source.trim(match.start, match.end)[0])
            attributes = jsx.attributes_of(element)
            present = [each for each in attributes if key_of(source, each) == name]
            if present and source.of(present[0]) == code and target.lacks_pattern:
                continue
            plan.changes.append(_added(source, element, attributes, code))


def _element_at(source: ParsedFile, offset: int) -> Node:
    first = source.at(offset)
    for node in () if source.enclosing_string_or_comment(first) else ancestors(first):
        if node.type in jsx.TAGS and node.child_by_field_name("name"):
            return node
        if source.in_block(node) or node.type in (jsx.ELEMENT, jsx.BRACES):
            break
    raise DeclinedError("false-match", "the match is not in the opening tag of a JSX element")


def _added(source: ParsedFile, element: Node, attributes: list[Node], code: str) -> SiteEdit:
    review = None
    if ACTION in code:
        label, is_clear = action_label(source.of(jsx.first_child_name(element)).rpartition(".")[2])
        code = code.replace(ACTION, label)
        review = None if is_clear else f'the icon\'s name does not tell what it does, so "{label}" is a guess'
    if spread := next((each for each in attributes if each.type == jsx.BRACES), None):
        return SiteEdit(layout.before(source, spread, code, ""), review=review or "the spread may set it already")
    return SiteEdit(layout.after(source, items(element)[-1], code, ""), review=review)
