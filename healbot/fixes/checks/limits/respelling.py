"""An edit does not merely hide the forbidden code from the rule."""

import functools
import re
from collections.abc import Iterator

from tree_sitter import Node

from healbot.contracts.regex import find_spans
from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.model import Violation
from healbot.syntax.edits import Edit, Spans, apply_edits
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, is_comment, span, walk

_DOTTED_NAME = re.compile(r"\W?((?:[A-Za-z_$][\w$]*\.)*[A-Za-z_$][\w$]*)!?\(?")
_JOINT = r"""['"`]\s*\+\s*['"`]"""
# Ways to write the same thing, each with its plain form.
_DISGUISES = (
    (_JOINT, ""),
    (r"\\/", "/"),
    (r"""\[\s*['"`](\w+)['"`]\s*\]""", r".\1"),
    (r"""getattr\(([\w.]+),\s*['"](\w+)['"]\)""", r"\1.\2"),
)


def check_respelling(change: Change) -> Iterator[Diagnostic]:
    """The forbidden code is still there, in a spelling that the rule misses: `eval (`, or `window["eval"](`."""
    before, after, target = change.before, change.after, change.target
    for violation in () if change.policy.trusted else target.violations:
        if violation.pattern is None or violation.kind == "required":
            continue
        old = change.statement_at(violation.start, violation.end)
        is_code = before.is_code(violation.start, violation.end)
        found = _DOTTED_NAME.match(target.text[violation.start : violation.end]) if is_code else None
        hunk = change.hunk_at(before.at(violation.start + (found.start(1) if found else 0)), is_old=True)
        if not change.is_removed(old) and not Spans([span(old)]).overlap(*hunk.old.span):
            continue
        new = after.statement(after.at(min(change.new_offset(old), len(after.text) - 1)))
        if any(after.of(new).strip(" ;") in example for example in target.rule.compliant_examples):
            continue
        is_renamed = found is not None and (_same_code(before, old, after, new) or _is_aliased(change, found, new))
        words = found[1].split(".") if found and _is_known(change, found) else []
        if is_renamed or _is_disguised(change, violation, new, words):
            why = "it only spells the forbidden code in another way"
            yield change.reject("respelled", (violation.start, violation.end), why)


def _is_disguised(change: Change, violation: Violation, new: Node, words: list[str]) -> bool:
    """The rule's regex finds more in the new statement once that is written plainly."""
    after, regex = change.after, violation.pattern and violation.pattern.regex
    text = after.text[: new.end_byte]
    plain = apply_edits(text, _in_full(change, new, words))[new.start_byte :]
    plain = re.sub(r"\\(?:u00|x)([2-7][\da-fA-F])", lambda escape: chr(int(escape[1], 16)), plain)
    for disguise, form in _DISGUISES:
        plain = re.sub(disguise, form, plain)
    return bool(regex and len(find_spans(regex, plain)) > len(find_spans(regex, after.of(new))))


def _in_full(change: Change, statement: Node, words: list[str]) -> Iterator[Edit]:
    """Each name that a new import gives to one of the forbidden words, written with its module."""
    after, names, known = change.after, scopes_of(change.after), scopes_of(change.before)
    for use in (node for node in walk(statement) if after.is_name(node) and names.is_use(node)):
        found = next((each.imported for each in names.lookup(use)), None)
        if found and all(each[:3] != found[:3] for each in known.imports_of(found.name)):
            whole = ".".join(filter(None, (found.module.rpartition("/")[2], found.member)))
            if whole.rpartition(".")[2] in words:
                yield Edit(*span(use), whole)


def _is_known(change: Change, found: re.Match[str]) -> bool:
    head = found[1].partition(".")[0]
    return change.language.scoping.is_predeclared(head) or bool(scopes_of(change.before).imports_of(head))


def _same_code(before: ParsedFile, old: Node, after: ParsedFile, new: Node) -> bool:
    """They differ at most in white space, comments, parentheses and the kind of quotes."""

    def code(source: ParsedFile, node: Node) -> list[str]:
        tokens = (each for each in walk(node, lambda each: not is_comment(each)) if not each.child_count)
        grouping = (
            each for each in tokens if not each.parent or "parenthesized" not in each.parent.type or each.is_named
        )
        return [source.of(each).replace('"', "'") for each in grouping if not is_comment(each) and each.type != ";"]

    return before.of(old) != after.of(new) and code(before, old) == code(after, new)


def _is_aliased(change: Change, found: re.Match[str], new: Node) -> bool:
    """A global or imported function whose whole name is the match, and which the file names as often as before."""
    words, scoping = found[1].split("."), change.language.scoping
    if found.end() < len(found.string) or not _is_known(change, found) or found[0] in change.after.of(new):
        return False
    owners = "|".join(sorted(scoping.global_owners | {"builtins", "__builtins__"}))
    spelt = r"\W+".join(map(re.escape, words))
    pattern = re.compile(rf"(?:(?<![\w$.])|\b(?:{owners})\.){spelt}(?![\w$])")
    return _count(change.after, pattern) >= _count(change.before, pattern) > 0


@functools.lru_cache(maxsize=16)  # each violation of a file asks the same
def _count(source: ParsedFile, pattern: re.Pattern[str]) -> int:
    """Outside comments, and with strings that are added together joined."""
    text = re.sub(_JOINT, lambda found: "\0" * len(found[0]), source.text)
    offsets = [index for index, sign in enumerate(text) if sign != "\0"]
    starts = (offsets[found.start()] for found in pattern.finditer(text.replace("\0", "")))
    return sum(not is_comment(source.at(start)) for start in starts)
