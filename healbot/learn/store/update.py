"""What one commit's fixes of one forbidden pattern change in the store: scores, revised templates and new ones."""

import contextlib
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from healbot.errors import HintError
from healbot.fixes.template import from_pattern, hints_of
from healbot.learn.extract.example import Example, read_examples
from healbot.learn.extract.reader import ObservedFix
from healbot.learn.generalize.candidate import Candidate
from healbot.learn.select.support import NEVER, support_needed
from healbot.learn.select.synthesis import MAJORITY, Group, synthesise
from healbot.learn.select.trial import Trials
from healbot.learn.store import record
from healbot.learn.store.analogues import analogues_of
from healbot.model import NewPattern, PatternChange, Pending, Revision, Score
from healbot.patterns.identity import new_pattern_id, signature
from healbot.patterns.matching import matching_patterns
from healbot.patterns.scores import UNTRIED
from healbot.patterns.store import Pattern, Store
from healbot.syntax.registry import language_of

_MOST_NEW = 24
_MOST_PENDING = 12


class StoreUpdate:
    def __init__(self, trials: Trials, store: Store, disabled: Collection[str], fixes: Sequence[ObservedFix]) -> None:
        self._trials, self._store, self._disabled = trials, store, disabled
        self._known = {
            pattern.id: record.candidate_of(template)
            for pattern, template in matching_patterns(store, trials.rule, [trials.signature], disabled)
            if template.strategy != "add_import"
        }
        self._sought_before = {candidate.sought for candidate in self._known.values()}
        patterns = [pattern for pattern in store.patterns if pattern.id in self._known]
        self._stored = {pattern.id: self._in_language(record.examples_of(pattern)) for pattern in patterns}
        unedited = (pattern for pattern in patterns if record.is_unedited(pattern))
        self._unedited = [pattern for pattern in unedited if self._stored[pattern.id] or record.is_analogue(pattern)]
        self._models = {pattern.id: model for pattern in patterns if (model := record.model_of(pattern))}
        records = store.pending.get(trials.rule.id)
        self._records: list[Any] = records if isinstance(records, list) else []
        self._pending = self._in_language(read_examples([each for each in self._records if self._is_mine(each)]))
        # The same fix comes by again when a pull request is merged or rebased.
        seen = {(e.file, e.before, e.after) for examples in (self._pending, *self._stored.values()) for e in examples}
        self._fixes = [fix for fix in fixes if (fix.example.file, fix.example.before, fix.example.after) not in seen]

    def changes(self) -> list[PatternChange]:
        ours = {pattern.id for pattern in self._unedited}
        taken = [*self._refused(), *(self._known[name] for name in self._known.keys() - ours)]
        fresh = [fix.example for fix in self._fixes if not fix.tangled and self._is_open(fix.example, taken)]
        fresh = record.most_varied(self._trials, fresh, _MOST_NEW)
        if not fresh:
            return list(self._scores())
        examples = [example for pattern in self._unedited for example in self._stored[pattern.id]]
        settled = [example for name in sorted(self._stored.keys() - ours) for example in self._stored[name]]
        groups = synthesise(self._trials, [*examples, *self._pending, *fresh], settled)
        revisions, new = self._place(groups)
        explaining = [*self._known.values(), *(group.candidate for group in groups)]
        left = [example for example in (*self._pending, *fresh) if self._is_open(example, explaining)]
        return [*revisions, *self._scores(), *new, *self._by_analogy([*revisions, *new], groups), *self._keep(left)]

    def _place(self, groups: list[Group]) -> tuple[list[PatternChange], list[PatternChange]]:
        """A group revises the most confident pattern whose examples it holds. Any other is a new pattern."""
        revisions: list[PatternChange] = []
        free = sorted(self._unedited, key=lambda pattern: -pattern.confidence)
        unplaced = []
        for group in groups:
            owner = next((p for p in free if not set(self._stored[p.id]).isdisjoint(group.examples)), None)
            # An analogue takes the examples that bear it out, so that later ones can narrow it.
            owner = owner or next((p for p in free if self._is_borne_out(p, group)), None)
            if owner:
                free.remove(owner)
                revisions += self._revise(owner, group)
            else:
                unplaced.append(group)
        known = list(self._known.values())
        needed = (group for group in unplaced if any(self._is_open(example, known) for example in group.examples))
        return revisions, [change for group in needed for change in self._create(group)]

    def _is_borne_out(self, pattern: Pattern, group: Group) -> bool:
        known = self._known[pattern.id]
        return record.is_analogue(pattern) and all(self._trials.agreement(known, e) == "same" for e in group.examples)

    def _revise(self, pattern: Pattern, group: Group) -> Iterator[Revision]:
        template, learnt = self._written(group)
        values = {"fix_strategy": group.candidate.strategy, "fix_template": template, record.LEARNT_KEY: learnt}
        # The failures that made it bronze were in code that it now leaves alone.
        failed = [e for e in self._pending if self._trials.agreement(self._known[pattern.id], e) == "different"]
        if pattern.tier == "bronze" and failed and not group.against:
            values["tier"] = "silver"
        self._known[pattern.id] = group.candidate
        if changed := {key: value for key, value in values.items() if pattern.fields.get(key) != value}:
            yield Revision(pattern.id, changed)

    def _create(self, group: Group) -> Iterator[PatternChange]:
        template, learnt = self._written(group)
        for new in self._named(group.candidate.strategy, template, {record.LEARNT_KEY: learnt}):
            yield new
            if not set(self._pending).isdisjoint(group.examples):
                yield Score(new.id, success=True)

    def _by_analogy(self, changes: list[PatternChange], groups: list[Group]) -> Iterator[PatternChange]:
        borne_out = {group.candidate.sought for group in groups}
        covered = borne_out | {each.sought for each in (*self._known.values(), *self._refused())}
        seen = (*self._pending, *(fix.example for fix in self._fixes), *(e for g in groups for e in g.examples))
        examples = list(dict.fromkeys(seen))
        for model in filter(None, map(self._template_in, changes)):
            is_only_narrowed = model.sought in self._sought_before
            for analogue in analogues_of(model, self._trials, examples):
                learnt = {record.LEARNT_KEY: record.record_of(analogue.keys, ()) | {"like": model.sought}}
                if is_only_narrowed and analogue.sought not in borne_out:
                    yield from self._follow(analogue, learnt)
                elif not is_only_narrowed and analogue.sought not in covered:
                    yield from self._named(analogue.strategy, analogue.keys, learnt | UNTRIED)
                covered.add(analogue.sought)

    def _follow(self, analogue: Candidate, learnt: dict[str, Any]) -> Iterator[Revision]:
        """Narrows a stored analogue with its model, unless a person has edited or deleted it."""
        for pattern in (each for each in self._unedited if each.id in self._models):
            if self._known[pattern.id].sought == analogue.sought and pattern.template != analogue.keys:
                yield Revision(pattern.id, {"fix_template": analogue.keys} | learnt)

    def _named(self, strategy: str, template: dict[str, Any], extra: dict[str, Any]) -> Iterator[NewPattern]:
        """A new pattern, unless its id is disabled."""
        rule_id = self._trials.rule.id
        name = new_pattern_id(self._store, rule_id, record.description_of(strategy, template), template)
        if name not in self._disabled:
            yield NewPattern(name, rule_id, self._trials.signature, strategy, template, extra)

    def _template_in(self, change: PatternChange) -> Candidate | None:
        """The template that a change brings, if it brings one."""
        if isinstance(change, Revision) and "fix_template" in change.values:
            return Candidate.of(self._known[change.pattern_id].strategy, change.values["fix_template"])
        return Candidate.of(change.strategy, change.template) if isinstance(change, NewPattern) else None

    def _written(self, group: Group) -> tuple[dict[str, Any], dict[str, Any]]:
        template = record.template_for(group, self._trials.language)
        if self._trials.is_required:
            # It meets the rule even where it leaves other code in the file as it was.
            template["review"] = True
        kept = record.most_varied(self._trials, group.examples, record.KEPT_EXAMPLES)
        return template, record.record_of(template, kept)

    def _scores(self) -> Iterator[Score]:
        outcomes = {name: self._outcome(candidate) for name, candidate in self._known.items()}
        failed = {self._known[name].sought for name, outcome in outcomes.items() if outcome is False}
        outcomes |= {name: False for name, model in self._models.items() if model in failed}
        return (Score(name, outcome) for name, outcome in outcomes.items() if outcome is not None)

    def _outcome(self, candidate: Candidate) -> bool | None:
        agreements = [(self._trials.agreement(candidate, fix.example), fix.tangled) for fix in self._fixes]
        same = sum(agreement == "same" for agreement, _ in agreements)
        if MAJORITY * agreements.count(("different", False)) > same or agreements.count(("different", True)) > same:
            return False
        return True if same else None

    def _keep(self, examples: list[Example]) -> Iterator[Pending]:
        if examples != self._pending:
            others = [each for each in self._records if not set(read_examples([each])) & set(self._pending)]
            mine = [{"violation_signature": self._trials.signature} | example.record() for example in examples]
            yield Pending(self._trials.rule.id, tuple([*others, *mine][-_MOST_PENDING:]))

    def _is_open(self, example: Example, explaining: Sequence[Candidate]) -> bool:
        """Whether it could still teach something."""
        if support_needed(example, self._trials.edit(example), self._trials.message) == NEVER:
            return False
        return not any(self._trials.agreement(candidate, example) in ("same", "similar") for candidate in explaining)

    def _refused(self) -> Iterator[Candidate]:
        """Fixes not to learn: those of archived and disabled patterns, and the one that the contract already has."""
        rule, store = self._trials.rule, self._store
        for pattern in (*store.archived, *(each for each in store.patterns if each.id in self._disabled)):
            if pattern.rule_id == rule.id:
                with contextlib.suppress(HintError):
                    yield record.candidate_of(from_pattern(pattern.strategy, pattern.template))
        with contextlib.suppress(HintError):
            yield from map(record.candidate_of, hints_of(rule))

    def _is_mine(self, entry: object) -> bool:
        wording = entry.get("violation_signature") if isinstance(entry, dict) else None
        return signature(str(wording)) == signature(self._trials.signature)

    def _in_language(self, examples: list[Example]) -> list[Example]:
        return [example for example in examples if family_of(example.file) == self._trials.family]


def family_of(path: str) -> str:
    language = language_of(path)
    return language.family if language else ""
