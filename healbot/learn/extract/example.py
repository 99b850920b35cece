"""One fix by a person, cut down to a few tokens that parse alone. This is all that the store keeps of it."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import msgspec
from tree_sitter import Node

from healbot.learn.extract.align import LONGEST_SITE, Site
from healbot.learn.extract.enclosing import Enclosing, enclosing_of
from healbot.learn.generalize.edit_pattern import EditPattern, Known, edit_pattern, placeholder
from healbot.learn.generalize.layout import lay_out
from healbot.syntax.edits import Span, Spans
from healbot.syntax.parts.fragments import Fragment, fragment_at, frame_for
from healbot.syntax.parts.roles import is_argument_list, is_binary, is_block, is_callee, is_dotted, is_method_call
from healbot.syntax.parts.shown_types import shown_type
from healbot.syntax.parts.tokens import children, is_plain_string, overlaps, tokens
from healbot.syntax.registry import language_of
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile

LONGEST = 600
STAND_IN = re.compile(r"\bvalue[A-Z]{1,2}\b(?:\(\);|\([\w, ]+\)(?=\s*\}))?|(?<=\")text[A-Z]{1,2}(?=\")")
_LONGEST_OPERAND = 40


class Example(msgspec.Struct, frozen=True, omit_defaults=True):
    file: str
    before: str
    after: str  # empty: the statement was removed
    site: Span  # the part of `before` that `after` replaces
    match: Span  # the violation, in `before`
    imports: tuple[str, ...] = ()  # of the names that the fix brought
    drops: tuple[str, ...] = ()  # imports of the names that it took away
    local: tuple[str, ...] = ()  # the names that it brought and its own file defines
    moved: bool = False  # it took a member from a module that has members of its own
    enclosing: Enclosing | None = None  # the header that binds a name which it brought
    # If it called a method of what had only been an argument: the types that the code showed for that.
    types: tuple[str, ...] | None = None
    renames: bool = False  # it renamed a local variable throughout its scope

    @property
    def frame(self) -> tuple[str, str]:
        """The code before and after the site, which is only there to make it parse."""
        return self.before[: self.site[0]], self.before[self.site[1] :]

    def record(self) -> dict[str, Any]:
        record: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return record


def read_examples(records: object) -> list[Example]:
    """The stored examples that are still whole. People may edit the store."""
    examples = []
    for record in records if isinstance(records, list) else ():
        try:
            example = msgspec.convert(record, Example)
        except msgspec.ValidationError:
            continue
        if edit_of(example, None):
            examples.append(example)
    return examples


@functools.lru_cache(maxsize=1024)
def edit_of(example: Example, literal_tokens: frozenset[str] | None) -> EditPattern | None:
    """None for an example that does not parse. For a removal, both sides are the removed code."""
    language, (start, end) = language_of(example.file), example.site
    if language is None:
        return None
    before = fragment_at(language, example.before, (start, end))
    new_end = end + len(example.after) - len(example.before)
    after = fragment_at(language, example.after, (start, new_end)) if example.after else before
    if before is None or after is None or not any(overlaps(node, example.match) for node in before.nodes):
        return None
    bound = example.enclosing.name if example.enclosing else None
    return edit_pattern(before, after, example.match, Known(literal_tokens, bound))


def cut_example(path: str, site: Site, span: Span, literal_tokens: frozenset[str] | None) -> Example | None:
    """None for a fix that is too long to be a pattern."""
    enclosing = enclosing_of(site)
    for before, after in _widening(site):
        if max(len(before.text), len(after.text)) > LONGEST_SITE:
            return None
        edit = edit_pattern(before, after, span, Known(literal_tokens, enclosing.name if enclosing else None))
        for fills in (_stand_ins(edit), {}):
            old, new = lay_out(before, after, fills)
            if max(len(old.text), len(new.text)) > LONGEST:
                continue
            if frame := frame_for(before, old.text, new.text):
                head, tail = frame
                start, end = old.span_of(span)
                return Example(
                    path,
                    head + old.text + tail,
                    head + new.text + tail if site.after else "",
                    (len(head), len(head) + len(old.text)),
                    (len(head) + start, len(head) + end),
                    enclosing=enclosing,
                    types=_receiver_types(edit),
                )
    return None


def _widening(site: Site) -> Iterator[tuple[Fragment, Fragment]]:
    """The site and the pairs around it, from the first that holds a whole dotted name and its arguments."""
    pairs = [(site.before, site.after or site.before), *site.outer]
    while len(pairs) > 1 and len(pairs[0][0].nodes) == 1 and _is_part_of_callee(*pairs[0], *pairs[1]):
        del pairs[0]
    return (pair for pair in pairs[:3] if not is_block(pair[0].nodes[0]))


def _is_part_of_callee(old: Fragment, new: Fragment, outer: Fragment, new_outer: Fragment) -> bool:
    """Whether the change is to a callee or a part of a dotted name, and the rest of `outer` stayed."""
    dotted = is_dotted(outer.node) and (not children(old.file, old.node) or is_dotted(old.node))
    if not (dotted or is_callee(old.node) or is_method_call(outer.node)) or len(outer.text) >= LONGEST_SITE:
        return False
    siblings = zip(children(old.file, outer.node), children(new.file, new_outer.node), strict=False)
    return len(outer.tokens) - len(old.tokens) == len(new_outer.tokens) - len(new.tokens) and all(
        tokens(old.file, a) == tokens(new.file, b) for a, b in siblings if a != old.node
    )


def _stand_ins(edit: EditPattern) -> Mapping[Node, str]:
    """Short names for the parts that were only carried over, where they are long or had to change their quotes."""
    names = edit.variables()
    carried = [(file, node, key, file.of(node)) for file, node, key in edit.carried()]
    long = {key for _, node, key, text in carried if len(text) > _LONGEST_OPERAND or "\n" in text or is_block(node)}
    quoted = {(key, text) for _, _, key, text in carried if "'" in text or '"' in text}
    long |= {key for key, count in Counter(key for key, _ in quoted).items() if count > 1 and len(key) > 1}
    declared = _declared_outside_bodies(edit)
    return {
        node: _stand_in(file, node, names[key], [name for name in declared if name in key and is_block(node)])
        for file, node, key, _ in carried
        if key in long
    }


def _declared_outside_bodies(edit: EditPattern) -> list[str]:
    """The names that a body's stand-in must keep, where the checks ask whether a variable is used."""
    file = edit.before.file
    if not file.language.compiler.refuses_unused:
        return []
    bodies = Spans(node.byte_range for node in edit.captured if is_block(node))
    return declared_names(file, (leaf for leaf in edit.before.leaves if not bodies.overlap(*leaf.byte_range)))


