"""`wrap_with`: around captured code, into a call's arguments, or as a statement of its own."""

import re

from tree_sitter import Node

from healbot.contracts.regex import Match, has_match
from healbot.fixes import layout
from healbot.fixes.edits import Edit, apply_edits
from healbot.fixes.examples import arguments_of, is_route, pieces_of, same_callee
from healbot.fixes.matches import check_whole_words, places
from healbot.fixes.placeholders import CAPTURED, check_filled
from healbot.fixes.plan import Change, Plan, UnsafeError, brief
from healbot.fixes.replace import text_change
from healbot.fixes.snippets import Capture, Piece, fill
from healbot.fixes.source import Source, is_comment, lineage, span, walk
from healbot.fixes.target import Target
from healbot.fixes.template import Template


def wrap_matches(source: Source, template: Template, target: Target, plan: Plan) -> None:
    code = template.wrap_pattern or template.wrapper or ""
    if CAPTURED in code:
        wrapper = re.search(r"([\w$.]+)\($", code.partition(CAPTURED)[0])
        plan.summary = f"wrap in {wrapper[1] if wrapper else brief(code.replace(CAPTURED, '...'))}"
        for match in places(template, target, plan):
            with plan.attempt(match.start):
                plan.changes += _around_capture(source, code, match, template.find is not None)
        return
    plan.summary = f"add {brief(code)}"
    is_argument = template.wrap_pattern is None or template.position or re.fullmatch(r"[\w$.:]+", code)
    spots = _spots(source, template, target, plan, "" if is_argument else code)
    if not is_argument:
        _as_statement(source, code, spots, plan)
        return
    for spot in spots:
        with plan.attempt(spot.start_byte):
            check_filled(code)
            plan.changes += _into_call(source, target, spot, code, template.position)
    if target.lacks_pattern and plan.declined:
        plan.changes.clear()


def _spots(source: Source, template: Template, target: Target, plan: Plan, statement: str) -> list[Node]:
    """The code that needs the wrapper: what was matched, or else calls like the example's, or else the routes."""
    if template.find is not None or not target.lacks_pattern:
        spots = []
        for match in places(template, target, plan):
            with plan.attempt(match.start):
                spots.append(_code_at(source, *source.trim(match.start, match.end)))
        return spots
    calls = [node for node in walk(source.root) if node.type in source.language.calls]
    if statement:
        receiver = statement.partition("(")[0].rpartition(".")[0]
        own = [call for call in calls if receiver and source.callee(call).startswith(receiver + ".")]
        return [call for call in own if same_callee(source.callee(call), f"{receiver}.get", chained=True)]
    callees = {piece.host_name for piece in pieces_of(source, target) if piece.host.type in source.language.calls}
    if not callees:
        return [call for call in calls if is_route(source, call)]
    alike = [call for call in calls if any(same_callee(source.callee(call), callee) for callee in callees)]
    return [call for call in alike if len(arguments_of(call)) > 1]


def _code_at(source: Source, start: int, end: int) -> Node:
    prose = source.prose(source.at(start))
    if prose and (prose.start_byte < start or is_comment(prose)):
        raise UnsafeError("the match is text in a string or comment, not code")
    check_whole_words(source.text, start, start)
    node = source.covering(start, end)
    return source.at(start) if node.type in source.language.blocks or node.type == "expression_statement" else node


def _into_call(source: Source, target: Target, spot: Node, code: str, position: str | None) -> list[Change]:
    inside = (node for node in lineage(spot) if node.type in source.language.calls or source.in_block(node))
    call = next(inside, spot)
    arguments = arguments_of(call)
    if call.type not in source.language.calls or not arguments:
        raise UnsafeError("the match is not a call with a handler")
    handler = arguments[-1]
    if any(source.of(each) == code or source.of(each).startswith(code + "(") for each in arguments):
        return []
    if handler.type in source.language.spreads | source.language.strings or handler.type in source.language.pairs:
        raise UnsafeError("it is not clear which argument is the handler")
    if position == "around":
        return [Change(Edit(*span(handler), f"{code}({source.of(handler)})"), handler)]
    if position == "after":
        return [Change(layout.after(source, handler, code))]
    edits = [layout.before(source, each, code) for each in (handler, *arguments[1:2])]
    # Among other middleware, the rule may ask for the place right after the path.
    return [Change(next((edit for edit in edits if _satisfies(source, target, call, edit)), edits[0]))]


