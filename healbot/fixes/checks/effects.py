"""The calls, awaits and assignments that a fix carries over run as often, in the same order and conditions."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from functools import lru_cache

from tree_sitter import Node

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.hunks import Hunk, Side
from healbot.fixes.plan import brief
from healbot.syntax.edits import Spans
from healbot.syntax.effects import Effect, is_link, never_returns, optional_chain
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, walk

_Pair = tuple[Effect, Effect]


def check_effects(change: Change) -> Iterator[Diagnostic]:
    for hunk in change.hunks:
        if not hunk.old.effects:
            continue
        pairs, lost = _paired(hunk.old.effects, hunk.new.effects)
        subjects = _subjects(change, hunk)
        # What the rule or the template spells out is what the fix is about. The rest is carried over.
        carried = [
            (old, new)
            for old, new in pairs
            if old not in subjects and (old.text == new.text or not _is_spelt(change, old))
        ]
        yield from _check_losses(change, hunk, lost, subjects, is_replaced=len(pairs) < len(hunk.new.effects))
        before, after = (
            Counter(each.text for each in side.effects if "later" not in each.conditions and each.kind != "probe")
            for side in hunk[:2]
        )
        if old := next((old for old, _ in reversed(pairs) if 0 < before[old.text] < after[old.text]), None):
            yield change.doubt("repeated-effect", hunk, f"{_shown(change, old)} would run more often than it does now")
        if old := next((old for old, new in reversed(carried) if _conditions_differ(old, new)), None):
            yield change.doubt("conditional-effect", hunk, f"{_shown(change, old)} would run under another condition")
        if old := _reordered(carried) or _passes_read(change, hunk, carried):
            yield change.doubt("reordered-effect", hunk, f"{_shown(change, old)} would run in another order")
        elif old := _indistinct(change, hunk, carried):
            yield change.doubt("reordered-effect", hunk, f"{_shown(change, old)} is there twice, and the two may swap")


def _shown(change: Change, effect: Effect) -> str:
    """Without its arguments, which may hold a secret."""
    if effect.kind == "probe":
        return "a lookup whose error is caught"
    name = f"the assignment to `{brief(effect.name)}`" if effect.kind == "write" else f"`{effect.name}`"
    return f"the call of {name}" if effect.kind == "call" else name


def _paired(old: list[Effect], new: list[Effect]) -> tuple[list[_Pair], list[Effect]]:
    """Each old effect with the new one of the same text, or else of the same name; and those that have none."""
    partners: dict[Effect, Effect] = {}
    for key in (lambda each: each.text, lambda each: (each.kind, each.name)):
        taken, free = set(partners.values()), defaultdict[object, deque[Effect]](deque)
        for each in (each for each in new if each not in taken):
            free[key(each)].append(each)
        for each in (each for each in old if each not in partners and free[key(each)]):
            partners[each] = free[key(each)].popleft()
    return [(each, partners[each]) for each in old if each in partners], [each for each in old if each not in partners]


def _is_spelt(change: Change, effect: Effect) -> bool:
    return effect.name in change.spelt or (effect.kind == "write" and not change.spelt.isdisjoint(("=", "++", "--")))


def _subjects(change: Change, hunk: Hunk) -> set[Effect]:
    """The effects that are the violation: those that the rule names, or else the one where its match starts."""
    target, effects = change.target, hunk.old.effects
    matched = [each for each in effects if target.matched.overlap(*each.head)]
    found = [each for each in matched if each.name in target.rule_words and not each.is_argument]
    found = found or [each for each in matched if _heads(change).overlap(*each.head)]
    # `await` goes with the call that it waits for.
    nodes = {each.node for each in found}
    return {*found, *(each for each in effects if each.kind == "other" and not nodes.isdisjoint(each.node.children))}


@lru_cache(maxsize=1)
def _heads(change: Change) -> Spans:
    """Each violation up to its first bracket, since a wildcard may run on into other calls."""
    text, spans = change.target.text, ((each.start, each.end) for each in change.target.violations)
    return Spans((start, end if (at := text.find("(", start + 1, end)) < 0 else at) for start, end in spans)


def _check_losses(
    change: Change, hunk: Hunk, lost: list[Effect], subjects: set[Effect], *, is_replaced: bool
) -> Iterator[Diagnostic]:
    """With `is_replaced`, the new code has an effect of its own, which may stand in for one that the template names."""
    before, facts = change.before, change.language.effects
    is_deletion = hunk.only_deletes and not (change.policy.knows_rule)
    kept = {each.text for each in hunk.new.effects}
    for effect in reversed(lost):
        node, is_meant = effect.node, effect in subjects or _is_spelt(change, effect) or _is_implied(change, effect)
        if is_deletion and any(each.type in before.kinds.decorators for each in ancestors(node)):
            continue
        why = None
        is_operand = effect.is_argument and effect not in subjects
        is_dropped = is_operand and not (is_replaced or change.policy.knows_rule or _is_unwrapped(hunk, effect))
        runs_less = effect not in subjects and effect.text in kept
        if not is_meant or is_dropped or runs_less or (is_deletion and is_operand):
            why = f"{_shown(change, effect)} may have effects, and would be lost"
        elif not is_deletion or "later" in effect.conditions:
            continue
        # In a branch or a function, other code counts on not being reached after an exit.
        elif never_returns(before, effect) and (
            effect.kind == "jump" or before.statement(node).parent != before.root or effect.conditions or hunk.new.text
        ):
            why = "removing it changes where the code goes next"
        elif effect.kind == "call" and re.match(facts.writes_data, before.of(node)):
            why = "it writes to a file or stream, which would lose that data"
        elif effect.kind == "write" and effect.name.startswith(facts.void_calls):
            why = f"it replaces `{effect.name}`, and is no call of it"
        if why:
            yield change.doubt("lost-effect", hunk, why)
            return


def _is_implied(change: Change, effect: Effect) -> bool:
    """A linter takes off only the brackets that it reported, as in `raise Error()`, where the call still happens."""
    is_reported = change.policy.knows_rule and change.target.matched.overlap(*effect.node.byte_range)
    return is_reported and not any(start < effect.head[1] and effect.head[0] < end for start, end, _ in change.edits)


def _is_unwrapped(hunk: Hunk, effect: Effect) -> bool:
    """The call goes and what it was given stays, as when `sorted(list(a))` becomes `sorted(a)`."""
    old, new = (Counter(side.source.of(node) for node in side.nodes if not node.child_count) for side in hunk[:2])
    given = (hunk.old.source.of(node) for node in walk(effect.node) if node.is_named and not node.child_count)
    return effect.kind == "call" and any(new[text] >= old[text] for text in given)


def _indistinct(change: Change, hunk: Hunk, carried: list[_Pair]) -> Effect | None:
    """Two arguments with the same effect, which are written anew: the trees cannot show which one is which."""
    if len(hunk.old.roots) != 1 or hunk.old.roots[0].type not in change.before.kinds.calls:
        return None
    arguments = [old for old, _ in carried if old.is_argument and "later" not in old.conditions]
    counts = Counter(each.text for each in arguments)
    return next((each for each in arguments if counts[each.text] > 1 and change.is_removed(each.node)), None)


def _conditions_differ(old: Effect, new: Effect) -> bool:
    return old.conditions != new.conditions and not ("later" in old.conditions and "later" in new.conditions)


def _reordered(carried: list[_Pair]) -> Effect | None:
    """Among effects under the same conditions, one that now finishes before an earlier one."""
    latest: dict[frozenset[str], tuple[int, int]] = {}
    for old, new in carried:
        finish = (new.node.end_byte, -new.node.start_byte)
        if "later" not in old.conditions and finish < latest.get(old.conditions, finish):
            return old
        latest[old.conditions] = finish
    return None


def _passes_read(change: Change, hunk: Hunk, carried: list[_Pair]) -> Effect | None:
    """An effect that moves past a read of a variable which it may change, as in `has(a[i], i++)`."""
    for old, new in carried if len(carried) < 20 else ():
        names = re.findall(r"[\w$]+", old.name)[:1] if old.kind == "write" else []
        if old.kind == "call" and "later" not in old.conditions:
            names = [
                name for name in dict.fromkeys(map(change.before.of, hunk.old.uses)) if _may_change(change.before, name)
            ]
        for name in names:
            was, now = _reads_around(hunk.old, old, name), _reads_around(hunk.new, new, name)
            if was and now and not now <= was:
                return old
        if old.kind == "call" and (receiver := change.before.text[slice(*old.head)].rpartition(".")[0]):
            was, now = _parts_around(hunk.old, old, receiver), _parts_around(hunk.new, new, receiver)
            if was and now and not now <= was:
                return old
    return None


def _parts_around(side: Side, effect: Effect, receiver: str) -> set[bool]:
    """For each read of a member or item of the method's receiver outside the call, whether it comes first."""
    start, end = effect.node.byte_range
    reads = re.finditer(rf"(?<![\w$.]){re.escape(receiver)}[.\[]", side.text)
    return {at < start for each in reads if not start <= (at := side.start + each.start()) < end}


