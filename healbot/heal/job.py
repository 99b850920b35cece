"""What one heal is given."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path

from healbot.llm.session import Session
from healbot.model import Contracts, Unit
from healbot.patterns.store import Store
from healbot.repo.tree import Tree
from healbot.reports.input.sources import Report
from healbot.settings import Settings

# Puts the code, with these files replaced, where commands run; yields that folder; and restores it.
Stage = Callable[[Mapping[str, bytes]], AbstractContextManager[Path]]


@dataclass(frozen=True)
class Job:
    settings: Settings
    tree: Tree
    contracts: Contracts
    store: Store
    reports: Sequence[Report] | None = None  # None: heal all that the scan finds
    base: Callable[[str], bytes | None] | None = None  # a file at the merge base, under `fix: new`
    removed: Sequence[str] = ()  # paths that only the merge base has
    stage: Stage | None = None  # None: run no command
    model: Session | None = None  # None: ask no language model
    # What a reviewer refused: a fingerprint until its lines change, or a unit for good.
    refused: frozenset[str | Unit] = frozenset()
    # By unit, the lines of the violations whose fix a reviewer refused. None stands for a missing pattern.
    refused_lines: Mapping[Unit, frozenset[int | None]] = field(default_factory=dict)
    units: frozenset[Unit] = frozenset()  # healed if they are broken, whatever the reports say
    paths: frozenset[str] | None = None  # heal only these files
    rule_ids: frozenset[str] = frozenset()  # if any, heal only these rules
    recheck: frozenset[Unit] = frozenset()  # open issues, to be tested again
    held: Mapping[str, str] = field(default_factory=dict)  # by path, a sentence on why it cannot be written now
    apply_suggestions: bool = False
    accepted: frozenset[str] = frozenset()  # the fingerprints of the units whose suggestions are applied
    # Where a path is that the tree lacks, such as a package's shared store when the tree is a copy from git.
    untracked: Callable[[str], Path | None] = lambda path: None
    is_verified: bool = False  # `verify-command` passes before the fixes, so it can vouch for types
    separates_edits: bool = True  # make a fix again without those before it in its file, for `Result.after`
    task_id: str = ""
    progress: Callable[[int, int], None] | None = None
