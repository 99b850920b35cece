import errno
import os
import stat

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from healbot.errors import HealbotError
from healbot.repo.tree import working_tree
from healbot.repo.working.lock import exclusive, settle
from healbot.repo.working.undo_log import Replacement, UndoLog
from healbot.repo.working.worktree import HeldFilesError, Worktree

OLD, NEW = b"old\n", b"the new text\n"
TEXTS = st.sampled_from([OLD, NEW, b"", OLD + NEW])


@pytest.fixture
def worktree(repo):
    """Makes a `Worktree` of the repository as it is then. `linked` has a second name, so it is written in place."""
    repo.commit({"plain": OLD, "linked": OLD, "folder/deep": OLD})
    os.link(repo.root / "linked", repo.root.parent / "link")
    with exclusive(repo.root, print) as folder:
        yield lambda: Worktree(working_tree(repo.root), folder, {}, [])


def listing(root):
    found = {path: path.lstat() for path in root.rglob("*") if ".git" not in path.parts}
    return {p: (s.st_mode, s.st_uid, s.st_gid, p.is_file() and (s.st_nlink, p.read_bytes())) for p, s in found.items()}


def test_a_stage_and_a_write_keep_mode_owner_and_hard_links(repo, worktree):
    for name in ("plain", "linked"):
        (repo.root / name).chmod(0o751)
        os.utime(repo.root / name, (0, 0))
        if os.geteuid() == 0:
            os.chown(repo.root / name, 1001, 1002)
    before, tree = listing(repo.root), worktree()

    with tree.stage({"plain": NEW, "linked": NEW, "new/folder/file": NEW}):
        assert {repo.read(name).encode() for name in ("plain", "../link", "new/folder/file")} == {NEW}
    assert listing(repo.root) == before
    assert (repo.root / "plain").stat().st_mtime > 0  # or a build tool would keep its output from the edit

    tree.apply({"plain": NEW, "linked": NEW})
    edited = {repo.root / "plain": (1, NEW), repo.root / "linked": (2, NEW)}
    assert listing(repo.root) == before | {path: (*before[path][:3], file) for path, file in edited.items()}
    assert repo.read("../link").encode() == NEW


@pytest.mark.parametrize("path", ["folder/deep", "folder/new"])
def test_nothing_is_written_through_a_folder_that_became_a_symlink(repo, worktree, path):
    tree, outside = worktree(), repo.root.parent / "outside"
    (repo.root / "folder").rename(outside)
    (repo.root / "folder").symlink_to(outside)
    with pytest.raises(HeldFilesError):
        tree.apply({path: NEW})
    assert [file.read_bytes() for file in outside.iterdir()] == [OLD]


def test_a_file_that_is_deleted_during_a_stage_stays_deleted_and_its_text_is_kept(repo, worktree):
    with pytest.raises(HeldFilesError) as raised, worktree().stage({"plain": NEW}):
        repo.write({"plain": None})
    (copy,) = (repo.root / ".git/healbot-originals").iterdir()
    assert (copy.read_bytes(), (repo.root / "plain").exists()) == (OLD, False)
    assert str(copy) in raised.value.held["plain"]


def test_a_disk_that_fills_during_the_write_leaves_every_file_whole(repo, worktree, monkeypatch):
    before, tree, write = listing(repo.root), worktree(), os.pwrite

    def nearly_full(descriptor, content, offset):
        if offset > len(OLD):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return write(descriptor, content[:2], offset)

    monkeypatch.setattr(os, "pwrite", nearly_full)
    with pytest.raises(HealbotError, match=r"linked cannot be written \(No space"):
        tree.apply({"plain": NEW, "linked": NEW})
    assert listing(repo.root) == before


def test_a_file_in_a_read_only_folder_is_written_in_place(repo, worktree, monkeypatch):
    folder, access = repo.root / "folder", os.access
    inode = (folder / "deep").stat().st_ino
    folder.chmod(0o555)
    # Root may write anywhere, so it is given the answer that anyone else gets.
    monkeypatch.setattr(os, "access", lambda path, mode: access(path, mode) and os.stat(path).st_mode & stat.S_IWUSR)  # noqa: PTH116
    worktree().apply({"folder/deep": NEW})
    folder.chmod(0o755)
    assert ((folder / "deep").read_bytes(), (folder / "deep").stat().st_ino) == (NEW, inode)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["plain", "linked"]), TEXTS, TEXTS, st.none() | TEXTS)
def test_a_stage_ends_with_the_persons_last_text(repo, worktree, name, original, edit, save):
    repo.write({name: original})
    try:
        with worktree().stage({name: edit}):
            assert (repo.root / name).read_bytes() == edit
            repo.write({} if save is None else {name: save})
    except HeldFilesError:
        assert save not in (None, edit)
    else:
        assert save in (None, edit)
    assert (repo.root / name).read_bytes() == (original if save in (None, edit) else save)


def test_a_log_that_a_kill_left_is_undone_once_whatever_the_files_name(repo):
    name, folder, told = os.fsdecode(b"caf\xc3\xa9 [1]"), repo.root / ".git/healbot-heal", []
    repo.write({name: OLD})
    folder.mkdir()
    UndoLog(repo.root, folder).write({name: Replacement(OLD, NEW)}, head="")

    for _ in range(2):
        settle(repo.root, (), told.append, wait=True)
    assert (repo.read(name).encode(), len(told), folder.exists()) == (OLD, 1, False)


def test_a_damaged_log_is_kept_and_named(repo):
    repo.write({".git/healbot-heal/manifest.json": "{", ".git/healbot-heal/0.original": OLD})
    with pytest.raises(HealbotError, match=r"damaged record in .*healbot-heal"):
        settle(repo.root, (), print, wait=True)
    assert repo.read(".git/healbot-heal/0.original").encode() == OLD
