"""Finds merged fixes that were reverted. GitHub has no event for that, and a squash hides the commits."""

from collections.abc import Collection, Iterator
from datetime import date
from functools import partial
from itertools import groupby
from typing import NamedTuple

import msgspec

from healbot.action.code import Code
from healbot.action.context import Context
from healbot.action.memory import memos
from healbot.action.memory.answers import charge, patterns_of, refuse
from healbot.action.memory.sites import select_sites
from healbot.action.memory.undoing import Versions
from healbot.action.places import Place, branch_place
from healbot.model import Unit
from healbot.monitor.places import RevokeCredit
from healbot.patterns.identity import digest
from healbot.repo.ancestry import commits_changing
from healbot.state.ledger import RETENTION


class Revert(NamedTuple):
    fix: str  # the number of the fix pull request
    undone: memos.Merged
    proposed: bool  # only by an open pull request, so far


def note_reverts(context: Context, place: Place, code: Code, base: str | None) -> list[Revert]:
    """Refuse what the head has undone, so that the heal does not offer it again. `base` is a merge base."""
    reverts = [*_of_own_fixes(context, place, code), *_of_base_fixes(context, place, code, base)]
    for revert in reverts:
        edits = [(part.unit, site.removed, site.added) for part in revert.undone.parts for site in part.sites]
        name = f"revert-{digest([revert.fix, msgspec.to_builtins(edits)])}"
        # Only once, so that `retry` can take it back.
        refuse(context, place, name, revert.undone.parts, once=place.memo(name))
    return reverts


def charge_reverts(context: Context, reverts: Collection[Revert], firing: Collection[Unit]) -> None:
    """Only where the rule is broken again: people may also replace a fix with a better one."""
    for fix, undone, _ in reverts:
        parts = [part for part in undone.parts if part.unit in firing]
        charge(context, fix, patterns_of(parts))
        for part in parts:
            once = f"fix-{fix}:reverted:{digest(part.unit)}"
            context.journal.add(RevokeCredit(undone.place, part.unit, undone.day), once)


def recent_merges(context: Context, place: Place) -> dict[str, memos.Merged]:
    """By the number of the fix pull request. Older ones are forgotten here."""
    prefix, oldest = place.memo(memos.MERGED), context.github.now.date() - RETENTION
    return dict(_since(context, prefix, oldest))


def _since(context: Context, prefix: str, oldest: date) -> Iterator[tuple[str, memos.Merged]]:
    for key, merged in context.journal.recall_all(prefix, memos.Merged).items():
        if merged.day < oldest:
            context.journal.remember(key, None)
        else:
            yield key.removeprefix(prefix), merged


def _of_own_fixes(context: Context, place: Place, code: Code) -> Iterator[Revert]:
    files = Versions(code.tree.read)
    may_be_rewritten = place.pull is not None or place.branch != context.github.default_branch
    for fix, merged in recent_merges(context, place).items():
        undone = files.undone(merged.parts)
        # A force-push that drops the fix, as by someone who had not pulled it, is no verdict on it.
        lost = {part.unit for part in undone if may_be_rewritten and not _was_in_history(context, code, part)}
        if lost:
            kept = msgspec.structs.replace(merged, parts=tuple(p for p in merged.parts if p.unit not in lost))
            context.journal.remember(place.memo(memos.MERGED + fix), kept if kept.parts else None)
        if undone := tuple(part for part in undone if part.unit not in lost):
            yield Revert(fix, msgspec.structs.replace(merged, parts=undone), proposed=False)


def _of_base_fixes(context: Context, place: Place, code: Code, base: str | None) -> Iterator[Revert]:
    """Those that the pull request itself undoes. A branch that is older than a fix merely lacks it."""
    merges = recent_merges(context, branch_place(place.pull.base.ref)) if place.pull else {}
    if not merges or base is None:
        return
    changed = set(context.github.remote.changed(base, code.head))
    files, at_base = Versions(code.tree.read), Versions(partial(context.github.remote.read, base))
    for fix, merged in merges.items():
        touched = (part for part in merged.parts if part.unit.file in changed)
        if undone := files.undone(select_sites(touched, lambda part, site: not at_base.has_undone(part, site))):
            yield Revert(fix, msgspec.structs.replace(merged, parts=undone), proposed=True)


def _was_in_history(context: Context, code: Code, part: memos.Part) -> bool:
    """Whether the file's history, read backwards, shows the fix undone, then in place, then not yet made."""
    remote = context.github.remote
    commits = commits_changing(remote, code.head, part.unit.file or "")
    states = (Versions(partial(remote.read, commit)).has_undone(part, part.sites[0]) for commit in commits)
    return len(list(groupby(states))) >= 3
