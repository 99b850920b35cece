"""Code that a template matches, but that is too unlike its examples for them to speak for it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from healbot.learn.extract.example import Example
from healbot.learn.extract.nodes import WORD
from healbot.learn.generalize.candidates import Candidate
from healbot.learn.generalize.outline import EditPattern
from healbot.syntax.pattern import find_all

_ARGUMENT = re.compile(r"(?:(?<=\()|(?<=, ))\$+[A-Z](?=[,)])")
_NAME_PART = re.compile(r"[A-Z]?[a-z]{2,}")
_SCALARS = ("string", "template_string", "number", "true", "false")


def cautious(
    candidate: Candidate, outlines: dict[Example, EditPattern], others: Iterable[Candidate], language: str
) -> Candidate:
    """`outlines` are those of the examples that it reproduces, and `others` the meanings of the rest."""
    match, rewrite = candidate.patterns
    if candidate.keys.get("replace_pattern", "").endswith((".", "::")):
        return _without_renamed_members(candidate, others)
    if match and language == "javascript" and len({example.before for example in outlines}) > 1:
        unless = {*candidate.keys.get("unless", ()), *_with_objects(match, list(outlines.values()))}
        return candidate.plus(unless=sorted(unless)) if unless else candidate
    made = re.match(r"new (\w+)\(.*?(?<!\$)\$([A-Z])", match)
    if made and language == "java" and made[1] not in WORD.findall(rewrite):
        # The new value has another type, which a variable or a result of the old one may not hold.
        declares = {"has": {"field": "type", "regex": f"^{made[1]}$"}, "not": {"kind": "object_creation_expression"}}
        elsewhere = {"not": {"inside": declares | {"stopBy": "end"}}}
        return candidate.plus(constraints={made[2]: elsewhere} | candidate.keys.get("constraints", {}))
    return candidate


def holds_scalars(outline: EditPattern) -> tuple[bool, ...]:
    return tuple(node.kind in _SCALARS for node in outline.before.walk() if node in outline.holes)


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


def _with_objects(match: str, outlines: Sequence[EditPattern]) -> Iterator[str]:
    """The match with an object or an array where every example had a scalar. JavaScript compares those by identity."""
    places = [
        (outline.before, found.captures)
        for outline in outlines
        for found in find_all(outline.before.file, match)
        if outline.before.overlaps(found.node.start_byte, found.node.end_byte)
    ]
    for name in _ARGUMENT.findall(match) if places else ():
        if all(site.cover(*captures[name]).kind in _SCALARS for site, captures in places):
            yield from (match.replace(name, literal) for literal in ("{$$$ITEMS}", "[$$$ITEMS]"))
