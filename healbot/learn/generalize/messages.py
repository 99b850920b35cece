"""A message for people that goes with its statement could have been any other."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from healbot.learn.generalize.edit_pattern import EditPattern
from healbot.syntax.parts.idioms import idioms_of
from healbot.syntax.parts.roles import has_field, is_argument_list, is_block
from healbot.syntax.parts.tokens import is_plain_string, overlaps, parts, tokens
from healbot.syntax.tree import ParsedFile, ancestors


def is_message(file: ParsedFile, node: Node) -> bool:
    return is_plain_string(file, node) and re.search(r"\w \w", file.of(node)) is not None


def dropped_messages(edit: EditPattern) -> dict[Node, str]:
    """Variables for the messages in the other statements that a fix deleted, as in a check that became needless.

    A last argument takes along any that follow, since those only fill the message in.
    """
    file, fills = edit.before.file, dict[Node, str]()
    for leaf in edit.before.leaves:
        if not (is_message(file, leaf) and leaf.parent and is_argument_list(leaf.parent)):
            continue
        statement = next((node for node in ancestors(leaf) if node.parent and is_block(node.parent)), None)
        is_gone = tokens(file, leaf)[0] not in edit.after.tokens and leaf not in edit.carried_leaves()
        if is_gone and statement and not overlaps(statement, edit.span):
            fills[leaf] = f"{'$$$' if parts(file, leaf.parent)[-1] == leaf else '$'}MESSAGE_{len(fills)}"
    return fills


def with_formatted_messages(match: str, edit: EditPattern) -> Iterator[str]:
    """The match with `t.Fatalf(...)` for the `t.Fatal(...)` of a check that became needless, or the other way round."""
    file, reporters = edit.before.file, idioms_of(edit.before.file.language).reporters
    for call in (node for node in edit.before.walk() if node.type in file.kinds.calls):
        name = file.callee(call).rpartition(".")[2]
        is_needless = re.fullmatch(reporters, name) and name not in edit.after.tokens and not overlaps(call, edit.span)
        if is_needless and (found := re.search(rf"\.{name}\(([^()]+?)(, \$\$\$\w)?\)", match)):
            twin = name.removesuffix("f") if name.endswith("f") else f"{name}f"
            # A condition says what it checks before its message, and a statement has only the message.
            arguments = f"{found[1]}, $$$Z" if has_field(call, "condition") else "$$$Z"
            yield f"{match[: found.start()]}.{twin}({arguments}){match[found.end() :]}"
