from healbot.repo.refs import fetched_commit, fork_point, read_at


def test_origin_comes_first_and_a_local_branch_only_on_request(repo):
    first, second, third = (repo.commit() for _ in range(3))
    repo.git("update-ref", "refs/heads/state", first)
    repo.git("update-ref", "refs/remotes/other/state/old", third)
    assert (fetched_commit(repo.root, "state"), fetched_commit(repo.root, "state", or_local=True)) == (None, first)
    repo.git("update-ref", "refs/remotes/fork/state", second)
    assert fetched_commit(repo.root, "state", or_local=True) == second
    repo.git("update-ref", "refs/remotes/origin/state", third)
    assert fetched_commit(repo.root, "state") == third


def test_only_files_are_read_and_byte_for_byte(repo):
    files = {"a b/é.json": b"\xff\r\n\n", "empty": b""}
    commit = repo.commit(files)
    assert read_at(repo.root, commit, ["a b", "missing one", *files]) == files
    assert fork_point(repo.root, commit) == commit


def test_a_repository_with_no_commit_has_nothing(repo):
    assert (read_at(repo.root, "HEAD", ["a"]), fork_point(repo.root, "HEAD")) == ({}, None)
