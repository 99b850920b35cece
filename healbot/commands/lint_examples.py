"""Holds a rule to its own examples: its patterns must tell them apart, and its hint must fix the bad ones."""

import dataclasses
import re
import tempfile
import textwrap
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from healbot.contracts.scope import alternatives
from healbot.detectors.matcher import locate, matchers_of
from healbot.errors import HintError
from healbot.fixes.template import Rewrite, Template, hints_of
from healbot.heal.job import Job
from healbot.heal.run import heal
from healbot.model import Contracts, Query, Rule
from healbot.patterns.store import parse_store
from healbot.render.lint_report import LintCode
from healbot.repo.tree import Tree
from healbot.settings import Settings
from healbot.syntax.query import variables
from healbot.syntax.registry import grammar_of, language_named, language_of
from healbot.syntax.tree import parse, parse_snippet
from healbot.syntax.variables import VARIABLE

_VIOLATION = "example_violation|violations?"
_COMPLIANT = "example_compliant|compliant"
_ANY_SOURCE = (".ts", ".tsx", ".py", ".go", ".rs", ".java")


class Fault(NamedTuple):
    check: LintCode
    key: str  # a regex for the contract's key that holds the mistake
    message: str
    remedy: str


class _Sample(NamedTuple):
    """An example as a file."""

    path: str
    text: str


def example_faults(rule: Rule, files: Collection[str], settings: Settings) -> Iterator[Fault]:
    """`files` are those in the rule's scope. An example is read as one of their kind."""
    matchers = matchers_of([(0, rule)])
    by_line = settings.matching == "line"
    required = [matcher for matcher in matchers if matcher.kind == "required"]
    forbidden = [matcher for matcher in matchers if matcher.kind != "required"]

    def matches(example: str) -> list[str]:
        """A regex is tried on the first reading only, since the others add nothing to its text."""
        return [
            message
            for number, (path, text) in enumerate(_samples(rule, files, example))
            for matcher in forbidden
            if matcher.query or number == 0
            for _, _, _, message, *_ in locate(matcher.find(path, text, by_line), path, text, matchers)
        ]

    def has(example: str) -> list[bool]:
        samples = _samples(rule, files, example)
        return [any(matcher.is_met(*sample, by_line) for sample in samples) for matcher in required]

    if not matchers:
        return
    for label, text in _labelled("example_violation", rule.violating_examples):
        if not matches(text) and all(has(text)):
            causes = ["nothing forbidden matches it"] if forbidden else []
            causes += ["it has every required pattern"] if required else []
            remedy = "Change the patterns so that they catch this code, or correct the example."
            yield Fault("example", _VIOLATION, f"{label} does not break the rule: {' and '.join(causes)}.", remedy)
    # Examples are fragments. One that answers a forbidden match, or shows one required pattern, has done its job.
    shows_forbidden = any(map(matches, rule.violating_examples))
    for label, text in _labelled("example_compliant", rule.compliant_examples):
        if found := matches(text):
            remedy = "Narrow that pattern, or correct the example."
            remedy += " Patterns match comments too." * (not any(matcher.query for matcher in forbidden))
            yield Fault("example", _COMPLIANT, f'{label} breaks the rule: "{found[0]}".', remedy)
        elif required and not shows_forbidden and not any(has(text)):
            remedy = "Show a required pattern in the example, or correct the patterns."
            yield Fault("example", _COMPLIANT, f"{label} has none of the required patterns.", remedy)


def hint_faults(rule: Rule, files: Collection[str], settings: Settings, try_it: bool) -> Iterator[Fault]:
    """`files` are those in the rule's scope. The hint is tried by healing the example as one of their kind."""
    try:
        hints = hints_of(rule)
        _check_variables(rule, hints)
    except HintError as error:
        remedy = f"Correct `{error.key}`. Until then this rule's violations are escalated."
        yield Fault("malformed_hint", "auto_fix", f"auto_fix is malformed: {str(error).rstrip('.')}.", remedy)
        return
    queries = [matcher for matcher in matchers_of([(0, rule)]) if matcher.query and matcher.kind == "forbidden"]
    for label, text in _labelled("example_violation", rule.violating_examples if hints and try_it else ()):
        samples = _samples(rule, files, text)
        # A reading in which a structural rule finds nothing would pass for fixed.
        samples = [each for each in samples if any(matcher.find(*each, False) for matcher in queries)] or samples
        causes = []
        for path, code in samples:
            causes.append(_why_unfixed(rule, path, code, settings))
            if causes[-1] is None:
                break
        else:
            remedy = "Change the hint so that it covers this code, or correct the example."
            yield Fault("ineffective_hint", "auto_fix", f"auto_fix does not fix {label}: {causes[0]}", remedy)


