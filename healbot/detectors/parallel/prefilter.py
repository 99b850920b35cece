"""One linear pass over a file that rules out most matchers before their regexes run. It can only over-report."""

from collections.abc import Sequence

import re2

from healbot.contracts.widen import widen
from healbot.detectors.matcher import Matcher

_MAX_MEMORY = 48 * 1024 * 1024


class Prefilter:
    def __init__(self, matchers: Sequence[Matcher]) -> None:
        self._matchers = matchers
        self._always: list[Matcher] = []
        self._members: list[Matcher] = []
        options = re2.Options()
        options.encoding = re2.Options.Encoding.LATIN1
        options.log_errors = False
        options.max_mem = _MAX_MEMORY
        self._set = re2.Set.SearchSet(options)
        for matcher in matchers:
            (self._members if self._add(matcher) else self._always).append(matcher)
        # RE2 reports its own failure as no match at all, which this last member makes impossible otherwise.
        self._sentinel = self._set.Add(rb"\A")
        try:
            self._set.Compile()
        except re2.error:
            self._members = []
            self._always = list(matchers)

    def candidates(self, data: bytes) -> Sequence[Matcher]:
        """The matchers that may match in these bytes."""
        if not self._members:
            return self._always
        hits = self._set.Match(data) or ()
        if self._sentinel not in hits:
            return self._matchers
        return self._always + [self._members[hit] for hit in hits if hit != self._sentinel]

    def _add(self, matcher: Matcher) -> bool:
        """A structural pattern is not added: it looks for its own words, which depend on the file's language."""
        pattern = matcher.pattern
        source = "://" if pattern is None else widen(pattern.regex) if pattern.regex else None
        try:
            return source is not None and self._set.Add(source.encode()) >= 0
        except re2.error:  # such as counts within counts, past RE2's limit
            return False
