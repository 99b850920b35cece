import json
import subprocess

import pytest

from healbot.repo.scratch import open_scratch
from healbot.settings import Settings
from healbot.state.branch import StateBranch
from tests.support.monitor import NOW, STORE


class Server:
    """A bare remote for `repo`, and the Action's view of it."""

    def __init__(self, repo):
        self.repo = repo
        self.path = repo.root.parent / "server.git"
        repo.git("init", "-q", "--bare", "-b", "main", str(self.path))
        repo.git("remote", "add", "origin", str(self.path))
        self.push({"README.md": "The project\n"})

    def git(self, *args):
        return subprocess.run(["git", *args], cwd=self.path, check=True, capture_output=True, text=True).stdout

    def push(self, files, branch="main"):
        """A person's commit."""
        self.repo.commit(files)
        self.repo.git("push", "-q", "origin", f"HEAD:refs/heads/{branch}")

    def protect(self, branch):
        hook = self.path / "hooks/update"
        hook.write_text(f'#!/bin/sh\ncase "$1" in refs/heads/{branch}) echo "GH006: Protected branch"; exit 1;; esac\n')
        hook.chmod(0o755)

    def files(self, branch="healbot/state"):
        return self.git("ls-tree", "-r", "--name-only", branch).split()

    def json(self, path, branch="healbot/state"):
        return json.loads(self.git("show", f"{branch}:{path}"))

    def pattern(self, branch="healbot/state"):
        return self.json(STORE, branch)["patterns"][0]

    def commits(self, branch="healbot/state"):
        return int(self.git("rev-list", "--count", branch))

    def scratch(self):
        return open_scratch(self.path.parent, str(self.path))

    def load(self, **settings):
        with self.scratch() as remote:
            return StateBranch(remote, Settings(**settings), "main").load(NOW)

    def save(self, operations, now=NOW, **settings):
        with self.scratch() as remote:
            return StateBranch(remote, Settings(**settings), "main").save(operations, now)


@pytest.fixture
def server(repo):
    return Server(repo)
