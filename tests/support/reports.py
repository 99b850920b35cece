"""The clinic: the project that the saved outputs in tests/reports/outputs are about.

Its rules come in families of three, whose ids are prefixes of each other. The tests of X-1 and X-1-WEB fail, and name
only some of the files that break them. The test of X-10 passes, though the scan finds that rule broken too.
"""

from pathlib import Path

from healbot.model import Contracts, Regex, Rule, RulePattern, Violation
from healbot.reports.failures import find_failures
from healbot.reports.input.sources import report_from_bytes

OUTPUTS = Path(__file__).parents[1] / "reports" / "outputs"
VIEW, FEES, LIST = "src/visits/[id]/view.tsx", "src/billing/late fees.ts", "src/visits/list.ts"
GAP, PORTAL_LIST = "src/billing/écart.ts", "packages/portal/src/visits/list.ts"
TESTS = ("tests/contracts.test.js", "tests/contracts.test.mjs", "tests/helpers.js", "tests/test_contracts.py")
PATHS = (VIEW, FEES, LIST, GAP, PORTAL_LIST, *TESTS, "src/index.ts", "src/lib/log.ts", "docs/rules.md")
FAMILIES = ("LOG", "NET", "DOM", "SQL", "KEY")
_MEMBERS = (
    ("{}-1", "Pages keep clear of {} calls", "Use the {} wrapper here", (VIEW, FEES, LIST)),
    ("{}-10", "Nothing caches {} results", "A {} result is cached", (VIEW,)),
    ("{}-1-WEB", "Billing never opens {} itself", "Billing opens {} directly", (GAP, PORTAL_LIST)),
)
RULES, VIOLATIONS = [], []
for family in FAMILIES:
    for rule_id, title, message, files in _MEMBERS:
        pattern = RulePattern(Regex("legacy"), message.format(family.lower()))
        RULES.append(Rule(rule_id.format(family), title.format(family.lower()), ("**/src/**",), (pattern,)))
        VIOLATIONS += [Violation(RULES[-1].id, "forbidden", pattern.message, file) for file in files]


def located(*families):
    """What the failing tests of these families name."""
    return {(f"{each}-{end}", file) for each in families for end, file in (("1", VIEW), ("1", FEES), ("1-WEB", GAP))}


def unlocated(family):
    return {(f"{family}-1", None), (f"{family}-1-WEB", None)}


def read(*outputs):
    contents = (output if isinstance(output, bytes) else output.encode() for output in outputs)
    reports = [report_from_bytes(f"report{number}", content) for number, content in enumerate(contents, 1)]
    return find_failures(reports, Contracts(tuple(RULES)), PATHS, VIOLATIONS)


def failed(*outputs):
    return {(failure.rule_id, failure.file) for failure in read(*outputs).failed}


def saved(name):
    return (OUTPUTS / name).read_text("utf-8")
