"""`propose-command`: a team's own script or agent edits a scratch copy, and only the one file comes back."""

import json
import re
import shutil
import tempfile
from pathlib import Path
from typing import Any

from healbot.heal.job import Job
from healbot.heal.providers.templates import Attempt
from healbot.heal.work import Work
from healbot.masking import mask, mask_violation
from healbot.process import TimedOut, run_shell
from healbot.repo.tree import Tree
from healbot.shell import last_words


def ask_proposer(job: Job, work: Work) -> Attempt:
    path, seconds = work.focus.path, job.settings.propose_timeout
    with tempfile.TemporaryDirectory(prefix="healbot-propose-", ignore_cleanup_errors=True) as folder:
        scratch = _copy(job.tree, Path(folder))
        (scratch.root / path).write_bytes(work.encode(work.text))
        done = run_shell(job.settings.propose_command, scratch.root, seconds, json.dumps(_brief(work)).encode())
        content = scratch.read(path)
    if done.status is None:
        raise TimedOut(f"propose-command passed propose-timeout ({seconds:g} s)")
    if done.status:
        return _nothing(work, f"exited with {done.status}{last_words(done.output)}")
    try:
        text = (content or b"").decode("utf-8-sig")
    except UnicodeDecodeError:
        return _nothing(work, "wrote text that is not UTF-8")
    if not text.strip():
        return _nothing(work, "emptied or deleted the file")
    if work.text.count("\r\n") == work.text.count("\n") > 0:
        text = re.sub("\r?\n", "\r\n", text)
    if text == work.text:
        return _nothing(work, "left the file as it was")
    return Attempt(text, summaries=("apply the proposed edit",), reviews=("it comes from propose-command",))


def _nothing(work: Work, why: str) -> Attempt:
    return Attempt(work.text, declined=(f"propose-command {why}.",))


def _copy(tree: Tree, folder: Path) -> Tree:
    """Regular files only: a symlink would lead the proposer's writes back out of the copy."""
    for path in tree.paths:
        if (content := tree.read(path)) is not None:
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
            shutil.copymode(tree.root / path, folder / path)
    return Tree(folder, tree.paths)


def _brief(work: Work) -> dict[str, Any]:
    rule = work.rule
    violations = [mask_violation(violation, rule) for violation in work.left or work.violations]
    return {
        "rule": {
            "id": rule.id,
            "title": rule.title,
            "forbidden_patterns": [pattern.written for pattern in rule.forbidden],
            "required_patterns": [pattern.written for pattern in rule.required],
            "violating_examples": [mask(example) for example in rule.violating_examples],
            "compliant_examples": rule.compliant_examples,
        },
        "file": work.focus.path,
        "violations": [
            {"kind": v.kind, "line": v.line, "column": v.column, "match": v.match, "message": v.message}
            for v in violations
        ],
        "attempts": [
            {"round": event.round, "actions": event.actions, "error": event.error and mask(event.error)}
            for event in work.events
        ],
    }
