"""The sentence that says what stopped healbot, and what a person should do."""

import re
from collections import defaultdict

from healbot.heal.work import Work
from healbot.model import Reason, Rule, Unit

_LINES_SHOWN = 5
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
        return f"give {rule.id} an `auto_fix` hint in {rule.contract}"
    return f"make the hint of {rule.id} in {rule.contract} cover this code"


def stopped(work: Work) -> str:
    """For a unit that a guard or a command stopped."""
    last = last_error(work)
    if work.stop == "no_guidance":
        return work.cause or no_guidance(work.rule)
    if work.stop == "needs_review":
        return f"The fix could not be proven: {last}. Correct the command and run healbot again."
    if work.stop == "timeout":
        return f"Time ran out: {last}. Raise that limit, or fix it by hand."
    if work.stop == "exhausted":
        return f"No fix passed in {len(work.events)} round(s): {last}. {BY_HAND}, or raise `max-iterations`."
    if work.stop == "no_progress":
        return f"The only fix on offer was tried, and {last}. {BY_HAND}, or correct the rule's hint or pattern."
    command_failed = any(why.startswith("propose-command exited") for why in work.declined)
    advice = "correct `propose-command`" if command_failed else _hint_advice(work.rule)
    return f"No safe edit was found: {last}. {BY_HAND}, or {advice}."


def last_error(work: Work) -> str:
    failed = [tried.attempt.error for tried in work.failed[-1:]]
    errors = [event.error for event in work.events if event.error][-1:]
    timed_out = errors if work.stop == "timeout" else []
    declined = ["; ".join(_each_once(work.declined)[-3:])]
    candidates = (work.cause, *timed_out, *failed, *declined, *errors)
    return next(filter(None, candidates), "nothing in the rule's hint, patterns or example fits this code").rstrip(".")


def _each_once(declined: list[str]) -> list[str]:
    """Sentences such as "Line 3: why.", with the lines that share a cause joined."""
    lines_by_cause: dict[str, list[str]] = defaultdict(list)
    for why in dict.fromkeys(declined):
        placed = re.fullmatch(r"(?s)Line (\d+): (.*)", why)
        lines_by_cause[(placed[2] if placed else why).rstrip(".")] += [placed[1]] if placed else []
    return [f"{_places(lines)}: {cause}" if lines else cause for cause, lines in lines_by_cause.items()]


def _places(lines: list[str]) -> str:
    more = f" and {len(lines) - _LINES_SHOWN} more" if len(lines) > _LINES_SHOWN else ""
    return f"{'Line' if len(lines) == 1 else 'Lines'} {', '.join(lines[:_LINES_SHOWN])}{more}"


def review(reasons: list[str]) -> str:
    why = "; ".join(re.sub("^The ", "the ", reason.rstrip(".")) for reason in reasons)
    return f"The fix is only suggested: {why}. Check the diff, and apply it if it is right."
