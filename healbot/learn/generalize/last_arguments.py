"""The arguments that a fix left at the end of a list may be any others, even where no variable can stand for each."""

import re

from tree_sitter import Node

from healbot.learn.generalize.edit_pattern import EditPattern, relettered
from healbot.learn.generalize.layout import lay_out
from healbot.learn.generalize.lists import Patterns
from healbot.learn.generalize.messages import is_message
from healbot.syntax.edits import same_ends
from healbot.syntax.parts.roles import is_argument_list
from healbot.syntax.parts.tokens import children, tokens
from healbot.syntax.tree import ancestors


def with_any_last_arguments(edit: EditPattern) -> Patterns | None:
    """For a macro's bare tokens, as from `span!(INFO, $$$A)` to `info_span!($$$A)`, or a message with its values."""
    sides = edit.before, edit.after
    if not all(side.node.type in side.file.kinds.calls and is_argument_list(side.parts[-1]) for side in sides):
        return None
    old, new = (children(side.file, side.parts[-1])[1:-1] for side in sides)
    backwards = (
        [tokens(side.file, node) for node in reversed(run)] for side, run in zip(sides, (old, new), strict=True)
    )
    alike = range(same_ends(*backwards)[0], 0, -1)
    count = next((n for n in alike if all(n == len(run) or run[-n - 1].type == "," for run in (old, new))), 0)
    # Where a format went, the next argument took its place, which not every argument can.
    formats = [sum(node.type in edit.before.file.kinds.strings for node in run[:-count]) for run in (old, new)]
    if count in (0, len(old)) or formats[0] > formats[1]:
        return None
    tails = old[-count:], new[-count:]
    if not (all(side.is_macro for side in sides) or _has_spelt_message(edit, tails[0])):
        return None
    holders = {node for tail in tails for node in ancestors(tail[0])}
    fills = {node: fill for node, fill in edit.fills().items() if node not in holders}
    fills |= {node: "" if index else "$$$Y" for tail in tails for index, node in enumerate(tail)}
    return relettered(*(re.sub(r"(?<=\$\$\$Y)\s+", "", side.text) for side in lay_out(*sides, fills)))


def _has_spelt_message(edit: EditPattern, arguments: list[Node]) -> bool:
    """Whether they hold a message, and code that would stay in the pattern because it uses a word of the rule."""
    file, named = edit.before.file, [node for node in arguments if node.is_named]
    has_message = any(is_message(file, node) for node in named)
    return has_message and not all(node in edit.captured for node in named)
