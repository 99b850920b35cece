import ast
import random
import subprocess

import pytest

from healbot.heal.gates.formatter_hunks import formatted_fix
from healbot.heal.gates.formatter_steps import format_steps

RUFF = "ruff format --no-cache --line-length 40 {files}"
NEW = "tell_every_subscriber"
SAY = {
    "id": "SAY-001",
    "scope": ["**/*.{py,js,txt}"],
    "forbidden_patterns": [r"/\bsay\(/"],
    "auto_fix": {"strategy": "replace_with", "find": "say", "replace": NEW},
}
WRAPPED = f"{NEW}(\n    first_name, last_name\n)\n"
CASES = {
    "formatted.py": ("say(first_name, last_name)\n", WRAPPED),
    "neighbours.py": ("a=1\nsay(first_name, last_name)\nb=[ 2 ]\n", f"a=1\n{WRAPPED}b=[ 2 ]\n"),
    "touched.py": ("a=1\nsay( 'b' )\ndef f(): pass\n", f'a=1\n{NEW}("b")\ndef f(): pass\n'),
    "saved.py": ("\ufeffa=1\r\nsay(first_name, last_name)\r\n", "\ufeff" + f"a=1\n{WRAPPED}".replace("\n", "\r\n")),
    "statement.py": (
        "x = [\n    1,\n    say(first_name, last_name),\n]\n",
        f"x = [\n    1,\n    {NEW}(\n        first_name, last_name\n    ),\n]\n",
    ),
    "indented.py": ("if a:\n  if b:\n    c\n  say( d )\n", f"if a:\n  if b:\n    c\n  {NEW}(d)\n"),
    "joined.py": ("say(a,\n      b)\n", f"{NEW}(a,\n      b)\n"),
    "a b; $(c).py": ("say( 1 )\n", f"{NEW}(1)\n"),
    "other.js": ("say( 'a' )\n", f"{NEW}( 'a' )\n"),
}


def text_of(repo, path):
    return (repo.root / path).read_bytes().decode()


def test_only_what_the_fix_touched_is_formatted_and_that_is_what_is_proven(repo, heal):
    files = {path: before.encode() for path, (before, _) in CASES.items()}
    run = heal([SAY], files, format_command=RUFF, verify_command="! grep -q 'subscriber(first' formatted.py")

    assert {path: text_of(repo, path) for path in CASES} == {path: after for path, (_, after) in CASES.items()}
    assert {each.outcome for each in run.results} == {"fixed"}


def test_it_finds_settings_and_tools_and_changes_no_other_file(repo, heal):
    files = {"a.py": "say(first_name, last_name)\n", "b.py": "x=1\n", "ruff.toml": "line-length = 40\n"}
    repo.write({".gitignore": "node_modules\nlocal.py\n", "local.py": "x=1\n"})
    repo.write({"node_modules/.bin/tidy": "#!/bin/sh\nruff format --no-cache . local.py && git add -A && touch new\n"})
    (repo.root / "node_modules/.bin/tidy").chmod(0o755)
    heal([SAY], files, format_command="tidy")

    assert [text_of(repo, path) for path in ("a.py", "b.py", "local.py")] == [WRAPPED, "x=1\n", "x=1\n"]
    assert not (repo.root / "new").exists()
    assert "a.py" not in repo.git("ls-files")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("no-such-tool {files}", "could not start"),
        ("echo 'error: bad option'; false {files}", "failed (exit 1): error: bad option"),
        ("sleep 9 # {files}", "test-timeout"),
        ("echo ')' >> {files}", "does not parse"),
        ("echo 'x' > {files}", "deleted most of the file"),
        ("rm {files}", "no readable text"),
    ],
)
def test_a_formatter_that_fails_is_named_and_nothing_is_applied_or_scored(repo, heal, command, words):
    run = heal([SAY], {"a.py": "say(a, b)\n"}, format_command=command, test_timeout=0.3 if "sleep" in command else 60)

    [result] = run.results
    assert (result.outcome, [each.code for each in result.diagnostics]) == ("escalated", ["formatter-failed"])
    assert command in result.rca
    assert words in result.rca
    assert text_of(repo, "a.py") == "say(a, b)\n"
    assert not run.pattern_changes


def test_a_file_that_the_formatter_names_stops_no_other(repo, heal):
    run = heal([SAY], {"a.py": "say(1)\n", "b.py": "say(2)\n"}, format_command="! grep -l 2 {files}")

    assert {each.file: each.outcome for each in run.results} == {"a.py": "fixed", "b.py": "escalated"}


def test_a_dry_run_does_not_run_it_and_says_so(repo, heal):
    run = heal([SAY], {"a.py": "say(1)\n"}, format_command="false {files}", dry_run=True)

    assert [each.outcome for each in run.results] == ["fixed"]
    assert any("format-command was skipped" in warning for warning in run.warnings)


@pytest.mark.parametrize(
    ("setting", "taken"),
    [
        ("ruff format {files}\n\ngofmt -w {files}\n", [["a.py"], ["a.go"]]),
        ("isort {files} && .venv/bin/black {files}", [["a.py"]]),
        ("cd web\nnpx prettier --write {files}", [["a.ts"]]),
        ("./black-box/format {files}", [["a.go", "a.py", "a.ts"]]),
    ],
)
def test_a_known_formatter_gets_only_files_of_its_language(setting, taken):
    assert [list(filter(step.takes, ["a.go", "a.py", "a.ts"])) for step in format_steps(setting)] == taken


def test_a_hunk_that_would_join_two_statements_is_left():
    before, after = "a = 1;\nb = old;\n(c)();\n", "a = 1;\nb = fresh;\n(c)();\n"
    formatted = ["a = 1\nb = old\n;(c)()\n", "a = 1\nb = fresh\n;(c)()\n"]

    assert formatted_fix("a.js", before, after, *formatted) == after


def untidy_program(rng, depth=0, indent=""):
    lines = []
    for _ in range(rng.randint(1, 3)):
        if depth < 3 and rng.random() < 0.5:
            lines += [f"{indent}if a{depth} :\n", *untidy_program(rng, depth + 1, indent + " " * rng.choice([2, 4, 8]))]
        else:
            forms = [
                "say( 1 )",
                "x=[\n1,\n  say(first_name,last_name)]",
                "y = 'a'",
                "say('''a\n  b''')",
                "z = (say(2))\n",
            ]
            lines.append(f"{indent}{rng.choice(forms)}\n")
    return lines


def test_a_part_of_the_formatters_work_never_changes_the_program(tmp_path):
    rng = random.Random(5)
    befores = ["".join(untidy_program(rng)) for _ in range(60)]
    texts = [text for before in befores for text in (before, before.replace("say", NEW, 2))]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.py").write_text(text)
    subprocess.run(RUFF.format(files=".").split(), cwd=tmp_path, check=True, capture_output=True)
    formatted = [(tmp_path / f"{number}.py").read_text() for number in range(len(texts))]

    results = [formatted_fix("a.py", *texts[n : n + 2], *formatted[n : n + 2]) for n in range(0, len(texts), 2)]

    assert [ast.dump(ast.parse(text)) for text in results] == [ast.dump(ast.parse(text)) for text in texts[1::2]]
    assert sum(result != after for result, after in zip(results, texts[1::2], strict=True)) > 20
    for before, result in zip(befores, results, strict=True):
        assert result.count("y = 'a'") == before.count("y = 'a'")
