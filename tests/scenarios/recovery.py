"""Breaks a run at one request, runs it again, and compares the end with that of one clean run."""

import json
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from tests.scenarios.usual import ISSUES, RESOLUTIONS, STATE, STORE
from tests.support import faults
from tests.support.github import serving

# What differs between two worlds that had the same history: markers, ports, ids and commit hashes.
_ACCIDENTS = re.compile(r"<!--.*?-->|127\.0\.0\.1:\d+|runs/\d+|\b[0-9a-f]{7,40}\b", re.DOTALL)


def killed_before_effect(process):
    return lambda request, respond: process.kill()


def killed_after_effect(process):
    def fault(request, respond):
        process.kill()
        respond(request)

    return fault


KILLS = (killed_before_effect, killed_after_effect)


def end_state(github):
    def text(body):
        return _ACCIDENTS.sub("", body)

    def stored(path):
        return github.bare.ask("show", f"{STATE}:{path}") or "{}"

    return {
        "threads": [(issue.title, issue.state, issue.labels, text(issue.body)) for issue in github.issues.values()],
        "comments": [[(text(c.body), c.reactions) for c in issue.comments] for issue in github.issues.values()],
        "reviews": [
            (pull.merged, pull.reviewers, len(pull.reviews), [text(comment.body) for comment in pull.review_comments])
            for pull in github.pulls
        ],
        "branches": {
            name: (github.bare.git("rev-parse", f"{sha}^{{tree}}"), sorted(github.subjects(sha)))
            for name, sha in github.branches().items()
            if name != STATE
        },
        "patterns": [
            [pattern[key] for key in ("id", "confidence", "applied_count", "success_count", "failure_count")]
            for pattern in json.loads(stored(STORE)).get("patterns", [])
        ],
        "issues": sorted(
            (issue["condition"], issue["severity"], "heal_task_id" in issue)
            for issue in json.loads(stored(ISSUES)).get("issues", [])
        ),
        "resolutions": sorted(
            (record.get("condition"), "heal_task_id" in record)
            for record in map(json.loads, stored(RESOLUTIONS).splitlines())
        ),
    }


@dataclass
class CleanRun:
    story: object
    requests: list
    state: dict

    @property
    def writes(self):
        return [index for index, request in enumerate(self.requests) if request.writes]


def clean_run(story):
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as github:
        github.grant_as_init()
        event, inputs = story(github)
        github.server.requests.clear()
        github.heal(event, **inputs)
        return CleanRun(story, github.server.requests, end_state(github))


def check_recovery(clean, fault, index):
    """Raises AssertionError unless a run that meets `fault` at request `index`, then another, equal the clean run."""
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as github:
        github.grant_as_init()
        event, inputs = clean.story(github)
        first = _broken_run(github, event, inputs, fault, index)
        where = f"{clean.story.__name__}, {fault.__name__} at {index} ({describe(clean.requests[index])})"
        assert github.server.intercept.fired, f"{where}: the run ended before that request"
        assert first.status in ((-9,) if fault in KILLS else (0, 2)), f"{where}: exit {first.status}\n{first.log}"
        assert "Traceback" not in first.log, f"{where}\n{first.log}"
        assert github.token not in first.log + first.summary, f"{where}: the token was printed"
        second = github.run_here(event, **inputs)
        assert second.status == 0, f"{where}: the second run ended with {second.status}\n{second.log}"
        for key, value in end_state(github).items():
            assert value == clean.state[key], f"{where}: {key}\n  is     {value}\n  is not {clean.state[key]}"


def _broken_run(github, event, inputs, fault, index):
    if fault not in KILLS:
        github.server.intercept = faults.once(fault, lambda request: True, skip=index)
        return github.run_here(event, **inputs)
    step = github.step(event, **inputs)
    process = step.start()
    github.server.intercept = faults.once(fault(process), lambda request: True, skip=index)
    return step.finish(process)


def describe(request):
    return f"{request.method} {request.path}"
