"""Heals one commit with the reviewers' answers so far, and commits the fixes locally. It writes nothing to GitHub."""

import shlex
from dataclasses import dataclass, replace
from itertools import groupby

from healbot.action.code import Code
from healbot.action.context import Context
from healbot.action.fix_pr.all_fixes import AllFixes
from healbot.action.fix_pr.commits import commit_fixes
from healbot.action.fix_pr.delivery import ReadyFix
from healbot.action.fix_pr.slices import Slicer
from healbot.action.memory.answers import Answers, answers_for
from healbot.action.memory.undoing import parts_of
from healbot.action.places import Place
from healbot.action.reports import collect_reports
from healbot.action.stage import checkout_stage
from healbot.heal.job import Job
from healbot.heal.run import heal
from healbot.llm.memory import MEMO_PREFIX
from healbot.llm.session import open_session
from healbot.model import HealRun, Unit
from healbot.patterns.identity import digest
from healbot.render.github.run_view import RunView
from healbot.repo.ancestry import last_change
from healbot.shell import as_argument
from healbot.state.files import state_paths

# Commands are left out: an input may hold a secret.
_REPRODUCED = ("contracts", "linters", "matching", "required", "max-iterations", "patterns-file", "state-branch")


@dataclass(frozen=True)
class Plan:
    whole: ReadyFix  # every fix together
    patch: bytes
    fixes: dict[int, ReadyFix]  # what the fix branches should hold: the slices by number, or the whole as 0
    # What the plan rests on.
    answers: Answers
    known: frozenset[Unit]
    layout: object


class Planner:
    def __init__(self, context: Context, place: Place, code: Code, follow_up: bool) -> None:
        github, settings = context.github, context.settings
        self._context, self._place, self._code, self._follow_up = context, place, code, follow_up
        self.base = code.merge_base if (settings.fix or ("new" if place.base else "all")) == "new" else None
        self._commit = last_change(github.remote, code.head, state_paths(settings).holds)
        self.task_id = f"heal-{digest([github.runner.repository, place.name, self._commit])[:8]}"
        self.job = code.job(settings, context.journal.state.store, self.base)
        remembered = context.journal.state.memos(MEMO_PREFIX)
        # A fork's code is never sent: its author could spend the budget, and write the prompt.
        self._model = (
            None if place.fork else open_session(settings, github.runner.model_key, remembered, github.now.date())
        )
        self._reports = None if follow_up else collect_reports(github, self.job)

    def known_units(self, fixes: AllFixes) -> frozenset[Unit]:
        """What other runs have found here. Each job of a matrix sees only a part of the tests."""
        return self._context.journal.state.open_units(self._place.name) | fixes.units

    def plan(self, fixes: AllFixes, withheld: str) -> Plan:
        github, place, state = self._context.github, self._place, self._context.journal.state
        known, answers = self.known_units(fixes), self._answers(fixes)
        with checkout_stage(github, self._code, self.job.contracts) as stage:
            job = replace(
                self._with_selection(known),
                store=state.store,
                stage=None if withheld or place.fork else stage,
                model=None if withheld and not self.job.settings.dry_run else self._model,
                recheck=state.open_units(place.name),
                task_id=self.task_id,
                **answers._asdict(),
            )
            run = heal(job)
            slices = self._slices(job, run, fixes) if fixes.is_sliced and not withheld else {}
        for key, value in self._model.memory.changes.items() if self._model else ():
            self._context.journal.remember(key, value)
        # A branch answers for its standing violations too, even where `fix: new` leaves them alone.
        standing = {result.unit for result in run.results if result.reason == "preexisting"}
        run = run if place.pull else replace(run, firing=run.firing | (standing & job.recheck))
        whole, patch = self._ready(run, withheld)
        ready = {number: self._ready(each, withheld, number)[0] for number, each in slices.items()}
        return Plan(
            whole, patch, {0: whole} if run.changes and not fixes.is_sliced else ready, answers, known, fixes.layout
        )

    def is_outdated(self, plan: Plan, fixes: AllFixes) -> bool:
        view = plan.whole.view
        overlooked = (self.known_units(fixes) & view.run.firing) - {r.unit for r in view.run.results} - plan.known
        return (plan.answers, plan.layout) != (self._answers(fixes), fixes.layout) or bool(view.results and overlooked)

    def _answers(self, fixes: AllFixes) -> Answers:
        return answers_for(self._context, self._place, self._code.tree.read, fixes.open_numbers)

    def _with_selection(self, known: frozenset[Unit]) -> Job:
        """A failing report may show only a part, so what other runs have found is healed with it."""
        settings = self._context.settings
        if self._reports:
            return replace(self.job, reports=self._reports.reports, units=known if self._reports.fail else frozenset())
        is_scanned = self._place.pull is None and not (settings.report or settings.artifact)
        return replace(self.job, reports=[], units=known) if self._follow_up and known and not is_scanned else self.job

    def _slices(self, job: Job, whole: HealRun, fixes: AllFixes) -> dict[int, HealRun]:
        slicer = Slicer(job.settings, whole, lambda units: heal(replace(job, reports=[], units=units)))
        current = {n: fix.units for n, fix in fixes.pending.items() if n and not fix.branch.is_foreign}
        frozen = [fix.units for fix in fixes.pending.values() if fix.branch.is_foreign]
        return slicer.plan(current, frozen, fixes.newest_slice)

    def _ready(self, run: HealRun, withheld: str, number: int = 0) -> tuple[ReadyFix, bytes]:
        """Also gives the patch."""
        github, place, head = self._context.github, self._place, self._code.head
        run = replace(run, secrets=run.secrets | github.runner.credentials)
        commit = commit_fixes(github, head, run)
        patch = github.remote.patch(head, commit) if run.changes else b""
        parent, text = place.pull.number if place.pull else None, patch.decode(errors="replace")
        view = RunView(run, github.runner.web_url, self._commit, place.branch, parent, self._command(run, number), text)
        view = replace(view, withheld=withheld, slice=number)
        return ReadyFix(view, head, commit, parts_of(run, view.having("fixed"), self._code.tree.read)), patch

    def _command(self, run: HealRun, slice_number: int) -> str:
        inputs = self._context.github.runner.inputs
        given = {name: inputs[name].splitlines() for name in _REPRODUCED if name in inputs}
        flags = [word for name, values in given.items() for value in values for word in (f"--{name}", value.strip())]
        if slice_number:
            flags += (word for rule_id, _ in groupby(c.rule_id for c in run.changes) for word in ("--rule", rule_id))
            flags += sorted({as_argument(path) for change in run.changes for path in change.files})
        return shlex.join(["healbot", "heal", "--dry-run", *(["--fix", "new"] if self.base else []), *flags])
