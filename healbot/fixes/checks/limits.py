"""The further limits on an edit that nobody on the team has vouched for, such as a proposer's."""

import re
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.hunks import Hunk, Side
from healbot.fixes.plan import brief
from healbot.syntax.edits import Spans
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, is_comment, span, walk

_NEAR_LINES = 5
_DOTTED_NAME = re.compile(r"\W?((?:[A-Za-z_$][\w$]*\.)*[A-Za-z_$][\w$]*)!?\(?")


def _statement(source: ParsedFile, start: int, end: int) -> Node:
    """The innermost statement at a violation."""
    start = source.trim(start, end)[0]
    return source.statement(source.at(min(start, len(source.text) - 1)))


def _violating(change: Change) -> list[Node]:
    placed = (each for each in change.target.violations if each.kind != "required")
    return list(dict.fromkeys(_statement(change.before, each.start, each.end) for each in placed))


def check_lost_statements(change: Change) -> Iterator[Diagnostic]:
    """Each call, assignment and `return` in a statement other than the violation's is still there."""
    if change.policy.trusted:
        return
    before, violating = change.before, set(_violating(change))
    spare = Counter((each.kind, each.name) for hunk in change.hunks for each in hunk.new.effects)
    # What a new `with` or `try` block takes over, and what a statement no longer needs once it is an expression.
    declared = {name for hunk in change.hunks for name in hunk.new.declared}
    for hunk in change.hunks:
        for effect in hunk.old.effects:
            statement, key = before.statement(effect.node), (effect.kind, effect.name)
            if statement in violating or change.target.matched.overlap(*span(statement)):
                continue
            is_replaced = _is_rewritten(change, hunk, statement)
            is_variable = effect.kind == "write" and (effect.name in declared or _is_inlined(change, effect.name))
            if spare[key] > 0 or is_replaced or is_variable or (effect.name == "close" and declared):
                spare[key] -= effect.kind != "jump"
                continue
            why = f"it loses `{brief(effect.name)}`, which is in a statement that the rule did not match"
            yield change.reject("lost-statement", span(statement), why)


def _is_rewritten(change: Change, hunk: Hunk, statement: Node) -> bool:
    """The hunk changes a part of the statement, and the statement stays."""
    return statement.start_byte < hunk.old.start or statement.end_byte > hunk.old.end + 1


def _is_inlined(change: Change, name: str) -> bool:
    """A local variable whose reads all went too."""
    old = [use for use in scopes_of(change.before).uses(name) if change.before.function_of(use)]
    return bool(old) and any(map(change.is_removed, old)) and name.isidentifier()


def check_distance(change: Change) -> Iterator[Diagnostic]:
    """A change is at a violation, close to it in its function, an import, or about a name that one of those uses."""
    if change.policy.trusted or change.target.lacks_pattern:
        return
    before, violating = change.before, _violating(change)
    near = Spans(each for statement in violating for each in _surroundings(before, statement))
    functions = Spans(span(function) for each in violating if (function := _outermost_function(before, each)))
    far = [hunk for hunk in change.hunks if not _is_near(change, hunk, near) and not _is_incidental(hunk)]
    close = [hunk for hunk in change.hunks if hunk not in far] if len(far) < 100 else []
    related = {name for hunk in close for name in _variables(hunk.old) | _variables(hunk.new)}
    related |= {before.of(node) for each in violating for node in walk(each) if _is_variable(before, node)}
    redeclared = {name for hunk in close for name in hunk.old.declared.keys() ^ hunk.new.declared.keys()}
    for hunk in far:
        used = _variables(hunk.old) | _variables(hunk.new)
        declared = hunk.old.declared.keys() | hunk.new.declared.keys()
        is_local = functions.overlap(*hunk.old.span) and not related.isdisjoint(used | _statement_variables(hunk))
        if not (is_local or related & declared or redeclared & used):
            yield change.reject("far-change", hunk, "it changes code that is far from the violation")


def _surroundings(source: ParsedFile, statement: Node) -> Iterator[tuple[int, int]]:
    """The statement with its lines, the heads of the blocks around it, and a few more lines of its function."""
    lines, (start, end) = source.lines, span(statement)
    yield lines.start(start), lines.end(end)
    for node in ancestors(statement.parent):
        if body := node.child_by_field_name("body") or next((c for c in node.children[-1:] if c.type == "block"), None):
            yield node.start_byte, body.start_byte
    if function := source.function_of(statement):
        for _ in range(_NEAR_LINES):
            start, end = lines.start(max(lines.start(start) - 1, 0)), lines.after(end)
        yield max(start, function.start_byte), min(lines.end(end), function.end_byte)


