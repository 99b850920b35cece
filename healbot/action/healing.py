"""The main job for one commit of a pull request or branch: heal, deliver, explain, and record."""

import dataclasses
import shlex

from healbot.action.code import Code
from healbot.action.comments.notices import post_notice
from healbot.action.comments.suggestions import post_suggestions
from healbot.action.context import Context, GitHub, open_context
from healbot.action.fix_pr.commits import commit_fixes
from healbot.action.fix_pr.delivery import deliver, withdraw_fix
from healbot.action.fix_pr.pulls import FixPulls
from healbot.action.heads import STALE, is_head
from healbot.action.memory.checks import is_inconclusive, record_check, remember_check
from healbot.action.memory.teaching import learn_from_people, record
from healbot.action.places import Place
from healbot.action.reports import CheckReports
from healbot.action.stage import checkout_stage
from healbot.errors import HealbotError
from healbot.heal.run import heal
from healbot.model import HealRun, Unit
from healbot.patterns.identity import digest
from healbot.render.github.run_view import RunView
from healbot.repo.ancestry import last_change
from healbot.state.files import state_paths

_DRY = "This was a dry run, so nothing was pushed, posted or saved."
_FORK = " A fork's own run has a read-only token: add a `workflow_run` workflow to comment there."
# Commands are left out: an input may hold a secret, and nothing masks what is posted.
_REPRODUCED = ("contracts", "linters", "matching", "required", "max-iterations", "patterns-file", "state-branch")
_LOOKS = 10


class Healing:
    def __init__(self, github: GitHub, place: Place, head: str) -> None:
        self._github, self._place = github, place
        self._code = Code(github, place, head)
        self.context: Context = open_context(github, self._code.settings_file)
        settings = self.context.settings
        self._base = self._code.merge_base if (settings.fix or ("new" if place.pull else "all")) == "new" else None
        self._commit = last_change(github.remote, head, state_paths(settings).holds)
        self._job = self._code.job(settings, self.context.journal.state.store, self._base)
        self._reports = CheckReports(github, self._job)
        self._carried: frozenset[Unit] = frozenset()  # what the last heal knew from other runs
        self.task_id = f"heal-{digest([github.runner.repository, place.name, self._commit])[:8]}"
        self.view: RunView | None = None  # kept up to date, so that a failure later on loses no fix
        self.patch = b""

    def run(self, withheld: str = "") -> bool:
        """`withheld` is a reason to deliver nothing. Returns whether there is state to save."""
        context, place, head = self.context, self._place, self._code.head
        fixes = FixPulls(context, place)
        learn_from_people(context, place, self._code, self._job, fixes.scope)
        if context.settings.dry_run:
            withheld = _DRY
        elif not withheld and not is_head(context, place, head, look_again=False):
            withheld = STALE
        view, commit = self._heal(fixes, withheld)
        if withheld:
            return False
        # Tests take time. Meanwhile the branch may move, a person may refuse the fix, or another job may deliver.
        for _ in range(_LOOKS):
            if not is_head(context, place, head, look_again=True):
                self.view = dataclasses.replace(view, withheld=STALE)
                return False
            context.journal.reload()
            earlier, fixes = fixes, FixPulls(context, place)
            if fixes.refused != earlier.refused or self._overlooks(view, fixes):
                view, commit = self._heal(fixes, "")
            elif self._conclude(fixes, view, commit):
                return True
        raise HealbotError(f"{place.fix_branch} kept moving while healbot tried to update it. Run the job again.")

    def _known_units(self, fixes: FixPulls) -> frozenset[Unit]:
        """What other runs have found here. Each job of a matrix sees only a part of the tests."""
        return self.context.journal.state.open_units(self._place.name) | fixes.branch.content.units

    def _overlooks(self, view: RunView, fixes: FixPulls) -> bool:
        answered = {result.unit for result in view.run.results}
        return bool(view.results and (self._known_units(fixes) & view.run.firing) - answered - self._carried)

    def _heal(self, fixes: FixPulls, withheld: str) -> tuple[RunView, str]:
        """Also gives the last of the fix's local commits."""
        github, place, head, state = self._github, self._place, self._code.head, self.context.journal.state
        self._carried = self._known_units(fixes)
        with checkout_stage(github, self._code, self._job.contracts) as stage:
            job = dataclasses.replace(
                self._job,
                store=state.store,
                reports=self._reports.with_units(self._carried),
                stage=None if withheld or place.fork else stage,
                refused=fixes.refused,
                recheck=state.open_units(place.name),
                task_id=self.task_id,
            )
            run = heal(job)
        # A branch answers for its standing violations too, even where `fix: new` leaves them alone.
        standing = {result.unit for result in run.results if result.reason == "preexisting"}
        run = dataclasses.replace(
            run,
            results=self._reports.without_mended(run.results, self._carried),
            firing=run.firing if place.pull else run.firing | (standing & job.recheck),
            secrets=run.secrets | github.runner.credentials,
        )
        commit = commit_fixes(github, head, run)
        self.patch = github.remote.patch(head, commit) if run.changes else b""
        self.view = self._view(run, withheld)
        return self.view, commit

    def _conclude(self, fixes: FixPulls, view: RunView, commit: str) -> bool:
        """False if another job pushed first."""
        context, place, head, run = self.context, self._place, self._code.head, view.run
        waiting = fixes.is_waiting(head)
        if not is_inconclusive(run, self._known_units(fixes)):
            delivery = deliver(context, place, fixes, view, head, commit) if run.changes else withdraw_fix(fixes, head)
            if delivery is None:
                return False
            self.view = view = dataclasses.replace(view, delivery=delivery)
            with self._github.if_allowed(f"{_FORK if place.fork else ''} The job summary has it all."):
                post_notice(context, place, view)
                if place.pull and view.having("suggested"):
                    post_suggestions(context, place.pull.number, head, view, self._code.reader(self._code.merge_base))
        if not place.fork:
            record(context, run.pattern_changes, fixes.scope)
        record_check(context, place, run, view.delivery.branch is not None, waiting)
        remember_check(context, place, self._commit, self._base)
        return True

    def _view(self, run: HealRun, withheld: str) -> RunView:
        runner, place = self._github.runner, self._place
        given = {name: runner.inputs[name].splitlines() for name in _REPRODUCED if name in runner.inputs}
        flags = [word for name, values in given.items() for value in values for word in (f"--{name}", value.strip())]
        command = shlex.join(["healbot", "heal", "--dry-run", *(["--fix", "new"] if self._base else []), *flags])
        parent, patch = place.pull.number if place.pull else None, self.patch.decode(errors="replace")
        return RunView(run, runner.web_url, self._commit, place.branch, parent, command, patch, withheld=withheld)
