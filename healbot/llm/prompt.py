"""The one message that a model gets. docs/model.md lists its parts."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from healbot.diagnostics import Diagnostic
from healbot.masking import mask
from healbot.model import Rule, Violation

MOST_ACCEPTED = 3

_MOST_EXAMPLES = 3
_MOST_FINDINGS = 5
_LONGEST_EXAMPLE = 1500
_LONGEST_SENTENCE = 400
_TASK = """\
Rewrite the code in the last fenced block so that it obeys the rule. Change as little as you can, keep what it does, \
and add no comments.
Reply with the whole of the new code in one fenced block. For each import that the file lacks, add a line \
"IMPORT: <the import statement>" after the block.
Or reply with one word and no block: DELETE if the code should be removed, {more}or DECLINE if you see no safe fix."""
_MORE = "MORE if you need to see the function around it, "
# These diagnostics quote a command's output, and no log is sent.
_UNQUOTED = {
    "command-failed": "the project's tests or checks fail with it",
    "unproven": "the project's tests or checks did not pass with it",
    "formatter-failed": "the project's formatter fails on it",
}


class Prompt(NamedTuple):
    text: str
    # What an answer is remembered under. The rest of the text may change while the code stays the same.
    subject: tuple[object, ...]


class Question(NamedTuple):
    rule: Rule
    path: str
    violations: Sequence[Violation]  # those in the code
    code: str
    imports: Sequence[str]
    accepted: Sequence[tuple[str, str]]  # the team's fixes of this rule, before and after
    failure: str = ""  # why the first try failed. With one, this is the second


def prompt_for(question: Question, secrets: frozenset[str]) -> Prompt:
    """A part that holds a secret is left out. The caller has made sure that the code has none."""
    rule, tag = question.rule, posixpath.splitext(question.path)[1].lstrip(".")
    tag = tag if tag.isalnum() else ""

    def clean(parts: Iterable[str]) -> list[str]:
        return [part for part in dict.fromkeys(parts) if mask(part, secrets) == part]

    def examples(heading: str, codes: Iterable[str]) -> list[str]:
        short = (f"{heading}\n{_fenced(code, tag)}" for code in codes if len(code) <= _LONGEST_EXAMPLE)
        return clean(short)[:_MOST_EXAMPLES]

    about = [
        *clean([f"Rule {rule.id}" + (f": {_sentence(rule.title)}" if rule.title else "")]),
        *examples("Code that breaks the rule:", rule.violating_examples),
        *examples("Code that obeys it:", rule.compliant_examples),
    ]
    accepted = clean(_accepted(before, after, tag) for before, after in question.accepted)[:MOST_ACCEPTED]
    file = [f"The file is {question.path}."]
    file += [f"Its imports:\n{_fenced(chr(10).join(question.imports), tag)}"] if question.imports else []
    findings = "\n".join(clean(_findings(question.violations))[:_MOST_FINDINGS])
    failure = clean([f"An earlier fix was rejected: {_sentence(question.failure)}."] if question.failure else [])
    code = f"The code to rewrite:\n{_fenced(question.code, tag)}"
    task = _TASK.format(more="" if question.failure else _MORE)
    text = "\n\n".join(filter(None, [task, *about, *accepted, *file, findings, *failure, code]))
    return Prompt(text, (about, question.path, findings, question.code, bool(question.failure)))


def failure_of(diagnostics: Iterable[Diagnostic]) -> str:
    """Why an edit failed, in words that may be sent."""
    return "; ".join(dict.fromkeys(_UNQUOTED.get(each.code, each.message.rstrip(".")) for each in diagnostics))


def _accepted(before: str, after: str, tag: str) -> str:
    if not after:
        return f"This team fixed the rule by removing:\n{_fenced(before, tag)}"
    return f"This team accepted a fix from:\n{_fenced(before, tag)}\nto:\n{_fenced(after, tag)}"


def _findings(violations: Sequence[Violation]) -> Iterator[str]:
    for violation in violations:
        match = f' at "{_sentence(violation.match)[:80]}"' if violation.match and violation.match.strip() else ""
        yield f"The violation{match}: {_sentence(violation.message)}"


def _sentence(text: str) -> str:
    """On one line, and with nothing that could open a fenced block."""
    return re.sub(r"([`~])\1{2,}", r"\1", " ".join(text[: 4 * _LONGEST_SENTENCE].split()))[:_LONGEST_SENTENCE]


def _fenced(code: str, tag: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    return f"{fence}{tag}\n{code.strip(chr(10))}\n{fence}"
