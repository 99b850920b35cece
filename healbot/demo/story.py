"""The demo's story. The people and GitHub are played here; everything that is shown comes from healbot's real runs."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, Literal

from healbot.demo.double import events
from healbot.demo.double.hub import Hub
from healbot.demo.double.records import Pull
from healbot.demo.double.runner import Step
from healbot.demo.double.server import Server
from healbot.demo.sample import sample
from healbot.errors import HealbotError
from healbot.settings import STATE_BRANCH, Settings
from healbot.state.files import state_paths

_REPORT = "contract-report.txt"
_SITE = "https://github.example"
_STORE, _ISSUES, _RESOLUTIONS, _ = state_paths(Settings())


@dataclass(frozen=True)
class Chapter:
    title: str
    text: str


@dataclass(frozen=True)
class Exhibit:
    caption: str
    content: str
    kind: Literal["text", "markdown", "diff"] = "text"


def tell(folder: Path, today: date) -> Iterator[Chapter | Exhibit]:
    hub = Hub(folder)
    with Server(hub).running():
        hub.commit(sample("main", today))
        pull = hub.open_pull(sample("feature", today), head="checkout", title="Add the checkout")
        yield from _first_run(hub, pull)
        yield from _merge(hub, pull)
        yield from _fix_by_hand(hub, pull, today)
        yield from _same_mistake(hub, today)
        yield from _linter_finding(hub, today)


def _first_run(hub: Hub, pull: Pull) -> Iterator[Chapter | Exhibit]:
    yield Chapter(
        "1. A pull request breaks three contracts",
        "The store has a gold pattern for LOG-001. AUTH-001 has only an example, and PRICE-001 has no guidance at all.",
    )
    report, log = _run_workflow(hub, pull)
    yield Exhibit("The failed check", report)
    yield Exhibit("healbot's log", log)
    fix = hub.pulls[-1]
    yield _commits(hub, fix)
    yield _posted(hub, f"Pull request #{fix.number} into {fix.base}: {fix.title}", fix.body)
    yield _posted(hub, f"The comment on #{pull.number}", pull.comments[0].body)
    yield _store_changes(hub, hub.default_branch)
    yield _open_issues(hub)


def _merge(hub: Hub, pull: Pull) -> Iterator[Chapter | Exhibit]:
    yield Chapter(
        "2. A reviewer merges the fix",
        "The next check no longer finds the two conditions. Their resolutions carry the id of the heal.",
    )
    fix = hub.pulls[-1]
    hub.merge(fix, delete_branch=True)
    _run_action(Step(hub, events.pull_request(hub, fix)))
    _run_workflow(hub, pull)
    yield Exhibit(_RESOLUTIONS, hub.read(STATE_BRANCH, _RESOLUTIONS))
    yield _open_issues(hub)


def _fix_by_hand(hub: Hub, pull: Pull, today: date) -> Iterator[Chapter | Exhibit]:
    yield Chapter(
        "3. The author fixes the escalation",
        "healbot compares the code before and after, and keeps the edit as a pattern. It takes no credit for this one.",
    )
    before = hub.branches()[STATE_BRANCH]
    commit = hub.commit(sample("fix-by-hand", today), pull, "Format the total in the customer's currency")
    diff = hub.bare.git("show", "--unified=1", "--format=", commit)
    yield Exhibit("The author's commit", diff[diff.index("+++") :], "diff")
    _run_workflow(hub, pull)
    yield _store_changes(hub, before)
    yield Exhibit(f"The new line of {_RESOLUTIONS}", hub.read(STATE_BRANCH, _RESOLUTIONS).splitlines()[-1])
    yield _posted(hub, f"The comment on #{pull.number}, edited in place", pull.comments[0].body)


def _same_mistake(hub: Hub, today: date) -> Iterator[Chapter | Exhibit]:
    yield Chapter(
        "4. Another pull request makes the same mistake",
        "The new pattern is silver, so it is suggested. Once people have accepted it often enough, it is applied.",
    )
    pull = hub.open_pull(sample("same-mistake", today), head="refunds", title="Confirm refunds")
    _run_workflow(hub, pull)
    yield _posted(hub, f"The comment on #{pull.number}", pull.comments[0].body)
    for comment in pull.review_comments:
        yield _posted(hub, f"The one-click suggestion on {comment.path}", comment.body)


def _linter_finding(hub: Hub, today: date) -> Iterator[Chapter | Exhibit]:
    yield Chapter(
        "5. A pull request fails the team's linter",
        "No contract is needed. healbot takes the linter's safe fix, and runs the linter again to prove it. A short "
        "script stands in for ESLint here, so that the demo needs no Node.",
    )
    pull = hub.open_pull(sample("linter", today), head="coupons", title="Add coupons")
    report, _ = _run_workflow(hub, pull)
    yield Exhibit("The failed check", report)
    fix = hub.pulls[-1]
    yield _commits(hub, fix)
    yield _posted(hub, f"Pull request #{fix.number} into {fix.base}: {fix.title}", fix.body)


def _commits(hub: Hub, fix: Pull) -> Exhibit:
    commits = hub.bare.git("log", "--reverse", "--patch", "--unified=1", "--format=%n%s", f"{fix.base}..{fix.head}")
    return Exhibit(f"The commits on {fix.head}", re.sub("(?m)^(diff --git|index|--- a/).*\n", "", commits), "diff")


def _run_workflow(hub: Hub, pull: Pull) -> tuple[str, str]:
    """The contract check, then the Action with the check's output as its report. Returns both logs."""
    step = Step(hub, events.pull_request(hub, pull), {"report": _REPORT})
    report = step.run("check").log
    (step.workspace / _REPORT).write_text(report, "utf-8")
    return report, _run_action(step)


def _run_action(step: Step) -> str:
    outcome = step.run()
    if outcome.status:
        raise HealbotError(f"The demo's run of the Action failed. Please report this, with its log:\n{outcome.log}")
    # The runner acts on workflow commands and does not print them.
    return re.sub("(?m)^::.*\n", "", outcome.log).replace(step.env["GITHUB_SERVER_URL"], _SITE)


def _posted(hub: Hub, caption: str, body: str) -> Exhibit:
    visible = re.sub("(?s)<!--.*?-->\n*", "", body)
    return Exhibit(caption, visible.replace(hub.server_url, _SITE), "markdown")


def _store_changes(hub: Hub, since: str) -> Exhibit:
    def patterns(revision: str) -> dict[str, dict[str, Any]]:
        return {pattern["id"]: pattern for pattern in json.loads(hub.read(revision, _STORE))["patterns"]}

    old, lines = patterns(since), []
    for name, pattern in patterns(STATE_BRANCH).items():
        if name not in old:
            template = {key: value for key, value in pattern["fix_template"].items() if key != "instructions"}
            lines.append(f"{name} is new: {pattern['tier']}, {pattern['confidence']:.2f}")
            lines += [f"  {key}: {value}" for key, value in template.items()]
        elif pattern != old[name]:
            lines.append(name)
            lines += [f"  {key}: {was} -> {pattern[key]}" for key, was in old[name].items() if pattern[key] != was]
    return Exhibit(f"What changed in {_STORE}, on {STATE_BRANCH}", "\n".join(lines))


def _open_issues(hub: Hub) -> Exhibit:
    issues = json.loads(hub.read(STATE_BRANCH, _ISSUES))["issues"]
    lines = [f"{issue['severity']:7}{issue['condition']:38}{issue.get('heal_task_id', '')}" for issue in issues]
    return Exhibit(f"The open issues in {_ISSUES}", "\n".join(line.rstrip() for line in lines))
