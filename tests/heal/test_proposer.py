import pytest

from tests.support.rules import BROKEN, BUFFER, MENDED, outcomes

WRITE = "printf \"export const a = {}('a')\\n\" > src/a.ts"


def test_its_edit_is_a_suggestion_and_its_other_changes_are_dropped(heal, repo):
    command = WRITE.format("Buffer.from") + "; echo more >> notes.txt"
    (result,) = heal([BUFFER], {"src/a.ts": BROKEN, "notes.txt": ""}, propose_command=command).results
    assert (result.outcome, result.origin, result.after) == ("suggested", "proposer", MENDED.encode())
    assert (repo.read("src/a.ts"), repo.read("notes.txt")) == (BROKEN, "")


def test_the_brief_tells_why_the_last_attempt_failed(heal, repo, tmp_path):
    second_try = f"tee {tmp_path}/brief.json | grep -q 'does not parse'"
    command = f"if {second_try}; then {WRITE.format('Buffer.from')}; else {WRITE.format('((')}; fi"
    heal([BUFFER], {"src/a.ts": BROKEN.replace("\n", "\r\n")}, propose_command=command, apply_suggestions=True)
    brief = repo.json("../brief.json")
    assert (brief["rule"]["id"], brief["file"], brief["violations"][0]["line"]) == ("NODE-001", "src/a.ts", 1)
    assert repo.read("src/a.ts") == MENDED.replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("sleep 60", "timeout"),
        ("rm src/a.ts", "no_candidate"),
        ("true", "no_candidate"),
        (WRITE.format("Buffer.from") + "; exit 3", "no_candidate"),
    ],
)
def test_a_proposer_that_fails_offers_nothing(heal, command, reason):
    run = heal([BUFFER], {"src/a.ts": BROKEN}, propose_command=command, propose_timeout=1)
    assert outcomes(run) == [("src/a.ts", "escalated", reason)]
    assert "propose-command" in run.results[0].rca
