"""A heal on GitHub, as the pull request, the comment and the summary tell of it."""

from dataclasses import dataclass
from urllib.parse import quote

from healbot.model import HealRun, Outcome, Result


@dataclass(frozen=True)
class Delivery:
    """How far a fix got. With no branch, it is offered as a patch."""

    branch: str | None = None
    number: int | None = None  # of the fix pull request
    url: str = ""  # of that, or else of the page that opens one
    obstacle: str = ""  # what stopped a better way, and what would allow it


@dataclass(frozen=True)
class RunView:
    run: HealRun
    web_url: str
    commit: str
    branch: str
    parent: int | None
    command: str  # reproduces the heal
    patch: str
    delivery: Delivery = Delivery()
    withheld: str = ""  # why nothing was delivered

    @property
    def results(self) -> list[Result]:
        """Those that this change answers for."""
        return [result for result in self.run.results if result.reason != "preexisting"]

    def having(self, *outcomes: Outcome) -> list[Result]:
        return [result for result in self.results if result.outcome in outcomes]

    def link(self, path: str, line: int | None) -> str:
        return f"{self.web_url}/blob/{self.commit}/{quote(path, errors='surrogateescape')}" + (
            f"#L{line}" if line else ""
        )
