"""Comments that speak to a tool, and so must stay with the code that they were written for."""

import re
from collections.abc import Iterator

from healbot.detectors.ignores import count_ignores
from healbot.detectors.linters.suppressions import suppressions
from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.syntax.edits import Edit
from healbot.syntax.tree import ParsedFile, is_comment

_ABOUT_NEXT_LINE = (
    r"\w+-disable-next-line|@ts-(?:ignore|expect-error)|(?:prettier|biome|deno-lint)-ignore\b(?!-)|nosemgrep"
    r"|(?:istanbul|[cv]8) ignore (?:next|if|else)|pylint: *disable-next|noinspection|nolint|lint:ignore"
    r"|\$FlowFixMe|yamllint disable-line|(?P<ours>(?i:healbot\s*:\s*ignore))"
)
_NEXT_LINE = re.compile(_ABOUT_NEXT_LINE)
_ANY = re.compile(
    rf"{_ABOUT_NEXT_LINE}|(?:eslint|stylelint)-(?:disable|enable)|@ts-nocheck|noqa|nosec\b|NOSONAR|pragma:|go:[a-z]+"
    r"|(?:type|pyright): *ignore|(?:pylint|ruff|mypy|fmt|isort):|SPDX-"
)


def check_suppressions(change: Change) -> Iterator[Diagnostic]:
    """Silencing a rule is no fix. Only the team's own template may silence another tool."""
    old, new = change.target.text, change.new_text
    is_linted = change.target.rule.linter is not None and not change.policy.knows_rule
    is_held = is_linted or not change.policy.trusted
    if count_ignores(new) > count_ignores(old) or (is_held and suppressions(new).total() > suppressions(old).total()):
        yield change.reject("added-suppression", None, "the edit silences the rule with an ignore comment")


def check_pragmas(change: Change) -> Iterator[Diagnostic]:
    """A directive for the next line does not pass to other code when that line is deleted."""
    for edit in change.edits:
        if directive := _sliding_directive(change.before, edit):
            yield change.doubt("moved-pragma", edit[:2], f"the `{directive}` above it would pass to other code")


def other_directive(comment: str, spelt: frozenset[str]) -> str | None:
    """A directive in this comment that the rule, with these words, is not about."""
    asked = {word.lower() for word in spelt}
    directives = (found[0] for found in _ANY.finditer(comment))
    return next((each for each in directives if re.findall(r"\w+", each.lower())[0] not in asked), None)


def _sliding_directive(source: ParsedFile, edit: Edit) -> str | None:
    """A directive for the code that this edit takes away, if it would then bear on other code."""
    lines, text = source.lines, source.text
    line = lines.start(source.trim(edit.start, edit.end)[0])
    if not line or edit.start == edit.end or edit.text not in ("", source.language.spelling.empty_body):
        return None
    found = _NEXT_LINE.search(text, lines.start(line - 1), line)
    comment = found and source.enclosing_string_or_comment(source.at(found.start()))
    if not found or not comment or not is_comment(comment):
        return None
    if found[0] == "@ts-expect-error":  # it fails wherever there is no error
        return found[0]
    if edit.end < lines.after(line):  # the line is still there
        return None
    # Behind code, another tool's directive is about that code alone.
    if not found["ours"] and text[lines.start(line - 1) : comment.start_byte].strip(" \t{"):
        return None
    following = text[edit.end : edit.end + 1000].lstrip().partition("\n")[0]
    # `no-console` has no hold on a line with no console.
    only = re.fullmatch(r"\s+no-(console|debugger|alert)\s*(--.*|\*/)?\s*", text[found.end() : comment.end_byte])
    return found[0] if re.search(only[1] if only else r"\w", following) else None
