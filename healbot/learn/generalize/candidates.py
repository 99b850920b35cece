"""The templates that could explain one example, from the likeliest reading to wider and narrower ones."""

import itertools
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from healbot.learn.extract.example import Example
from healbot.learn.extract.nodes import Node
from healbot.learn.generalize.outline import EditPattern, relettered
from healbot.learn.generalize.renames import escape, rename_of
from healbot.learn.generalize.strings import Opened, opened
from healbot.syntax.scopes import scopes_of
from healbot.syntax.variables import VARIABLE

_LAST_ARGUMENTS = re.compile(r"(?<=[(,] )\$[A-Z](?:, \$[A-Z])*(?=\))|(?<=\()\$[A-Z](?:, \$[A-Z])*(?=\))")
_WHOLE_LIST = re.compile(r"(?<=[(<])\$[A-Z](?:, \$[A-Z])*(?=[)>])")
_ELEMENTS = ("jsx_opening_element", "jsx_self_closing_element")


@dataclass(frozen=True)
class Candidate:
    """A template without its imports. It is text, so that it can be a key."""

    strategy: str
    source: str

    @classmethod
    def of(cls, strategy: str, keys: Mapping[str, Any]) -> Self:
        return cls(strategy, json.dumps(keys, default=str))

    @property
    def keys(self) -> dict[str, Any]:
        return dict(json.loads(self.source))

    @property
    def patterns(self) -> tuple[str, str]:
        """Its `match` and `rewrite`, which are empty unless it is structural."""
        return self.keys.get("match", ""), self.keys.get("rewrite", "")

    def plus(self, **keys: Any) -> Self:
        return self.of(self.strategy, self.keys | keys)


def readings(example: Example, outline: EditPattern) -> Iterator[Candidate]:
    """What one example alone suggests. The first that reproduces it is taken as its meaning."""
    if not example.after:
        yield _removal(example)
        return
    yield from _attribute_changes(example, outline)
    if rename := rename_of(outline):
        chosen = rename.member if example.moved and rename.member else rename
        yield _textual(chosen.find, chosen.replace, outline)
    if (text := opened(outline)) and not text.adds_words:
        yield _of_strings(text, outline)
    if own := _own_names(outline):
        yield structural(*outline.patterns(ignored=own))
    match, rewrite = outline.patterns()
    # Parentheses around a long line are only layout, and the engine adds those that precedence needs.
    bare = re.sub(r"^(\w+) \((.*)\)$", r"\1 \2", re.sub(r"(?<![\w)\]>!])\((\$[A-Z])\)", r"\1", rewrite))
    if bare != rewrite:
        yield structural(match, bare)
    for patterns in dict.fromkeys((_untied(match, rewrite), (match, rewrite))):
        yield from (structural(*wide) for wide in _with_any_arguments(*patterns) if _passes_on(*wide))
        yield structural(*patterns)
    head, tail = example.frame
    yield structural(head + match + tail, rewrite).plus(selector=outline.before.kind)


def _own_names(outline: EditPattern) -> tuple[Node, ...]:
    """The uses of a name that went with the code that binds it, as a lambda's parameter does. Any name would do."""
    site = outline.before
    carried = {leaf for hole in outline.holes for leaf in hole.leaves}
    kept = {*outline.after.tokens, *(leaf.text for leaf in carried)}
    gone = [leaf for leaf in site.leaves if leaf.kind == "identifier" and leaf.text not in kept]
    own = {
        leaf.text
        for leaf in gone
        for binding in scopes_of(site.file).resolve(leaf.text, leaf.raw)
        if site.overlaps(binding.node.start_byte, binding.node.end_byte)
    }
    return tuple(leaf for leaf in gone if leaf.text in own and site.tokens.count(leaf.text) > 1)


def _untied(match: str, rewrite: str) -> tuple[str, str]:
    """A variable for each place, if the fix kept every operand in its order. Two were then equal only by chance."""
    names = VARIABLE.findall(match)
    if names != VARIABLE.findall(rewrite):
        return match, rewrite

    def numbered(pattern: str) -> str:
        numbers = itertools.count()
        return VARIABLE.sub(lambda found: f"{found[0]}_{next(numbers)}", pattern)

    return relettered(numbered(match), numbered(rewrite))


