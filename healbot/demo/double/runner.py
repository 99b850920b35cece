"""A stand-in for the runner: it checks an event out as actions/checkout does, then runs `healbot action`."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from healbot.demo.double.bare import HEADS, git_environment, run_git
from healbot.demo.double.events import Event
from healbot.demo.double.hub import Hub
from healbot.demo.double.smart_http import basic_credentials

_OUTPUT = re.compile(r"^([\w-]+)(?:=([^\n]*)|<<([^\n]+)\n(?:(.*?)\n)??\3)$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Outcome:
    status: int
    log: str
    outputs: dict[str, str]
    summary: str


class Step:
    """One run of the Action. Its workspace and environment may be changed until it starts."""

    def __init__(self, hub: Hub, event: Event, inputs: Mapping[str, str] | None = None) -> None:
        run_id = next(hub.ids)
        self.folder = hub.folder / f"runner-{run_id}"
        self.workspace = self.folder / "workspace"
        self.temp = self.folder / "runner_temp"
        for name in ("workspace", "runner_temp", "home", "workflow", "file_commands"):
            (self.folder / name).mkdir(parents=True)
        self._output = self.folder / "file_commands/output"
        self._summary = self.folder / "file_commands/summary"
        self._output.touch()
        self._summary.touch()
        event_file = self.folder / "workflow/event.json"
        event_file.write_text(json.dumps(event.payload))
        _check_out(hub, event, self.workspace)
        pull = event.payload["pull_request"] if event.name == "pull_request" else None
        self.env = {
            **git_environment(),
            "HOME": str(self.folder / "home"),
            "CI": "true",
            "GITHUB_ACTIONS": "true",
            "GITHUB_ACTOR": event.payload.get("sender", {}).get("login", hub.owner),
            "GITHUB_API_URL": hub.api_url,
            "GITHUB_GRAPHQL_URL": f"{hub.api_url}/graphql",
            "GITHUB_SERVER_URL": hub.server_url,
            "GITHUB_REPOSITORY": hub.full_name,
            "GITHUB_REPOSITORY_OWNER": hub.owner,
            "GITHUB_EVENT_NAME": event.name,
            "GITHUB_EVENT_PATH": str(event_file),
            "GITHUB_REF": event.ref,
            "GITHUB_REF_NAME": event.ref.split("/", 2)[2],
            "GITHUB_REF_TYPE": "branch",
            "GITHUB_SHA": event.sha,
            "GITHUB_HEAD_REF": pull["head"]["ref"] if pull else "",
            "GITHUB_BASE_REF": pull["base"]["ref"] if pull else "",
            "GITHUB_RUN_ID": str(run_id),
            "GITHUB_RUN_ATTEMPT": "1",
            "GITHUB_WORKSPACE": str(self.workspace),
            "GITHUB_OUTPUT": str(self._output),
            "GITHUB_STEP_SUMMARY": str(self._summary),
            "RUNNER_TEMP": str(self.temp),
            "INPUT_GITHUB-TOKEN": event.token,
            **{f"INPUT_{name.upper()}": value for name, value in (inputs or {}).items()},
        }

    def start(self, subcommand: str = "action") -> subprocess.Popen[bytes]:
        # The child has another HOME, so it is told where this process found its packages.
        env = self.env | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        command = [sys.executable, "-P", "-m", "healbot", subcommand]
        return subprocess.Popen(
            command,
            cwd=self.workspace,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def finish(self, process: subprocess.Popen[bytes]) -> Outcome:
        with process:
            log = process.communicate()[0].decode()
        return self.outcome(process.returncode, log)

    def outcome(self, status: int, log: str) -> Outcome:
        outputs = {name: line or block for name, line, _, block in _OUTPUT.findall(self._output.read_text("utf-8"))}
        return Outcome(status, log, outputs, self._summary.read_text("utf-8"))

    def run(self, subcommand: str = "action") -> Outcome:
        return self.finish(self.start(subcommand))


def _check_out(hub: Hub, event: Event, workspace: Path) -> None:
    """One commit deep, detached unless the event is on a branch, and with the token left in the git config."""
    run_git(workspace, "init", "--template=", "--object-format=sha1")
    with (workspace / ".git/config").open("a") as config:
        config.write(
            f'[remote "origin"]\nurl = {hub.server_url}/{hub.full_name}\nfetch = +refs/heads/*:refs/remotes/origin/*\n'
            f'[http "{hub.server_url}/"]\nextraheader = AUTHORIZATION: basic {basic_credentials(event.token)}\n'
            "[maintenance]\nauto = false\n"
        )
    branch = event.ref.removeprefix(HEADS) if event.ref.startswith(HEADS) else None
    tracking = f"refs/remotes/origin/{branch}" if branch else event.ref.replace("refs/", "refs/remotes/", 1)
    run_git(workspace, "fetch", "--no-tags", "--depth=1", hub.bare.path.as_uri(), f"+{event.sha}:{tracking}")
    run_git(workspace, "checkout", "--force", *(("-B", branch) if branch else ("--detach",)), tracking)
