"""Keeps a template away from code that it matches, but that is too unlike its examples."""

import re
from collections.abc import Iterable, Iterator, Sequence

from healbot.learn.extract.example import Example
from healbot.learn.generalize.analogues import compared_singletons, under_negation
from healbot.learn.generalize.candidate import Candidate, without_tuples
from healbot.learn.generalize.chains import next_longer
from healbot.learn.generalize.edit_pattern import EditPattern
from healbot.syntax.languages.language import Language
from healbot.syntax.parts.idioms import idioms_of
from healbot.syntax.parts.roles import is_scalar
from healbot.syntax.parts.tokens import WORD, cover, overlaps
from healbot.syntax.pattern import find_all

_ARGUMENT = re.compile(r"(?:(?<=\()|(?<=, ))\$+[A-Z](?=[,)])")
_COUNTING_LOOP = re.compile(r"for\b[^\n{]*;[^\n{]*;")
_NAME_PART = re.compile(r"[A-Z]?[a-z]{2,}")


def restricted(
    candidate: Candidate, edits: dict[Example, EditPattern], others: Iterable[Candidate], language: Language
) -> Candidate:
    """`edits` are those of the examples that it reproduces, and `others` the readings of the rest."""
    match, rewrite = candidate.patterns
    if candidate.keys.get("replace_pattern", "").endswith((".", "::")):
        return _without_renamed_members(candidate, others)
    if longer := next_longer(match, rewrite):
        # A list works out every item, where the chain stopped at the first that held.
        return candidate.excepting(longer).plus(review=True)
    if _COUNTING_LOOP.match(match) and not _COUNTING_LOOP.match(rewrite):
        return candidate.plus(review=True)  # the body may change the counter or the bound
    idioms = idioms_of(language)
    if "constraints" not in candidate.keys:
        candidate = candidate.excepting(negated for negated, _ in under_negation(match, rewrite, idioms.negation))
    if match and idioms.identity_literals and len({example.before for example in edits}) > 1:
        return candidate.excepting(_with_objects(match, list(edits.values()), idioms.identity_literals))
    if by_identity := [each for each, _ in compared_singletons(match, rewrite, idioms.singletons)]:
        return candidate.excepting(by_identity)
    made = re.match(r"new (\w+)\(.*?(?<!\$)\$([A-Z])", match)
    if made and idioms.declared_as and made[1] not in WORD.findall(rewrite):
        # The new value has another type, which a variable or a result of the old one may not hold.
        elsewhere = {"not": idioms.declared_as(made[1])}
        return candidate.plus(constraints={made[2]: elsewhere} | candidate.keys.get("constraints", {}))
    return without_tuples(candidate, language)


def holds_scalars(edit: EditPattern) -> tuple[bool, ...]:
    """For each carried part, whether it is a literal string, number or boolean."""
    return tuple(map(is_scalar, edit.captured))


def _without_renamed_members(candidate: Candidate, others: Iterable[Candidate]) -> Candidate:
    """Where `old.readSync` became `new.read`, the new module may have no `writeSync` either."""
    find, qualifier = candidate.keys["find"], candidate.keys["replace_pattern"]
    lost: set[str] = set()
    for other in others:
        old = re.fullmatch(rf"{re.escape(find)}(\w+)\\[b(]", other.keys.get("find", ""))
        new = other.keys.get("replace_pattern", "")
        if old and new.startswith(qualifier):
            lost |= set(_NAME_PART.findall(old[1])) - set(_NAME_PART.findall(new))
    return candidate.plus(find=rf"{find}(?!\w*(?:{'|'.join(sorted(lost))}))") if lost else candidate


def _with_objects(match: str, edits: Sequence[EditPattern], literals: Sequence[str]) -> Iterator[str]:
    """The match with an object or an array where every example had a scalar. Equality does not look into those."""
    places = [
        (edit.before, found.captures)
        for edit in edits
        for found in find_all(edit.before.file, match)
        if overlaps(found.node, edit.before.span)
    ]
    for name in _ARGUMENT.findall(match) if places else ():
        if all(is_scalar(cover(site.file, site.node, captures[name])) for site, captures in places):
            yield from (match.replace(name, literal) for literal in literals)
