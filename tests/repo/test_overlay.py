import pytest

from healbot.repo.job.overlay import overlay


def listing(root):
    return {str(p.relative_to(root)): (p.is_file() and p.read_bytes(), p.stat().st_mode) for p in root.rglob("*")}


def test_everything_is_put_back_after_an_error(tmp_path):
    for name in ("edited.sh", "deleted.sh"):
        (tmp_path / name).write_bytes(b"old")
        (tmp_path / name).chmod(0o755)
    before = listing(tmp_path)

    def fail_inside():
        with overlay(tmp_path, {"edited.sh": b"new", "deleted.sh": None, "new/deep/file": b"new"}):
            assert [path for path, (content, _) in sorted(listing(tmp_path).items()) if content] == [
                "edited.sh",
                "new/deep/file",
            ]
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail_inside()
    assert listing(tmp_path) == before


def test_nothing_is_written_through_a_symlink(tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "root").mkdir()
    (tmp_path / "root/link").symlink_to(tmp_path / "outside")
    with overlay(tmp_path / "root", {"link/file": b"x", "../outside/other": b"x"}):
        assert list((tmp_path / "outside").iterdir()) == []
