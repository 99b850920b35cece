"""One hazard gets one verdict, however the edit was made."""

from pathlib import Path

import pytest

from tests.fixes.spellings import fixes, read_hazards

TABLES = sorted((Path(__file__).parent / "hazards").glob("*.yml"))
HAZARDS = [hazard for table in TABLES for hazard in read_hazards(table)]


def code_lines(text, import_line):
    return [line for line in text.splitlines() if line.strip() and line.strip() != import_line]


def fault(hazard, fix, verdict):
    """How the fix differs from the verdict."""
    applicability, _, detail = verdict.partition(" ")
    told = [each for each in (*fix.diagnostics, *fix.declined) if each.applicability == fix.applicability]
    if fix.applicability != applicability or (applicability != "safe" and detail not in [each.code for each in told]):
        return f"{fix.applicability} {[(each.code, each.message) for each in told]}"
    if applicability != "safe":
        return None
    after, line = fix.applied_to(hazard.path, hazard.before), hazard.migration.get("import")
    is_right = code_lines(after, line) == code_lines(hazard.after(detail), line) and (line or "") in after
    return None if is_right else after


@pytest.mark.parametrize("hazard", HAZARDS, ids=lambda hazard: hazard.name)
def test_every_spelling_gets_the_verdict(hazard, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hazard") if "files" in hazard.migration else tmp_path_factory.getbasetemp()
    faults = {}
    for spelling, origin, fix in fixes(hazard, folder):
        verdict = hazard.exceptions.get(spelling, hazard.exceptions.get(origin, hazard.verdict))
        if found := fault(hazard, fix, verdict):
            faults[spelling] = found
    assert not faults
