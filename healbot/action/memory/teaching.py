"""Learns from what people did about the violations that healbot left to them, and scores patterns once a place."""

from collections import defaultdict
from collections.abc import Iterable

from healbot.action.code import Code
from healbot.action.context import Context
from healbot.action.linters import linted
from healbot.action.memory import memos
from healbot.action.places import Place
from healbot.detectors.build import build_detectors
from healbot.heal.gates.detection import as_text
from healbot.heal.job import Job
from healbot.learn.teach import FileChange, teach
from healbot.llm.accepted import with_origins
from healbot.llm.memory import MEMO_PREFIX, Memory
from healbot.model import NewPattern, PatternChange, Score


def learn_from_people(context: Context, place: Place, code: Code, job: Job, scope: str) -> None:
    seen, remote = context.journal.recall(place.memo(memos.SEEN), memos.Seen), context.github.remote
    if place.fork or seen is None or seen.head == code.head or not seen.left_to_people:
        return
    if not remote.obtain(seen.head):
        return
    read_old, changes = code.reader(seen.head), []
    # healbot's own fixes are in other units, so they are never among these edits.
    for path in dict.fromkeys(path for _, path in seen.left_to_people):
        if path and (old := read_old(path)) and (new := code.tree.read(path)) and old != new:
            changes.append(FileChange(path, as_text(old), as_text(new)))
    scanner, linters = build_detectors(job.tree, job.contracts, job.settings)
    by_path = {change.path: change for change in (linted(linters, changes) if linters else changes)}
    edits = defaultdict(list)
    for rule_id, path in seen.left_to_people:
        if path in by_path:
            edits[rule_id].append(by_path[path])
    memory = Memory(context.journal.state.memos(MEMO_PREFIX), context.github.now.date())
    for rule_id, own in edits.items():
        lesson = teach(scanner, job.contracts, context.journal.state.store, context.settings, own, [rule_id])
        record(context, with_origins(lesson, memory), scope)


def record(context: Context, changes: Iterable[PatternChange], scope: str) -> None:
    """Within one `scope`, a pattern is scored only once, and its creation is that score."""
    created = set()
    for change in changes:
        once = None
        if isinstance(change, NewPattern):
            created.add(change.id)
            once = f"{scope}:score:{change.id}"
        elif isinstance(change, Score):
            # A pattern that is scored as it is created also explains a fix from an earlier place.
            once = f"{scope}:{'earlier' if change.pattern_id in created else 'score'}:{change.pattern_id}"
        context.journal.add(change, once)
