"""What will really happen with a pattern or a rule, given the settings and the contracts as well as its score."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from healbot.errors import HintError
from healbot.fixes.template import Template, from_pattern
from healbot.model import Contracts, Rule
from healbot.patterns import linter_fixes
from healbot.patterns.identity import HINT_KEY
from healbot.patterns.matching import template_of
from healbot.patterns.store import TRUSTED, Pattern
from healbot.settings import Settings

Use = Literal["applied", "suggested", "watched", "unused"]
USES: tuple[Use, ...] = ("applied", "suggested", "watched", "unused")


class Outlook(NamedTuple):
    use: Use
    why: str  # a sentence, with code in backticks


@dataclass(frozen=True)
class Setup:
    """How a repository is set up."""

    settings: Settings = field(default_factory=Settings)
    contracts: Contracts | None = None  # None: they are not at hand

    @cached_property
    def rules(self) -> Mapping[str, Sequence[Rule]]:
        rules = defaultdict(list)
        for rule in self.contracts.rules if self.contracts else ():
            rules[rule.id].append(rule)
        return dict(rules)

    def cap(self, rule_id: str) -> str | None:
        """The most that the settings let healbot do about a rule."""
        everywhere = (entry.rule for entry in self.settings.ignore if entry.globs == ("**",))
        return "disabled" if {rule_id, "*"}.intersection(everywhere) else self.settings.rules.get(rule_id)

    def lacks(self, rule_id: str) -> bool:
        """Whether the rule is surely gone. A linter's rule needs no contract, and a workflow may name the linter."""
        return bool(self.contracts and not self.contracts.warnings and rule_id not in self.rules and "/" not in rule_id)

    def has_hint(self, rule_id: str) -> bool:
        return any(rule.auto_fix for rule in self.rules.get(rule_id, ()))


def outlook_of(pattern: Pattern, setup: Setup) -> Outlook:
    if why := _switched_off(pattern, setup):
        return Outlook("unused", why)
    if pattern.strategy == linter_fixes.STRATEGY:
        verdict = "withheld" if pattern.failures > pattern.successes else "still suggested"
        return Outlook("watched", f"It counts how often people fix this as the linter would. That fix is {verdict}.")
    try:
        template = _template(pattern, setup)
    except HintError as error:
        return Outlook("unused", f"Its template is malformed: {error}")
    if template is None:
        return Outlook("unused", "The hint that it came from has changed or gone.")
    follows_hint = HINT_KEY in pattern.fields
    if pattern.tier == "bronze" and not follows_hint:
        return Outlook("watched", "Its confidence is too low for it to be offered.")
    if why := _held_for_review(pattern, template, setup):
        return Outlook("suggested", why)
    if follows_hint:
        return Outlook("applied", "It repeats the rule's hint, which is applied whatever the score.")
    if pattern.tier in TRUSTED:
        return Outlook("applied", "It is trusted, so each edit that passes the checks is applied.")
    if setup.has_hint(pattern.rule_id):
        return Outlook("suggested", "Only where the rule's hint does not fit, until it earns gold.")
    return Outlook("suggested", "Until people have accepted it often enough for gold.")


def _switched_off(pattern: Pattern, setup: Setup) -> str | None:
    if pattern.id in setup.settings.disabled_patterns:
        return "It is disabled by `disabled-patterns`."
    if setup.lacks(pattern.rule_id):
        return "No contract in this checkout has its rule."
    causes = {"disabled": "The settings disable its rule.", "report": "The settings cap its rule at `report`."}
    return causes.get(setup.cap(pattern.rule_id) or "")


def _template(pattern: Pattern, setup: Setup) -> Template | None:
    if HINT_KEY in pattern.fields and setup.contracts and not setup.contracts.warnings:
        return next(filter(None, (template_of(pattern, rule) for rule in setup.rules.get(pattern.rule_id, ()))), None)
    return from_pattern(pattern.strategy, pattern.template)


def _held_for_review(pattern: Pattern, template: Template, setup: Setup) -> str | None:
    if template.review:
        return "It has `review: true`, so a person always looks first."
    if setup.cap(pattern.rule_id) == "suggest":
        return "The settings cap its rule at `suggest`."
    if any(each.report and pattern.rule_id.startswith(f"{each.name}/") for each in setup.settings.linters):
        return "Its linter is read from a saved report, so a fix cannot be proven."
    return None
