import re
import socket
import subprocess
import sys

import httpx
import pytest
from click.testing import CliRunner

from healbot.cli.serve import command
from healbot.errors import HealbotError


def test_it_serves_on_loopback_and_stops_quietly(repo):
    arguments = [sys.executable, "-m", "healbot", "serve", "--port", "0"]
    with subprocess.Popen(
        arguments, cwd=repo.root, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            answer = httpx.get(f"{address}api/agent/monitor-issues", trust_env=False, timeout=30)
        finally:
            server.terminate()
        assert server.stderr.read() == ""
    assert answer.json() == {"issues": [], "last_check": None}


def test_a_taken_port_is_one_message(repo, monkeypatch):
    monkeypatch.chdir(repo.root)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(HealbotError, match=r"in use\. Choose another"):
        CliRunner().invoke(command, ["--port", str(taken.getsockname()[1])], catch_exceptions=False)


def test_without_the_extra_it_says_what_to_install(repo, monkeypatch):
    monkeypatch.chdir(repo.root)
    monkeypatch.setitem(sys.modules, "fastapi", None)
    with pytest.raises(HealbotError, match=r"healbot\[serve\].*pip install '\.\[serve\]'"):
        CliRunner().invoke(command, catch_exceptions=False)
