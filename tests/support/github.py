"""The GitHub double as tests use it."""

import functools
import os
import tempfile
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import pytest
import yaml

from healbot.action.run import run_action
from healbot.commands.init import WORKFLOW_FILE, init_project
from healbot.demo.double import events
from healbot.demo.double.hub import MAINTAINER, Hub
from healbot.demo.double.records import Pull
from healbot.demo.double.runner import Step
from healbot.demo.double.server import ROUTES, Server
from healbot.forge.runner import Runner
from healbot.settings import Settings
from tests.support import git_data
from tests.support.repos import Repo


class GitHub(Hub):
    def __init__(self, folder, api_prefix=""):
        super().__init__(folder)
        self.server = Server(self, (*ROUTES, *git_data.routes), api_prefix)
        self.signed = set()

    @property
    def calls(self):
        """The API requests so far."""
        return [request for request in self.server.requests if request.kind == "api"]

    @property
    def writes(self):
        """The pushes and API writes so far."""
        return [request for request in self.server.requests if request.writes]

    @property
    def fix_pulls(self):
        return [pull for pull in self.pulls if pull.user == self.bot]

    def subjects(self, revisions):
        return self.bare.git("log", "--reverse", "--format=%s", revisions).splitlines()

    def step(self, event, **inputs):
        """A step for an event, or for the latest event of a pull request. Inputs are spelt with underscores."""
        if isinstance(event, Pull):
            event = events.pull_request(self, event)
        step = Step(self, event, {name.replace("_", "-"): str(value) for name, value in inputs.items()})
        step.env["PATH"] = os.environ["PATH"]
        return step

    def run(self, event, **inputs):
        return self.step(event, **inputs).run()

    def run_here(self, event, now=None, **inputs):
        """A run with no process of its own, since starting one takes as long as the run."""
        step, lines = self.step(event, **inputs), []
        runner = Runner(step.env, lambda line, _: lines.append(line), None)
        return step.outcome(run_action(runner, now or datetime.now(UTC)), "\n".join(lines))

    def heal(self, event, status=0, **inputs):
        """A run that must end with this status."""
        outcome = self.run_here(event, **inputs)
        assert outcome.status == status, outcome.log
        return outcome

    def say(self, thread, text, user=MAINTAINER, **inputs):
        """Comment, run the job that this starts, and give the comment."""
        comment = self.comment(thread, text, user)
        self.heal(events.issue_comment(self, thread, comment), **inputs)
        return comment

    @property
    def open_fixes(self):
        return [pull for pull in self.fix_pulls if pull.state == "open"]

    def changed(self, pull):
        return self.bare.git("diff", "--name-only", f"{pull.base_sha}...{pull.head_sha}").splitlines()

    def grant_as_init(self):
        """Only the permissions that every job of `healbot init`'s workflow has."""
        self.permissions = dict(_init_permissions())


@functools.cache
def _init_permissions():
    with tempfile.TemporaryDirectory() as folder:
        repo = Repo(Path(folder) / "repo")
        repo.write({"src/a.js": ""})
        init_project(repo.root, Settings(), ["security"])
        jobs = yaml.safe_load(repo.read(WORKFLOW_FILE))["jobs"].values()
    return set.intersection(*(set(job["permissions"].items()) for job in jobs))


@contextmanager
def serving(folder, api_prefix=""):
    hub = GitHub(folder, api_prefix)
    with hub.server.running():
        yield hub


@pytest.fixture
def github(tmp_path):
    with serving(tmp_path / "github") as hub:
        yield hub
