import json
from datetime import date

import pytest

from healbot.model import Score
from healbot.patterns.scores import apply_change
from healbot.patterns.shared import exported, read_shared
from healbot.patterns.store import Store
from healbot.settings import Settings

TODAY = date(2026, 1, 1)


def entry(name="trim", new="trimStart", **more):
    template = {"find": "trimLeft", "replace_pattern": new}
    keys = {"id": name, "contract_rule": "R-1", "violation_signature": "No", "fix_strategy": "replace_with"}
    return keys | {"fix_template": template, "confidence": 0.95, "success_count": 9, "applied_count": 9} | more


def share(root, *entries, local=None, encoding="utf-8"):
    (root / "team.json").write_text(json.dumps({"patterns": entries}, indent=1), encoding, newline="\r\n")
    return read_shared(root, Settings(shared_patterns=("team.json",)), local or Store())


def after(store, *changes):
    for change in changes:
        store = apply_change(store, change, TODAY)
    return store


def records(store):
    return [(each.id, each.tier, each.confidence, each.successes) for each in store.patterns]


@pytest.mark.parametrize("confidence", [0.95, 0.4])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_shared_pattern_starts_as_a_suggestion_whatever_its_record(tmp_path, confidence, encoding):
    shared = share(tmp_path, entry(confidence=confidence, hint_digest="abc"), encoding=encoding)
    assert (records(shared.store), shared.warnings) == ([("trim", "silver", 0.5, 0)], ())
    assert "hint_digest" not in shared.store.patterns[0].fields


def test_only_a_pattern_that_was_used_is_saved_and_it_keeps_its_local_score(tmp_path):
    entries = entry(), entry("unused", "other")
    local = after(Store(), *share(tmp_path, *entries).adopted(["trim"]), Score("trim", success=True))
    assert records(local) == [("trim", "silver", 0.55, 1)]
    again = share(tmp_path, *entries, local=local)
    assert (records(again.store)[0], again.adopted(["trim"])) == (("trim", "silver", 0.55, 1), [])


def test_two_runs_that_both_save_a_pattern_earn_it_nothing(tmp_path):
    assert records(after(Store(), *share(tmp_path, entry()).adopted(["trim"]) * 2)) == [("trim", "silver", 0.5, 0)]


def test_a_changed_template_does_not_inherit_the_trust_of_the_old_one(tmp_path):
    local = after(Store(), *share(tmp_path, entry()).adopted(["trim"]), *[Score("trim", success=True)] * 8)
    assert local.patterns[0].tier == "gold"
    shared = share(tmp_path, entry(new="trim"), local=local)
    for store in (shared.store, after(local, *shared.adopted(["trim"]))):
        assert records(store) == [("trim", "silver", 0.5, 0)]
        assert store.patterns[0].template["replace_pattern"] == "trim"


def test_it_never_takes_the_id_and_so_the_score_of_a_local_pattern(tmp_path):
    own, copy = share(tmp_path, entry(new="other"), local=Store({"patterns": [entry()]})).store.patterns
    assert (own.id, own.tier, copy.tier) == ("trim", "platinum", "silver")
    assert copy.id != own.id


def test_a_template_that_was_archived_here_does_not_come_back(tmp_path):
    assert share(tmp_path, entry(), local=Store({"archived_patterns": [entry("old")]})).store.patterns == ()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "does not exist"),
        ("{", "is not valid JSON"),
        ("", "has no `patterns`"),
        ('{"name": "a-package"}', "has no `patterns`"),
        ('{"schema_version": 2}', "has schema_version 2"),
        ('{"patterns": [{"id": "odd"}]}', "pattern odd is skipped"),
    ],
)
def test_a_bad_store_is_a_warning_and_the_others_are_used(tmp_path, content, words):
    share(tmp_path, entry())
    if content is not None:
        (tmp_path / "bad.json").write_text(content)
    shared = read_shared(tmp_path, Settings(shared_patterns=("bad.json", "team.json")), Store())
    assert [words in warning and "bad.json" in warning for warning in shared.warnings] == [True]
    assert len(shared.store.patterns) == 1


def test_the_setting_may_lead_out_of_the_checkout_and_a_link_may_not(tmp_path):
    share(tmp_path, entry())
    (root := tmp_path / "checkout").mkdir()
    (root / "link.json").symlink_to(tmp_path / "team.json")
    assert read_shared(root, Settings(shared_patterns=("../team.json",)), Store()).store.patterns
    assert "leads out" in read_shared(root, Settings(shared_patterns=("link.json",)), Store()).warnings[0]


def test_an_export_has_no_samples_and_no_pattern_that_is_not_offered():
    learnt = entry(learnt={"examples": [{"before": "private.trimLeft()"}]}, commits_read="abc")
    document = {"patterns": [learnt, entry("weak", confidence=0.4), entry("off")], "pending_examples": {"R-1": [{}]}}
    assert exported(Store(document), ["off"]).document == {"schema_version": 1, "patterns": [entry()]}