def _reads_around(side: Side, effect: Effect, name: str) -> set[bool]:
    """For each read of the name outside the effect, whether it comes first."""
    start, end = effect.node.byte_range
    return {use.start_byte < start for use in side.uses_of(name) if not start <= use.start_byte < end}


@lru_cache(maxsize=256)
def _may_change(source: ParsedFile, name: str) -> bool:
    """A function assigns to this variable from outside it, so any call may."""
    names, rules = scopes_of(source), source.language.scoping
    for node in source.occurrences(name) if names.is_declared(name) else ():
        is_redirected = node.parent is not None and node.parent.type in rules.file_binders | rules.outer_binders
        bindings = names.lookup(node) if rules.is_written(node) else []
        if is_redirected or (bindings and source.function_of(bindings[0].node) != source.function_of(node)):
            return True
    return False


def check_optional_chains(change: Change) -> Iterator[Diagnostic]:
    """A `?.` skips the rest of its chain, so a chain that grows or shrinks skips other code."""
    for hunk in change.hunks:
        if "?." in hunk.old.text and "?." in hunk.new.text:
            old, new = _chains(hunk.old), _chains(hunk.new)
            if old and new and not (old <= new or (None in old and None in new)):
                yield change.doubt(
                    "conditional-effect", hunk, "an optional chain would skip a different part of the code"
                )


def _chains(side: Side) -> set[str | None]:
    """The text of each optional chain, or None for one that is all of the code."""
    source = side.source

    def is_top(node: Node) -> bool:
        parent = node.parent
        return node in side.roots or parent is None or not (is_link(source, parent) and parent.children[0] == node)

    chains = [node for node in side.nodes if is_link(source, node) and is_top(node) and optional_chain(source, node)]
    return {None if node.byte_range == side.span else "".join(source.of(node).split()) for node in chains}
