"""Decide whether a path beside a rule is where the rule is broken, and which file it means."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import IntEnum

from healbot.contracts.scope import in_scope
from healbot.model import Contracts, Violation
from healbot.reports.attribute.paths import PrintedPath

_TEST_FILE = re.compile(r"(?:^|/)(?:tests?|__tests__|spec|e2e)/|[._](?:test|spec)\.\w+$|(?:^|/)test_|Tests?\.\w+$")
_PROSE = (".md", ".txt", ".rst", ".log")
_ADVICE = re.compile(
    r"(?i)\b(?:see|use|using|via|through|like|imports?|from|require|contract|docs?|fix)\b[^,;.]{0,24}$"
)
_LIST_ITEM = re.compile(r"[\W\dx]*")


class Support(IntEnum):
    """How sure it is that a path is a site."""

    NONE = 0
    OUTSIDE = 1  # set out as a finding, in a file that the rule does not cover
    MENTIONED = 2  # in the rule's scope
    STATED = 3  # labelled, or in scope and given a line number
    CONFIRMED = 4  # the scan finds the rule broken there


class Sites:
    def __init__(self, contracts: Contracts, violations: Sequence[Violation]) -> None:
        self.broken: dict[str, set[str | None]] = defaultdict(set)
        self._scopes: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        self._own_files = {*contracts.files, *contracts.tests}
        for violation in violations:
            self.broken[violation.rule_id].add(violation.file)
        for rule in contracts.rules:
            scopes = (pattern.scope for pattern in (*rule.forbidden, *rule.required))
            self._scopes[rule.id] |= {scope for scope in (rule.scope, *scopes) if scope}

    def is_broken(self, rule_id: str) -> bool:
        return bool(self.broken.get(rule_id))

    def is_test(self, file: str) -> bool:
        return file in self._own_files or _TEST_FILE.search(file) is not None

    def judge(self, rule_id: str, line: str, place: PrintedPath, folder: str) -> tuple[Support, tuple[str, ...]]:
        """`folder` is where the runner said it was working, as it printed that."""
        if confirmed := [file for file in place.files if file in self.broken.get(rule_id, ())]:
            return Support.CONFIRMED, _nearest(confirmed, place, folder)
        covered = [file for file in place.files if any(in_scope(s, file) for s in self._scopes.get(rule_id, ()))]
        files = _nearest(covered or place.files, place, folder)
        if len(files) > 1:
            return Support.NONE, ()
        if place.labelled:
            return Support.STATED, files
        before = line[max(place.start - 200, 0) : place.start]
        if self.is_test(files[0]) or before == "at " or _ADVICE.search(before):
            return Support.NONE, ()
        listed = _LIST_ITEM.fullmatch(before) is not None
        if covered:
            return Support.STATED if listed and re.match(r":\d", line[place.end :][:2]) else Support.MENTIONED, files
        set_out = (listed or before.endswith(" in ")) and "/" in line[place.start : place.end]
        return (Support.OUTSIDE, files) if set_out and not files[0].endswith(_PROSE) else (Support.NONE, ())


def _nearest(files: Sequence[str], place: PrintedPath, folder: str) -> tuple[str, ...]:
    """Of files whose paths end alike, the one in the runner's package, or else the one spelt in full."""
    if len(files) > 1 and folder:
        shared = len(min((file.split("/") for file in place.files), key=len)) if place.exact else 0
        for file in files:
            names = file.split("/")
            package = names[-shared - 1 : -shared] if shared else names[1:2]
            if package == [folder.rstrip("/").rpartition("/")[2]]:
                return (file,)
    return (files[0],) if place.exact and files[0] == place.files[0] else tuple(files)
