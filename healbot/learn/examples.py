"""The hint that a rule's own examples yield, read as if a person had turned the violation into the compliant one."""

import dataclasses
import re
import textwrap
from collections.abc import Iterator
from typing import Any

from healbot.detectors.scan import Scanner
from healbot.fixes.template import from_pattern, to_hint
from healbot.learn.extract.observe import FileChange, Observer
from healbot.learn.select.synthesis import synthesise
from healbot.learn.select.trial import Trials
from healbot.learn.store import record
from healbot.learn.store.update import family_of
from healbot.model import Contracts, Rule
from healbot.settings import Settings
from healbot.syntax.registry import LANGUAGES


def hint_from_examples(rule: Rule) -> dict[str, Any] | None:
    """None unless one template explains every fix that the examples show."""
    anywhere = dataclasses.replace(
        rule, scope=("**",), required=(), forbidden=tuple(dataclasses.replace(p, scope=None) for p in rule.forbidden)
    )
    contracts = Contracts((anywhere,))
    observer = Observer(Scanner(contracts, Settings()), contracts)
    pairs = [
        [textwrap.dedent(text).strip() + "\n" for text in pair]
        for pair in zip(rule.violating_examples, rule.compliant_examples, strict=False)
    ]
    for path in _sample_paths(rule):
        fixes = observer.observe(FileChange(path, before, after) for before, after in pairs).fixes
        # An example's other lines are often there for show, and leaving one out is no advice to delete it.
        examples = [fix.example for fix in fixes if fix.example.after and not fix.tangled]
        if examples:
            groups = synthesise(trials := Trials(rule, fixes[0].violation, family_of(path)), examples)
            if len(groups) != 1 or set(groups[0].examples) != set(examples):
                return None
            template = record.template_for(groups[0], trials.language)
            template.pop("import_from", None)
            return to_hint(from_pattern(groups[0].candidate.strategy, template))
    return None


def _sample_paths(rule: Rule) -> Iterator[str]:
    """A file name for each language that the rule's scope names, or else for every one."""
    globs = [glob for scope in (rule.scope, *(p.scope or () for p in rule.forbidden)) for glob in scope]
    endings = {word for glob in globs if not glob.startswith("!") for word in re.findall(r"(?<=[.{,])\w+", glob)}
    named = [each for each in LANGUAGES if any(extension[1:] in endings for extension in each.extensions)]
    return (f"example{language.extensions[0]}" for language in named or LANGUAGES if language.kinds.calls)
