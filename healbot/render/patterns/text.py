"""`healbot learn` and `healbot patterns` for a terminal."""

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from healbot.learn.store.summary import Offer, Shown, Summary
from healbot.masking import mask
from healbot.patterns.store import TIERS, Pattern
from healbot.render.words import TIER_MEANINGS, count

_WHAT_HAPPENS = {"platinum": "applied", "gold": "applied", "silver": "suggested", "bronze": "not offered"}


class _Dumper(yaml.SafeDumper):
    """Writes code so that it still reads as code: no doubled quotes, and a line for each line."""

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        needs_quotes = not self.analyze_scalar(value).allow_block_plain
        return super().represent_scalar(tag, value, "|" if "\n" in value or (needs_quotes and "'" in value) else style)


def learn_text(summary: Summary, dry_run: bool) -> str:
    blocks = [_learnt(shown) for shown in summary.patterns]
    counts = Counter(shown.status for shown in summary.patterns)
    outcome = ", ".join(f"{number} {status}" for status, number in counts.items())
    found = "no new fix" if not summary.fixes else count(summary.fixes, "fix", "fixes")
    lines = [f"Read {count(summary.commits, 'commit')} and found {found}. Patterns: {outcome or 'no change'}."]
    if summary.pending:
        lines.append(f"Kept until more fixes agree: {count(summary.pending, 'fix', 'fixes')}.")
    lines += [f"Skipped {count(total, what)} {cause}." for what, cause, total in summary.skipped]
    if summary.patterns and dry_run:
        lines.append("This was a dry run, so nothing was saved.")
    elif summary.patterns:
        lines.append("Next: `healbot heal --dry-run` tries them, and `healbot patterns --hints` prints them as hints.")
    return mask("\n\n".join([*blocks, "\n".join(lines)]))


def patterns_text(patterns: Sequence[Shown]) -> str:
    if not patterns:
        return "There are no patterns yet. `healbot learn` learns them from the history."
    rows = [("ID", "RULE", "TIER", "CONFIDENCE", "SUCCESSES", "FAILURES", "STRATEGY", "LAST APPLIED")]
    for shown in patterns:
        p, last = shown.pattern, str(shown.pattern.fields.get("last_applied") or "never")
        rows.append(
            (p.id, p.rule_id, _tier(shown), f"{p.confidence:.2f}", str(p.successes), str(p.failures), p.strategy, last)
        )
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    counts = Counter(map(_tier, patterns))
    totals = ", ".join(f"{counts[tier]} {tier}" for tier in (*TIERS, "disabled", "archived") if counts[tier])
    legend = (f"  {tier} means {TIER_MEANINGS[tier]}" for tier in TIERS if counts[tier])
    return mask("\n".join([*table, "", f"{count(len(patterns), 'pattern')}: {totals}.", *legend]))


def hints_text(offers: Sequence[Offer]) -> str:
    if not offers:
        return "# There are no hints to offer yet. `healbot learn` learns patterns from the history."
    blocks = ["# Paste a block into its rule, beside `behavior`.\n"]
    counts = Counter(offer.rule_id for offer in offers)
    for rule_id, rule, hint, pattern in offers:
        place = f"{rule.contract}:{rule.line}" if rule else "no contract has this rule"
        source = f"{pattern.id}, {_standing(pattern)}" if pattern else "From the rule's own examples; never tried"
        comments = [f"{rule_id} ({place})", source]
        if rule and rule.auto_fix is not None:
            comments.append("The rule has a hint already, and can have only one.")
        elif counts[rule_id] > 1:
            comments.append(f"One of {counts[rule_id]} for this rule, which can have only one hint.")
        blocks.append("".join(f"# {' '.join(line.split())}\n" for line in comments) + _yaml({"auto_fix": hint}))
    return mask("\n".join(blocks))


def record_text(pattern: Pattern) -> str:
    return f"reproduces {pattern.successes} of {count(pattern.applications, 'past fix', 'past fixes')}"


def _learnt(shown: Shown) -> str:
    pattern = shown.pattern
    effect = "never used again" if shown.status == "archived" else _WHAT_HAPPENS[pattern.tier]
    if effect == "applied" and pattern.template.get("review"):
        effect = "suggested"
    body = _yaml({key: value for key, value in (shown.hint() or {}).items() if key not in ("language", "code_only")})
    if sample := shown.sample:
        body += f"for example, in {sample.file}:\n{textwrap.indent(sample.before, '  - ')}\n"
        body += textwrap.indent(sample.after, "  + ")
    head = f"{pattern.rule_id}: {shown.status} pattern {pattern.id}, {_standing(pattern)}; {effect}"
    return f"{head}\n{textwrap.indent(body, '  ')}".rstrip()


def _standing(pattern: Pattern) -> str:
    return f"{pattern.tier} {pattern.confidence:.2f}, {record_text(pattern)}"


def _tier(shown: Shown) -> str:
    return shown.pattern.tier if shown.status == "active" else shown.status


def _yaml(value: Mapping[str, Any]) -> str:
    return yaml.dump(value, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10_000) if value else ""
