"""One fix branch and the pull requests from it, as they stood at one look."""

from healbot.action.comments.shown import showing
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
    def __init__(self, context: Context, place: Place, is_new: bool = False) -> None:
        """Looking also records the verdicts since the last look. A branch that `is_new` has none to look for."""
        self._context, self.place, self._journal = context, place, context.journal
        self._github, self._api = context.github, context.github.api
        self._all: list[Pull] = []
        with self._github.if_allowed():
            if not (place.fork or is_new):
                self._all = pulls.pulls_from(self._api, self._api.repository, place.fix_branch, "all")
        self.branch = FixBranch(context, place, {pull.head.sha for pull in self._all if pull.is_merged})
        self.open = next((pull for pull in self._all if pull.is_open), None)
        for pull in self._all:
            record_closing(context, place, pull)

    @property
    def scope(self) -> str:
        """What a pattern is scored once in: a pull request or, on a branch, one fix pull request."""
        closed = max((pull.number for pull in self._all if not pull.is_open), default=0)
        return self.place.name if self.place.pull else f"{self.place.name}:after-{closed}"

    @property
    def is_pending(self) -> bool:
        """Whether the branch holds a fix that has no verdict yet, even if no pull request could be opened for it."""
        answered = any(pull.head.sha == self.branch.tip for pull in self._all)
        return self.open is not None or (self.branch.tip is not None and not answered)

    @property
    def offered(self) -> memos.Offer | None:
        return self._journal.recall(self.place.fix_memo(memos.OFFER), memos.Offer)

    @property
    def units(self) -> frozenset[Unit]:
        offer = self.offered
        return self.branch.content.units | frozenset(offer.units if offer else ())

    @property
    def is_refused(self) -> bool:
        """Whether the branch holds a fix whose pull request a person has closed."""
        known = self._journal.state.ledger.fix_prs
        refused = (pull for pull in self._all if not pull.is_open and known.get(str(pull.number)) == "refused")
        return any(pull.head.sha == self.branch.tip for pull in refused)

    def is_waiting(self, head: str) -> bool:
        """Whether a fix was delivered that `head` has not taken. Its branch may have been deleted since."""
        fix = self.branch.tip or (self.branch.last_pushed if self.offered else None)
        return fix is not None and not self.branch.is_merged and not contains(self._github.remote, head, fix)

    def offer(self, title: str, body: str, edition: str, commit: str) -> Pull:
        """Open the pull request for this commit, or bring it up to date. Raises RefusedError if it cannot be opened."""
        marker = Marker("fix", edition)

        def text(old: Pull | None) -> str:
            def last_comment_id() -> int:
                return self._github.posts.last_comment_id(old.number) if old and self.place.pull else 0

            return marker.on(showing(body, commit, old, last_comment_id))

        pull = self.open or pulls.create_pull(self._api, self.branch.name, self.place.branch, title, text(None))
        # One that a person opened from the link keeps their words.
        if (pull.body or "").startswith((marker.start, WITHDRAWN.start)) and not marker.is_on(pull):
            with self._github.if_allowed():
                pulls.update_pull(self._api, pull.number, title=title, body=text(pull))
        # Only once, so that a label which people take off stays off.
        if str(pull.number) not in self._journal.state.ledger.fix_prs:
            settings = self._context.settings
            for ask, names in ((pulls.add_labels, settings.labels), (pulls.request_reviewers, settings.reviewers)):
                with self._github.if_allowed():
                    if names:
                        ask(self._api, pull.number, names)
        self._journal.add(FixPr(pull.number, "open"))
        self._journal.remember(self.place.refusal(pull.number), None)
        return pull

    def withdraw(self, why: str, head: str | None = None) -> None:
        """Close the open one with no penalty, and delete the branch. `head` may have taken the fix by a plain merge."""
        with self._github.if_allowed():
            if pull := self.open:
                taken = head is not None and self.branch.tip is not None and not self.is_waiting(head)
                body = WITHDRAWN.on(f"> [!NOTE]\n> {why}\n\n{pull.body or ''}")[:_LONGEST_BODY]
                pulls.update_pull(self._api, pull.number, state="closed", body=body)
                record_verdict(self._context, self.place, pull, "merged" if taken else "withdrawn")
            self._journal.remember(self.place.fix_memo(memos.OFFER), None)
            self.branch.delete()
