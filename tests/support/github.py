"""The GitHub double as tests use it."""

import os
from contextlib import contextmanager

import pytest

from healbot.demo.double import events
from healbot.demo.double.hub import Hub
from healbot.demo.double.records import Pull
from healbot.demo.double.runner import Step
from healbot.demo.double.server import ROUTES, Server
from tests.support import git_data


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

    def heal(self, event, **inputs):
        """A run that must end well."""
        outcome = self.run(event, **inputs)
        assert outcome.status == 0, outcome.log
        return outcome


@contextmanager
def serving(folder, api_prefix=""):
    hub = GitHub(folder, api_prefix)
    with hub.server.running():
        yield hub


@pytest.fixture
def github(tmp_path):
    with serving(tmp_path / "github") as hub:
        yield hub
