"""Chooses the few templates that explain a rule's examples and contradict none of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from healbot.learn.extract.example import Example
from healbot.learn.generalize import variants
from healbot.learn.generalize.candidate import Candidate, structural
from healbot.learn.generalize.merge import NUMBER, as_regex, keeps_owner, merges, with_any_number
from healbot.learn.generalize.renames import escape
from healbot.learn.select.restrictions import restricted
from healbot.learn.select.support import (
    argument_count,
    drops_only_constants,
    reshapes_result,
    support_needed,
    takes_apart,
)
from healbot.learn.select.trial import Trials
from healbot.syntax.parts.tokens import WORD
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import parse
from healbot.syntax.variables import VARIABLE

# One slip among this many that agree is no disagreement.
MAJORITY = 3
# A module that the file already used has members of its own, so a few moves say little about the rest.
_MEMBERS_FOR_ALL = 3


@dataclass(frozen=True)
class Group:
    """A template, with the evidence for and against it."""

    candidate: Candidate
    examples: tuple[Example, ...]  # those that it reproduces
    against: tuple[Example, ...]  # those that it would have fixed in another way


def synthesise(trials: Trials, examples: Sequence[Example], settled: Sequence[Example] = ()) -> list[Group]:
    """`settled` examples have a pattern already, and can only speak against a template."""
    search = _Search(trials, examples, settled)
    options = list(dict.fromkeys(search.options()))
    chosen, left = [], set(search.clean)
    while useful := [group for group in options if left.intersection(group.examples)]:
        # `max` keeps the first of equals, which is the more specific.
        best = max(useful, key=lambda group: (not group.against, len(left.intersection(group.examples))))
        chosen.append(search.with_restrictions(best))
        left -= set(best.examples)
    return chosen


def _places(examples: Sequence[Example]) -> set[tuple[str, str]]:
    return {(each.file, each.before) for each in examples}


def _with_sides(reading: Candidate, sides: tuple[str, str]) -> Candidate:
    if "replace_pattern" not in reading.keys:
        return structural(*sides)
    find, replacement = as_regex(*sides)
    return reading.plus(find=find, replace_pattern=replacement)


class _Search:
    """Each example's own template is its reading. The other examples narrow or widen it."""

    def __init__(self, trials: Trials, examples: Sequence[Example], settled: Sequence[Example]) -> None:
        self._trials = trials
        self._evidence = list(dict.fromkeys((*examples, *settled)))
        self._readings = {example: found for example in self._evidence if (found := trials.reading_of(example))}
        # An example in which the person also edited an operand says nothing that a cleaner one does not.
        self.clean = {
            example: reading
            for example, reading in self._readings.items()
            if example in examples and not self._has_other_edits(example, reading)
        }

    def options(self) -> Iterator[Group]:
        """Every template that the evidence supports."""
        for example, reading in self.clean.items():
            yield from (group for group in self._variants(example, reading) if self._is_supported(group, example))
        peers = [self._trials.edit(example) for example in self.clean if example.after]
        for example, reading in self.clean.items():
            if example.after:
                for candidate in self._wider(example, variants.wider(self._trials.edit(example), peers)):
                    group = self._without_special_cases(self._group(self._trials.anchored(candidate, example)))
                    if len(group.examples) > len(self._group(reading).examples) and self._is_supported(group, example):
                        yield group

    def with_restrictions(self, group: Group) -> Group:
        edits = {example: self._trials.edit(example) for example in group.examples}
        others = (reading for example, reading in self._readings.items() if example not in edits)
        narrowed = self._group(restricted(group.candidate, edits, others, self._trials.language))
        return narrowed if narrowed.examples == group.examples else group

    def _variants(self, example: Example, reading: Candidate) -> Iterator[Group]:
        """The example's own template, and narrower ones where other examples contradict it."""
        plain = self._without_special_cases(self._group(reading))
        edit = self._trials.edit(example)
        members = variants.members(example, edit)
        if members and reading == members[0] and self._is_split(reading):
            yield self._group(members[1])
            return
        if counts := self._other_signatures(self._group(reading)):
            most = max(argument_count(self._trials.edit(each)) or 0 for each in self._group(reading).examples)
            yield self._without_special_cases(self._group(variants.without_signatures(reading, edit, counts, most)))
        yield plain
        if not plain.against or not example.after:
            return
        yield from map(self._group, members[1:])
        # With one example on either side, any difference between them would seem to be the cause.
        if len(_places(plain.against)) > 1 and len({own.before for own in plain.examples}) > 1:
            narrowed = map(self._group, variants.narrower(edit))
            yield from (group for group in narrowed if group.examples == plain.examples and not group.against)

    def _wider(self, example: Example, others: Iterator[Candidate]) -> Iterator[Candidate]:
        """Templates that reach beyond the example, and so need other examples to agree."""
        members = variants.members(example, self._trials.edit(example))
        for every_member in members[:1]:
            seen = {self._readings.get(each) for each in self._group(every_member).examples}
            if len(seen) >= _MEMBERS_FOR_ALL and not self._is_split(every_member):
                yield every_member.plus(review=True)
        yield from others
        if not members:
            # These also rewrite names or numbers that no person has.
            yield from (merged.plus(review=True) for merged in self._merged(example))

    def _merged(self, example: Example) -> Iterator[Candidate]:
        reading, imports = self._readings[example], set(WORD.findall(" ".join(example.imports)))
        others = [other.sides for other in self._readings.values() if other.keys.keys() == reading.keys.keys()]
        for merged, names in merges(reading.sides, others).items():
            listed = all(name.lower() in (self._trials.literal_tokens or ()) for name in names[0]) and not example.moved
            if (listed or keeps_owner(*merged) or len(names) + 1 >= _MEMBERS_FOR_ALL) and imports.isdisjoint(names[0]):
                yield _with_sides(reading, merged)
        for patterns in with_any_number(reading.patterns, others):
            yield structural(*patterns).plus(constraints={NUMBER[1:]: {"regex": r"^\d+$"}})

    def _other_signatures(self, group: Group) -> list[int]:
        """The numbers of arguments that were seen only in calls fixed in another way."""
        own, others = ({argument_count(self._trials.edit(e)) for e in s} for s in (group.examples, group.against))
        return [] if None in own else sorted(count for count in others - own if count is not None)

    def _is_split(self, every_member: Candidate) -> bool:
        """Whether some members of the old module went elsewhere, so that an unseen one may have too."""
        qualifier = re.compile(escape(every_member.keys["replace_pattern"]))
        return any(not qualifier.search(other.after) for other in self._group(every_member).against)

    def _group(self, candidate: Candidate) -> Group:
        agreements = {example: self._trials.agreement(candidate, example) for example in self._evidence}
        same, different = (tuple(e for e in agreements if agreements[e] == wanted) for wanted in ("same", "different"))
        return Group(candidate, same, different)

    def _without_special_cases(self, group: Group) -> Group:
        """The template, less the narrower shapes of code that people fix in another way."""
        special = [self._trials.edit(other) for other in group.against if self._is_exception(other, group)]
        vetoes = {(edit.patterns()[0], "") for edit in special}
        lists = {(variants.in_any_list(edit), "") for edit in special}
        # Exceptions that differ only in a name stand for all of their shape.
        shapes = {next(iter(merges(veto, sorted(vetoes))), veto) for veto in vetoes}
        for patterns in ([lists] if lists != vetoes else []) + [shapes, vetoes] if vetoes else ():
            narrowed = self._group(group.candidate.excepting(match for match, _ in patterns))
            # Exceptions that outnumber the examples are the rule.
            if narrowed.examples == group.examples and len(patterns) <= max(len(_places(group.examples)), MAJORITY):
                return narrowed
        return group

    def _is_exception(self, other: Example, group: Group) -> bool:
        """Whether an example that contradicts the group is a special case, and no disagreement."""
        reading, edit = self._readings.get(other), self._trials.edit(other)
        if reading is None or any(self._trials.agreement(reading, own) for own in group.examples):
            return False
        new_words = set(WORD.findall(VARIABLE.sub("", group.candidate.new_code)))
        if reshapes_result(edit) and new_words.issubset(edit.after.tokens):
            return False  # the new code gives another kind of value, which may break any other use of it too
        repeated = len({example.before for example in self._group(reading).examples}) > 1
        sure = support_needed(other, edit, self._trials.message) == 1 and drops_only_constants(edit)
        return sure or repeated or takes_apart(edit)

    def _is_supported(self, group: Group, example: Example) -> bool:
        edit = self._trials.edit(example)
        needed = support_needed(example, edit, self._trials.message)
        if not drops_only_constants(edit) and self._is_disputed(example):
            needed = max(needed, 2)
        agreeing = (*group.examples, *(() if group.against else self._collapsing_alike(example)))
        is_enough = len(_places(agreeing)) >= max(needed, MAJORITY * len(group.against))
        return example in group.examples and is_enough and not self._imports_carried_names(group)

    def _collapsing_alike(self, example: Example) -> list[Example]:
        """Where several statements became one: the examples that made the same one of another run or block.

        They show that the new code takes over the work of what stood around the violation.
        """

        def collapses(each: Example) -> bool:
            edit = self._trials.edit(each)
            return "\n" in edit.before.text and "\n" not in edit.after.text and bool(each.after)

        def new_code(each: Example) -> str:
            return VARIABLE.sub("$", self._readings[each].patterns[1])

        # Keywords alone, as in `return $A`, say too little about the new code.
        if not (collapses(example) and example in self._readings and re.search(r"\w\(", new_code(example))):
            return []
        return [each for each in self._readings if collapses(each) and new_code(each) == new_code(example)]

    def _imports_carried_names(self, group: Group) -> bool:
        """Whether an example imported a name that the template only carries over. Other code needs other imports."""
        written = set(WORD.findall(group.candidate.new_code))
        return any(
            found.name in WORD.findall(example.after) and found.name not in written
            for example in group.examples
            for line in example.imports
            for found in scopes_of(parse(self._trials.language, line + "\n")).imports
        )

    def _is_disputed(self, example: Example) -> bool:
        return any(self._trials.agreement(reading, example) == "different" for reading in self._readings.values())

    def _has_other_edits(self, example: Example, reading: Candidate) -> bool:
        others = set(self._readings.values()) - {reading}
        similar = any(self._trials.agreement(other, example) == "similar" for other in others)
        return similar and len(self._group(reading).examples) == 1
