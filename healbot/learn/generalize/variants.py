"""Wider and narrower templates than an example's reading, for which other examples must speak."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from healbot.learn.extract.example import Example
from healbot.learn.generalize.candidate import Candidate, structural
from healbot.learn.generalize.edit_pattern import EditPattern, relettered
from healbot.learn.generalize.lists import with_any_items
from healbot.learn.generalize.readings import of_strings, textual
from healbot.learn.generalize.renames import escape, rename_of
from healbot.learn.generalize.smaller import removed_item
from healbot.learn.generalize.strings import string_patterns
from healbot.syntax.parts.roles import is_collection, is_identifier, is_type_arguments
from healbot.syntax.parts.tokens import child_over, children, tokens

_WHOLE_LIST = re.compile(r"(?<=[(<])\$[A-Z](?:, \$[A-Z])*(?=[)>])")


def members(example: Example, edit: EditPattern) -> list[Candidate]:
    """For a changed qualifier: the change for every member, then for this one alone."""
    rename = rename_of(edit) if example.after else None
    if rename is None or rename.member is None:
        return []
    return [textual(each.find, each.replace, edit) for each in (rename, rename.member)]


def wider(edit: EditPattern, peers: Sequence[EditPattern]) -> Iterator[Candidate]:
    """Templates that only several examples together can justify."""
    if edit.before.text.isidentifier() and edit.after.text.isidentifier():
        yield Candidate.of("rename_local", {"to": edit.after.text})
    for match, rewrite in dict.fromkeys(
        wide for each in (edit.with_whole_items(), edit) for wide in with_any_items(*each.patterns())
    ):
        yield structural(match, rewrite)
    if text := string_patterns(edit):
        yield from of_strings(text, edit)
    if relative := re.fullmatch(r"""(["'])(?:\.\.?/)+(.+)""", edit.before.text):
        # The same module has another path from each folder.
        keys = {"find": rf"{relative[1]}(?:\.\.?\/)+{escape(relative[2])}", "replace_pattern": edit.after.text}
        yield Candidate.of("replace_with", keys | {"review": True})
    # Another function may need the very argument that these do not.
    yield from (structural(match, "").plus(selector=kind, review=True) for match, kind in removed_item(edit))
    if not edit.dropped:
        return
    # These throw away code that no person has seen.
    alike = [peer for peer in peers if peer.dropped and _shape(peer, peer.dropped) == _shape(edit, edit.dropped)]
    varying = tuple(
        node
        for index, node in enumerate(edit.dropped)
        if any(_dropped_tokens(peer)[index] != _dropped_tokens(edit)[index] for peer in alike)
    )
    if varying:
        yield _shape(edit, varying).plus(review=True)
    loose = _loosened(edit)
    if any(_loosened(peer) == loose and _dropped_tokens(peer) != _dropped_tokens(edit) for peer in peers):
        yield loose.plus(review=True)


def _shape(edit: EditPattern, ignored: tuple[Node, ...]) -> Candidate:
    """With variables for these dropped nodes, and for a name that the fix quotes, as in `check(user, "user")`."""
    match, rewrite = edit.patterns(ignored=ignored)
    constraints = {}
    for key, name in (item for item in edit.variables().items() if len(item[0]) == 1):
        rewrite, quoted = re.subn(rf"""(["']){re.escape(key[0])}\1""", rf"\1${name}\1", rewrite)
        if quoted:
            constraints[name] = {"kind": next(node.type for node, held in edit.captured.items() if held == key)}
    return structural(match, rewrite).plus(**{"constraints": constraints} if constraints else {})


def _loosened(edit: EditPattern) -> Candidate:
    """With any number of items in a list that was emptied, and of arguments in a call that kept them."""
    match, rewrite = edit.patterns(ignored=edit.dropped)
    match, rewrite = next(with_any_items(match, rewrite), (match, rewrite))
    if match.endswith("()") and rewrite.endswith("()"):
        match, rewrite = (text.removesuffix(")") + "$$$REST)" for text in (match, rewrite))
    for items in _WHOLE_LIST.findall(match):
        if not any(name in rewrite for name in items.split(", ")):
            match = match.replace(items, "$$$GONE", 1)
    return structural(*relettered(match, rewrite))


def in_any_list(edit: EditPattern) -> str:
    """The example's `match`, whatever the length and order of a list that sets it apart."""
    site, file = edit.before, edit.before.file
    item = child_over(file, site.node, edit.span)
    if is_collection(site.node, ordered=True) and item and not children(file, item):
        return f"{site.text[0]}$$$BEFORE, {file.of(item)}, $$$AFTER{site.text[-1]}"
    match = edit.patterns()[0]
    for types in {node.parent for node in edit.dropped if node.parent and is_type_arguments(node.parent)}:
        match = match.replace(file.of(types), "<$$$TYPES>")
    return match


def _dropped_tokens(edit: EditPattern) -> list[tuple[str, ...]]:
    return [tokens(edit.before.file, node) for node in edit.dropped]


def without_signatures(reading: Candidate, edit: EditPattern, counts: Sequence[int], most: int) -> Candidate:
    """For calls with other numbers of arguments than `counts`. The reading's own examples have at `most` so many.

    A rename stays one where it can, since that leaves the lines of a call as they are.
    """
    match, rewrite = edit.patterns()
    call = re.fullmatch(r"([^()]*)\([^()]*\)", match)
    if call is None or "find" not in reading.keys:
        return structural(match, rewrite)
    lists = [", ".join(f"$ARG_{number}" for number in range(count)) for count in counts]
    # If longer calls are fixed in another way, so are those that are longer still.
    longer = next((index for index, count in enumerate(counts) if count > most), None)
    lists = lists if longer is None else [*lists[:longer], f"{lists[longer]}, $$$MORE"]
    return reading.plus(unless=[relettered(f"{call[1]}({names})", "")[0] for names in lists])


def narrower(edit: EditPattern) -> Iterator[Candidate]:
    """The example's reading, for code that shares one more thing with it."""
    exact = structural(*edit.patterns())
    yield exact
    nodes = {key: node for node, key in edit.captured.items()}
    for key, name in edit.variables().items():
        if f"$$${name}" not in exact.source:
            yield exact.plus(constraints={name: {"kind": nodes[key].type}})
    # What a variable happens to be called tells nothing apart.
    for key in (key for key in edit.variables() if not is_identifier(nodes[key])):
        yield structural(*edit.patterns(fixed=frozenset([key])))
