"""Questions about history, answered by fetching no more of it than they need."""

from collections.abc import Callable, Mapping

from healbot.repo.objects import names
from healbot.repo.scratch import Scratch

FIRST_DEPTH = 16
_DEEPER = tuple(FIRST_DEPTH * 4**step for step in range(1, 10))


def merge_base(scratch: Scratch, commits: Mapping[str, str | None]) -> str | None:
    """Where these fetched commits part, or None if they share no history. Each comes with a ref that holds it."""
    one, other = min(commits), max(commits)
    found = ""
    for depth in _DEEPER:
        found = scratch.run("merge-base", one, other).output.decode().strip()
        # A nearer base can hide only behind a cut in the commits that just one side has.
        apart = scratch.git("rev-list", f"{one}...{other}").decode().split()
        cuts = _shallow(scratch).intersection(apart)
        if not any(scratch.describe(cut).parents for cut in cuts) or not scratch.fetch(commits, depth):
            break
    return found or None


def contains(scratch: Scratch, commit: str, ancestor: str) -> bool:
    return not scratch.run("merge-base", "--is-ancestor", ancestor, commit).status


def old_names(scratch: Scratch, old: str, new: str) -> dict[str, str]:
    """The earlier path of each file that was renamed."""
    fields = names(scratch.git("diff-tree", "-r", "-z", "-M", "--name-status", "--diff-filter=R", old, new))
    return dict(zip(fields[2::3], fields[1::3], strict=True))


def commits_changing(scratch: Scratch, head: str, path: str) -> list[str]:
    """The last commits that changed a file, newest first, as far as they have been fetched."""
    return scratch.git("rev-list", f"--max-count={FIRST_DEPTH}", head, "--", f":(literal){path}").decode().split()


def differ_only_in(scratch: Scratch, old: str, new: str, ignored: Callable[[str], bool]) -> bool:
    changed = scratch.changed(old, new)
    return bool(changed) and all(map(ignored, changed))


def last_change(scratch: Scratch, commit: str, ignored: Callable[[str], bool]) -> str:
    """The newest commit up to this one that is more than a change of ignored files."""
    while len(parents := scratch.describe(commit).parents) == 1:
        fetched = scratch.obtain(parents[0], depth=FIRST_DEPTH)
        if not fetched or not differ_only_in(scratch, parents[0], commit, ignored):
            break
        commit = parents[0]
    return commit


def _shallow(scratch: Scratch) -> set[str]:
    file = scratch.git_dir / "shallow"
    return set(file.read_text().split()) if file.exists() else set()
