"""`wrap_with`: around captured code, into a call's arguments, or as a statement of its own."""

import re

from tree_sitter import Node

from healbot.contracts.matching import pattern_spans
from healbot.fixes.codegen import layout
from healbot.fixes.frameworks.middleware import first_slot, handler_slot
from healbot.fixes.frameworks.routes import check_other_routers, is_route, is_verb, receiver_of, same_callee
from healbot.fixes.frameworks.unhandled_routes import decline_siblings, serves, unexempt_calls
from healbot.fixes.imports.resolve import borrowed_import
from healbot.fixes.placeholders import CAPTURED, check_filled
from healbot.fixes.plan import DeclinedError, Plan, SiteEdit, brief
from healbot.fixes.strategies.find import places
from healbot.fixes.strategies.infer.examples import decorators_with, pieces_of
from healbot.fixes.strategies.wrap.captures import around_capture, code_at
from healbot.fixes.target import Target
from healbot.fixes.template import Wrap
from healbot.syntax.edits import Edit, apply_edits
from healbot.syntax.tree import ParsedFile, ancestors, arguments_of, neighbour, span

_CALL = re.compile(r"([\w$.:]+)\(.*\)", re.DOTALL)


def wrap_matches(source: ParsedFile, template: Wrap, target: Target, plan: Plan) -> None:
    code = template.wrap_pattern or template.wrapper or ""
    if CAPTURED in code:
        wrapper = re.search(r"([\w$.]+)\($", code.partition(CAPTURED)[0])
        plan.summary = f"wrap in {wrapper[1] if wrapper else brief(code.replace(CAPTURED, '...'))}"
        for match in places(template, target, plan):
            with plan.attempt(match.start):
                plan.changes += around_capture(source, code, match, template.find)
        return
    plan.summary = f"add {brief(code)}"
    try:
        check_filled(code)
        _add(source, template, target, code, plan)
        _borrow(source, template, target, code, plan)
    except DeclinedError as error:
        plan.decline(error.code, None, str(error))
        plan.changes.clear()
    if target.lacks_pattern and plan.declined:  # a file that is half protected would pass the check
        plan.changes.clear()


def _borrow(source: ParsedFile, template: Wrap, target: Target, code: str, plan: Plan) -> None:
    """A bare name that neither the hint nor the file imports is imported as the other files in scope do."""
    is_needed = plan.changes and code.isidentifier() and not template.import_lines and code not in source.words
    if is_needed and (line := borrowed_import(source.language, target, code)):
        plan.imports[code] = line


def _add(source: ParsedFile, template: Wrap, target: Target, code: str, plan: Plan) -> None:
    if code.startswith(("@", "#[")):
        _decorate(source, code, _matched(source, template, target, plan), plan)
        return
    is_named = template.wrap_pattern is None or template.position or re.fullmatch(r"[\w$.:]+", code)
    call = _CALL.fullmatch(code)
    makes_middleware = call is not None and not call[1].lower().endswith(".use")
    if template.find is not None or not target.lacks_pattern:
        spots = _matched(source, template, target, plan)
    else:
        receiver = code.partition("(")[0].rpartition(".")[0]
        spots = [] if is_named else _routes_of(source, target, receiver)
        if spots:
            _before_routes(source, target, code, receiver, spots, plan)
            return
        if is_named or makes_middleware:
            spots = _routes(source, target)
            decline_siblings(source, target, spots, code, plan)
    if is_named or (makes_middleware and all(_takes_middleware(source, spot) for spot in spots)):
        for spot in spots:
            with plan.attempt(spot.start_byte):
                plan.changes += _into_call(source, target, spot, code, template.position)
    else:
        _as_statement(source, code, spots, plan)


def _decorate(source: ParsedFile, code: str, spots: list[Node], plan: Plan) -> None:
    """Next to the declaration. Above a route's decorator it would guard nothing."""
    for spot in spots:
        near = (*ancestors(spot), *spot.named_children)  # a structural match may hold its decorators
        declaration = next((each for each in near if each.type in source.kinds.decorators), None)
        if declaration:
            present = decorators_with(source, declaration)
            edit = layout.after(source, present[-1], code, "")
        else:
            holders = (each for each in ancestors(spot) if each.type in source.kinds.functions or source.in_block(each))
            declaration = next(holders, spot)
            above = neighbour(declaration, -1)
            present = decorators_with(source, above) if above and above.type in source.kinds.decorators else []
            edit = layout.before(source, declaration, code, "")
        if code not in map(source.of, present):
            plan.changes.append(SiteEdit(edit))


def _matched(source: ParsedFile, template: Wrap, target: Target, plan: Plan) -> list[Node]:
    spots = []
    for match in places(template, target, plan):
        with plan.attempt(match.start):
            spots.append(code_at(source, *source.trim(match.start, match.end)))
    return spots


def _routes_of(source: ParsedFile, target: Target, receiver: str) -> list[Node]:
    """Where this router gets a route, or another router under a path."""

    def is_served(call: Node) -> bool:
        mounts = [each.type in source.kinds.strings for each in arguments_of(call)][:2] == [True, False]
        callee = source.callee(call)
        is_plain = callee.endswith(".route") or (is_verb(callee) and len(arguments_of(call)) > 1)
        is_own = receiver_of(source, call) == receiver
        return (is_own and (is_plain or (mounts and callee.endswith(".use")))) or serves(source, call, receiver)

    calls = unexempt_calls(source, target)
    own = [call for call in calls if receiver and is_served(call)]
    if own:
        check_other_routers(source, calls, receiver)
    return own


