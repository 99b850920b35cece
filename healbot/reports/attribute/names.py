"""Find the contracts' rules in output: by id, by a pattern's message, or by title."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

import re2

from healbot.model import Rule

_SHORTEST_PHRASE = 8
_LONGEST_PHRASE = 120
_PIECE = re.compile(r"[^\W\d_]+|\d+")
_CLAIM = re.compile(
    r"(?i:contract[ _]violation)\b(?P<colon>\s*:)?[\s\-–—]*[\[('\"`*]*(?P<id>\w(?:[\w.:/-]*\w)?)[\])'\"`*]*"
    r"(?:\s*[-–—:]\s+(?P<message>.+))?"
)
# What an id looks like, as opposed to the first word of a sentence or a path.
_ID_SHAPE = re.compile(r"(?!.*\.[a-z]+(?::\d+)*$)(?=.*[A-Za-z])(?=.*[\d_-])[\w.-]{2,80}")


class Name(NamedTuple):
    start: int
    end: int
    rule_id: str
    # "claim": said to be violated. "spelling": the id as a function's name has it, such as test_auth_001.
    by: Literal["claim", "id", "spelling", "message", "title"]
    message: str | None = None


def any_of(sources: Sequence[str]) -> Any:
    """One case-blind search for all the regexes, whose time does not grow with their number."""
    options = re2.Options()
    options.case_sensitive = False
    options.longest_match = True
    options.max_mem = 64 << 20
    return re2.compile("|".join(sources).encode(), options)


class Names:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self.ids = {rule.id for rule in rules}
        self._by_spelling: dict[str, list[str]] = defaultdict(list)
        self._by_phrase: dict[str, list[Name]] = defaultdict(list)
        for rule_id in sorted(self.ids):
            self._by_spelling[_spelling(rule_id)].append(rule_id)
        for rule in rules:
            self._add_phrase(rule.title, Name(0, 0, rule.id, "title"))
            for message in {pattern.message for pattern in (*rule.forbidden, *rule.required)} - {rule.title}:
                self._add_phrase(message, Name(0, 0, rule.id, "message", message))
        spellings = {"[-_ .]?".join(_PIECE.findall(rule_id)) for rule_id in self.ids if _is_distinct(rule_id)}
        phrases = ["[ _]+".join(map(re2.escape, phrase.split())) for phrase in self._by_phrase]
        self.sources = [*sorted(spellings), *phrases, "contract[ _]violation"]
        self._search = any_of(self.sources)

    def occur_in(self, text: str) -> bool:
        return self._search.search(text.encode(errors="replace")) is not None

    def ids_in(self, line: str) -> set[str]:
        return {name.rule_id for name in self.find(line)} if self.occur_in(line) else set()

    def find(self, line: str) -> list[Name]:
        claims = list(self._claims(line))
        claimed = {claim.start for claim in claims}
        return sorted([*claims, *(name for name in self._known(line) if name.start not in claimed)], key=lambda n: n[0])

    def _add_phrase(self, phrase: str, name: Name) -> None:
        key = _phrase(phrase.strip().partition("\n")[0])[:_LONGEST_PHRASE].rstrip(". ")
        if len(key) >= _SHORTEST_PHRASE and _spelling(key) not in self._by_spelling:
            self._by_phrase[key].append(name)

    def _claims(self, line: str) -> Iterator[Name]:
        for claim in _CLAIM.finditer(line):
            word = claim["id"]
            spelt = self._by_spelling.get(_spelling(word), [])
            if word in self.ids or spelt or (claim["colon"] and _ID_SHAPE.fullmatch(word)):
                rule_id = spelt[0] if spelt and word not in spelt else word
                yield Name(claim.start("id"), claim.end("id"), rule_id, "claim", claim["message"])

    def _known(self, line: str) -> Iterator[Name]:
        data = line.encode(errors="replace")
        end = read = 0
        for found in self._search.finditer(data):
            text = found.group().decode()
            start = end + len(data[read : found.start()].decode())
            end, read = start + len(text), found.end()
            for name in self._by_phrase.get(_phrase(text), ()):
                if not line[start - 1 : start].isalnum():
                    yield name._replace(start=start, end=end)
            ids = self._by_spelling.get(_spelling(text), [])
            if ids and _stands_alone(line, start, end):
                yield Name(start, end, text, "id") if text in ids else Name(start, end, ids[0], "spelling")


def _spelling(text: str) -> str:
    return "".join(_PIECE.findall(text)).lower()


def _phrase(text: str) -> str:
    return " ".join(text.replace("_", " ").lower().split())


def _is_distinct(rule_id: str) -> bool:
    """An id such as 7 is all over any output, so only a claim can name it."""
    return len(rule_id) > 1 and any(map(str.isalpha, rule_id))


def _stands_alone(line: str, start: int, end: int) -> bool:
    """Whether the text is a whole id, and not a piece of a longer id or word. TestAuth001Routes holds one."""
    before, after = line[max(start - 2, 0) : start].rjust(2), line[end : end + 2].ljust(2)
    if "-" in line[start:end] and (
        (before[1] == "-" and before[0].isupper()) or (after[0] == "-" and (after[1].isupper() or after[1].isdigit()))
    ):
        return False
    opens = not before[1].isalnum() or (before[1].islower() and line[start].isupper()) or before == "\\n"
    closes = not after[0].isalnum() or (after[0].isupper() and after[1].islower())
    return opens and closes and not (after[0] == "." and after[1].isdigit())
