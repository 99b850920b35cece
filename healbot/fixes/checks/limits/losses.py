"""An edit keeps the statements that the rule did not match."""

from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.hunks import Hunk, Side
from healbot.fixes.plan import brief
from healbot.syntax.effects import Effect
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, arguments_of, neighbour, span, walk

_NEVER = ("false", "False", "0")


def check_lost_statements(change: Change) -> Iterator[Diagnostic]:
    """Each call, assignment, `return` and `assert` in a statement other than the violation's is still there."""
    if change.policy.trusted:
        return
    before, violating = change.before, set(change.violating)
    spare = Counter(_key(each) for hunk in change.hunks for each in _duties(hunk.new))
    # What a new `with` or `try` block takes over, and what a statement no longer needs once it is an expression.
    declared = {name for hunk in change.hunks for name in hunk.new.declared}
    for hunk in change.hunks:
        for effect in _duties(hunk.old):
            statement, key = before.statement(effect.node), _key(effect)
            if statement in violating or change.target.matched.overlap(*span(statement)):
                continue
            is_variable = effect.kind == "write" and (effect.name in declared or _is_inlined(change, effect))
            if spare[key] > 0 or is_variable or (effect.name == "close" and declared) or _is_rewritten(hunk, statement):
                spare[key] -= effect.kind != "jump"
            elif not (_only_feeds(change, statement) or _is_adapted(change, hunk, effect)):
                why = f"it loses `{brief(effect.name)}`, which is in a statement that the rule did not match"
                yield change.reject("lost-statement", span(statement), why)


def _duties(side: Side) -> list[Effect]:
    asserts = (node for node in side.nodes if node.type == "assert_statement")
    return [*side.effects, *(Effect(each, "other", "assert", span(each), "", frozenset(), False) for each in asserts)]


def _key(effect: Effect) -> tuple[str, str]:
    return effect.kind, effect.name.replace('"', "'")


def _is_rewritten(hunk: Hunk, statement: Node) -> bool:
    """The hunk changes a part of the statement, and the statement stays."""
    return statement.start_byte < hunk.old.start or statement.end_byte > hunk.old.end + 1


def _is_inlined(change: Change, write: Effect) -> bool:
    """It declares a local variable, whose reads went too."""
    before, names = change.before, scopes_of(change.before)
    function = before.function_of(write.node)
    if function is None or not names.binder(before.covering(*write.head)):
        return False
    reads = list(filter(names.is_use, before.occurrences(write.name, *span(function))))
    return bool(reads) and all(map(change.is_removed, reads))


def _variables_of(source: ParsedFile, statement: Node) -> list[Node]:
    """The names that a statement declares for the code after it."""
    names = scopes_of(source)
    inner = walk(statement, lambda node: node.type not in source.kinds.blocks | source.kinds.functions)
    return [node for node in inner if source.is_name(node) and names.binder(node)]


def _only_feeds(change: Change, statement: Node) -> bool:
    """It only gives a value to local variables, and the violation was all that read them."""
    before, variables = change.before, _variables_of(change.before, statement)
    function = before.function_of(statement)
    if function is None or statement.child_by_field_name("body"):
        return False
    mentions = (use for each in variables for use in before.occurrences(before.of(each), *span(function)))
    readers = {before.statement(use) for use in mentions} - {statement}
    return bool(readers) and readers <= set(change.violating)


def _is_adapted(change: Change, hunk: Hunk, effect: Effect) -> bool:
    """A call on a variable that the violation gives, whose statement or arguments live on in the new code."""
    before, statement = change.before, change.before.statement(effect.node)
    given = {before.of(name) for each in change.violating for name in _variables_of(before, each)}
    if effect.kind != "call" or given.isdisjoint(before.of(node) for node in walk(effect.node) if before.is_name(node)):
        return False
    if statement.type != "expression_statement":
        old, new = (sum(node.type == statement.type for node in side.nodes) for side in hunk[:2])
        return new >= old and any(node.type in before.kinds.calls for node in hunk.new.nodes)
    arguments = [before.of(each) for each in arguments_of(effect.node)]
    is_own_method = before.callee(effect.node).rpartition(".")[0] in given
    return is_own_method and bool(arguments) and all(each in hunk.new.text for each in arguments)


def check_reachable(change: Change) -> Iterator[Diagnostic]:
    """A statement is lost too if it stays behind a new `return`, or under `if (false)`."""
    for hunk in () if change.policy.trusted else change.hunks:
        if _dead_ends(hunk.new) > _dead_ends(hunk.old):
            yield change.reject("lost-statement", hunk, "it leaves statements that can no longer run")


def _dead_ends(side: Side) -> int:
    source = side.source
    jumps = (each.node for each in side.effects if each.kind == "jump" and source.in_block(each.node))
    following = (after for each in jumps if (after := neighbour(each, 1)))
    conditions = (node.child_by_field_name("condition") for node in side.nodes if node.type.startswith("if_"))
    # A declaration may be hoisted, and a label may be jumped to.
    dead = sum(not each.type.startswith(("function", "labeled")) for each in following)
    return dead + sum(source.of(each).strip("()") in _NEVER for each in conditions)
