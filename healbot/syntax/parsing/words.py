"""Where the words of a text are."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

_WORD = re.compile(r"[\w$]+")
# Most fixes ask about a few words, and an index of them all costs about as much as this many searches.
_MOST_SEARCHES = 30


class Words(Mapping[str, list[int]]):
    """The offsets at which each word starts. A word is a run of letters, digits, `_` and `$`."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._searched: dict[str, list[int]] = {}

    def __getitem__(self, word: str) -> list[int]:
        if word not in self._searched and len(self._searched) < _MOST_SEARCHES:
            self._searched[word] = list(self._search(word))
        if starts := self._searched[word] if word in self._searched else self._index.get(word):
            return starts
        raise KeyError(word)

    def __iter__(self) -> Iterator[str]:
        return iter(self._index)

    def __len__(self) -> int:
        return len(self._index)

    def _search(self, word: str) -> Iterator[int]:
        text = self._text
        start = text.find(word) if _WORD.fullmatch(word) else -1
        while start >= 0 and (rest := _WORD.match(text, start)):
            if rest.end() - start == len(word) and not (start and _WORD.match(text, start - 1, start)):
                yield start
            start = text.find(word, rest.end())

    @cached_property
    def _index(self) -> dict[str, list[int]]:
        starts: dict[str, list[int]] = {}
        for found in _WORD.finditer(self._text):
            starts.setdefault(found[0], []).append(found.start())
        return starts
