"""A macro's arguments are bare tokens. Those that a fix left at the end of the list may be any others."""

import re

from healbot.learn.generalize.edit_pattern import EditPattern, relettered
from healbot.learn.generalize.layout import lay_out
from healbot.learn.generalize.lists import Patterns
from healbot.syntax.edits import same_ends
from healbot.syntax.parts.fragments import Fragment
from healbot.syntax.parts.tokens import children, tokens
from healbot.syntax.tree import ancestors


def with_any_last_arguments(edit: EditPattern) -> Patterns | None:
    """As from `span!(INFO, $$$A)` to `info_span!($$$A)`. None unless both sides are macros that end alike."""
    sides = edit.before, edit.after
    if not all(map(is_macro, sides)):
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
    holders = {node for tail in tails for node in ancestors(tail[0])}
    fills = {node: fill for node, fill in edit.fills().items() if node not in holders}
    fills |= {node: "" if index else "$$$Y" for tail in tails for index, node in enumerate(tail)}
    return relettered(*(re.sub(r"(?<=\$\$\$Y)\s+", "", side.text) for side in lay_out(*sides, fills)))


def is_macro(code: Fragment) -> bool:
    kinds = code.file.kinds
    return code.node.type in kinds.calls and code.parts[-1].type in kinds.token_lists
