"""What runs remember of a model: its answers, and which fixes it suggested. Both are memos in the ledger."""

import contextlib
from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

import msgspec

from healbot.llm.answer import Answer

MEMO_PREFIX = "model:"

_RETENTION = timedelta(days=90)
_MOST_KEPT = 1000  # of each kind


class _Entry(msgspec.Struct, frozen=True, omit_defaults=True):
    """It is stored, so only ever add fields."""

    day: date
    model: str
    answer: Answer | None = None  # None for a suggested fix, whose key says all


class Memory:
    def __init__(self, memos: Mapping[str, Any], today: date) -> None:
        self._today = today
        self._stored: dict[str, _Entry] = {}
        self._new: dict[str, _Entry] = {}
        for key, value in memos.items():
            with contextlib.suppress(msgspec.ValidationError):  # edited by hand, or of a later healbot
                self._stored[key] = msgspec.convert(value, _Entry)

    def answer(self, question: str) -> Answer | None:
        entry = self._entry(f"answer:{question}")
        return entry.answer if entry else None

    def keep_answer(self, question: str, model: str, answer: Answer) -> None:
        self._new[f"{MEMO_PREFIX}answer:{question}"] = _Entry(self._today, model, answer)

    def author_of(self, fix: str) -> str | None:
        """The model that suggested the fix with this digest, if one did."""
        entry = self._entry(f"fix:{fix}")
        return entry.model if entry else None

    def keep_fix(self, fix: str, model: str) -> None:
        if not self.author_of(fix):
            self._new[f"{MEMO_PREFIX}fix:{fix}"] = _Entry(self._today, model)

    @property
    def changes(self) -> dict[str, Any]:
        """The memos to write, with None for those to forget. Old ones go only when new ones come."""
        if not self._new:
            return {}
        entries = self._stored | self._new
        fresh = (key for key, entry in entries.items() if self._is_fresh(entry))
        newest = sorted(fresh, key=lambda key: (entries[key].day, key in self._new), reverse=True)
        answers, fixes = ([key for key in newest if bool(entries[key].answer) == kind] for kind in (True, False))
        kept = {*answers[:_MOST_KEPT], *fixes[:_MOST_KEPT]}
        added = {key: msgspec.json.decode(msgspec.json.encode(self._new[key])) for key in self._new if key in kept}
        return dict.fromkeys(sorted(self._stored.keys() - kept)) | added

    def _entry(self, name: str) -> _Entry | None:
        entry = self._new.get(MEMO_PREFIX + name) or self._stored.get(MEMO_PREFIX + name)
        return entry if entry and self._is_fresh(entry) else None

    def _is_fresh(self, entry: _Entry) -> bool:
        return self._today - entry.day <= _RETENTION
