import io

import pytest

from healbot.errors import HealbotError
from healbot.reports.input.sources import open_reports
from tests.support.repos import forbid


def test_files_folders_and_globs_give_each_report_once(repo):
    repo.write({"out/[1] a.txt": "", "out/deep/b.xml": "", "out/index.html": "", "c.log": ""})
    reports = open_reports(["out/[1] a.txt", "out", "**/*.log", "-"], repo.root, io.BytesIO(b"piped"))
    assert [report.name for report in reports] == ["out/[1] a.txt", "out/deep/b.xml", "c.log", "standard input"]
    assert reports[-1].open().read() == reports[-1].open().read() == b"piped"


@pytest.mark.parametrize("source", ["gone.txt", "*.xml", "empty", "-"])
def test_a_source_with_nothing_to_read_is_an_error(tmp_path, source):
    (tmp_path / "empty").mkdir()
    with pytest.raises(HealbotError, match=source.replace("*", r"\*")):
        open_reports([source], tmp_path, None)


def test_heal_fixes_only_what_the_report_names(repo):
    repo.rules(forbid("/old/", auto_fix={"strategy": "replace_with", "find": "old", "replace": "fresh"}))
    repo.commit({"src/a.js": "old()\n", "src/b.js": "old()\n"})
    done = repo.healbot("heal", "--report", "-", stdin="not ok 1 - RULE-001\n  D:\\a\\app\\src\\b.js:9\n")
    assert (repo.read("src/a.js"), repo.read("src/b.js")) == ("old()\n", "fresh()\n"), done.stderr
