"""The list of checks. Every one runs on every fix, and all that they find is reported."""

from collections.abc import Callable, Iterable

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks import (
    comments,
    dependencies,
    effects,
    false_match,
    import_cycles,
    operands,
    partly_known,
    pragmas,
    structure,
    vacuous,
)
from healbot.fixes.checks.bindings import calls, declarations, exports, new_names, survivors
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.limits import distance, losses, respelling
from healbot.syntax.registry import language_of, syntax_verdict

Check = Callable[[Change], Iterable[Diagnostic]]

TEXT_CHECKS: tuple[Check, ...] = (pragmas.check_suppressions, partly_known.check_grammar_only)
# What these find may be resolved by the edits of other files.
PROJECT_CHECKS: tuple[Check, ...] = (exports.check_exports, exports.check_methods, exports.check_imported_names)
# These need a language that healbot can analyse, and a file that still parses.
TREE_CHECKS: tuple[Check, ...] = (
    structure.check_compiles,
    structure.check_attributes,
    structure.check_prologues,
    structure.check_returns,
    structure.check_moved_returns,
    operands.check_operands,
    operands.check_results,
    operands.check_spelling,
    false_match.check_matched_names,
    false_match.check_lookalikes,
    survivors.check_survivors,
    survivors.check_implicit_names,
    survivors.check_tested_globals,
    partly_known.check_markup_names,
    new_names.check_new_names,
    calls.check_timing,
    calls.check_recursion,
    declarations.check_declarations,
    declarations.check_keys,
    declarations.check_constants,
    declarations.check_captures,
    declarations.check_unused,
    *PROJECT_CHECKS,
    effects.check_effects,
    effects.check_optional_chains,
    comments.check_comments,
    pragmas.check_pragmas,
    import_cycles.check_import_cycles,
    dependencies.check_dependencies,
    vacuous.check_vacuous,
    losses.check_lost_statements,
    losses.check_reachable,
    distance.check_distance,
    distance.check_imports,
    respelling.check_respelling,
)


def run_checks(change: Change, checks: tuple[Check, ...] = TREE_CHECKS) -> list[Diagnostic]:
    target, found = change.target, []
    if syntax_verdict(target.path, target.text, change.new_text) == "broken":
        found.append(change.reject("syntax-error", None, "the edited file does not parse"))
    is_analysed = not found and not change.is_text and language_of(target.path) is not None
    for check in (*TEXT_CHECKS, *checks * is_analysed):
        found += check(change)
    return list(dict.fromkeys(found))
