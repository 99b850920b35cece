import pytest

from healbot.model import Score
from tests.support.patterns import store_text, stored
from tests.support.repos import forbid
from tests.support.rules import BROKEN, BUFFER, HINT, HINTED, MENDED, NAMES_THE_FILE, STORE

ID = stored()["id"]
OTHER_EDIT = {"find": r"new Buffer\(", "replace_pattern": "Buffer.of("}
UNPARSED = OTHER_EDIT | {"replace_pattern": "Buffer.from(("}


@pytest.mark.parametrize(("confidence", "tagged"), [(0.9, (ID,)), (0.95, ())])
def test_only_a_gold_pattern_is_tagged(heal, confidence, tagged):
    run = heal([BUFFER], {"src/a.ts": BROKEN, "src/b.ts": BROKEN, STORE: store_text(stored(confidence))})
    assert [(change.gold_ids, len(change.files)) for change in run.changes] == [(tagged, 2)]
    assert run.pattern_changes == (Score(ID, True),)


def test_one_failed_edit_fails_the_pattern(heal):
    files = {"src/a.ts": BROKEN, "src/b.ts": BROKEN, STORE: store_text(stored())}
    run = heal([BUFFER], files, verify_command="! grep -l Buffer.from src/b.ts")
    assert run.pattern_changes == (Score(ID, False),)


def test_an_edit_that_does_not_parse_fails_its_pattern_and_the_next_one_is_tried(heal, repo):
    store = store_text(stored(0.95, fix_template=UNPARSED), stored(id="second"))
    run = heal([BUFFER], {"src/a.ts": BROKEN, STORE: store})
    assert [event.error for event in run.results[0].events] == ["the edited file does not parse", None]
    assert (run.pattern_changes, repo.read("src/a.ts")) == ((Score(ID, False), Score("second", True)), MENDED)


def test_a_silver_pattern_shares_the_failure_of_a_hint_that_does_not_parse(heal):
    files = {"src/a.ts": BROKEN, STORE: store_text(stored(0.8, "silver", fix_template=UNPARSED))}
    run = heal([BUFFER | {"auto_fix": HINT | {"replace": "Buffer.from(("}}], files)
    assert (run.results[0].reason, run.pattern_changes) == ("no_progress", (Score(ID, False),))


def test_the_hint_takes_over_from_a_gold_pattern_that_fails(heal, repo):
    files = {"src/a.ts": BROKEN, STORE: store_text(stored(fix_template=OTHER_EDIT))}
    run = heal([HINTED], files, test_command="grep -q Buffer.from src/a.ts")
    assert (repo.read("src/a.ts"), len(run.results[0].events)) == (MENDED, 2)
    assert Score(ID, False) in run.pattern_changes


@pytest.mark.parametrize(
    ("pattern", "command", "scores"),
    [
        (stored(0.5, "silver"), "", [True]),
        (stored(0.4, "bronze"), "", [True]),
        (stored(0.5, "silver"), NAMES_THE_FILE, [False]),
        (stored(0.4, "bronze"), NAMES_THE_FILE, []),
        (stored(0.5, "silver", fix_template=OTHER_EDIT), "", []),
    ],
)
def test_a_pattern_that_agrees_with_the_hint_shares_its_score(heal, pattern, command, scores):
    run = heal([HINTED], {"src/a.ts": BROKEN, STORE: store_text(pattern)}, test_command=command)
    assert [change.success for change in run.pattern_changes if isinstance(change, Score)] == scores


def test_a_suggestion_scores_only_when_it_is_applied(heal):
    files = {"src/a.ts": BROKEN, STORE: store_text(stored(0.8, "silver"))}
    assert heal([BUFFER], files).pattern_changes == ()
    assert heal(apply_suggestions=True).pattern_changes == (Score(ID, True),)


def test_a_hint_grows_one_pattern_which_ends_with_the_hint(heal, repo):
    for _ in range(8):
        heal([HINTED], {"src/a.ts": BROKEN})
    assert [(p["confidence"], p["tier"]) for p in repo.json(STORE)["patterns"]] == [(0.85, "gold")]
    assert heal([HINTED], {"src/a.ts": BROKEN}).changes[0].gold_ids == ("fix-node-001-use-buffer-from",)
    assert heal([BUFFER], {"src/a.ts": BROKEN}).results[0].reason == "no_guidance"
    heal([BUFFER | {"auto_fix": HINT | {"replace": "Buffer.of("}}])
    assert [p["confidence"] for p in repo.json(STORE)["patterns"]] == [0.9, 0.5]


def test_a_disabled_pattern_is_not_created_again(heal):
    run = heal([HINTED], {"src/a.ts": BROKEN}, disabled_patterns=("fix-node-001-use-buffer-from",))
    assert (run.results[0].outcome, run.pattern_changes) == ("fixed", ())


def test_a_pattern_from_a_hint_with_no_find_stands_alone(heal, repo):
    rule = forbid("/new (Buffer)/", auto_fix={"strategy": "replace_with", "replace": "$1.from"})
    [new] = heal([rule], {"src/a.ts": BROKEN}).pattern_changes
    assert new.template == {"find": "new (Buffer)", "replace_pattern": "$1.from"}
    store = store_text(stored(fix_template=new.template))
    heal([BUFFER], {"src/a.ts": BROKEN, STORE: store})
    assert repo.read("src/a.ts") == MENDED
