import faulthandler
import multiprocessing
import os
import signal

import pytest

from healbot.contracts.load import load_contracts
from healbot.detectors.matcher import Matcher
from healbot.detectors.parallel.search import MAX_SOURCE_BYTES
from healbot.detectors.scan import Scanner
from healbot.model import Unit
from healbot.repo.tree import working_tree
from healbot.settings import Exemption, Settings
from tests.support.repos import forbid

EVAL = forbid(r"/eval\(/", "EVAL")
AUDIT = {"id": "AUDIT", "scope": ["src/**"], "required_pattern": r"/audit\(/"}
ENDLESS = "/(a+)+(?=c)/"
BAIT = "a" * 60 + "b"


def scanner(repo, **settings):
    return Scanner(load_contracts(working_tree(repo.root), Settings()), Settings(**settings))


def scan(repo, paths=None, **settings):
    return scanner(repo, **settings).scan(working_tree(repo.root), paths)


def units(found):
    return [(violation.rule_id, violation.file) for violation in found.violations]


def test_places_count_characters_after_the_bom(repo):
    repo.rules(EVAL)
    repo.write({"src/a.ts": "\ufeffeval(1)\r\n  é😀 eval(2); eval(3)\r\n", "src/b.ts": b"\xff eval(4)"})
    assert [(v.line, v.column, v.start, v.match, v.source_line) for v in scan(repo).violations] == [
        (1, 1, 0, "eval(", "eval(1)"),
        (2, 6, 14, "eval(", "é😀 eval(2); eval(3)"),
        (2, 15, 23, "eval(", "é😀 eval(2); eval(3)"),
        (1, 3, 2, "eval(", "\ufffd eval(4)"),
    ]


def test_only_text_files_that_git_would_keep_are_scanned(repo):
    repo.rules(EVAL)
    repo.commit({".gitignore": "built.ts", "src/gone.ts": "eval(", "src/tracked.ts": "eval(", "lib/a.ts": "eval("})
    repo.write({"src/gone.ts": None, "src/new.ts": "eval(", "src/built.ts": "eval(", "src/image": b"eval(\0"})
    (repo.root / "src/link.ts").symlink_to("tracked.ts")
    (repo.root / "src/module").mkdir()
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{repo.git('rev-parse', 'HEAD')},src/module")
    found = scan(repo)
    assert (units(found), found.warnings) == ([("EVAL", "src/new.ts"), ("EVAL", "src/tracked.ts")], ())


def test_matching_by_line(repo):
    repo.rules(forbid(r"/a\s+b/", "ACROSS"), forbid("/^b$/", "ANCHORED"))
    repo.write({"src/a.ts": "a\r\nb\r\n"})
    assert [(v.rule_id, v.line) for v in scan(repo).violations] == [("ACROSS", 1)]
    assert [(v.rule_id, v.line, v.start) for v in scan(repo, matching="line").violations] == [("ANCHORED", 2, 3)]


def test_a_pattern_may_have_its_own_scope(repo):
    repo.rules({"id": "A", "scope": "src", "forbidden_patterns": ["one", {"pattern": "two", "in_files": "lib"}]})
    repo.write({"src/a.ts": "one two", "lib/a.ts": "one two"})
    assert [(v.file, v.match) for v in scan(repo).violations] == [("lib/a.ts", "two"), ("src/a.ts", "one")]
    rule = load_contracts(working_tree(repo.root), Settings()).rules[0]
    assert [scanner(repo).covers(rule, path) for path in ("src/a", "lib/a", "bin/a")] == [True, True, False]


def test_a_comment_exempts_only_its_rule_and_lines(repo):
    repo.rules(EVAL, {"id": "EVAL-2", "scope": "src", "forbidden_domains": ["old.test"]})
    text = "// healbot: ignore EVAL\neval('http://old.test')\neval('http://old.test') // healbot: ignore EVAL-2\n"
    repo.write({"src/a.ts": text})
    assert [(v.kind, v.line) for v in scan(repo).violations] == [("domain", 2), ("forbidden", 3)]
    assert scanner(repo).scan_text("src/a.ts", text) == list(scan(repo).violations)
    assert [v.kind for v in scanner(repo).scan_text("src/a.ts", text, skip={"EVAL"})] == ["domain"]


@pytest.mark.parametrize(
    ("files", "under_any", "under_every"),
    [
        ({}, [], []),
        ({"src/a": "", "src/image": b"\0"}, ["src/a"], ["src/a"]),
        ({"src/a": "", "src/b": "", "lib/c": "audit()"}, [None], ["src/a", "src/b"]),
        ({"src/a": "", "src/b": "audit()"}, [], ["src/a"]),
    ],
)
def test_required_patterns(repo, files, under_any, under_every):
    repo.rules(AUDIT)
    repo.write(files)
    assert [v.file for v in scan(repo).violations] == under_any
    assert [v.file for v in scan(repo, required="every").violations] == under_every


