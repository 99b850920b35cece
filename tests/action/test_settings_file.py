"""The Action finds the settings under either of YAML's extensions."""

from tests.scenarios.usual import SETTINGS, open_usual_pull

OTHER = ".specflow/healbot.yaml"


def test_settings_saved_as_yaml_count_and_both_spellings_are_an_error(github):
    pull = open_usual_pull(github, {OTHER: "dry-run: true\n"})
    both = github.step(pull).run()
    assert (both.status, f"Both {SETTINGS} and {OTHER} exist" in both.log) == (2, True)

    github.commit({SETTINGS: None})
    assert "This was a dry run" in github.step(pull).run().log
    assert github.writes == []
