"""Reviewers' answers: the violations whose fix they refused, and the suggestions that they accepted."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from healbot.action.context import Context
from healbot.action.memory import memos
from healbot.action.memory.sites import Lines, ReadFile
from healbot.action.places import Place
from healbot.model import Score, Unit
from healbot.monitor.places import WithdrawTask


class Answers(NamedTuple):
    """In the form that a heal takes them."""

    refused: frozenset[str | Unit]
    refused_lines: Mapping[Unit, frozenset[int | None]]
    accepted: frozenset[str]


def answers_for(context: Context, place: Place, read: ReadFile, reopened: Collection[int]) -> Answers:
    """On a pull request a refusal follows its line through edits. On a branch it ends when the line changes."""
    journal = context.journal
    refusals = journal.recall_all(place.memo(memos.REFUSED), memos.Offer)
    whole: set[str | Unit] = set()
    sites: dict[Unit, list[memos.Site]] = defaultdict(list)
    for key in sorted(refusals.keys() - set(map(place.refusal, reopened))):
        refusal = refusals[key]
        if not refusal.parts:
            whole.update(refusal.units if place.pull else refusal.fingerprints or refusal.units)
        for part in refusal.parts:
            sites[part.unit] += (memos.Site(site.number, site.line, site.neighbours) for site in part.sites)
    lines = {
        unit: Lines(read(unit.file or "") or b"").locate(found, follow_edits=place.pull is not None)
        for unit, found in sites.items()
    }
    accepted = journal.recall_all(place.memo(memos.ACCEPTED), list[str]).values()
    return Answers(frozenset(whole), lines, frozenset(each for some in accepted for each in some))


def refuse(context: Context, place: Place, name: str, parts: Sequence[memos.Part], once: str | None = None) -> None:
    """Keep these parts from being offered again. `name` tells this refusal from the place's others."""
    units = tuple(dict.fromkeys(part.unit for part in parts))
    context.journal.remember(place.memo(memos.REFUSED + name), memos.Offer(units=units, parts=tuple(parts)), once)


def withdraw_credit(context: Context, place: Place, units: Iterable[Unit]) -> None:
    context.journal.add(WithdrawTask(place.name, frozenset(units)))


def charge(context: Context, fix: int | str, patterns: Iterable[str]) -> None:
    """One fix costs each of its patterns one failure at most, however many of its parts are refused."""
    for pattern in sorted(set(patterns)):
        context.journal.add(Score(pattern, success=False), once=f"fix-{fix}:refused:{pattern}")


def patterns_of(parts: Iterable[memos.Part]) -> list[str]:
    return [pattern for part in parts for pattern in part.patterns]


def forget_refusals(context: Context, place: Place, name: str) -> None:
    """What was a fix is one again, even if its refusal has since cost its pattern the right to be applied."""
    journal, prefix = context.journal, place.memo(memos.REFUSED)
    refusals = journal.recall_all(prefix, memos.Offer).values()
    were_fixes = {each for offer in refusals for each in (*offer.fingerprints, *(p.fingerprint for p in offer.parts))}
    journal.remember(place.memo(memos.ACCEPTED + name), sorted(were_fixes - {""}) or None)
    for key in journal.state.memos(prefix):
        journal.remember(key, None)
