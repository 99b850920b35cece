"""A heal as the `HEAL-LOOP:` reports that people read in a terminal or a job's log."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator

from healbot.model import HealRun, PatternUse, Result, Violation
from healbot.patterns.store import TIERS

_LINES_SHOWN = 8
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_HEADLINES = {
    "fixed": "FIX APPLIED SUCCESSFULLY",
    "suggested": "FIX SUGGESTED",
    "escalated": "ESCALATION REQUIRED",
    "skipped": "SKIPPED",
}
_ORIGINS = {
    "pattern": "pattern store",
    "hint": "contract's hint",
    "inference": "contract's example",
    "linter": "linter",
    "proposer": "propose-command",
    None: "contract",
}


def heal_text(run: HealRun, diffs: bool = False, dry_run: bool = False) -> str:
    """Suggestions always show their diff; `diffs` shows those of the fixes too."""
    blocks = ["\n".join(_block(result, run.max_iterations, diffs)) for result in run.results if _is_shown(result)]
    text = "\n\n".join(filter(None, ["\n".join(run.notices), *blocks, _summary(run, dry_run)]))
    # Files and reports may hold escape sequences, which a terminal would obey.
    return _CONTROL.sub("?", text.replace("\r\n", "\n")) + "\n"


def _is_shown(result: Result) -> bool:
    return result.reason != "preexisting"


def _block(result: Result, limit: int, diffs: bool) -> Iterator[str]:
    yield f"HEAL-LOOP: {_HEADLINES[result.outcome]}"
    for label, value in _fields(result, limit):
        if value:
            yield textwrap.indent(f"{label}:{value}" if value.startswith("\n") else f"{label}: {value}", "  ")
    if result.diff and (diffs or result.outcome != "fixed"):
        yield textwrap.indent(result.diff.rstrip("\n"), "    ", lambda _: True)


def _fields(result: Result, limit: int) -> Iterator[tuple[str, str | None]]:
    yield "Rule", " - ".join(filter(None, [result.rule_id, result.message])) if result.rule_id else "none"
    yield "File", f"{result.file}{_at(result.violations)}" if result.file else "none"
    attempts = f"{len(result.events)}/{limit}"
    failed = [
        f"Attempt {event.round}/{limit} failed: {', '.join(event.actions)} ({event.error or 'no new edit'})"
        for event in result.events
        if not event.success
    ]
    pattern = ", ".join(map(_pattern, result.patterns)) or "none"
    if result.outcome == "escalated":
        errors = [event.error for event in result.events if event.error]
        yield "Attempts", attempts
        yield "Last error", errors[-1] if errors else result.message or result.reason
        yield "Strategies tried", _below(failed) or "none"
        yield "Pattern", pattern
    elif result.outcome != "skipped":
        yield "Strategy", result.strategy and f"{result.strategy} (from the {_ORIGINS[result.origin]})"
        yield "Attempts", attempts + _below(failed)
        yield "Fix", result.summary
        yield "Pattern", pattern
    yield "Not covered", _at(result.left).strip(" ()")
    yield "Recommendation", result.rca
    yield from (("Note", note) for note in result.notes)
    yield "The rule's examples suggest this hint", _below((result.suggested_hint or "").splitlines())


def _below(lines: list[str]) -> str:
    return "".join(f"\n  {line}" for line in lines)


def _at(violations: tuple[Violation, ...]) -> str:
    lines = sorted({violation.line for violation in violations if violation.line})
    more = f" and {len(lines) - _LINES_SHOWN} more" if len(lines) > _LINES_SHOWN else ""
    listed = ", ".join(map(str, lines[:_LINES_SHOWN]))
    return f" ({'line' if len(lines) == 1 else 'lines'} {listed}{more})" if lines else ""


def _pattern(use: PatternUse) -> str:
    score = f"{use.confidence:.2f}" + (f" -> {use.new_confidence:.2f}" if use.new_confidence != use.confidence else "")
    rise = TIERS.index(use.tier) - TIERS.index(use.new_tier)
    move = f", {'promoted' if rise > 0 else 'demoted'} to {use.new_tier}" if rise else ""
    return f"{use.id} ({use.tier}, {score}{move})"


def _summary(run: HealRun, dry_run: bool) -> str:
    count = Counter(result.outcome for result in run.results)
    counts = ", ".join(f"{count[outcome]} {outcome}" for outcome in ("fixed", "suggested", "escalated", "skipped"))
    lines = [f"HEAL-LOOP: {counts}."]
    if old := sum(not _is_shown(result) for result in run.results):
        lines.append(f"{old} of the skipped are in the merge base too; `fix: all` heals those.")
    if count["suggested"]:
        lines.append("`healbot heal --apply-suggestions` applies the suggestions.")
    if not run.complete:
        lines.append("Some rules or files were not checked: see the warnings.")
    return "\n".join([*lines, "This was a dry run: nothing was written."] if dry_run else lines)
