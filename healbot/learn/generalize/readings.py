"""The templates that one example alone suggests, the likeliest first."""

import itertools
import re
from collections.abc import Iterator

from tree_sitter import Node

from healbot.fixes.strategies.rename_local import SPELLINGS, renamed
from healbot.learn.extract.example import Example
from healbot.learn.generalize.candidate import Candidate, structural, whole_sum
from healbot.learn.generalize.edit_pattern import EditPattern, relettered
from healbot.learn.generalize.last_arguments import with_any_last_arguments
from healbot.learn.generalize.lists import (
    passes_on,
    with_any_items,
    with_any_members,
    with_any_rest,
    with_any_statements,
)
from healbot.learn.generalize.members import with_any_method, with_tied_receiver
from healbot.learn.generalize.messages import dropped_messages
from healbot.learn.generalize.renames import escape, rename_of
from healbot.learn.generalize.smaller import (
    end_of_signature,
    header_only,
    hoisted,
    one_argument,
    spread_argument,
)
from healbot.learn.generalize.strings import StringPatterns, string_patterns
from healbot.syntax.languages import jsx
from healbot.syntax.parts.roles import is_identifier, is_parenthesized
from healbot.syntax.parts.tokens import children, is_plain_string, overlaps, subtree, tokens
from healbot.syntax.scopes import scopes_of
from healbot.syntax.variables import VARIABLE


def readings(example: Example, edit: EditPattern) -> Iterator[Candidate]:
    """What one example alone suggests. The first that reproduces it is taken as its reading."""
    if not example.after:
        yield _removal(example)
        return
    if example.renames:
        yield from _local_renames(edit.before.text, edit.after.text)
        return
    yield from _attribute_changes(example, edit)
    if rename := rename_of(edit):
        chosen = rename.member if example.moved and rename.member else rename
        yield textual(chosen.find, chosen.replace, edit)
    if (text := string_patterns(edit)) and not text.adds_words:
        yield from of_strings(text, edit)
    yield from _smaller_first(edit)
    match, rewrite = edit.patterns()
    head, tail = example.frame
    yield structural(head + match + tail, rewrite).plus(selector=edit.before.node.type)


def _smaller_first(edit: EditPattern) -> Iterator[Candidate]:
    if last_arguments := with_any_last_arguments(edit):
        yield structural(*last_arguments)
    if keys := hoisted(edit):
        for match, around in with_any_items(keys["match"], keys["around"]):
            if keys["rewrite"].count("$") == 0 and passes_on(match, around):
                yield structural(match, keys["rewrite"]).plus(around=around)
        yield structural(keys["match"], keys["rewrite"]).plus(around=keys["around"])
    if (header := header_only(edit)) and (patterns := end_of_signature(header)):
        yield structural(*patterns)
    for part in filter(None, (header, one_argument(edit))):
        yield from itertools.starmap(structural, _patterns_for(part))
    for whole in filter(None, (with_tied_receiver(edit), with_any_method(edit), edit)):
        for patterns in _patterns_for(whole):
            if spread_argument(edit) and not re.search(r"\$\$\$\w\)$", patterns[0]):
                yield structural(*with_any_rest(*patterns))
            yield structural(*patterns)


def _patterns_for(edit: EditPattern) -> Iterator[tuple[str, str]]:
    if messages := dropped_messages(edit):
        yield with_any_statements(*relettered(*edit.refilled(messages).patterns(ignored=_own_names(edit))))
    if own := _own_names(edit):
        yield with_any_statements(*edit.patterns(ignored=own))
    match, rewrite = with_any_statements(*edit.patterns())
    # Parentheses around a long line are only layout, and the engine adds those that precedence needs.
    bare = re.sub(r"^(\w+) \((.*)\)$", r"\1 \2", re.sub(r"(?<![\w)\]>!])\((\$[A-Z])\)", r"\1", rewrite))
    bare = re.sub(r"^\((\{.*\})\)$", r"\1", re.sub(r"^(\w+) \((.*)\):(?=\n|$)", r"\1 \2:", bare))
    if is_parenthesized(edit.before.node) and not is_parenthesized(edit.after.node):
        yield match[1:-1], bare
    if bare != rewrite:
        yield match, bare
    items = _untied(*with_any_statements(*edit.with_whole_items().refilled(edit.overrides).patterns()))
    if (members := with_any_members(*items)) != items:
        yield members
    yield from (wide for wide in with_any_items(*items) if passes_on(*wide))
    for patterns in dict.fromkeys((_untied(match, rewrite), (match, rewrite))):
        yield from (wide for wide in with_any_items(*patterns) if passes_on(*wide))
        yield patterns


