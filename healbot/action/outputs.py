"""What a run leaves with the runner: the log, annotations, outputs, files and the job summary."""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence

from healbot.forge.runner import Level, Runner
from healbot.masking import mask
from healbot.model import HealRun
from healbot.render.github.commit_text import is_readable
from healbot.render.github.posts import job_summary, remark_summary
from healbot.render.github.run_view import Delivery, RunView
from healbot.render.heal.json import heal_json
from healbot.render.heal.text import heal_text

_LEVELS: dict[str, Level] = {"escalated": "error", "skipped": "error", "suggested": "warning", "fixed": "notice"}
_HAS_FIX = "healbot has a fix."
_MOST_ANNOTATIONS = 10  # of each level; the runner drops the rest


def publish(runner: Runner, view: RunView, patch: bytes, warnings: Sequence[str]) -> None:
    own = [mask(warning, view.run.secrets) for warning in (*warnings, view.delivery.obstacle) if warning]
    run = dataclasses.replace(view.run, warnings=tuple(dict.fromkeys((*own, *view.run.warnings))))
    where = f"The fix is at {view.delivery.url}" if view.delivery.url else ""
    runner.log(heal_text(run, not_applied=view.withheld) + where)
    shown: Counter[Level] = Counter()
    for level, message, properties in _annotations(run, view):
        shown[level] += 1
        if shown[level] <= _MOST_ANNOTATIONS:
            runner.annotate(level, message, **properties)
    _set_outputs(runner, run, _outcome(view), view.delivery, patch)
    runner.add_summary(job_summary(dataclasses.replace(view, run=run)))


def publish_remark(runner: Runner, remark: str, warnings: Sequence[str]) -> None:
    """For a run that looked at no code."""
    run = HealRun("", warnings=tuple(dict.fromkeys(map(mask, warnings))))
    runner.log(remark)
    for warning in run.warnings:
        runner.annotate("warning", warning, title="healbot")
    _set_outputs(runner, run, "clean", Delivery(), b"")
    runner.add_summary(remark_summary(remark, run.warnings))


def _outcome(view: RunView) -> str:
    outcomes = {result.outcome for result in view.results}
    if not outcomes:
        return "clean" if view.run.complete else "partial"
    if outcomes == {"fixed"}:
        return "fixed"
    return "escalated" if "escalated" in outcomes and "fixed" not in outcomes else "partial"


def _set_outputs(runner: Runner, run: HealRun, outcome: str, delivery: Delivery, patch: bytes) -> None:
    counts = Counter(result.outcome for result in run.results)
    runner.set_outputs(
        {
            "outcome": outcome,
            **{name: counts[name] for name in ("fixed", "suggested", "escalated")},
            "pull-request-number": delivery.number or "",
            "pull-request-url": delivery.url if delivery.number else "",
            "branch": delivery.branch or "",
            "result-file": runner.write_file("healbot-result.json", runner.scrub(heal_json(run)).encode()),
            "patch-file": runner.write_file("healbot.patch", patch) if patch else "",
        }
    )


def _annotations(run: HealRun, view: RunView) -> Iterator[tuple[Level, str, dict[str, object]]]:
    for warning in run.warnings:
        yield "warning", warning, {"title": "healbot"}
    for result in view.results:
        line = next((violation.line for violation in result.violations), None)
        advice = result.rca or (f"healbot has a fix: {result.summary}." if is_readable(result.summary) else _HAS_FIX)
        message = "\n".join(filter(None, [result.message, advice]))
        yield (
            _LEVELS[result.outcome],
            message,
            {"file": result.file, "line": line, "title": result.rule_id or "healbot"},
        )
