import os

import pytest

from healbot.errors import HealbotError
from healbot.repo.tree import find_root, working_tree


def test_the_tree_lists_what_git_tracks_or_does_not_ignore(repo):
    repo.commit({"b/é x.ts": "", "kept.log": ""})
    repo.write({".gitignore": "*.log", "a.ts": "", "new.log": ""})
    assert working_tree(repo.root).paths == (".gitignore", "a.ts", "b/é x.ts", "kept.log")
    assert find_root(repo.root / "b") == repo.root.resolve()


def test_only_regular_files_inside_the_tree_are_read(repo, tmp_path):
    repo.write({"src/a": "text", "../outside": "text"})
    (repo.root / "file-link").symlink_to("src/a")
    (repo.root / "folder-link").symlink_to("src")
    os.mkfifo(repo.root / "pipe")
    tree = working_tree(repo.root)
    assert tree.read("src/a") == b"text"
    others = ["file-link", "folder-link/a", "pipe", "src", "", "gone/a", "src/a/b", "../outside", "a\0", "x" * 5000]
    assert [path for path in [*others, str(tmp_path / "outside")] if tree.read(path) is not None] == []


def test_a_folder_outside_git_is_an_error(tmp_path):
    with pytest.raises(HealbotError, match="not inside a git checkout"):
        find_root(tmp_path)
    with pytest.raises(HealbotError, match="git cannot list"):
        working_tree(tmp_path)
