"""The main job for one commit of a pull request or branch: heal, deliver, explain, and record."""

from dataclasses import replace

from healbot.action.code import Code
from healbot.action.comments.notices import post_notice
from healbot.action.comments.suggestions import post_suggestions
from healbot.action.context import Context, GitHub, open_context
from healbot.action.events.request import HealRequest
from healbot.action.fix_pr.all_fixes import AllFixes
from healbot.action.fix_pr.delivery import deliver, withdraw_fix
from healbot.action.heads import STALE, is_head
from healbot.action.memory import memos
from healbot.action.memory.checks import credit_slices, is_inconclusive, progress_of, record_check, remember_check
from healbot.action.memory.reverts import Revert, charge_reverts, note_reverts
from healbot.action.memory.teaching import learn_from_people, record
from healbot.action.planning import Plan, Planner
from healbot.errors import HealbotError
from healbot.model import Score
from healbot.render.github.run_view import Delivery, RunView, SliceView

_DRY = "This was a dry run, so nothing was pushed, posted or saved."
_FORK = " A fork's own run has a read-only token: add a `workflow_run` workflow to comment there."
_LOOKS = 10


class Healing:
    def __init__(self, github: GitHub, request: HealRequest) -> None:
        self._github, self._request, self._place = github, request, request.place
        self._code = Code(github, request.place, request.head)
        self.context: Context = open_context(github, self._code.settings_file)
        self._planner = Planner(self.context, request.place, self._code, request.follow_up)
        self._reverts: list[Revert] = []
        self.task_id = self._planner.task_id
        self.view: RunView | None = None  # kept up to date, so that a failure later on loses no fix
        self.patch = b""

    def run(self) -> bool:
        """Returns whether there is state to save."""
        context, place, code, steering = self.context, self._place, self._code, self._request.steering
        fixes = AllFixes(context, place)
        learn_from_people(context, place, code, self._planner.job, fixes.scope)
        self._reverts = note_reverts(context, place, code, code.merge_base if place.pull else None)
        withheld = _DRY if context.settings.dry_run else self._request.withheld
        if not withheld and not is_head(context, place, code.head, look_again=False):
            withheld = STALE
        plan = self._plan(fixes, withheld)
        if withheld or (steering and not steering.carry_out(context, place, code, fixes, plan.whole.view.run)):
            return False
        # Tests take time. Meanwhile the branch may move, a person may refuse the fix, or another job may deliver.
        for _ in range(_LOOKS):
            if not is_head(context, place, code.head, look_again=True):
                self.view = replace(plan.whole.view, withheld=STALE)
                return False
            context.journal.reload()
            fixes = AllFixes(context, place)
            if self._planner.is_outdated(plan, fixes):
                plan = self._plan(fixes, "")
            elif self._conclude(fixes, plan):
                return True
        raise HealbotError(f"{place.fix_branch} kept moving while healbot tried to update it. Run the job again.")

    def _plan(self, fixes: AllFixes, withheld: str) -> Plan:
        plan = self._planner.plan(fixes, withheld)
        self.view, self.patch = plan.whole.view, plan.patch
        return plan

    def _conclude(self, fixes: AllFixes, plan: Plan) -> bool:
        """False if another job pushed first."""
        context, place, code, view = self.context, self._place, self._code, plan.whole.view
        cleared = context.journal.state.open_units(place.name) - view.run.firing
        not_healed = fixes.not_healed(code.head, cleared)
        if not is_inconclusive(view.run, self._planner.known_units(fixes)):
            if (delivered := self._deliver(fixes, plan)) is None:
                return False
            self.view = view = delivered
            with self._github.if_allowed(f"{_FORK if place.fork else ''} The job summary has it all."):
                post_notice(context, place, view)
                if place.pull and view.having("suggested"):
                    post_suggestions(context, place.pull.number, code.head, view, code.reader(code.merge_base))
        if not place.fork:
            self._score(fixes, plan)
        is_delivered = view.delivery.branch is not None and not fixes.is_sliced
        record_check(context, place, self._planner.job, code.head, view.run, is_delivered, not_healed)
        credit_slices(context, place, plan.fixes.keys() - {0})
        remember_check(context, place, view.commit, self._planner.base)
        return True

    def _deliver(self, fixes: AllFixes, plan: Plan) -> RunView | None:
        view, deliveries, obstacles = plan.whole.view, {}, []
        self.context.after_save.clear()  # what an earlier look found may no longer hold
        why = "the clean-up goes on in other pull requests" if plan.fixes else "it has no fix to offer any more"
        for number, fix in fixes.by_number.items():
            if number not in plan.fixes:
                obstacles.append(withdraw_fix(self.context, fix, self._code.head, why).obstacle)
        for number, ready in plan.fixes.items():
            if (delivery := deliver(self.context, fixes.at(number), ready)) is None:
                return None
            deliveries[number] = delivery
            obstacles.append(delivery.obstacle)
        first = next(iter(deliveries.values()), Delivery())
        view = replace(view, delivery=replace(first, obstacle=" ".join(filter(None, dict.fromkeys(obstacles)))))
        # Where nothing can be pushed, the whole fix is offered as one patch.
        if not fixes.is_sliced or (deliveries and not first.branch):
            return view
        pushed = {number: delivery for number, delivery in deliveries.items() if delivery.branch}
        self.context.journal.remember(self._place.memo(memos.SLICES), max([fixes.newest_slice, *pushed]) or None)
        slices = [SliceView.of(delivery, plan.fixes[number].view.units) for number, delivery in pushed.items()]
        for fix in fixes.pending.values():
            if fix.open and fix.branch.is_foreign:
                slices.append(SliceView.of(Delivery(fix.branch.name, fix.open.number, fix.open.html_url), fix.units))
        return replace(view, slices=tuple(slices), progress=progress_of(self.context, self._place, view, slices))

    def _score(self, fixes: AllFixes, plan: Plan) -> None:
        context, place, run = self.context, self._place, plan.whole.view.run
        charge_reverts(context, [revert for revert in self._reverts if not revert.proposed], run.firing)
        if not fixes.is_sliced:
            record(context, run.pattern_changes, fixes.scope)
            return
        # An edit that waits for its slice has earned nothing yet, and one that failed must not fail anew with each.
        failures = (change for change in run.pattern_changes if isinstance(change, Score) and not change.success)
        record(context, failures, f"{place.name}:all-slices")
        for number, ready in plan.fixes.items():
            record(context, ready.view.run.pattern_changes, f"{place.name}:slice-{number}")