def _local_renames(old: str, new: str) -> Iterator[Candidate]:
    """By a rule that suits any name, or else for this name alone."""
    marks = new.replace(old, "{name}", 1) if new.strip("_") == old.strip("_") else None
    for to in filter(None, (marks, *SPELLINGS, None if new.strip("_") else new)):
        if renamed(old, to) == new:
            yield Candidate.of("rename_local", {"to": to})
    yield Candidate.of("rename_local", {"find": re.sub(r"\$", r"\\$", old), "to": new})


def _own_names(edit: EditPattern) -> tuple[Node, ...]:
    """The uses of a name that went with the code that binds it, as a lambda's parameter does. Any name would do."""
    site, file = edit.before, edit.before.file
    kept = {*edit.after.tokens, *(token for key in edit.captured.values() for token in key)}
    gone = [leaf for leaf in site.leaves if is_identifier(leaf) and file.of(leaf) not in kept]
    own = {
        file.of(leaf)
        for leaf in gone
        for binding in scopes_of(file).resolve(file.of(leaf), leaf)
        if overlaps(binding.node, site.span)
    }
    # A finding that is just one name is about whatever is declared there.
    flagged = file.text[slice(*edit.span)] if edit.known.literal_tokens == frozenset() else None
    own = {name for name in own if name == flagged or site.tokens.count(name) > 1}
    return tuple(leaf for leaf in gone if file.of(leaf) in own)


def _untied(match: str, rewrite: str) -> tuple[str, str]:
    """A variable for each place, if the fix kept every operand in its order. Two were then equal only by chance."""
    names = VARIABLE.findall(match)
    if names != VARIABLE.findall(rewrite):
        return match, rewrite

    def numbered(pattern: str) -> str:
        numbers = itertools.count()
        return VARIABLE.sub(lambda found: f"{found[0]}_{next(numbers)}", pattern)

    return relettered(numbered(match), numbered(rewrite))


def of_strings(text: StringPatterns, edit: EditPattern) -> Iterator[Candidate]:
    yield from _with_any_values(text)
    yield _with_any_text(text, edit)


def _with_any_values(text: StringPatterns) -> Iterator[Candidate]:
    """A format that was carried whole has any number of slots, and so the values after it are any number."""
    for match, rewrite in with_any_items(text.match, text.rewrite) if text.carries_slots else ():
        if all(re.search(r"""["'`], \$\$\$""", each) for each in (match, rewrite)):
            yield structural(match, rewrite)


def _with_any_text(text: StringPatterns, edit: EditPattern) -> Candidate:
    file, node = edit.before.file, edit.before.node
    if is_plain_string(file, node):  # ast-grep has no pattern for any string at all
        head, _, tail = text.match.partition("$A")
        find = rf"{escape(head)}([^{text.match[-1]}\n]*){escape(tail)}"
        return Candidate.of("replace_with", {"find": find, "replace_pattern": text.rewrite.replace("$A", "$1")})
    if [child.type for child in children(file, node) if not child.is_named] != ["+"]:
        return structural(text.match, text.rewrite)
    return whole_sum(text.match, text.rewrite, node.type)


def textual(find: str, replace: str, edit: EditPattern) -> Candidate:
    strings = (leaf for leaf in edit.before.leaves if is_plain_string(edit.before.file, leaf))
    in_code = not any(leaf.start_byte < edit.span[0] < leaf.end_byte for leaf in strings)
    # The engine takes a name behind a dot as meant if the violation holds that dot, as a linter's finding may.
    is_bare = find.startswith("\\b") and re.match(find, edit.before.text)
    guard = "(?<!\\.)" if is_bare and edit.known.literal_tokens == frozenset() else ""
    keys = {"find": guard + find, "replace_pattern": replace}
    return Candidate.of("replace_with", keys | {"code_only": True} if in_code else keys)


def _removal(example: Example) -> Candidate:
    start, end = example.match
    # `console.` says too little: it is `console.log` that was seen to go.
    name = re.match(r"\w*" if example.before[end - 1] in ".:" else "", example.before[end:])
    head = re.match(r"[^(={\"'`]*", example.before[start:end] + (name[0] if name else ""))
    return Candidate.of("remove_pattern", {"find": escape(head[0].strip() if head else "")})


def _attribute_changes(example: Example, edit: EditPattern) -> Iterator[Candidate]:
    """One attribute added or removed, whatever others the element has."""
    before, after = edit.before, edit.after
    if before.node.type not in jsx.TAGS or after.node.type != before.node.type:
        return
    old, new = ({tokens(side.file, part): part for part in side.parts} for side in (before, after))
    added, removed = [new[key] for key in new.keys() - old.keys()], old.keys() - new.keys()
    if len(removed) == 1 and not added:
        yield _removal(example)
    elif len(added) == 1 and not removed and edit.reused.keys().isdisjoint(subtree(after.file, added[0])):
        tag = escape(f"<{before.file.of(before.parts[0])}")
        yield Candidate.of("add_attribute", {"find": tag, "add": after.file.of(added[0])})
