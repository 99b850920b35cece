"""Under `fix: new`: leaves out the violations that the merge base has too."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from healbot.detectors.linters.run import Linters
from healbot.detectors.linters.versions import Version, VersionLinter
from healbot.heal.gates.detection import Inspector, as_text
from healbot.heal.job import Job
from healbot.heal.worker import TimeoutWorker
from healbot.model import Unit, Violation
from healbot.repo.hunks import added_lines


def old_findings(job: Job, linters: Linters, findings: Iterable[Violation]) -> dict[Unit, list[str]]:
    """The trimmed line of each finding at the merge base, for the files that have changed since and have findings."""
    if (base := job.base) is None:
        return {}
    paths = {finding.file for finding in findings if finding.file and finding.is_repeatable}
    changed = {path: old for path in sorted(paths) if (old := base(path)) not in (None, job.tree.read(path))}
    lines = defaultdict(list)
    with VersionLinter(linters) as versions:
        alone = [Version(path, as_text(old or b"")) for path, old in changed.items() if versions.lints_alone(path)]
        found = list(versions.lint_files(alone).values()) if alone else []
        if any(map(versions.compiles, changed)):
            sources = ((path, base(path)) for path in (*job.tree.paths, *job.removed) if versions.compiles(path))
            found.append(versions.lint_sources({path: old for path, old in sources if old is not None}))
    for finding in (each for listed in found for each in listed or ()):
        lines[Unit(finding.rule_id, finding.file)].append(finding.source_line)
    return lines


def new_violations(
    job: Job,
    worker: TimeoutWorker,
    unit: Unit,
    violations: Sequence[Violation],
    slow_rules: frozenset[str],
    linted: Sequence[str] = (),
) -> list[Violation]:
    """Those of a unit's violations that the merge base lacks. `linted` is the unit's part of `old_findings`."""
    if job.base is None:
        return list(violations)
    required = [v for v in violations if v.kind == "required" and _newly_missing(job, job.base, worker, v)]
    matches = [violation for violation in violations if violation.kind != "required"]
    old, content = (job.base(unit.file), job.tree.read(unit.file)) if unit.file and matches else (None, None)
    if old is None or content is None:
        return matches + required
    if old == content:
        return required
    if not matches[0].is_repeatable:  # nothing tells what the tool said of the old file, so an old line counts as old
        lines: Sequence[str] = [line.strip() for line in as_text(old).split("\n")]
    else:
        lines = linted if matches[0].kind == "linter" else worker.run(_lines, unit, as_text(old), slow_rules)
    return _only_new(matches, lines, as_text(old), as_text(content)) + required


def _only_new(matches: Sequence[Violation], old_lines: Sequence[str], old_text: str, text: str) -> list[Violation]:
    """`old_lines` holds the trimmed line of each match in the old text."""
    old = Counter(old_lines)
    copies = defaultdict(list)
    for match in matches:
        copies[match.source_line].append(match)
    # Where a line has gained a copy, only its neighbours can tell which one is new.
    unclear = any(0 < old[line] < len(found) for line, found in copies.items())
    added = added_lines(*map(_trimmed, (old_text, text))) if unclear else set()
    new = (m for line, found in copies.items() for m in sorted(found, key=lambda m: m.line in added)[old[line] :])
    return sorted(new, key=lambda match: match.start)


def _trimmed(text: str) -> bytes:
    return "".join(f"{line.strip()}\n" for line in text.split("\n")).encode()


def _lines(inspector: Inspector, unit: Unit, text: str, slow_rules: frozenset[str]) -> list[str]:
    return [each.source_line for each in inspector.matches(unit.file or "", text, slow_rules, unit.rule_id)]


def _newly_missing(job: Job, base: Callable[[str], bytes | None], worker: TimeoutWorker, missing: Violation) -> bool:
    if missing.file:
        old = base(missing.file)
        if old is None or worker.run(Inspector.meets, missing, missing.file, old):
            return True
        if job.settings.required == "every":
            return False
    # The pattern may have gone from any file of the scope, or with one.
    paths = [*worker.run(_scope_paths, missing.rule_index), *job.removed]
    versions = [(path, content) for path in paths if (content := base(path)) is not None]
    changed = ((path, content) for path, content in versions if content != job.tree.read(path))
    lost = any(
        worker.run(Inspector.meets, missing, path, content)
        and not worker.run(Inspector.meets, missing, path, job.tree.read(path))
        for path, content in changed
    )
    return lost or not versions


def _scope_paths(inspector: Inspector, rule_index: int) -> list[str]:
    return inspector.scope_paths(rule_index)