def members(example: Example, outline: EditPattern) -> list[Candidate]:
    """For a changed qualifier: the change for every member, then for this one alone."""
    rename = rename_of(outline) if example.after else None
    if rename is None or rename.member is None:
        return []
    return [_textual(each.find, each.replace, outline) for each in (rename, rename.member)]


def wider(outline: EditPattern, peers: Sequence[EditPattern]) -> Iterator[Candidate]:
    """Templates that only several examples together can justify."""
    for match, rewrite in _with_any_arguments(*outline.patterns()):
        yield structural(match, rewrite)
    if text := opened(outline):
        yield _of_strings(text, outline)
    if not outline.dropped:
        return
    # These throw away code that no person has seen.
    alike = [peer for peer in peers if peer.dropped and _shape(peer, peer.dropped) == _shape(outline, outline.dropped)]
    varying = tuple(
        node
        for index, node in enumerate(outline.dropped)
        if any(peer.dropped[index].tokens != node.tokens for peer in alike)
    )
    if varying:
        yield _shape(outline, varying).plus(review=True)
    loose = _loosened(outline)
    if any(_loosened(peer) == loose and _texts(peer.dropped) != _texts(outline.dropped) for peer in peers):
        yield loose.plus(review=True)


def _shape(outline: EditPattern, ignored: tuple[Node, ...]) -> Candidate:
    """With variables for these dropped nodes, and for a name that the fix quotes, as in `check(user, "user")`."""
    match, rewrite = outline.patterns(ignored=ignored)
    constraints = {}
    for key, name in (item for item in outline.variables().items() if len(item[0]) == 1):
        rewrite, quoted = re.subn(rf"""(["']){re.escape(key[0])}\1""", rf"\1${name}\1", rewrite)
        if quoted:
            constraints[name] = {"kind": "identifier"}
    return structural(match, rewrite).plus(**{"constraints": constraints} if constraints else {})


def _loosened(outline: EditPattern) -> Candidate:
    """With any number of items in a list that was emptied, and of arguments in a call that kept them."""
    match, rewrite = outline.patterns(ignored=outline.dropped)
    match, rewrite = next(_with_any_arguments(match, rewrite), (match, rewrite))
    if match.endswith("()") and rewrite.endswith("()"):
        match, rewrite = (text.removesuffix(")") + "$$$REST)" for text in (match, rewrite))
    for items in _WHOLE_LIST.findall(match):
        if not any(name in rewrite for name in items.split(", ")):
            match = match.replace(items, "$$$GONE", 1)
    return structural(*relettered(match, rewrite))


def with_any_items(outline: EditPattern) -> str:
    """The example's `match`, whatever the length and order of a list that sets it apart."""
    site = outline.before
    if site.kind in ("tuple", "list", "array") and (item := site.child_over(*outline.span)) and not item.children:
        return f"{site.text[0]}$$$BEFORE, {item.text}, $$$AFTER{site.text[-1]}"
    match = outline.patterns()[0]
    for types in {node.parent for node in outline.dropped if node.parent and node.parent.kind == "type_arguments"}:
        match = match.replace(types.text, "<$$$TYPES>")
    return match


def _texts(nodes: Sequence[Node]) -> list[str]:
    return [node.text for node in nodes]


def without_signatures(meaning: Candidate, outline: EditPattern, counts: Sequence[int]) -> Candidate:
    """A rename stays one where it can, since that leaves the lines of a call as they are."""
    match, rewrite = outline.patterns()
    call = re.fullmatch(r"([^()]*)\([^()]*\)", match)
    if call is None or "find" not in meaning.keys:
        return structural(match, rewrite)
    lists = (", ".join(f"$ARG_{number}" for number in range(count)) for count in counts)
    return meaning.plus(unless=[relettered(f"{call[1]}({names})", "")[0] for names in lists])


def narrower(outline: EditPattern) -> Iterator[Candidate]:
    """The example's meaning, for code that shares one more thing with it."""
    exact = structural(*outline.patterns())
    yield exact
    kinds = {key: node.kind for node, key in outline.holes.items() if node.source is outline.before.source}
    for key, name in outline.variables().items():
        if f"$$${name}" not in exact.source:
            yield exact.plus(constraints={name: {"kind": kinds[key]}})
    # What a variable happens to be called tells nothing apart.
    for key in (key for key in outline.variables() if kinds[key] != "identifier"):
        yield structural(*outline.patterns(fixed=frozenset([key])))


