"""The sentence that says what stopped healbot, and what a person should do."""

from collections import defaultdict
from collections.abc import Iterable

from healbot.diagnostics import Diagnostic
from healbot.heal.assignment import Attempt
from healbot.heal.state import UnitState
from healbot.model import Reason, Rule, Unit

_LINES_SHOWN = 5
_CAUSES_SHOWN = 3
_WITHHELD = (
    " The linter's own fix is withheld, since more of your commits fixed this rule in another way. "
    "To get it back, add the rule's `by-linter` id from `healbot patterns` to `disabled-patterns`."
)
BY_HAND = "Fix it by hand"
REFUSED = f"A reviewer refused this fix, so it is not offered again. {BY_HAND}."
UNCHECKED = "The scan had to skip this file or a part of this rule. Mend what its warning names, or fix it by hand."


def unseen(reason: Reason, unit: Unit, seconds: float) -> str:
    """For a unit that the report names and the scan does not find broken."""
    rule, file = unit
    where = f" in {file}" if file else ""
    return {
        "unknown_rule": f"No contract has the rule {rule}. Check the `contracts` setting, or fix it by hand.",
        "out_of_scope": f"{file} is outside the scope of {rule}, so it is not edited. "
        "Fix it by hand, or make the test and the contract's scope agree.",
        "protected_path": f"{file} is a protected file, which is never edited. Fix it by hand.",
        "timeout": f"A pattern of {rule} did not finish within {seconds:g} s and its memory limit{where}. "
        "Rewrite it so that it does not backtrack, or raise `discovery-timeout`.",
        "not_reproduced": f"The report says that {rule} fails{where}, but its patterns find nothing wrong. "
        "Run the test again on this code; if it still fails, fix it by hand or make the contract match the test.",
    }[reason]


def other_failure(reason: Reason) -> str:
    if reason == "build_error":
        return "The code does not compile, which no contract can fix. Correct the build error and run the checks again."
    return "An end-to-end journey failed, which no contract can fix. Run that test and find what changed for the user."


def no_guidance(rule: Rule) -> str:
    return (
        f"No hint or trusted pattern covers this match. {BY_HAND}, and the Action or `healbot learn` will learn from "
        f"that commit; or {_hint_advice(rule)}."
    )


def _hint_advice(rule: Rule) -> str:
    if rule.auto_fix is None:
        return f"give {rule.id} an `auto_fix` hint in {rule.contract or 'a contract'}"
    return f"make the hint of {rule.id} in {rule.contract} cover this code"


def bad_hint(error: Exception) -> str:
    return f"{str(error).rstrip('.')}. Correct the hint and run healbot again."


def stopped(state: UnitState) -> str:
    """For a unit that a guard or a command stopped."""
    if state.stop == "no_guidance":
        is_withheld = any(finding.edits for finding in state.assignment.violations)
        return state.cause or no_guidance(state.rule) + _WITHHELD * is_withheld
    endings = {
        "needs_review": "The fix could not be proven",
        "timeout": "Time ran out",
        "exhausted": f"No fix passed in {len(state.events)} round{'s' * (len(state.events) != 1)}",
        "no_progress": "The only fix on offer was tried, and failed",
    }
    return f"{endings.get(state.stop or '', 'No safe edit was found')}: {last_error(state)}. {advice(state)}"


def advice(state: UnitState) -> str:
    """The last sentence of `stopped`. Empty where nothing could be tried, so that there is no error to tell from it."""
    proposed = any(attempt.origin == "proposer" for _, attempt in state.failed)
    by_command = proposed or any(each.code == "provider-failed" for each in state.declined)
    remedy = "correct `propose-command`" if by_command else _hint_advice(state.rule)
    return {
        "no_guidance": "",
        "needs_review": "Correct the command and run healbot again.",
        "timeout": "Raise that limit, or fix it by hand.",
        "exhausted": f"{BY_HAND}, or raise `max-iterations`.",
    }.get(state.stop or "", f"{BY_HAND}, or {remedy}.")


def last_error(state: UnitState) -> str:
    errors = [event.error for event in state.events if event.error][-1:]
    timed_out = errors if state.stop == "timeout" else []
    failed = [describe(state, attempt.errors) for _, attempt in state.failed[-1:]]
    candidates = (state.cause, *timed_out, *failed, describe(state, state.declined, latest=True), *errors)
    last = next(filter(None, candidates), "nothing in the rule's hint, patterns or example fits this code").rstrip(".")
    # A failed edit does not explain why the model, which is asked after it, gave none.
    unanswered = (d for d in state.declined if d.code in ("model-failed", "not-sent") and d.message not in last)
    return "; ".join(filter(None, [last, describe(state, unanswered, latest=True)]))


def unfinished(attempt: Attempt) -> str:
    if any(violation.kind == "required" for violation in attempt.remaining):
        return "no code uses the required pattern yet"
    count = len(attempt.remaining)
    return "1 match is left" if count == 1 else f"{count} matches are left"


def review(state: UnitState) -> str:
    why = describe(state, (each for each in state.diagnostics if each.applicability != "safe"))
    return f"The fix is only suggested: {why}. Check the diff, and apply it if it is right."


def describe(state: UnitState, diagnostics: Iterable[Diagnostic], latest: bool = False) -> str:
    """Each cause once, with its lines in the real file. With `latest`, only the last few."""
    lines_by_cause: dict[str, set[int]] = defaultdict(set)
    located = list(map(state.draft.locate, diagnostics))
    # Where one hint of a list fits a line, it is no news that the others do not.
    explained = {each.line for each in located if each.code != "no-match"} - {None}
    for diagnostic in (each for each in located if each.code != "no-match" or each.line not in explained):
        lines_by_cause[diagnostic.message.rstrip(".")].update(filter(None, [diagnostic.line]))
    causes = [f"{_places(sorted(lines))}: {cause}" if lines else cause for cause, lines in lines_by_cause.items()]
    if latest or len(causes) <= 2 * _CAUSES_SHOWN:
        return "; ".join(causes[-_CAUSES_SHOWN:] if latest else causes)
    return "; ".join([*causes[:_CAUSES_SHOWN], f"{len(causes) - 2 * _CAUSES_SHOWN} more", *causes[-_CAUSES_SHOWN:]])


def _places(lines: list[int]) -> str:
    more = f" and {len(lines) - _LINES_SHOWN} more" if len(lines) > _LINES_SHOWN else ""
    return f"{'Line' if len(lines) == 1 else 'Lines'} {', '.join(map(str, lines[:_LINES_SHOWN]))}{more}"
