from benchmarks.episodes.episode import Episode, Versions
from benchmarks.model.play import play_authors

EPISODE = Episode("made-up", "a/b", "0", "rename", ("*.py",), (), ("a.py", "b.py", "c.py", "d.py"), r"/\beval\(/")
BEFORE = "def f(a):\n    audit(a)\n    return eval(a)\n"
PARSED = "import json\n\n\n" + BEFORE.replace("eval", "json.loads")


def test_it_counts_calls_exact_sites_and_the_real_fixes_that_the_checks_reject():
    careless = "def f(a):\n    return int(a)\n"
    after = {"a.py": PARSED, "b.py": PARSED, "c.py": careless, "d.py": BEFORE}
    versions = Versions(dict.fromkeys(after, BEFORE.encode()), {path: text.encode() for path, text in after.items()})

    played = play_authors(EPISODE, versions)

    assert (played.tally.exact, played.tally.different, played.usage["calls"]) == (2, 1, 1)
    assert [each.verdict for each in played.checked] == ["passed", "passed", "rejected", "unreached"]
    assert played.checked[2].causes[0][0] == "lost-statement"
