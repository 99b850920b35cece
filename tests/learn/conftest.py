from datetime import date
from pathlib import Path

import pytest
import yaml

from healbot.detectors.scan import Scanner
from healbot.fixes.engine import propose
from healbot.fixes.target import Target
from healbot.fixes.template import from_hint
from healbot.learn.extract.observe import FileChange, Observer
from healbot.learn.store.summary import Offer, Shown
from healbot.learn.teach import changes_from
from healbot.model import Contracts, Regex, Rule, RulePattern
from healbot.patterns.matching import matching_patterns
from healbot.patterns.scores import apply_change
from healbot.patterns.store import Store, dump_store, parse_store
from healbot.render.patterns.text import hints_text
from healbot.repo.tree import Tree
from healbot.settings import Settings


def fixed(template, target):
    fix = propose(template, target)
    return target.text if fix.applicability == "rejected" else fix.applied_to(target.path, target.text)


class Pupil:
    """One rule and a store that commits teach, in this process."""

    def __init__(self, regex, ending="ts", message="Not allowed", required=False, settings=None, **rule):
        patterns = {"required" if required else "forbidden": (RulePattern(Regex(regex), message),) if regex else ()}
        self.rule = Rule("RULE-1", scope=("**",), **patterns, **rule)
        self.contracts, self.settings = Contracts((self.rule,)), settings or Settings()
        self.scanner = Scanner(self.contracts, self.settings)
        self.store, self.ending, self.files, self.skipped = Store(), ending, 0, {}

    def sees(self, *pairs, path=None):
        """One commit, with a file for each pair of texts."""
        changes = []
        for before, after in pairs:
            self.files += 1
            changes.append(FileChange(path or f"src/{self.files}.{self.ending}", before + "\n", after + "\n"))
        observed = Observer(self.scanner, self.contracts).observe(changes)
        self.skipped = dict(observed.skipped)
        for change in changes_from(observed, self.contracts, self.store, self.settings):
            self.store = apply_change(self.store, change, date(2026, 1, 1))
        self.store = parse_store(dump_store(self.store))
        return self

    def sees_each(self, *pairs):
        for pair in pairs:
            self.sees(pair)
        return self

    def fixes(self, code, path=None):
        """The code after every pattern that is good enough to suggest."""
        path, text = path or f"src/new.{self.ending}", code + "\n"
        messages = [violation.message for violation in self._violations(path, text)]
        for pattern, template in matching_patterns(self.store, self.rule, messages, self.settings.disabled_patterns):
            if pattern.tier != "bronze" and (violations := self._violations(path, text)):
                target = Target(path, text, self.rule, violations, Tree(Path(), ()), tuple)
                text = fixed(template, target)
        return text.removesuffix("\n")

    def fixes_by_hint(self, code):
        """The code after the printed block of the only pattern with a past fix, read back as a contract's hint."""
        (pattern,) = (each for each in self.store.patterns if each.successes)
        printed = hints_text([Offer(self.rule.id, self.rule, Shown(pattern, "active").hint(self.rule), pattern)])
        path, text = f"src/new.{self.ending}", code + "\n"
        target = Target(path, text, self.rule, self._violations(path, text), Tree(Path(), ()), tuple)
        return fixed(from_hint(yaml.safe_load(printed)["auto_fix"]), target).removesuffix("\n")

    @property
    def scores(self):
        return [(pattern.confidence, pattern.tier) for pattern in self.store.patterns]

    @property
    def templates(self):
        return [dict(pattern.template) for pattern in self.store.patterns]

    def _violations(self, path, text):
        return self.scanner.scan_text(path, text) + self.scanner.missing(path, text)


@pytest.fixture(scope="session")
def pupil():
    return Pupil
