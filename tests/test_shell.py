import pytest

from healbot.process import run_shell
from healbot.shell import fill

FILES = ["a b.ts", "$(touch ran).ts", 'it\'s "`touch ran`".ts', "{rule}.ts"]


def output(tmp_path, command):
    done = run_shell(fill(command, {"rule": ["R-1"], "files": FILES}), tmp_path, 30)
    assert not (tmp_path / "ran").exists()
    return done.output.decode().splitlines()


@pytest.mark.parametrize(
    "command", [r"printf '%s\n' {files}", r'''sh -c "printf '%s\n' {files}"''', r"""sh -c 'printf "%s\n" {files}'"""]
)
def test_file_names_stay_text_in_any_quotes(tmp_path, command):
    assert output(tmp_path, command) == FILES


def test_the_rule_goes_into_a_longer_string_and_shell_variables_are_left(tmp_path):
    assert output(tmp_path, 'rule=x; echo "Contract {rule}: ${rule}" {other}') == ["Contract R-1: x {other}"]
