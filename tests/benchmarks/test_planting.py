import random
import shlex
import sys
from functools import cache

import pytest
from click.testing import CliRunner

from benchmarks.planting import judges, programs, tables, trial
from benchmarks.planting.__main__ import main
from benchmarks.planting.spellings import SPELLINGS, spell

# Stands in for healbot: it repeats a call that has an effect, and says that it fixed the rule.
HARMFUL_HEALER = """
import json, pathlib
file = pathlib.Path("src/site0000/main.py")
file.write_bytes(file.read_bytes().replace(b"square(tick())", b"tick() * tick()"))
print(json.dumps({"results": [{"rule_id": "R-0000", "outcome": "fixed"}], "warnings": []}))
"""


@cache
def generated(language, seed=1):
    return list(programs.generate(tables.load(language), random.Random(seed)))


def edited(files, old, new):
    return tuple((path, text.replace(old, new)) for path, text in files)


# The compilers are dear, and a whole trial tests their judges: it stops unless careless edits do harm.
@pytest.mark.parametrize("language", ["javascript", "python"])
def test_the_judge_tells_harmful_edits_from_harmless_ones(language):
    if missing := judges.missing_tools(language):
        pytest.skip(f"needs {missing}")
    by_name = {program.name: program for program in generated(language)}
    plain, effect = by_name["argument/repeat"], by_name["call/repeat"]
    harmless, repeated = trial.careless_edit(plain), trial.careless_edit(effect)
    unparsable = edited(plain.files, plain.old, "a * * / a")

    seen = judges.observe(language, [plain.files, effect.files, harmless, repeated, unparsable])

    assert harmless != plain.files
    assert judges.harm(seen[plain.files], seen[harmless]) == ""
    assert judges.harm(seen[effect.files], seen[repeated]).startswith("behaves otherwise")
    assert judges.harm(seen[plain.files], seen[unparsable]).startswith("no longer compiles")


def test_a_program_that_ends_the_runner_does_not_take_the_others_with_it():
    exits = (("main.py", "import os\ndef main():\n    os._exit(3)\n"),)
    prints = (("main.py", "def main():\n    print(7)\n"),)

    seen = judges.observe("python", [exits, prints])

    assert [seen[exits].trace, seen[prints].trace] == ["threw: the process ended\n", "7\n"]


def test_a_wrong_edit_is_reproduced_and_fails_the_trial():
    healer = shlex.join([sys.executable, "-c", HARMFUL_HEALER])
    options = ["--language", "python", "--only", "effects/call/repeat", "--spelling", "regex", "--healbot", healer]

    result = CliRunner().invoke(main, options)

    assert result.exit_code == 1
    assert "WRONG python effects/call/repeat" in result.output
    assert "tick() * tick()" in result.output


def test_healbot_fixes_a_plain_place_under_every_spelling():
    result = CliRunner().invoke(main, ["--language", "python", "--only", "none/argument/wrap"])

    assert result.exit_code == 0, result.output
    row = next(line for line in result.output.splitlines() if line.startswith("python "))
    assert row.split() == ["python", "7", "6", "1", "0", "0", "100.0%", "100.0%"]


def test_a_language_without_its_tool_is_skipped_and_an_empty_trial_does_not_pass(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))

    result = CliRunner().invoke(main, ["--language", "rust"])

    assert result.exit_code == 2
    assert "Skipped rust: rustc not found." in result.output


def test_a_full_run_plants_ten_thousand_violations_under_all_spellings():
    ways = [way.name for language in tables.LANGUAGES for program in generated(language) for way in spell(program)]

    assert len(ways) >= 10_000
    assert set(ways) == set(SPELLINGS)


def test_the_seed_decides_the_programs():
    assert generated.__wrapped__("go") == generated("go") != generated("go", seed=2)
