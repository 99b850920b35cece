"""`propose-command`: a team's own script or agent edits a scratch copy, and only the one file comes back."""

import dataclasses
import json
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from healbot.diagnostics import Diagnostic
from healbot.fixes.engine import fix_from_text
from healbot.heal.assignment import Assignment, Attempt
from healbot.heal.gates.detection import Inspector
from healbot.heal.job import Job
from healbot.heal.providers.provider import next_round
from healbot.heal.state import UnitState
from healbot.heal.worker import TimeoutWorker
from healbot.masking import mask, mask_violation
from healbot.process import TimedOut, run_shell
from healbot.repo.tree import Tree
from healbot.shell import last_words


class _NoProposalError(Exception):
    """The message completes "propose-command ..."."""


class Proposer:
    is_guidance = True

    def __init__(self, job: Job, worker: TimeoutWorker, state: UnitState) -> None:
        self._job, self._worker, self._state = job, worker, state
        self._answers: dict[tuple[str, int], Attempt | None] = {}

    def attempts(self) -> Iterator[Attempt]:
        # It is told of each failure, so it may answer differently for the same text.
        key = (self._state.latest.text, len(self._state.failed))
        if key not in self._answers:
            self._answers[key] = self._ask()
        yield from filter(None, [self._answers[key]])

    def _ask(self) -> Attempt | None:
        state = self._state
        try:
            text = self._proposed_text()
        except _NoProposalError as error:
            state.declined.append(Diagnostic("provider-failed", "rejected", f"propose-command {error}", state.path))
            return None
        return self._worker.run(_checked, state.assignment, state.latest, text)

    def _proposed_text(self) -> str:
        state, settings, before = self._state, self._job.settings, self._state.latest.text
        with tempfile.TemporaryDirectory(prefix="healbot-propose-", ignore_cleanup_errors=True) as folder:
            scratch = _copy(self._job.tree, Path(folder))
            (scratch.root / state.path).write_bytes(state.content)
            brief = json.dumps(_brief(state)).encode()
            done = run_shell(settings.propose_command, scratch.root, settings.propose_timeout, brief)
            content = scratch.read(state.path)
        if done.status is None:
            raise TimedOut(f"propose-command passed propose-timeout ({settings.propose_timeout:g} s)")
        if done.status:
            raise _NoProposalError(f"exited with {done.status}{last_words(done.output)}")
        try:
            text = (content or b"").decode("utf-8-sig")
        except UnicodeDecodeError:
            raise _NoProposalError("wrote text that is not UTF-8") from None
        if not text.strip():
            raise _NoProposalError("emptied or deleted the file")
        if before.count("\r\n") == before.count("\n") > 0:
            text = re.sub("\r?\n", "\r\n", text)
        if text == before:
            raise _NoProposalError("left the file as it was")
        return text


def _checked(inspector: Inspector, assignment: Assignment, previous: Attempt, text: str) -> Attempt:
    target = inspector.target(assignment, previous.text, previous.remaining, "proposer")
    fix = fix_from_text(target, text, "apply the proposed edit").with_diagnostics(
        Diagnostic("untrusted-source", "needs_review", "it comes from propose-command", assignment.path)
    )
    attempt = inspector.extend(assignment, next_round(previous, "proposer"), fix)
    # An edit that the checks refused outright still counts as a try, so that the command hears why.
    return (
        inspector.judge(assignment, previous, attempt)
        if fix.edits
        else dataclasses.replace(attempt, text=text, fix=attempt.fix.with_diagnostics(*attempt.fix.declined))
    )


def _copy(tree: Tree, folder: Path) -> Tree:
    """Regular files only: a symlink would lead the proposer's writes back out of the copy."""
    for path in tree.paths:
        if (content := tree.read(path)) is not None:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
            shutil.copymode(tree.root / path, folder / path)
    return Tree(folder, tree.paths)


def _brief(state: UnitState) -> dict[str, Any]:
    rule = state.rule
    violations = [mask_violation(violation, rule) for violation in state.left or state.found.violations]
    return {
        "rule": {
            "id": rule.id,
            "title": rule.title,
            "forbidden_patterns": [pattern.written for pattern in rule.forbidden],
            "required_patterns": [pattern.written for pattern in rule.required],
            "violating_examples": [mask(example) for example in rule.violating_examples],
            "compliant_examples": rule.compliant_examples,
        },
        "file": state.path,
        "violations": [
            {"kind": v.kind, "line": v.line, "column": v.column, "match": v.match, "message": v.message}
            for v in violations
        ],
        "attempts": [
            {"round": event.round, "actions": event.actions, "error": event.error and mask(event.error)}
            for event in state.events
        ],
    }
