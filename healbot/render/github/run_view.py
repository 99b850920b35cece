"""A heal on GitHub, as the pull request, the comment and the summary tell of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote

from healbot.model import HealRun, Outcome, Result, Unit
from healbot.render.words import model_usage


@dataclass(frozen=True)
class Delivery:
    """How far a fix got. With no branch, it is offered as a patch."""

    branch: str | None = None
    number: int | None = None  # of the fix pull request
    url: str = ""  # of that, or else of the page that opens one
    obstacle: str = ""  # what stopped a better way, and what would allow it


@dataclass(frozen=True)
class SliceView:
    """One of the open pull requests of a clean-up."""

    delivery: Delivery
    units: tuple[Unit, ...]

    @classmethod
    def of(cls, delivery: Delivery, units: Iterable[Unit]) -> "SliceView":
        return cls(delivery, tuple(sorted(units)))

    @property
    def rules(self) -> list[str]:
        return list(dict.fromkeys(unit.rule_id for unit in self.units))

    @property
    def files(self) -> int:
        return len({unit.file for unit in self.units})


@dataclass(frozen=True)
class RuleProgress:
    """A rule's violations in a clean-up, by their state."""

    rule_id: str
    gone: int
    in_review: int = 0
    waiting: int = 0
    by_hand: int = 0

    @property
    def total(self) -> int:
        return self.gone + self.in_review + self.waiting + self.by_hand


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
    slice: int = 0  # its number, if this heal made one slice of a clean-up
    slices: tuple[SliceView, ...] = ()
    progress: tuple[RuleProgress, ...] = ()  # only in a clean-up

    @property
    def results(self) -> list[Result]:
        """Those that this change answers for."""
        return [result for result in self.run.results if result.reason != "preexisting"]

    @property
    def units(self) -> list[Unit]:
        """Those that were fixed."""
        return [result.unit for result in self.having("fixed")]

    @property
    def model_usage(self) -> str:
        return model_usage(self.run.model) if self.run.model else ""

    def having(self, *outcomes: Outcome) -> list[Result]:
        return [result for result in self.results if result.outcome in outcomes]

    def link(self, path: str, line: int | None) -> str:
        return f"{self.web_url}/blob/{self.commit}/{quote(path, errors='surrogateescape')}" + (
            f"#L{line}" if line else ""
        )