def _outermost_function(source: ParsedFile, node: Node) -> Node | None:
    return next((each for each in reversed([*ancestors(node)]) if each.type in source.kinds.functions), None)


def _is_near(change: Change, hunk: Hunk, near: Spans) -> bool:
    if hunk.old.text:
        return near.overlap(*hunk.old.span)
    # An insertion after a Python function's last line is a part of it only if it is indented.
    start, is_inside = hunk.edits[0].start, change.after.function_of(hunk.new.holder) is not None
    return near.overlap(start - 1, start + 1 if is_inside else start) or (is_inside and near.overlap(start - 2, start))


def _is_incidental(hunk: Hunk) -> bool:
    """Only imports and white space change."""
    old, new = ([token for token in _tokens(side) if not _in_import(side.source, token)] for side in hunk[:2])
    return list(map(hunk.old.source.of, old)) == list(map(hunk.new.source.of, new))


def _in_import(source: ParsedFile, token: Node) -> bool:
    return scopes_of(source).in_imports.overlap(*span(token))


def _tokens(side: Side) -> list[Node]:
    return [node for root in side.roots for node in walk(root) if not node.child_count]


def _is_variable(source: ParsedFile, node: Node) -> bool:
    return source.is_name(node) and scopes_of(source).is_declared(source.of(node))


def _variables(side: Side) -> set[str]:
    return {side.source.of(node) for node in side.names if _is_variable(side.source, node)}


def _statement_variables(hunk: Hunk) -> set[str]:
    source = hunk.old.source
    around = hunk.old.context[-1:] if hunk.old.context and not hunk.old.context[-1].child_by_field_name("body") else []
    return {source.of(node) for each in around for node in walk(each) if _is_variable(source, node)}


def check_respelling(change: Change) -> Iterator[Diagnostic]:
    """The forbidden name is still there, in a spelling that the rule misses: `eval (`, or `window["eval"](`."""
    if change.policy.trusted:
        return
    before, after, target = change.before, change.after, change.target
    for violation in target.violations:
        old = target.text[violation.start : violation.end]
        found = (
            _DOTTED_NAME.match(old) if violation.pattern and before.is_code(violation.start, violation.end) else None
        )
        if found is None:
            continue
        statement = _statement(before, violation.start, violation.end)
        hunk = change.hunk_at(before.at(violation.start + found.start(1)), is_old=True)
        if not change.is_removed(statement) and not Spans([span(statement)]).overlap(*hunk.old.span):
            continue
        new = after.statement(after.at(min(change.new_offset(statement), len(after.text) - 1)))
        shown = any(after.of(new).strip(" ;") in example for example in target.rule.compliant_examples)
        if not shown and (_same_code(before, statement, after, new) or _is_aliased(change, found, statement, new)):
            why = "it only spells the forbidden code in another way"
            yield change.reject("respelled", (violation.start, violation.end), why)


def _same_code(before: ParsedFile, old: Node, after: ParsedFile, new: Node) -> bool:
    """They differ at most in white space, comments, parentheses and the kind of quotes."""

    def code(source: ParsedFile, node: Node) -> list[str]:
        tokens = (each for each in walk(node, lambda each: not is_comment(each)) if not each.child_count)
        grouping = (
            each for each in tokens if not each.parent or "parenthesized" not in each.parent.type or each.is_named
        )
        return [source.of(each).replace('"', "'") for each in grouping if not is_comment(each) and each.type != ";"]

    return before.of(old) != after.of(new) and code(before, old) == code(after, new)


def _is_aliased(change: Change, found: re.Match[str], old: Node, new: Node) -> bool:
    """A global or imported function whose whole name is the match, and which the file names as often as before."""
    words, scoping = found[1].split("."), change.language.scoping
    is_known = scoping.is_predeclared(words[0]) or scopes_of(change.before).imports_of(words[0])
    if found.end() < len(found.string) or not is_known or found[0] in change.after.of(new):
        return False
    owners = "|".join(sorted(scoping.global_owners | {"builtins", "__builtins__"}))
    spelt = r"\W+".join(map(re.escape, words))
    pattern = re.compile(rf"(?:(?<![\w$.])|\b(?:{owners})\.){spelt}(?![\w$])")
    return _count(change.after, pattern) >= _count(change.before, pattern) > 0


def _count(source: ParsedFile, pattern: re.Pattern[str]) -> int:
    """Outside comments, and with strings that are added together joined."""
    text = re.sub(r"""['"`]\s*\+\s*['"`]""", lambda found: "\0" * len(found[0]), source.text)
    offsets = [index for index, sign in enumerate(text) if sign != "\0"]
    starts = (offsets[found.start()] for found in pattern.finditer(text.replace("\0", "")))
    return sum(not is_comment(source.at(start)) for start in starts)
