"""A rule about a global or an import is not about a variable that merely has its name."""

from collections.abc import Iterator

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
            if is_meant and names.is_shared(name) and name not in change.needs and (bindings := names.lookup(use)):
                # A rule may be about the import itself, as when it goes in favour of the built-in.
                is_dropped = bindings[0].imported and change.is_removed(bindings[0].node)
                if not is_dropped and (why := shadowing(before, use, bindings)):
                    yield change.reject("shadowed-name", hunk, why)
