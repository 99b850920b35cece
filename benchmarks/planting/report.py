"""Prints the trial's figures, and a reproduction of each wrong edit."""

import difflib
import json
from collections import defaultdict
from collections.abc import Sequence

from benchmarks.planting.spellings import PROPOSER
from benchmarks.planting.tables import NO_HAZARD
from benchmarks.planting.trial import Verdict

FIX_COLUMNS = ("Planted", "Fixed", "Suggested", "Escalated", "Wrong", "Share fixed", "Without hazard")
SUGGESTION_COLUMNS = ("Suggestions", "Do not compile", "Behave otherwise")


def figures(by_language: dict[str, list[Verdict]]) -> str:
    everything = [verdict for verdicts in by_language.values() for verdict in verdicts]
    by_hazard, by_spelling = defaultdict(list), defaultdict(list)
    for verdict in everything:
        by_hazard[verdict.healed.site.program.hazard].append(verdict)
        by_spelling[verdict.healed.site.spelling.name].append(verdict)
    groupings = {"Hazard": dict(sorted(by_hazard.items())), "Spelling": by_spelling}
    groupings["Language"] = by_language | {"all": everything}
    origins = {
        "hints and patterns": [verdict for verdict in everything if not _proposed(verdict)],
        "the proposer": [verdict for verdict in everything if _proposed(verdict)],
    }
    suggestions = [[origin, *_suggestion_row(verdicts)] for origin, verdicts in origins.items()]
    sections = [
        _table([title, *FIX_COLUMNS], [[name, *_fix_row(verdicts)] for name, verdicts in groups.items()])
        for title, groups in groupings.items()
    ]
    programs = {verdict.healed.site.program.files: verdict.careless_harm for verdict in everything}
    broken = sum(map(bool, programs.values()))
    summary = f"{len(programs):,} programs, of which a careless replacement breaks {broken:,}."
    return "\n\n".join([*sections, _table(["Suggested by", *SUGGESTION_COLUMNS], suggestions), summary])


def reproductions(language: str, verdicts: Sequence[Verdict]) -> list[str]:
    """One text for each wrong edit. Spellings that made the same edit to the same program share one."""
    alike = defaultdict(list)
    for verdict in verdicts:
        if verdict.harm:
            program = verdict.healed.site.program
            alike[program.hazard, program.name, verdict.healed.applied].append(verdict)
    return [_reproduction(language, alike[key]) for key in sorted(alike)]


def _reproduction(language: str, verdicts: list[Verdict]) -> str:
    healed = verdicts[0].healed
    program, spelling = healed.site
    lines = [
        f"WRONG {language} {program.hazard}/{program.name}",
        f"  spelt as: {', '.join(verdict.healed.site.spelling.name for verdict in verdicts)}",
        f"  the program {verdicts[0].harm}",
        f"  forbidden: /{spelling.pattern}/",
        f"  {'gold pattern' if spelling.stored else 'auto_fix'}: {json.dumps(spelling.stored or spelling.hint)}",
    ]
    for (path, before), (_, after) in zip(program.files, healed.applied, strict=True):
        whole_diff = difflib.ndiff(before.splitlines(), after.splitlines())
        lines += [f"  --- {path}", *(f"  {line}".rstrip() for line in whole_diff if not line.startswith("?"))]
    return "\n".join(lines) + "\n"


def _proposed(verdict: Verdict) -> bool:
    return verdict.healed.site.spelling.name == PROPOSER


def _fix_row(verdicts: Sequence[Verdict]) -> list[str]:
    outcomes = ["wrong" if verdict.harm else verdict.healed.outcome for verdict in verdicts]
    counts = [len(verdicts), *map(outcomes.count, ("fixed", "suggested", "escalated", "wrong"))]
    # A proposer's edit is never applied, so its sites are no part of the shares.
    fixable = [verdict for verdict in verdicts if not _proposed(verdict)]
    plain = [verdict for verdict in fixable if verdict.healed.site.program.hazard == NO_HAZARD]
    return [*(f"{count:,}" for count in counts), _share_fixed(fixable), _share_fixed(plain)]


def _share_fixed(verdicts: Sequence[Verdict]) -> str:
    fixed = sum(verdict.healed.outcome == "fixed" and not verdict.harm for verdict in verdicts)
    return f"{fixed / len(verdicts):.1%}" if verdicts else "-"


def _suggestion_row(verdicts: Sequence[Verdict]) -> list[str]:
    harms = [verdict.suggestion_harm for verdict in verdicts if verdict.healed.suggested]
    uncompiled = sum(harm.startswith("no longer compiles") for harm in harms)
    return [f"{count:,}" for count in (len(harms), uncompiled, sum(map(bool, harms)) - uncompiled)]


def _table(header: list[str], rows: list[list[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(header, *rows, strict=True))
    return "\n".join("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in [header, *rows])
