"""The monitor as a value: the issues file, the resolution log, and what healbot did about each issue."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

import msgspec

from healbot.monitor.conditions import place_of
from healbot.monitor.documents import Document, parse_document, parse_time

Severity = Literal["high", "medium", "low"]
PRIORITIES: dict[Severity, int] = {"high": 1, "medium": 2, "low": 3}
NO_ISSUES: Document = {"issues": [], "last_check": None}
LIMITS = {"history": 100, "resolved": 50}
# A working tree's issues whose code is on another branch or in a stash. Each says since when.
PARKED, PARKED_AT = "parked", "parked_at"

_UNDATED = datetime.max.replace(tzinfo=UTC)


class Task(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    """healbot's work on one issue. It is kept by issue, not by run, so that a repeated run counts once."""

    condition: str
    tried: bool = False  # the loop had a round
    fixed: bool = False
    escalated: bool = False
    closed_at: str | None = None
    hours: Annotated[float, msgspec.Meta(ge=0, le=1e9)] | None = None  # from opening to resolution


@dataclass(frozen=True)
class Monitor:
    document: Document = field(default_factory=dict)  # monitor_issues.json, unknown keys included
    log: bytes = b""  # monitor_resolutions.jsonl
    tasks: Mapping[str, Task] = field(default_factory=dict)  # by issue id
    persist_resolved: bool = False

    def entries(self, key: str) -> list[Any]:
        return self.document.get(key) or []

    @property
    def issues(self) -> list[Document]:
        return [issue for issue in self.entries("issues") if is_issue(issue)]

    def issues_of(self, place: str) -> list[Document]:
        return [issue for issue in self.issues if is_in(issue, place)]

    def tracked(self, place: str) -> list[Document]:
        """The place's open issues and its parked ones."""
        return [issue for issue in (*self.entries(PARKED), *self.entries("issues")) if is_in(issue, place)]

    @property
    def lost_tasks(self) -> dict[str, Task]:
        """The open tasks whose issue is gone, as when the issues file was damaged or deleted."""
        keys = {task_key(issue) for issue in (*self.entries(PARKED), *self.entries("issues")) if is_issue(issue)}
        return {key: task for key, task in self.tasks.items() if task.closed_at is None and key not in keys}

    def issues_outside(self, place: str) -> list[Any]:
        """Every other entry, including those that healbot cannot read."""
        return [issue for issue in self.entries("issues") if not is_in(issue, place)]

    def with_issues(self, issues: Iterable[Any]) -> "Monitor":
        return replace(self, document=self.document | {"issues": sorted(issues, key=urgency)})


def parse_issues(content: bytes) -> Document:
    """The issues file's content, or ValueError with the cause."""
    document = parse_document(content)
    for key in ("issues", PARKED, *LIMITS):
        if not isinstance(document.get(key), list | None):
            raise ValueError(f"`{key}` is not a list")
    return document


def is_issue(entry: Any) -> bool:
    return isinstance(entry, dict) and isinstance(entry.get("condition"), str)


def is_in(entry: Any, place: str) -> bool:
    return is_issue(entry) and place_of(entry["condition"]) == place


def task_key(issue: Document) -> str:
    return str(issue.get("id", issue["condition"]))


def urgency(entry: Any) -> tuple[float, datetime]:
    """Sorts by priority, then age."""
    issue = entry if isinstance(entry, dict) else {}
    priority = issue.get("priority")
    rank = priority if isinstance(priority, int | float) else float("inf")
    return rank, parse_time(issue.get("created_at")) or _UNDATED


def without_task_id(issue: Document) -> Document:
    return {key: value for key, value in issue.items() if key != "heal_task_id"}
