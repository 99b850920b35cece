"""A rule about a global or an import is not about a variable or a member that merely has its name."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.bindings.new_names import shadowing
from healbot.fixes.checks.change import Change
from healbot.syntax.scopes import scopes_of


def check_matched_names(change: Change) -> Iterator[Diagnostic]:
    before, names = change.before, scopes_of(change.before)
    if any(violation.kind == "linter" for violation in change.target.violations):  # a linter resolves names itself
        return
    for hunk in change.hunks:
        for use in hunk.old.uses:
            name = before.of(use)
            is_head = use.start_byte == hunk.old.start and change.target.starts_between(*use.byte_range)
            is_meant = name in change.spelt or (is_head and change.is_removed(use) and not hunk.new.uses_of(name))
            is_meant = is_meant and not names.is_still_built_in(use)
            if is_meant and names.is_shared(name) and name not in change.needs and (bindings := names.lookup(use)):
                # A rule may be about the import itself, as when it goes in favour of the built-in.
                is_dropped = bindings[0].imported and change.is_removed(bindings[0].node)
                if not is_dropped and (why := shadowing(before, use, bindings)):
                    yield change.reject("shadowed-name", hunk, why)
                elif bindings[0].imported and (supertype := change.project.supertype_with(before, use)):
                    why = f"`{name}` here is inherited from {supertype}, and is not the one that the rule means"
                    yield change.reject("shadowed-name", hunk, why)


def check_lookalikes(change: Change) -> Iterator[Diagnostic]:
    """A regex for the function `debug` also matches `job.debug`, and one for the decorator `@a` also `b @a`."""
    before, target = change.before, change.target
    for violation in () if change.policy.saw_file else target.violations:
        if violation.kind != "forbidden" or not (violation.pattern and violation.pattern.regex):
            continue
        node, place = before.at(violation.start), (violation.start, violation.end)
        if not change.is_removed(node):
            continue
        if node.start_byte == violation.start and before.is_member(node) and _means_free_name(change, node):
            yield change.reject("false-match", place, f"`{before.of(node)}` here belongs to another object")
        operator = node.child_by_field_name("operator")
        if operator and operator.start_byte == violation.start and re.match(r"@\w", violation.match or ""):
            yield change.reject("false-match", place, "the `@` here is an operator, and starts no decorator")


def _means_free_name(change: Change, member: Node) -> bool:
    """The name is a global or an import, and its owner is not just another way to reach that one."""
    before, rules = change.before, change.language.scoping
    name, owner = before.of(member), before.of(member.prev_sibling and member.prev_sibling.prev_sibling)
    if owner in rules.global_owners or any(f".{name}" in each for each in change.target.rule.violating_examples):
        return False
    imports = scopes_of(before).imports_of(name)
    if imports:
        return not any(re.split(r"\W", each.module)[-1] == re.split(r"\W", owner)[-1] for each in imports)
    return name in rules.global_names and all(hunk.only_deletes for hunk in change.hunks)
