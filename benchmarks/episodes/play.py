"""Sets an episode up as a small repository, and scores what healbot has made of it."""

from collections.abc import Mapping
from pathlib import Path

from benchmarks.episodes.episode import Episode, Versions, rule_files
from benchmarks.episodes.score import Site, Tally, score_file
from benchmarks.measure import HEALBOT, commit_all, measure


def set_up(episode: Episode, versions: Versions, root: Path) -> None:
    """A first commit with the old files and the rule, then one for the authors' fix of each training file."""
    _commit(root, versions.before | rule_files(episode), "Add the files")
    for path in episode.train:
        _commit(root, {path: versions.after[path]}, f"Update {path}")


def learn_and_heal(root: Path) -> None:
    for arguments in (["learn"], ["heal", "--apply-suggestions"]):
        measure([*HEALBOT, *arguments], root)


def score_tree(episode: Episode, versions: Versions, root: Path) -> tuple[Tally, list[Site]]:
    """The training files are fixed already, so any edit to them is stray."""
    total, sites = Tally(), list[Site]()
    for path, theirs in versions.after.items():
        before = theirs if path in episode.train else versions.before[path]
        tally, own = score_file(episode, path, before, theirs, (root / path).read_bytes())
        total, sites = total + tally, sites + own
    return total, sites


def _commit(root: Path, files: Mapping[str, bytes], message: str) -> None:
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content)
    commit_all(root, message)