def _check_variables(rule: Rule, hints: Iterable[Template]) -> None:
    """A rewrite with no `match` of its own can use only what the rule's patterns capture."""
    captured = {name for pattern in rule.forbidden if pattern.query for name in variables(pattern.query)}
    for hint in (each for each in hints if isinstance(each, Rewrite) and each.match is None):
        unknown = set(VARIABLE.findall(hint.rewrite)) - captured - variables(Query("", None, hint.constraints))
        if unknown:
            raise HintError("rewrite", f"uses {min(unknown)}, which no pattern of the rule captures")


def _samples(rule: Rule, files: Collection[str], text: str) -> list[_Sample]:
    """A structural pattern needs the example as code, so a fragment is also put where it parses: in a function, say."""
    samples = [_Sample(f"src/example{suffix}", text) for suffix in _suffixes(rule, files)]
    if not any(pattern.query for pattern in (*rule.forbidden, *rule.required)):
        return samples
    sound = []
    for path, _ in samples:
        if language := grammar_of(path):
            snippet = parse_snippet(language, textwrap.dedent(text).strip())
            sound += [_Sample(path, text)] * (not parse(language, text).errors)
            sound += [_Sample(path, snippet[0].text)] if snippet else []
    return sound or samples


def _labelled(key: str, examples: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    for number, text in enumerate(examples, 1):
        yield (key if len(examples) == 1 else f"{key} {number}"), text


def _suffixes(rule: Rule, files: Collection[str]) -> list[str]:
    """The kinds of file that an example may stand for, the likeliest first."""
    globs = [*rule.scope, *(glob for each in (*rule.forbidden, *rule.required) for glob in each.scope or ())]
    ends = [each.glob for glob in globs if not glob.startswith("!") for each in alternatives(glob)]
    named = [suffix for end in ends if re.fullmatch(r"\.\w+", suffix := PurePosixPath(end).suffix)]
    queries = [pattern.query for pattern in (*rule.forbidden, *rule.required) if pattern.query]
    known = grammar_of if queries else language_of
    present = Counter(PurePosixPath(file).suffix for file in sorted(files) if known(file))
    languages = filter(None, (language_named(query.language or "") for query in queries))
    likely = [*(suffix for suffix, _ in present.most_common(4)), *named, *(each.extensions[0] for each in languages)]
    return list(dict.fromkeys(likely)) or list(_ANY_SOURCE)


def _why_unfixed(rule: Rule, path: str, text: str, settings: Settings) -> str | None:
    alone = dataclasses.replace(
        rule,
        scope=(path,),
        forbidden=tuple(dataclasses.replace(pattern, scope=None) for pattern in rule.forbidden),
        required=tuple(dataclasses.replace(pattern, scope=None) for pattern in rule.required),
    )
    if any(matcher.find(path, text, False) for matcher in matchers_of([(0, alone)]) if matcher.kind != "required"):
        alone = dataclasses.replace(alone, required=())  # the fragment is about the forbidden match
    plain = Settings(matching=settings.matching, discovery_timeout=settings.discovery_timeout)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, path)
        file.parent.mkdir()
        file.write_bytes(text.encode(errors="replace"))
        run = heal(Job(plain, Tree(Path(folder), (path,)), Contracts((alone,)), parse_store(None, "")))
    for result in run.results:
        if result.outcome == "escalated":
            errors = [event.error for event in result.events if event.error]
            return (errors[0] if errors else result.rca or "").rstrip(".") + "."
        if result.left:
            return f"it leaves the match on line {result.left[0].line} of the example."
    return None
