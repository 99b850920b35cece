"""Learns from what people did about the violations that healbot left to them, and scores patterns once a place."""

from collections import defaultdict
from collections.abc import Iterable

from healbot.action.code import Code
from healbot.action.context import Context
from healbot.action.memory import memos
from healbot.action.places import Place
from healbot.detectors.scan import Scanner
from healbot.heal.gates.detection import as_text
from healbot.learn.teach import FileChange, teach
from healbot.model import Contracts, NewPattern, PatternChange, Score


def learn_from_people(context: Context, place: Place, code: Code, contracts: Contracts, scope: str) -> None:
    seen, remote = context.journal.recall(place.memo(memos.SEEN), memos.Seen), context.github.remote
    if place.fork or seen is None or seen.head == code.head or not seen.left_to_people:
        return
    if not remote.obtain(seen.head):
        return
    read_old, edits = code.reader(seen.head), defaultdict(list)
    # healbot's own fixes are in other units, so they are never among these edits.
    for rule_id, path in seen.left_to_people:
        if path and (old := read_old(path)) and (new := code.tree.read(path)) and old != new:
            edits[rule_id].append(FileChange(path, as_text(old), as_text(new)))
    scanner = Scanner(contracts, context.settings)
    for rule_id, changes in edits.items():
        lesson = teach(scanner, contracts, context.journal.state.store, context.settings, changes, [rule_id])
        record(context, lesson, scope)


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
