"""A heal as the `HEAL-LOOP:` reports that people read in a terminal or a job's log."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator

from healbot.model import HealRun, PatternUse, Result, Violation
from healbot.patterns.store import TIERS
from healbot.render.words import TIER_MEANINGS, model_usage

DRY_RUN = "This was a dry run: nothing was written."

_LINES_SHOWN = 8
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_HEADLINES = {
    "fixed": "FIX APPLIED SUCCESSFULLY",
    "suggested": "FIX SUGGESTED",
    "escalated": "ESCALATION REQUIRED",
    "skipped": "SKIPPED",
}
# The names of the loop's events are for the JSON. Any other action is a strategy, named as in a hint.
_EVENTS = {
    "discovery_none": "the search found no edit",
    "discovery_timeout": "the search took too long",
    "discovery_crashed": "the search crashed",
    "no_progress_same_fix": "the search found only the same edit again",
    "repeated_none_guard_triggered": "so healbot stopped",
    "repeated_identical_guard_triggered": "so healbot stopped",
    "test_timeout": "whose test took too long",
}
_ORIGINS = {
    "pattern": "pattern store",
    "hint": "contract's hint",
    "inference": "contract's example",
    "linter": "linter",
    "proposer": "propose-command",
    "model": "language model",
    None: "contract",
}


def heal_text(run: HealRun, not_applied: str = "") -> str:
    """`not_applied` is the sentence on why the fixes were only found. They then show their diff, as suggestions do."""
    shown = list(filter(_is_shown, run.results))
    blocks = ["\n".join(_block(result, run.max_iterations, is_preview=bool(not_applied))) for result in shown]
    tiers = {tier for result in shown for use in result.patterns for tier in (use.tier, use.new_tier)}
    legend = "\n".join(f"{tier.capitalize()} means {TIER_MEANINGS[tier]}." for tier in TIERS if tier in tiers)
    text = "\n\n".join(filter(None, ["\n".join(run.notices), *blocks, legend, _summary(run, not_applied)]))
    # Files and reports may hold escape sequences, which a terminal would obey.
    return _CONTROL.sub("?", text.replace("\r\n", "\n")) + "\n"


def prompts_text(run: HealRun) -> str:
    prompts = run.model.unsent if run.model else ()
    blocks = [f"HEAL-LOOP: PROMPT {number} OF {len(prompts)}\n{prompt}" for number, prompt in enumerate(prompts, 1)]
    return _CONTROL.sub("?", "\n\n".join(blocks) or "HEAL-LOOP: The model would be sent nothing.") + "\n\n"


def _is_shown(result: Result) -> bool:
    return result.reason != "preexisting"


def _block(result: Result, limit: int, is_preview: bool) -> Iterator[str]:
    is_fix = result.outcome == "fixed"
    yield f"HEAL-LOOP: {'FIX FOUND, NOT WRITTEN' if is_fix and is_preview else _HEADLINES[result.outcome]}"
    for label, value in _fields(result, limit, is_preview):
        if value:
            yield textwrap.indent(f"{label}:{value}" if value.startswith("\n") else f"{label}: {value}", "  ")
    if result.diff and (is_preview or not is_fix):
        yield textwrap.indent(result.diff.rstrip("\n"), "    ", lambda _: True)


def _fields(result: Result, limit: int, is_preview: bool) -> Iterator[tuple[str, str | None]]:
    yield "Rule", " - ".join(filter(None, [result.rule_id, result.message])) if result.rule_id else "none"
    yield "File", f"{result.file}{_at(result.violations)}" if result.file else "none"
    attempts, failed = f"{len(result.events)}/{limit}", list(_failed_attempts(result, limit))
    pattern = ", ".join(_pattern(use, is_preview) for use in result.patterns) or "none"
    if result.outcome == "escalated":
        yield "Attempts", attempts
        yield "Last error", _last_error(result)
        yield "Strategies tried", _below(failed) or "none"
        yield "Pattern", pattern
    elif result.outcome != "skipped":
        yield "Strategy", result.strategy and f"{result.strategy} (from the {_ORIGINS[result.origin]})"
        yield "Attempts", attempts + _below(failed)
        yield "Fix", result.summary
        yield "Pattern", pattern
    yield "Not covered", _at(result.left).strip(" ()")
    yield "Recommendation", result.advice or result.rca
    yield from (("Note", note) for note in result.notes)
    yield "The rule's examples suggest this hint", _below((result.suggested_hint or "").splitlines())


def _last_error(result: Result) -> str:
    if result.advice:
        return (result.rca or "").removesuffix(result.advice).strip()
    # A failure that is no rule's has its message on no other line.
    return "none" if result.rule_id else result.message or "none"


def _failed_attempts(result: Result, limit: int) -> Iterator[str]:
    """An error is left out where another line of the block has it."""
    told = result.rca or ""
    for event in (event for event in result.events if not event.success):
        what = ", ".join(_EVENTS.get(action, action) for action in event.actions)
        error = (event.error or "").rstrip(".")
        yield f"Attempt {event.round}/{limit} failed: {what}" + (f" ({error})" if error not in told else "")
        told += f"\n{error}"


def _below(lines: list[str]) -> str:
    return "".join(f"\n  {line}" for line in lines)


def _at(violations: tuple[Violation, ...]) -> str:
    lines = sorted({violation.line for violation in violations if violation.line})
    more = f" and {len(lines) - _LINES_SHOWN} more" if len(lines) > _LINES_SHOWN else ""
    listed = ", ".join(map(str, lines[:_LINES_SHOWN]))
    return f" ({'line' if len(lines) == 1 else 'lines'} {listed}{more})" if lines else ""


def _pattern(use: PatternUse, is_preview: bool) -> str:
    score = f"{use.confidence:.2f}" + (f" -> {use.new_confidence:.2f}" if use.new_confidence != use.confidence else "")
    rise = TIERS.index(use.tier) - TIERS.index(use.new_tier)
    move = f", {'would be ' * is_preview}{'promoted' if rise > 0 else 'demoted'} to {use.new_tier}" if rise else ""
    return f"{use.id} ({use.tier}, {score}{move})"


def _summary(run: HealRun, not_applied: str) -> str:
    count = Counter(result.outcome for result in run.results)
    others = ", ".join(f"{count[outcome]} {outcome}" for outcome in ("suggested", "escalated", "skipped"))
    lines = [f"HEAL-LOOP: {count['fixed']} {'fixable' if not_applied else 'fixed'}, {others}."]
    if old := sum(not _is_shown(result) for result in run.results):
        lines.append(f"{old} of the skipped are in the merge base too; `fix: all` heals those.")
    if count["suggested"]:
        lines.append("`healbot heal --apply-suggestions` applies the suggestions.")
    if run.model:
        lines.append(f"The model {run.model.name}: {model_usage(run.model)}.")
    if not run.complete:
        lines.append("Some rules or files were not checked: see the warnings.")
    return "\n".join(filter(None, [*lines, not_applied]))
