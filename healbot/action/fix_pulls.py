"""A place's fix pull requests: opening and closing them, and what people's verdicts mean for the state."""

from collections.abc import Sequence

from healbot.action import memos
from healbot.action.context import Context
from healbot.action.fix_branch import FixBranch
from healbot.action.places import Place
from healbot.forge import pulls
from healbot.forge.posts import Marker
from healbot.forge.shapes import Pull
from healbot.model import Result, Score, Unit
from healbot.monitor.places import WithdrawTask
from healbot.repo.ancestry import contains
from healbot.repo.scratch import RefusedError
from healbot.state.ledger import Verdict
from healbot.state.operations import FixPr

# Set in the request that closes it, so that no run can take healbot's own closing for a refusal.
_WITHDRAWN = Marker("withdrawn", "unneeded")


class FixPulls:
    def __init__(self, context: Context, place: Place) -> None:
        self._context, self._place, self._journal = context, place, context.journal
        self._api, self._warnings = context.github.api, context.github.warnings
        self._all = [] if place.fork else self._list()
        self.branch = FixBranch(context, place, {pull.head.sha for pull in self._all if pull.is_merged})

    @property
    def open(self) -> Pull | None:
        return next((pull for pull in self._all if pull.is_open), None)

    @property
    def scope(self) -> str:
        """What a pattern is scored once in: a pull request or, on a branch, one fix pull request."""
        closed = max((pull.number for pull in self._all if not pull.is_open), default=0)
        return self._place.name if self._place.pull else f"{self._place.name}:after-{closed}"

    @property
    def refused(self) -> frozenset[str | Unit]:
        """On a pull request a refusal holds for good. On a branch it holds until the lines change."""
        reopened = self._place.memo(f"{memos.REFUSED}{self.open.number}") if self.open else None
        keys = (key for key in self._journal.state.memos(self._place.memo(memos.REFUSED)) if key != reopened)
        offers = filter(None, (self._journal.recall(key, memos.Offer) for key in keys))
        return frozenset(item for offer in offers for item in (offer.units if self._place.pull else offer.fingerprints))

    def is_waiting(self, head: str) -> bool:
        """Whether there is a fix that `head` has not taken."""
        tip = self.branch.tip
        merged = any(pull.is_merged and pull.head.sha == tip for pull in self._all)
        return tip is not None and not merged and not contains(self._context.github.remote, head, tip)

    def settle(self) -> None:
        """Record the verdict of each one that has closed since the last look."""
        known = self._journal.state.ledger.fix_prs
        for pull in self._all:
            if not pull.is_open and known.get(str(pull.number), "open") == "open":
                self._record(pull, self._verdict(pull))

    def offer(self, title: str, body: str, edition: str, fixes: Sequence[Result]) -> Pull:
        """Open the pull request or bring it up to date. Raises RefusedError if it cannot be opened."""
        marker = Marker("fix", edition)
        pull = self.open or pulls.create_pull(self._api, self.branch.name, self._place.branch, title, marker.on(body))
        key = self._place.memo(f"{memos.OFFER}{pull.number}")
        try:
            if self.open and not marker.is_on(pull):
                pulls.update_pull(self._api, pull.number, title=title, body=marker.on(body))
        except RefusedError as error:
            self._warnings.append(str(error))
        # Only once, so that a label which people take off stays off.
        if str(pull.number) not in self._journal.state.ledger.fix_prs:
            self._announce(pull)
        self._journal.add(FixPr(pull.number, "open"))
        self._journal.remember(key, _offer_of(fixes))
        self._journal.remember(self._place.memo(f"{memos.REFUSED}{pull.number}"), None)
        return pull

    def withdraw(self, why: str, head: str | None = None) -> None:
        """Close the open one with no penalty, and delete the branch. `head` may have taken the fix by a plain merge."""
        if pull := self.open:
            taken = head is not None and self.branch.tip is not None and not self.is_waiting(head)
            body = _WITHDRAWN.on(f"> [!NOTE]\n> {why}\n\n{pull.body or ''}")[:65_000]
            try:
                pulls.update_pull(self._api, pull.number, state="closed", body=body)
            except RefusedError as error:
                self._warnings.append(str(error))
                return
            self._record(pull, "merged" if taken else "withdrawn")
        self.branch.delete()

    def holds_refused_fix(self) -> bool:
        """Its pull request can be reopened only while the branch stays."""
        known = self._journal.state.ledger.fix_prs
        refused = (pull for pull in self._all if not pull.is_open and known.get(str(pull.number)) == "refused")
        return any(pull.head.sha == self.branch.tip for pull in refused)

    def _list(self) -> list[Pull]:
        try:
            return pulls.pulls_from(self._api, self._api.repository, self._place.fix_branch, "all")
        except RefusedError as error:
            self._warnings.append(str(error))
            return []

    def _announce(self, pull: Pull) -> None:
        settings = self._context.settings
        for ask, names in ((pulls.add_labels, settings.labels), (pulls.request_reviewers, settings.reviewers)):
            try:
                if names:
                    ask(self._api, pull.number, names)
            except RefusedError as error:
                self._warnings.append(str(error))

    def _verdict(self, pull: Pull) -> Verdict:
        if pull.is_merged:
            return "merged"
        github, parent = self._context.github, self._place.pull
        if parent:
            wanted = parent.is_open or (pull.closed_at or "") < (parent.closed_at or "")
        else:
            wanted = self._place.branch in github.remote.branches()
        event = github.runner.payload
        its_event = event.action == "closed" and event.pull_request and event.pull_request.number == pull.number
        by_bot = its_event and event.sender and event.sender.is_bot
        return "refused" if wanted and not by_bot and not _WITHDRAWN.is_on(pull) else "withdrawn"

    def _record(self, pull: Pull, verdict: Verdict) -> None:
        journal, key = self._journal, self._place.memo(f"{memos.OFFER}{pull.number}")
        offer = journal.recall(key, memos.Offer)
        journal.add(FixPr(pull.number, verdict))
        journal.remember(key, None)
        if offer and verdict != "merged":
            journal.add(WithdrawTask(self._place.name, frozenset(offer.units)))
        if offer and verdict == "refused":
            journal.remember(self._place.memo(f"{memos.REFUSED}{pull.number}"), offer)
            for pattern in offer.patterns:
                journal.add(Score(pattern, success=False), once=f"fix-{pull.number}:refused:{pattern}")


def _offer_of(fixes: Sequence[Result]) -> memos.Offer:
    return memos.Offer(
        tuple(Unit(fix.rule_id or "", fix.file) for fix in fixes),
        tuple(fix.fingerprint for fix in fixes),
        tuple(sorted({use.id for fix in fixes for use in fix.patterns})),
    )
