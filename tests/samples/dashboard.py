"""A made-up clean-up of twelve weeks, put through the real monitor. It is the README's picture of the dashboard:

python -m tests.samples.dashboard docs/images/dashboard.png
"""

import random
import sys
from datetime import timedelta

from healbot.model import Unit
from healbot.monitor.checks import Observation, ObservedUnit
from healbot.render.dashboard.links import repository_at
from healbot.render.dashboard.page import dashboard_html
from healbot.state.files import parse_state
from healbot.state.operations import FixPr, apply_operations
from tests.support.browser import chromium
from tests.support.monitor import NOW, SETTINGS, STORE, operations, pattern, store_file

REPOSITORY = repository_at("https://github.com/example-org/shop")
FOLDERS = ("api/orders", "api/billing", "api/accounts", "web/checkout", "web/catalog", "jobs")
NAMES = ("client", "handlers", "models", "queries", "service", "views")
ADVICE = {
    "fixed": "Review and merge healbot's fix.",
    "suggested": "The fix is only suggested. Check the diff, and apply it if it is right.",
    "escalated": "No hint or trusted pattern covers this match. Fix it by hand, or give the rule an `auto_fix` hint.",
}
# A rule's message, how many files break it at first, how many of those go in a week, and what healbot can do.
RULES = {
    "ruff/B904": ("Raise with `from` inside an `except` clause", 190, 13, ["fixed"] * 9 + ["escalated"]),
    "LOG-001": ("Use the logger, not `console.error`", 120, 8, ["fixed"]),
    "eslint/no-floating-promises": ("A promise is neither awaited nor handled", 70, 2, ["escalated"]),
    "PRICE-001": ("Not every currency has two decimals", 44, 2, ["suggested"] * 3 + ["escalated"]),
    "ruff/UP017": ("Use `datetime.UTC`", 48, 8, ["fixed"]),
}
EDITS = {
    "ruff/B904": (0.95, 24, {"match": "raise $A", "rewrite": "raise $A from $E", "inside": "except $T as $E:"}),
    "LOG-001": (0.9, 11, {"find": r"console\.error", "replace_pattern": "logger.error"}),
    "PRICE-001": (0.6, 3, {"match": "$A.toFixed(2)", "rewrite": "formatPrice($A)", "language": "typescript"}),
}


def clean_up(weeks=12, scale=1):
    """The state after these weeks. `scale` multiplies the number of files."""
    chance, backlog = random.Random(4), {}
    for rule, (message, files, _, outcomes) in RULES.items():
        backlog[rule] = [_finding(rule, message, n, chance.choice(outcomes), chance) for n in range(files * scale)]
    state = parse_state({STORE: store_file(*(_pattern(rule, *edit) for rule, edit in EDITS.items()))}, SETTINGS)
    for step in range(2 * weeks + 1):
        findings = tuple(finding for left in backlog.values() for finding in left)
        check = Observation("branch-main", findings, frozenset(), frozenset(RULES), heal_task_id=f"heal-{step}")
        verdict = FixPr(100 + step, "open" if step == 2 * weeks else "refused" if step == 7 else "merged")
        state = apply_operations(state, operations(check, verdict), NOW - timedelta(days=3.5 * (2 * weeks - step)))
        for rule, left in backlog.items():
            del left[: round(RULES[rule][2] * scale * chance.uniform(0.1, 0.9))]
    return state


def _finding(rule, message, number, outcome, chance):
    extension = "py" if rule.startswith("ruff/") else "ts"
    unit = Unit(rule, f"src/{chance.choice(FOLDERS)}/{chance.choice(NAMES)}_{number}.{extension}")
    lines = tuple(sorted(chance.sample(range(8, 300), chance.choice((1, 1, 2, 3)))))
    is_guided = outcome != "escalated"
    return ObservedUnit(unit, outcome, message, ADVICE[outcome], tried=is_guided or number % 3 == 0, lines=lines)


def _pattern(rule, confidence, successes, template):
    name = f"fix-{rule.lower().replace('/', '-')}"
    return pattern(name, confidence, successes, contract_rule=rule, fix_strategy="replace_with", fix_template=template)


def main(path):
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1200, "height": 800})
        page.set_content(dashboard_html(clean_up().overview(NOW), repository=REPOSITORY).decode())
        card = page.locator("[aria-labelledby=open]").bounding_box()
        area = {"x": 0, "y": 0, "width": 1200, "height": card["y"] + card["height"] + 14}
        page.screenshot(path=path, full_page=True, clip=area)


if __name__ == "__main__":
    main(sys.argv[1])
