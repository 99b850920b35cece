"""What every part of a run works with."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from healbot.action.memory.journal import Journal
from healbot.action.places import Place
from healbot.forge.api import Api
from healbot.forge.posts import Posts
from healbot.forge.runner import Runner
from healbot.forge.signing import ApiSigner
from healbot.repo.scratch import RefusedError, Scratch
from healbot.settings import Settings, SettingsFile, find_settings_file, load_settings
from healbot.state.branch import StateBranch


@dataclass(frozen=True)
class GitHub:
    """The job, and the API and git server of its repository."""

    runner: Runner
    api: Api
    remote: Scratch
    now: datetime
    warnings: list[str] = field(default_factory=list)

    @contextlib.contextmanager
    def if_allowed(self, consequence: str = "") -> Iterator[None]:
        """Turns a refusal into a warning."""
        try:
            yield
        except RefusedError as error:
            self.warnings.append(f"{error}{consequence}")

    @cached_property
    def posts(self) -> Posts:
        return Posts(self.api)

    @cached_property
    def default_branch(self) -> str:
        described = self.runner.payload.repository  # a scheduled run has none
        return (described and described.default_branch) or self.remote.default_branch()


@dataclass(frozen=True)
class Context:
    github: GitHub
    settings: Settings
    journal: Journal
    # By branch, deletions that wait for the save: until then, the branch is the only trace of its verdict.
    after_save: dict[str, Callable[[], None]] = field(default_factory=dict)

    def save(self, task_id: str = "state") -> None:
        if self.settings.dry_run:
            return
        self.github.warnings.extend(self.journal.save(task_id))
        if self.after_save and self.journal.is_saved:
            while self.after_save:
                self.after_save.popitem()[1]()
            self.github.warnings.extend(self.journal.save(task_id))


def open_context(github: GitHub, settings_file: SettingsFile) -> Context:
    settings = load_settings(github.runner.inputs, github.runner.environ, *settings_file)
    github.remote.signer = ApiSigner(github.api) if settings.sign_commits else None
    github.remote.signoff = settings.signoff
    journal = Journal(StateBranch(github.remote, settings, github.default_branch), github.now)
    github.warnings.extend(journal.state.warnings)
    return Context(github, settings, journal)


def context_of_place(github: GitHub, place: Place) -> Context:
    """For a run that reads no code. A pull request's settings are then those of its base."""
    return context_of_branch(github, place.base or place.branch)


def context_of_branch(github: GitHub, branch: str) -> Context:
    """With the settings of this branch or, once it is gone, of the default one."""
    tip = github.remote.tip(branch) or github.remote.tip(github.default_branch)
    return open_context(github, find_settings_file(lambda path: github.remote.read(tip, path) if tip else None))
