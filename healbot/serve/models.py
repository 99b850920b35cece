"""The answers' shapes, for the OpenAPI description. Stored records are passed on as they are, unknown keys included."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel, Field

from healbot.monitor import effectiveness
from healbot.monitor.issues import Severity
from healbot.monitor.overview import Part


class _Stored(BaseModel, extra="allow"):
    pass


class Issue(_Stored):
    id: str
    condition: str = Field(description="place:rule:file", examples=["pr-12:AUTH-001:src/routes/users.ts"])
    severity: Severity = Field(description="high if escalated, medium if suggested, low if a fix waits")
    priority: int = Field(description="1 for high, 2 for medium, 3 for low")
    message: str
    suggested_action: str
    created_at: str = Field(description="ISO 8601, UTC")
    resolved_at: None
    heal_task_id: str = Field(default_factory=str, description="Present while a delivered fix waits")
    lines: list[int] = Field(default_factory=list, description="The first 20 lines with a violation")
    more_lines: int = Field(default_factory=int, description="How many further lines have one")
    commit: str = Field(default_factory=str, description="The commit that `lines` refer to")
    reason: str = Field(default_factory=str, description="Why it is not fixed, as in the results of a heal")
    has_hint: bool = Field(default_factory=bool, description="Present when the rule has an auto_fix hint")


class Opening(_Stored):
    at: str
    condition: str
    severity: Severity


class Resolved(_Stored):
    condition: str
    resolved_at: str
    heal_task_id: str = Field(default_factory=str, description="Present when healbot's fix cleared the condition")
    issue_id: str = Field(default_factory=str)


class MonitorIssues(_Stored):
    issues: list[Issue] = Field(description="Conditions firing now, by priority, then age")
    last_check: str | None
    history: list[Opening] = Field(default_factory=list, description="The last 100 issues opened")
    resolved_since_last: list[str] = Field(
        default_factory=list, description="The conditions that the last check cleared"
    )
    resolved: list[Resolved] = Field(
        default_factory=list, description="With persist-resolved, the last 50 resolutions, newest last"
    )
    parked: list[Issue] = Field(
        default_factory=list, description="A working tree's issues whose code is on another branch or in a stash"
    )
    open_by_day: dict[str, dict[str, int]] = Field(
        default_factory=dict, description="For `local` and `shared`, the open count on each day when it changed"
    )
    repository: str = Field(default_factory=str, description="Its web address, once the Action has run")


@dataclass(frozen=True)
class Effectiveness(effectiveness.Effectiveness):
    """A rate with nothing under it is null."""

    top_issues_by_priority: Sequence[Issue]
    unknown: Sequence[Part] = field(default_factory=list)  # the files that cannot be read, whose figures mean nothing