def _before_routes(
    source: ParsedFile, target: Target, code: str, receiver: str, routes: list[Node], plan: Plan
) -> None:
    """A helper that is handed the router may add routes to it, or middleware that must run first."""
    firsts = {source.function_of(route): route.start_byte for route in reversed(routes)}
    helpers = [
        call
        for call in unexempt_calls(source, target)
        if call.start_byte < firsts.get(source.function_of(call), 0) and _is_handed(source, call, receiver)
    ]
    _as_statement(source, code, routes + helpers, plan)
    for change in plan.changes if helpers else ():
        helper = brief(source.callee(helpers[0]))
        change.review = f"`{helper}` may add routes to `{receiver}`, or middleware that must run first"


def _is_handed(source: ParsedFile, call: Node, receiver: str) -> bool:
    callee, statement = source.callee(call), source.statement(call)
    stands_alone = source.text[statement.start_byte : call.start_byte].strip() in ("", "await")
    is_other_use = re.search(r"^(console|log|logger|Object)\.|\.(use|mount)$", callee, re.IGNORECASE)
    return stands_alone and not is_other_use and receiver in map(source.of, arguments_of(call))


def _routes(source: ParsedFile, target: Target) -> list[Node]:
    """The calls like the example's, or else all routes."""
    calls = unexempt_calls(source, target)
    shown = {piece.host_name for piece in pieces_of(source, target) if piece.host.type in source.kinds.calls}
    alike = [call for call in calls if any(same_callee(source.callee(call), callee, chained=True) for callee in shown)]
    if shown and not any(map(is_verb, shown)):
        return [call for call in alike if len(arguments_of(call)) > 1]
    known = set(alike)
    return [call for call in calls if is_route(source, call) or (call in known and len(arguments_of(call)) > 1)]


def _call_at(source: ParsedFile, spot: Node) -> Node | None:
    found = next(
        node for node in ancestors(spot) if node.type in source.kinds.calls or not node.parent or source.in_block(node)
    )
    return found if found.type in source.kinds.calls else None


def _takes_middleware(source: ParsedFile, spot: Node) -> bool:
    call = _call_at(source, spot)
    return call is not None and is_verb(source.callee(call)) and _handler(source, call) is not None


def _handler(source: ParsedFile, call: Node) -> Node | None:
    """The last argument before any error handlers, unless that is plainly data or a route's path."""
    language, arguments, callee = source.language, arguments_of(call), source.callee(call)
    has_path = "(" not in callee or any(each.type in language.kinds.strings for each in arguments[:1])
    first = first_slot(source, arguments) if has_path else 0
    last = arguments[handler_slot(source, arguments, first) if is_verb(callee) else -1] if arguments else None
    if (
        last is None
        or last.type in (*language.kinds.strings, *language.kinds.records, *language.kinds.pairs)
        or source.of(last).isdigit()
    ):
        return None
    is_path = (
        len(arguments) == 1 and is_verb(callee) and "(" not in callee and last.type not in language.kinds.functions
    )
    return None if is_path else last


def _into_call(source: ParsedFile, target: Target, spot: Node, code: str, position: str | None) -> list[SiteEdit]:
    call = _call_at(source, spot)
    arguments, handler = (arguments_of(call), _handler(source, call)) if call else ([], None)
    if any(source.of(each) == code or source.of(each).startswith(code + "(") for each in arguments):
        return []
    is_plain_call = spot == call and len(arguments) == 1 and arguments[0].type not in source.kinds.functions
    if position == "around" and is_plain_call and any(each.end == spot.end_byte for each in target.violations):
        handler = spot  # the rule matched a whole call that has no handler
    if call is None or handler is None or (handler.type in source.kinds.spreads and position == "around"):
        raise DeclinedError("unclear-place", "it is not clear which argument is the handler")
    if position == "around":
        return [SiteEdit(Edit(*span(handler), f"{code}({source.of(handler)})"), handler)]
    if position == "after":
        return [SiteEdit(layout.after(source, handler, code))]
    earliest = arguments[first_slot(source, arguments) : arguments.index(handler)][:1]
    edits = [layout.before(source, each, code) for each in (handler, *earliest)]
    # Among other middleware, the rule may ask for the place right after the path.
    return [SiteEdit(next((edit for edit in edits if _satisfies(source, target, call, edit)), edits[0]))]


def _satisfies(source: ParsedFile, target: Target, call: Node, edit: Edit) -> bool:
    start = call.start_byte
    text = apply_edits(source.of(call), [Edit(edit.start - start, edit.end - start, edit.text)])
    return not any(pattern_spans(pattern, target.path, text) for pattern in target.rule.forbidden)


def _as_statement(source: ParsedFile, code: str, spots: list[Node], plan: Plan) -> None:
    """Before the first place in each function, at the depth that all its places share."""
    code += source.language.spelling.terminator * (not code.endswith((";", "}")))
    by_function: dict[Node | None, list[Node]] = {}
    for spot in sorted(spots, key=span):
        by_function.setdefault(source.function_of(spot), []).append(spot)
    served: set[Node | None] = set()
    for function, group in by_function.items():
        statement = source.statement(group[0])
        while statement.parent and statement.parent.end_byte < group[-1].end_byte:
            statement = source.statement(statement.parent)
        if function and statement.start_byte <= function.start_byte:
            plan.decline("unclear-place", statement.start_byte, "the function has no block to hold the statement")
        elif statement.parent and served.isdisjoint(ancestors(statement)):
            served.add(statement.parent)
            earlier = source.text[statement.parent.start_byte : statement.start_byte]
            if not re.search(rf"(?m)^\s*{re.escape(code.rstrip(';'))}", earlier):
                separator = "" if source.lines.opens(statement.start_byte) or code.endswith(";") else ";"
                plan.changes.append(SiteEdit(layout.before(source, statement, code, separator)))
