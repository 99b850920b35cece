"""Under `fix: new`: leaves out the violations that the merge base has too."""

from collections.abc import Callable, Sequence

from healbot.heal.baseline import Baseline
from healbot.heal.inspector import Inspector, as_text
from healbot.heal.job import Job
from healbot.heal.worker import TimeoutWorker
from healbot.model import Unit, Violation


def new_violations(
    job: Job, bounded: TimeoutWorker, unit: Unit, violations: Sequence[Violation], slow_rules: frozenset[str]
) -> tuple[list[Violation], Baseline]:
    """A unit's new violations, and the matches that it had before."""
    if job.base is None:
        return list(violations), Baseline()
    required = [v for v in violations if v.kind == "required" and _newly_missing(job, job.base, bounded, v)]
    matches = [violation for violation in violations if violation.kind != "required"]
    old, content = (job.base(unit.file), job.tree.read(unit.file)) if unit.file and matches else (None, None)
    if old is None or content is None:
        return matches + required, Baseline()
    text = as_text(old)
    lines = [v.source_line for v in matches] if old == content else bounded.run(_lines, unit, text, slow_rules)
    standing = Baseline(tuple(lines), text)
    return standing.only_new(matches, as_text(content)) + required, standing


def _lines(inspector: Inspector, unit: Unit, text: str, slow_rules: frozenset[str]) -> list[str]:
    return [v.source_line for v in inspector.matches(unit.file or "", text, slow_rules) if v.rule_id == unit.rule_id]


def _newly_missing(job: Job, base: Callable[[str], bytes | None], bounded: TimeoutWorker, missing: Violation) -> bool:
    if missing.file:
        old = base(missing.file)
        if old is None or bounded.run(Inspector.meets, missing, missing.file, old):
            return True
        if job.settings.required == "every":
            return False
    # The pattern may have gone from any file of the scope, or with one.
    paths = [*bounded.run(_scope_paths, missing.rule_index), *job.removed]
    versions = [(path, content) for path in paths if (content := base(path)) is not None]
    changed = ((path, content) for path, content in versions if content != job.tree.read(path))
    lost = any(
        bounded.run(Inspector.meets, missing, path, content)
        and not bounded.run(Inspector.meets, missing, path, job.tree.read(path))
        for path, content in changed
    )
    return lost or not versions


def _scope_paths(inspector: Inspector, rule_index: int) -> list[str]:
    return inspector.scope_paths(rule_index)