def test_a_required_pattern_may_span_lines_when_matching_by_line(repo):
    repo.rules({"id": "A", "scope": "src", "required_patterns": [r"/a\sb/", "/^b$/", "/c/"]})
    assert [v.message for v in scanner(repo, matching="line").missing("src/a", "a\nb\n")] == ["/c/"]


def test_named_paths_are_judged_with_the_whole_scope_in_view(repo):
    repo.rules(EVAL, AUDIT)
    repo.write({"src/a": "eval(", "src/b": "eval( audit("})
    assert units(scan(repo, ["src/a"])) == [("EVAL", "src/a")]
    repo.write({"src/b": ""})
    assert units(scan(repo, ["src/b"])) == [("AUDIT", None)]
    assert units(scan(repo, ["README.md"])) == []


def test_settings_exempt_any_kind_of_violation(repo):
    repo.rules(EVAL, AUDIT)
    repo.write({"src/a": "eval(", "src/old/b": "eval("})
    old = (Exemption("*", "src/old/**"),)
    assert units(scan(repo, ignore=old, required="every")) == [("EVAL", "src/a"), ("AUDIT", "src/a")]
    assert units(scan(repo, ignore=(Exemption("AUDIT"),), rules={"EVAL": "disabled"})) == []
    assert scanner(repo, ignore=old).scan_text("src/old/b", "eval(") == []
    assert scanner(repo, ignore=old).missing("src/old/b", "") == []
    repo.write({"src/a": "", "src/old/b": "audit("})
    assert units(scan(repo, ignore=old)) == []


def test_a_file_past_the_limit_is_named_and_proves_no_absence(repo):
    repo.rules(EVAL, AUDIT)
    repo.write({"src/a": "eval(".ljust(MAX_SOURCE_BYTES), "src/b": " " * (MAX_SOURCE_BYTES + 1)})
    repo.write({"src/film": bytes(MAX_SOURCE_BYTES + 1)})
    found = scan(repo)
    assert (units(found), found.skipped) == ([("EVAL", "src/a")], ("src/b",))
    (warning,) = found.warnings
    assert warning.startswith("src/b: not scanned: over the limit of 10 MB")


def test_an_endless_regex_is_stopped_and_everything_else_is_found(repo):
    repo.rules(forbid(ENDLESS, "SLOW"), EVAL, {"id": "NEEDS", "scope": "src/150", "required_pattern": ENDLESS})
    repo.write({f"src/{number:03}": "eval(ac)" for number in range(300)} | {"src/150": f"eval({BAIT})"})
    steps = []
    found = scanner(repo, discovery_timeout=0.5).scan(
        working_tree(repo.root), progress=lambda *step: steps.append(step)
    )
    assert found.timeouts == (Unit("SLOW", "src/150"), Unit("NEEDS", "src/150"))
    assert len(found.violations) == len(set(units(found))) == 599
    assert "SLOW: a regex was stopped at the discovery-timeout of 0.5 s on src/150" in found.warnings[0]
    assert steps[-1] == (300, 300)
    assert not multiprocessing.active_children()


def test_a_crash_of_the_regex_engine_costs_one_check(repo, monkeypatch):
    repo.rules(forbid("boom", "BOOM"), EVAL)
    repo.write({"src/a": "eval(boom)"})
    find = Matcher.find

    def crash(check, *arguments):
        return os.kill(os.getpid(), signal.SIGKILL) if check.rule.id == "BOOM" else find(check, *arguments)

    monkeypatch.setattr(Matcher, "find", crash)
    found = scan(repo)
    assert (units(found), found.timeouts) == ([("EVAL", "src/a")], (Unit("BOOM", "src/a"),))
    assert "crashed" in found.warnings[0]


def test_an_optional_group_inside_a_loop_takes_no_exponential_time(repo):
    repo.rules(forbid(r"/try:(?:\n( .*)?)*\nexcept(?=:)/"))
    repo.write({"src/a": "try:\n" + "    import something_long\n" * 30 + "except X:\ntry:\nexcept:"})
    found = scan(repo, discovery_timeout=5)
    assert ([violation.line for violation in found.violations], found.warnings) == ([33], ())


def test_a_regex_that_fills_the_memory_is_stopped_at_the_limit(repo, monkeypatch):
    os.register_at_fork(after_in_child=faulthandler.disable)  # or pytest prints the worker's stack
    monkeypatch.setattr("healbot.process.WORKER_MEMORY", 400 * 1024**2)
    repo.rules(forbid("/(?:(c?)*)+(?=bcc)/", "LOOP"), EVAL)
    repo.write({"src/a": "eval(cca)"})
    found = scan(repo, discovery_timeout=5)
    assert units(found) == [("EVAL", "src/a")]
    assert "LOOP: a regex crashed" in found.warnings[0]