def _satisfies(source: Source, target: Target, call: Node, edit: Edit) -> bool:
    start = call.start_byte
    text = apply_edits(source.of(call), [Edit(edit.start - start, edit.end - start, edit.text)])
    return not any(has_match(pattern.regex, text) for pattern in target.rule.forbidden)


def _as_statement(source: Source, code: str, spots: list[Node], plan: Plan) -> None:
    """Before the first place in each block, unless an earlier copy already covers that block."""
    code += source.language.terminator * (not code.endswith((";", "}")))
    served: set[Node | None] = set()
    for statement in sorted({source.statement(spot) for spot in spots}, key=span):
        if statement.parent is None or not served.isdisjoint(lineage(statement)):
            continue
        served.add(statement.parent)
        earlier = source.text[statement.parent.start_byte : statement.start_byte]
        with plan.attempt(statement.start_byte):
            check_filled(code)
            if not re.search(rf"(?m)^\s*{re.escape(code.rstrip(';'))}", earlier):
                own_line = source.lines.opens(statement.start_byte)
                separator = "" if own_line or code.endswith(";") else ";"
                plan.changes.append(Change(layout.before(source, statement, code, separator)))


def _around_capture(source: Source, code: str, match: Match, has_find: bool) -> list[Change]:
    check_filled(code, CAPTURED)
    group = (match.groups[1] if has_find and len(match.groups) > 1 else None) or (match.start, match.end)
    start, end = source.trim(*group)
    _code_at(source, start, end)
    # A pattern may spell out the text around the capture again. That text then stays as it is written.
    head, tail = source.text[match.start : start], source.text[end : match.end]
    repeated = re.fullmatch(rf"{_loosely(head)}(.*{CAPTURED}.*?){_loosely(tail.strip().lstrip(','))}", code, re.DOTALL)
    word = re.search(r"\w+", head)
    if word and not repeated and word[0] in code.partition(CAPTURED)[0]:
        new = fill(source, _pieces(code, Capture(start, end)), match.start)
        return [text_change(source, Edit(match.start, match.end, new))]
    code = repeated[1].strip() if repeated and head.strip() else code
    node = _expression_at(source, start, end)
    opening = code.partition(CAPTURED)[0]
    if opening.strip() and source.text.endswith(opening, 0, node.start_byte):
        return []
    return [Change(Edit(*span(node), fill(source, _pieces(code, Capture(*span(node))), node.start_byte)), node)]


def _loosely(text: str) -> str:
    return r"\s*".join(map(re.escape, "".join(text.split())))


def _pieces(code: str, capture: Capture) -> list[Piece]:
    return [capture if part == CAPTURED else part for part in re.split(f"({CAPTURED})", code)]


def _expression_at(source: Source, start: int, end: int) -> Node:
    """A regex stops short of an expression's end, or runs past it. The tree knows where it is."""
    starting = [node for node in lineage(source.at(start)) if node.start_byte == start]
    expressions = [node for node in starting if source.language.is_expression(node) and not source.is_member(node)]
    found = next((node for node in expressions if node.end_byte >= end), expressions[-1] if expressions else None)
    found = found or next((node for node in starting if source.in_block(node)), None)
    if found is None:
        raise UnsafeError("what was captured is not a whole expression")
    if found.parent and "assignment" in found.parent.type and found.parent.start_byte == start:
        raise UnsafeError("what was captured is assigned to, so it cannot be wrapped")
    return found
