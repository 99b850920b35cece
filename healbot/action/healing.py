"""The main job for one commit of a pull request or branch: heal, deliver, explain, and record."""

import contextlib
import dataclasses
import shlex
from collections.abc import Iterator

from healbot.action import memos
from healbot.action.checks import is_inconclusive, record_check, remember_check
from healbot.action.code import Code
from healbot.action.context import Context, GitHub, open_context
from healbot.action.delivery import deliver
from healbot.action.fix_branch import commit_fixes
from healbot.action.fix_pulls import FixPulls
from healbot.action.notices import post_notice
from healbot.action.places import Place
from healbot.action.reports import Collector
from healbot.action.stage import checkout_stage
from healbot.action.suggestions import post_suggestions
from healbot.action.teaching import learn_from_people, record
from healbot.forge.pulls import get_pull
from healbot.heal.run import heal
from healbot.model import HealRun, Unit
from healbot.patterns.identity import digest
from healbot.render.scene import Delivery, Scene
from healbot.repo.ancestry import differ_only_in, last_change
from healbot.repo.scratch import RefusedError
from healbot.state.files import state_paths

STALE = "This commit is no longer the head of an open pull request or a branch, so nothing was delivered."
_DRY = "This was a dry run, so nothing was pushed, posted or saved."
# Commands are left out: an input may hold a secret, and nothing masks what is posted.
_REPRODUCED = ("contracts", "matching", "required", "max-iterations", "patterns-file", "state-branch")


class Healing:
    def __init__(self, github: GitHub, place: Place, head: str) -> None:
        self._github, self._place = github, place
        self._code = Code(github, place, head)
        self.context: Context = open_context(github, self._code.settings_file)
        settings = self.context.settings
        self._base = self._code.merge_base if (settings.fix or ("new" if place.pull else "all")) == "new" else None
        # A commit of state files alone is not a new head.
        self._commit = last_change(github.remote, head, state_paths(settings).holds)
        self.task_id = f"heal-{digest([github.runner.repository, place.name, self._commit])[:8]}"
        self.scene: Scene | None = None  # kept up to date, so that a failure later on loses no fix
        self.patch = b""

    def run(self, withheld: str = "") -> bool:
        """`withheld` is a reason to deliver nothing. Returns whether there is state to save."""
        context, place, head = self.context, self._place, self._code.head
        fix_pulls = FixPulls(context, place)
        fix_pulls.settle()
        withheld = withheld or (_DRY if context.settings.dry_run else self._staleness(look_again=False))
        run = self._heal(fix_pulls, commands=not withheld and not place.fork)
        commit = commit_fixes(context, head, run)
        self.patch = self._github.remote.patch(head, commit) if run.changes else b""
        self.scene = self._scene(run)
        # Tests take time, and the branch may have moved meanwhile.
        if withheld := withheld or self._staleness(look_again=True):
            self.scene = dataclasses.replace(self.scene, withheld=withheld)
            return False
        waiting = fix_pulls.is_waiting(head)
        if not is_inconclusive(run, context.journal.state.open_units(place.name)):
            self._hand_over(fix_pulls, self.scene, commit)
        if not place.fork:
            record(context, run.pattern_changes, fix_pulls.scope)
        record_check(context, place, run, self.scene.delivery.branch is not None, waiting)
        remember_check(context, place, self._commit, self._base)
        return True

    def _heal(self, fix_pulls: FixPulls, commands: bool) -> HealRun:
        context, place, journal = self.context, self._place, self.context.journal
        job = self._code.job(context.settings, journal.state.store, self._base)
        open_units, seen = journal.state.open_units(place.name), journal.recall(place.memo(memos.SEEN), memos.Seen)
        evidence = Collector(self._github, job).collect(
            open_units if seen and seen.head == self._commit else frozenset()
        )
        learn_from_people(context, place, self._code, job.contracts, fix_pulls.scope)
        with checkout_stage(self._github, self._code) as stage:
            run = heal(
                dataclasses.replace(
                    job,
                    store=journal.state.store,
                    reports=evidence.reports,
                    stage=stage if commands else None,
                    refused=fix_pulls.refused,
                    recheck=open_units,
                    task_id=self.task_id,
                )
            )
        alone = evidence.rules_only and not any(r.rule_id and r.reason != "preexisting" for r in run.results)
        # A branch answers for its standing violations too, even where `fix: new` leaves them alone.
        standing = {Unit(r.rule_id, r.file) for r in run.results if r.rule_id and r.reason == "preexisting"}
        return dataclasses.replace(
            run,
            results=tuple(result for result in run.results if result.rule_id or not alone),
            firing=run.firing if place.pull else run.firing | (standing & open_units),
            secrets=run.secrets | self._github.runner.credentials,
        )

    def _hand_over(self, fix_pulls: FixPulls, scene: Scene, commit: str) -> None:
        context, place, head = self.context, self._place, self._code.head
        if scene.run.changes:
            delivery = deliver(context, place, fix_pulls, scene, head, commit)
            self.scene = scene = dataclasses.replace(scene, delivery=delivery)
        elif fix_pulls.open and fix_pulls.branch.is_foreign:
            obstacle = (
                f"A person has committed to `{place.fix_branch}`, so healbot leaves it and its pull request open."
            )
            self.scene = scene = dataclasses.replace(scene, delivery=Delivery(obstacle=obstacle))
        elif not fix_pulls.holds_refused_fix():
            fix_pulls.withdraw("healbot closed this, because the branch no longer needs it.", head)
        with self._if_allowed():
            post_notice(context, place, scene)
            if place.pull and scene.having("suggested"):
                post_suggestions(context, place.pull.number, head, scene, self._code.reader(self._code.merge_base))

    @contextlib.contextmanager
    def _if_allowed(self) -> Iterator[None]:
        try:
            yield
        except RefusedError as error:
            fork = " A fork's run has a read-only token: add a `workflow_run` workflow to comment there."
            self._github.warnings.append(f"{error}{fork if self._place.fork else ''} The job summary has it all.")

    def _staleness(self, look_again: bool) -> str:
        remote, place, pull, ours = self._github.remote, self._place, self._place.pull, self._code.head
        if pull and look_again:
            with contextlib.suppress(RefusedError):
                pull = get_pull(self._github.api, pull.number)
        # The API can lag behind a push, so git is asked wherever it has the branch.
        head = pull.head.sha if pull and place.fork else remote.branches(look_again).get(place.branch)
        if head is None or (pull and not pull.is_open):
            return STALE
        is_state = state_paths(self.context.settings).holds
        current = head == ours or (remote.obtain(head, place.ref) and differ_only_in(remote, ours, head, is_state))
        return "" if current else STALE

    def _scene(self, run: HealRun) -> Scene:
        runner, place = self._github.runner, self._place
        given = {name: runner.inputs[name].splitlines() for name in _REPRODUCED if name in runner.inputs}
        flags = [word for name, values in given.items() for value in values for word in (f"--{name}", value.strip())]
        command = shlex.join(["healbot", "heal", "--dry-run", *(["--fix", "new"] if self._base else []), *flags])
        return Scene(
            run,
            runner.web_url,
            self._commit,
            place.branch,
            place.pull.number if place.pull else None,
            command,
            self.patch.decode(errors="replace"),
        )