def structural(match: str, rewrite: str) -> Candidate:
    return Candidate.of("replace_with", {"match": match, "rewrite": rewrite})


def _of_strings(text: Opened, outline: EditPattern) -> Candidate:
    if outline.before.is_string:  # ast-grep has no pattern for any string at all
        head, _, tail = text.match.partition("$A")
        find = rf"{escape(head)}([^{text.match[-1]}\n]*){escape(tail)}"
        return Candidate.of("replace_with", {"find": find, "replace_pattern": text.rewrite.replace("$A", "$1")})
    if [child.text for child in outline.before.children if not child.named] != ["+"]:
        return structural(text.match, text.rewrite)
    return whole_sum(text.match, text.rewrite, outline.before.kind)


def whole_sum(match: str, rewrite: str, kind: str) -> Candidate:
    """A longer sum would be rewritten in part, and a text that is only split over lines would land in a slot."""
    text = {"regex": r"""^["'`].*["'`]$"""}
    limits: dict[str, Any] = {
        term[1:]: {"not": text if index else {"any": [text, {"kind": kind}]}}
        for index, term in enumerate(match.split(" + "))
        if VARIABLE.fullmatch(term)
    }
    return structural(match, rewrite).plus(unless=[f"{match} + $MORE"], **{"constraints": limits} if limits else {})


def _textual(find: str, replace: str, outline: EditPattern) -> Candidate:
    in_code = not any(leaf.is_string and leaf.start < outline.span[0] < leaf.end for leaf in outline.before.leaves)
    keys = {"find": find, "replace_pattern": replace}
    return Candidate.of("replace_with", keys | {"code_only": True} if in_code else keys)


def _removal(example: Example) -> Candidate:
    start, end = example.match
    # `console.` says too little: it is `console.log` that was seen to go.
    name = re.match(r"\w*" if example.before[end - 1] in ".:" else "", example.before[end:])
    head = re.match(r"[^(={\"'`]*", example.before[start:end] + (name[0] if name else ""))
    return Candidate.of("remove_pattern", {"find": escape(head[0].strip() if head else "")})


def _attribute_changes(example: Example, outline: EditPattern) -> Iterator[Candidate]:
    """One attribute added or removed, whatever others the element has."""
    if outline.before.kind not in _ELEMENTS or outline.after.kind != outline.before.kind:
        return
    old, new = ({part.tokens: part for part in node.parts} for node in (outline.before, outline.after))
    added, removed = [new[key] for key in new.keys() - old.keys()], old.keys() - new.keys()
    if len(removed) == 1 and not added:
        yield _removal(example)
    elif len(added) == 1 and not removed and not any(node in outline.holes for node in added[0].walk()):
        yield Candidate.of("add_attribute", {"find": escape(f"<{outline.before.parts[0].text}"), "add": added[0].text})


def _with_any_arguments(match: str, rewrite: str) -> Iterator[tuple[str, str]]:
    """The same patterns, with a call's last few arguments as one `$$$` variable. The most come first."""
    for found in _LAST_ARGUMENTS.finditer(match):
        names = found[0].split(", ")
        for index in range(len(names)):
            run, variable = ", ".join(names[index:]), f"$${names[index]}"
            alone = all(match.count(name) == rewrite.count(name) == 1 for name in names[index:])
            if alone and re.search(rf"[(\[,] ?{re.escape(run)}[,)\]]", rewrite):
                yield match.replace(run, variable), rewrite.replace(run, variable)


def _passes_on(match: str, rewrite: str) -> bool:
    """Whether the new code would plainly take further arguments as the old one did.

    Not so from `check(a)` to `that(a).isTrue()`, where a second one would land in the wrong call.
    """
    if call := re.search(r"[\w$]*\(\$\$\$\w\)", match):
        # Arguments that stay together: in the same call, or in the last one with at most options after them.
        return call[0] in rewrite or re.search(r"\(\$\$\$\w(, \w+=[^$]*)?\)$", rewrite) is not None
    return all(re.search(r", \$\$\$\w\)$", each) for each in (match, rewrite))
