"""Links from the dashboard to the repository on GitHub. No stored text gets to choose their scheme."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from urllib.parse import quote

from healbot.monitor.conditions import LOCAL
from healbot.monitor.rules import OpenIssue

_ADDRESS = re.compile(r"https?://[\w.-]+(?::\d+)?(?:/[\w.-]+)*?/([\w.-]+/[\w.-]+)", re.ASCII)
_COMMIT = re.compile("[0-9a-f]{40,64}")


@dataclass(frozen=True)
class Repository:
    name: str = ""
    url: str = ""  # empty unless it is on GitHub
    has_commit: Callable[[str], bool] = lambda _: False  # whether a commit of the working tree was pushed

    def place_url(self, place: str) -> str:
        kind, _, name = place.partition("-")
        page = {"pr": "pull", "branch": "tree"}.get(kind)
        return f"{self.url}/{page}/{_quoted(name)}" if self.url and page else ""

    def code_url(self, issue: OpenIssue) -> str:
        """The address to which the issue's path is added. Empty if its code is not on GitHub."""
        kind, _, name = issue.place.partition("-")
        if _COMMIT.fullmatch(issue.commit) and self.url and (issue.place != LOCAL or self._has_commit(issue.commit)):
            return f"{self.url}/blob/{issue.commit}/"
        # Release 1.0 stored no commit.
        ref = {"pr": f"refs/pull/{name}/head", "branch": name}.get(kind)
        return f"{self.url}/blob/{_quoted(ref)}/" if self.url and ref else ""

    def file_url(self, issue: OpenIssue) -> str:
        if not (issue.file and (code := self.code_url(issue))):
            return ""
        return code + _quoted(issue.file) + (f"#L{issue.lines[0]}" if issue.lines else "")

    @cached_property
    def _has_commit(self) -> Callable[[str], bool]:
        return cache(self.has_commit)


def repository_at(address: object) -> Repository | None:
    found = _ADDRESS.fullmatch(address) if isinstance(address, str) and len(address) < 500 else None
    return Repository(found[1], found[0]) if found else None


def _quoted(path: str) -> str:
    return quote(path, errors="replace")
