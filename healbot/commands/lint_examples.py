"""Holds a rule to its own examples: its patterns must tell them apart, and its hint must fix the bad ones."""

import dataclasses
import re
import tempfile
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from healbot.contracts.scope import alternatives
from healbot.detectors.regex import locate, matchers_of
from healbot.errors import HintError
from healbot.fixes.template import hints_of
from healbot.heal.job import Job
from healbot.heal.run import heal
from healbot.model import Contracts, Rule
from healbot.patterns.store import parse_store
from healbot.render.lint_report import LintCode
from healbot.repo.tree import Tree
from healbot.settings import Settings
from healbot.syntax.registry import language_of

_VIOLATION = "example_violation|violations?"
_COMPLIANT = "example_compliant|compliant"
_ANY_SOURCE = (".ts", ".tsx", ".py", ".go", ".rs", ".java")


class Fault(NamedTuple):
    check: LintCode
    key: str  # a regex for the contract's key that holds the mistake
    message: str
    remedy: str


def example_faults(rule: Rule, settings: Settings) -> Iterator[Fault]:
    checks = matchers_of([(0, rule)])
    by_line = settings.matching == "line"
    required = [check for check in checks if check.kind == "required"]

    def matches(text: str) -> list[str]:
        found = [each for check in checks if check.kind != "required" for each in check.find(text, by_line)]
        return [message for _, _, _, message, *_ in locate(found, text, checks)]

    if not checks:
        return
    for label, text in _labelled("example_violation", rule.violating_examples):
        if not matches(text) and all(check.is_met(text, by_line) for check in required):
            causes = ["nothing forbidden matches it"] if len(checks) > len(required) else []
            causes += ["it has every required pattern"] if required else []
            remedy = "Change the patterns so that they catch this code, or correct the example."
            yield Fault("example", _VIOLATION, f"{label} does not break the rule: {' and '.join(causes)}.", remedy)
    # Examples are fragments. One that answers a forbidden match, or shows one required pattern, has done its job.
    shows_forbidden = any(map(matches, rule.violating_examples))
    for label, text in _labelled("example_compliant", rule.compliant_examples):
        if found := matches(text):
            remedy = "Narrow that pattern, or correct the example. Patterns match comments too."
            yield Fault("example", _COMPLIANT, f'{label} breaks the rule: "{found[0]}".', remedy)
        elif required and not shows_forbidden and not any(check.is_met(text, by_line) for check in required):
            remedy = "Show a required pattern in the example, or correct the patterns."
            yield Fault("example", _COMPLIANT, f"{label} has none of the required patterns.", remedy)


def hint_faults(rule: Rule, files: Collection[str], settings: Settings, try_it: bool) -> Iterator[Fault]:
    """`files` are those in the rule's scope. The hint is tried by healing the example as one of their kind."""
    if rule.auto_fix is None:
        return
    try:
        hints_of(rule)
    except HintError as error:
        remedy = f"Correct `{error.key}`. Until then this rule's violations are escalated."
        yield Fault("malformed_hint", "auto_fix", f"auto_fix is malformed: {str(error).rstrip('.')}.", remedy)
        return
    for label, text in _labelled("example_violation", rule.violating_examples if try_it else ()):
        causes = []
        for suffix in _suffixes(rule, files):
            causes.append(_why_unfixed(rule, f"src/example{suffix}", text, settings))
            if causes[-1] is None:
                break
        else:
            remedy = "Change the hint so that it covers this code, or correct the example."
            yield Fault("ineffective_hint", "auto_fix", f"auto_fix does not fix {label}: {causes[0]}", remedy)


def _labelled(key: str, examples: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    for number, text in enumerate(examples, 1):
        yield (key if len(examples) == 1 else f"{key} {number}"), text


def _suffixes(rule: Rule, files: Collection[str]) -> list[str]:
    """The kinds of file that an example may stand for, the likeliest first."""
    globs = [*rule.scope, *(glob for each in (*rule.forbidden, *rule.required) for glob in each.scope or ())]
    ends = [each.glob for glob in globs if not glob.startswith("!") for each in alternatives(glob)]
    named = [suffix for end in ends if re.fullmatch(r"\.\w+", suffix := PurePosixPath(end).suffix)]
    present = Counter(PurePosixPath(file).suffix for file in sorted(files) if language_of(file))
    return list(dict.fromkeys([*(suffix for suffix, _ in present.most_common(4)), *named])) or list(_ANY_SOURCE)


def _why_unfixed(rule: Rule, path: str, text: str, settings: Settings) -> str | None:
    alone = dataclasses.replace(
        rule,
        scope=(path,),
        forbidden=tuple(dataclasses.replace(pattern, scope=None) for pattern in rule.forbidden),
        required=tuple(dataclasses.replace(pattern, scope=None) for pattern in rule.required),
    )
    if any(check.find(text, False) for check in matchers_of([(0, alone)]) if check.kind != "required"):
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
