import pytest

from healbot.errors import HealbotError
from healbot.settings import Settings, action_inputs, load_settings


def test_a_flag_beats_the_environment_which_beats_the_file():
    file, environ = b"max-iterations: 4\n", {"HEAL_LOOP_MAX_ITERATIONS": "5"}
    assert load_settings({}, {}, None).max_iterations == 3
    assert load_settings({}, {}, file).max_iterations == 4
    assert load_settings({}, environ, file).max_iterations == 5
    assert load_settings({"max-iterations": "6"}, environ, file).max_iterations == 6
    assert load_settings({"max-iterations": " "}, {"HEAL_LOOP_MAX_ITERATIONS": ""}, file).max_iterations == 4


@pytest.mark.parametrize(("word", "on"), [("1", True), ("TRUE", True), ("yes", True), ("0", False), ("maybe", False)])
def test_the_monitor_variable_is_on_for_three_words_only(word, on):
    settings = load_settings({}, {"MONITOR_PERSIST_RESOLVED": word}, b"persist-resolved: true")
    assert settings.persist_resolved is on


@pytest.mark.parametrize(
    "file",
    [
        "test-command: npm test\nmatching: line\n".encode("utf-8-sig"),
        "test-command: npm test\nmatching: line\n".encode("utf-16"),
        b"# Our settings\r\n\r\n---\r\nTest_Command:   npm test  \r\nmatching: LINE\r\nlabels:\r\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(file):
    assert load_settings({}, {}, file) == Settings(test_command="npm test", matching="line")


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (b"test-comand: x", "Did you mean test-command?"),
        (b"github-token: abc", "GITHUB_TOKEN"),
        (b"matching: word", "file, line"),
        (b"max-iterations: 0", "max-iterations"),
        (b"test-timeout: .nan", "test-timeout"),
        (b"rules: {A: never}", "suggest, report, disabled"),
        (b"ignore: [{rule: A, path: x}]", "path"),
        (b"dry-run: perhaps", "true, false"),
        (b"monitor-dir: ../elsewhere", "inside the repository"),
        (b"patterns-file: .git/config", "inside the repository"),
        (b"a: [", "line 1"),
        (b"rules:\n\tA: report", "not tabs"),
        ("matching:\xa0line\nfix: all".encode(), "no-break space"),
        (b"rules: {A: report}\nRules: {B: report}", "rules twice"),
        (b"ignore: [{rule: A, paths: }]", "paths"),
        (b"- a", "name: value"),
    ],
)
def test_a_bad_file_names_the_cause(file, said):
    with pytest.raises(HealbotError, match=r"healbot\.yml") as caught:
        load_settings({}, {}, file)
    assert said in str(caught.value)


def test_inputs_are_read_with_hyphens_or_underscores_and_paths_keep_their_commas():
    environ = {"INPUT_DRY-RUN": "true", "INPUT_TEST_TIMEOUT": "5", "INPUT_REPORT": "{a,b}.log\nc.log", "INPUT_FIX": ""}
    settings = load_settings(action_inputs(environ | {"INPUT_LABELS": "bot, fix"}), {}, None)
    assert settings == Settings(dry_run=True, test_timeout=5, report=("{a,b}.log", "c.log"), labels=("bot", "fix"))


def test_an_exemption_needs_no_reason():
    (exemption,) = load_settings({}, {}, b"ignore:\n- rule: A\n  paths: src\n  reason:\n").ignore
    assert (exemption.globs, exemption.reason) == (("src",), "")


def test_of_several_unknown_settings_the_first_is_named():
    with pytest.raises(HealbotError, match="unknown setting key-0"):
        load_settings({}, {}, "".join(f"key-{number}: 1\n" for number in range(50)).encode())


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rules: {X: off}", "give each rule one of: suggest, report, disabled"),
        ("max-iterations: x", "a whole number, 1 or more"),
        ("test-timeout: 0", "a number above 0"),
        *((f"state-branch: '{name}'", "no branch named") for name in ("a..b", "a b", "-a", "a/", "a/.b", "a.lock")),
    ],
)
def test_a_wrong_value_is_explained_in_plain_words(line, words):
    with pytest.raises(HealbotError, match=words):
        load_settings({}, {}, line.encode())
