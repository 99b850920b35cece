"""A place's fix branch and the pull requests from it, as they stood at one look."""

from healbot.action.context import Context
from healbot.action.fix_pr.branch import FixBranch
from healbot.action.memory import memos
from healbot.action.memory.verdicts import WITHDRAWN, record_closing, record_verdict
from healbot.action.places import Place
from healbot.forge import pulls
from healbot.forge.posts import Marker
from healbot.forge.shapes import Pull
from healbot.model import Unit
from healbot.repo.ancestry import contains
from healbot.state.operations import FixPr

_LONGEST_BODY = 65_000


class FixPulls:
    def __init__(self, context: Context, place: Place) -> None:
        """Looking also records the verdicts since the last look."""
        self._context, self._place, self._journal = context, place, context.journal
        self._github, self._api = context.github, context.github.api
        self._all: list[Pull] = []
        with self._github.if_allowed():
            self._all = [] if place.fork else pulls.pulls_from(self._api, self._api.repository, place.fix_branch, "all")
        self.branch = FixBranch(context, place, {pull.head.sha for pull in self._all if pull.is_merged})
        self.open = next((pull for pull in self._all if pull.is_open), None)
        for pull in self._all:
            record_closing(context, place, pull)
        self.refused = self._refused()

    @property
    def scope(self) -> str:
        """What a pattern is scored once in: a pull request or, on a branch, one fix pull request."""
        closed = max((pull.number for pull in self._all if not pull.is_open), default=0)
        return self._place.name if self._place.pull else f"{self._place.name}:after-{closed}"

    def _refused(self) -> frozenset[str | Unit]:
        """On a pull request a refusal holds for good. On a branch it holds until the lines change."""
        reopened = self._place.refusal(self.open.number) if self.open else None
        keys = (key for key in self._journal.state.memos(self._place.memo(memos.REFUSED)) if key != reopened)
        offers = filter(None, (self._journal.recall(key, memos.Offer) for key in keys))
        return frozenset(item for offer in offers for item in (offer.units if self._place.pull else offer.fingerprints))

    @property
    def holds_refused_fix(self) -> bool:
        """Its pull request can be reopened only while the branch stays."""
        known = self._journal.state.ledger.fix_prs
        refused = (pull for pull in self._all if not pull.is_open and known.get(str(pull.number)) == "refused")
        return any(pull.head.sha == self.branch.tip for pull in refused)

    def is_waiting(self, head: str) -> bool:
        """Whether a fix was delivered that `head` has not taken. Its branch may have been deleted since."""
        unanswered = self._journal.state.memo(self._place.memo(memos.OFFER))
        fix = self.branch.tip or (self.branch.last_pushed if unanswered else None)
        return fix is not None and not self.branch.is_merged and not contains(self._github.remote, head, fix)

    def offer(self, title: str, body: str, edition: str) -> Pull:
        """Open the pull request or bring it up to date. Raises RefusedError if it cannot be opened."""
        marker = Marker("fix", edition)
        pull = self.open or pulls.create_pull(self._api, self.branch.name, self._place.branch, title, marker.on(body))
        # One that a person opened from the link keeps their words.
        if (pull.body or "").startswith((marker.start, WITHDRAWN.start)) and not marker.is_on(pull):
            with self._github.if_allowed():
                pulls.update_pull(self._api, pull.number, title=title, body=marker.on(body))
        # Only once, so that a label which people take off stays off.
        if str(pull.number) not in self._journal.state.ledger.fix_prs:
            settings = self._context.settings
            for ask, names in ((pulls.add_labels, settings.labels), (pulls.request_reviewers, settings.reviewers)):
                with self._github.if_allowed():
                    if names:
                        ask(self._api, pull.number, names)
        self._journal.add(FixPr(pull.number, "open"))
        self._journal.remember(self._place.refusal(pull.number), None)
        return pull

    def withdraw(self, why: str, head: str | None = None) -> None:
        """Close the open one with no penalty, and delete the branch. `head` may have taken the fix by a plain merge."""
        with self._github.if_allowed():
            if pull := self.open:
                taken = head is not None and self.branch.tip is not None and not self.is_waiting(head)
                body = WITHDRAWN.on(f"> [!NOTE]\n> {why}\n\n{pull.body or ''}")[:_LONGEST_BODY]
                pulls.update_pull(self._api, pull.number, state="closed", body=body)
                record_verdict(self._context, self._place, pull, "merged" if taken else "withdrawn")
            self._journal.remember(self._place.memo(memos.OFFER), None)
            self.branch.delete()
