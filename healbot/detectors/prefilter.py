"""One linear pass over a file that rules out most checks before their regexes run. It can only over-report."""

from collections.abc import Sequence

import re2

from healbot.contracts.widen import widen
from healbot.detectors.regex import Matcher

_MAX_MEMORY = 48 * 1024 * 1024


class Prefilter:
    def __init__(self, checks: Sequence[Matcher]) -> None:
        self._checks = checks
        self._always: list[Matcher] = []
        self._members: list[Matcher] = []
        options = re2.Options()
        options.encoding = re2.Options.Encoding.LATIN1
        options.log_errors = False
        options.max_mem = _MAX_MEMORY
        self._set = re2.Set.SearchSet(options)
        for check in checks:
            (self._members if self._add(check) else self._always).append(check)
        # RE2 reports its own failure as no match at all, which this last member makes impossible otherwise.
        self._sentinel = self._set.Add(rb"\A")
        try:
            self._set.Compile()
        except re2.error:
            self._members = []
            self._always = list(checks)

    def candidates(self, data: bytes) -> Sequence[Matcher]:
        """The checks that may match in these bytes."""
        if not self._members:
            return self._always
        hits = self._set.Match(data) or ()
        if self._sentinel not in hits:
            return self._checks
        return self._always + [self._members[hit] for hit in hits if hit != self._sentinel]

    def _add(self, check: Matcher) -> bool:
        source = widen(check.pattern.regex) if check.pattern and check.pattern.regex else "://"
        try:
            return source is not None and self._set.Add(source.encode()) >= 0
        except re2.error:  # such as counts within counts, past RE2's limit
            return False
