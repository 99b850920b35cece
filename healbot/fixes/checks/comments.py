"""A fix keeps the comments that the rule is not about."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.hunks import Hunk
from healbot.fixes.checks.pragmas import other_directive


def check_comments(change: Change) -> Iterator[Diagnostic]:
    before = change.before
    removed = [(hunk, each) for hunk in change.hunks for each in hunk.old.comments if change.is_removed(each)]
    written = {change.after.of(each).strip() for hunk in change.hunks for each in hunk.new.comments} if removed else ()
    for hunk, comment in removed:
        text = before.of(comment).strip()
        is_reworded = (
            any(comment.start_byte < edit.start < comment.end_byte for edit in hunk.edits) and hunk.new.comments
        )
        if text in written or is_reworded:
            continue
        if _ends_statement(change, comment):
            yield change.reject("changed-structure", hunk, "the line break in the comment ends a statement")
        elif (start := _matched_at(change, hunk, comment)) is not None:
            yield from _check_matched(change, hunk, text, start - comment.start_byte)
        elif hunk.only_deletes or change.policy.saw_file:
            yield change.doubt("lost-comment", hunk, "a comment inside the old code would be lost")
        else:
            yield change.reject("lost-comment", hunk, "the new code would lose a comment")


def _ends_statement(change: Change, comment: Node) -> bool:
    """`return /* ... */ a` returns nothing if the comment spans lines, though the grammar does not see it."""
    before, (start, end) = change.before, comment.byte_range
    is_between = not before.lines.opens(start) and before.text[end : before.lines.end(end)].strip()
    is_open = before.text[before.trim(0, start)[1] - 1] not in "([{,;"
    return bool(is_between) and is_open and "\n" in before.of(comment) and not change.language.spelling.terminator


def _matched_at(change: Change, hunk: Hunk, comment: Node) -> int | None:
    """Where the match starts, if the rule or the template is about this comment."""
    start, end = comment.byte_range
    if change.target.matched.overlap(start, end) and hunk.old.comments == hunk.old.nodes[-len(hunk.old.comments) :]:
        inside = change.target.starts_between(start, end)
        if inside or len(hunk.old.nodes) == len(hunk.old.comments):
            return max(inside[0], start) if inside else start
    return start if not change.spelt.isdisjoint(re.findall(r"\w\w+", change.before.of(comment))[:1]) else None


def _check_matched(change: Change, hunk: Hunk, text: str, offset: int) -> Iterator[Diagnostic]:
    if change.policy.knows_rule:
        return
    if directive := other_directive(text, change.spelt):
        yield change.doubt("lost-comment", hunk, f"the comment also holds `{directive}`, which a tool reads")
    elif re.search(r"(?s)\w.*\n.*\w", text if text.startswith("/**") else text[: offset + 2]):
        yield change.doubt("lost-comment", hunk, "the comment says more than what the rule matched")