def declared_names(file: ParsedFile, leaves: Iterable[Node]) -> list[str]:
    return list(dict.fromkeys(file.of(leaf) for leaf in leaves if file.is_name(leaf) and scopes_of(file).binder(leaf)))


def _stand_in(file: ParsedFile, node: Node, letter: str, uses: Sequence[str]) -> str:
    if is_plain_string(file, node):
        return f'"text{letter}"'
    is_statement = is_block(node) or (node.parent is not None and is_block(node.parent) and file.of(node)[-1] in ";}")
    terminator = file.language.spelling.terminator if is_statement else ""
    call = f"({', '.join(uses)}){terminator}" if terminator or uses else ""
    return placeholder(file, node, f"value{letter}{call}", "")


def _receiver_types(edit: EditPattern) -> tuple[str, ...] | None:
    """The types of the arguments that became a receiver or a left operand. The fix may have changed their source."""
    arguments = {key for node, key in edit.captured.items() if node.parent and is_argument_list(node.parent)}
    receivers = [
        node
        for node, key in edit.reused.items()
        if key in arguments and (parent := node.parent) and parent.start_byte == node.start_byte
        if is_dotted(parent) or is_method_call(parent) or is_binary(parent)
    ]
    types = {shown_type(edit.after.file, node) for node in receivers}
    return tuple(sorted(filter(None, types))) if receivers else None
