"""A real git repository for a test, and healbot's command line inside it."""

import json
import os
import subprocess
import sys

import yaml


class Repo:
    def __init__(self, root):
        self.root = root
        root.mkdir(parents=True, exist_ok=True)
        self.git("init", "-q", "-b", "main")

    def git(self, *args):
        return subprocess.run(["git", *args], cwd=self.root, check=True, capture_output=True, text=True).stdout.strip()

    def write(self, files):
        """Text is written as it is, with no change of line ends. None deletes the file."""
        for name, content in files.items():
            path = self.root / name
            if content is None:
                path.unlink()
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def commit(self, files=None, message="Change"):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def json(self, name):
        return json.loads(self.read(name))

    def rules(self, *rules):
        self.write({"docs/contracts/feature.yml": yaml.safe_dump({"rules": {"non_negotiable": list(rules)}})})

    def healbot(self, *args, stdin="", env=None, cwd="."):
        return subprocess.run(
            [sys.executable, "-m", "healbot", *args],
            cwd=self.root / cwd,
            input=stdin,
            env=os.environ | (env or {}),
            capture_output=True,
            text=True,
            timeout=120,
            check=False,
        )


def forbid(pattern, rule_id="RULE-001", scope="src/**", message="Not allowed", **more):
    """A rule with one forbidden pattern, as a contract spells it."""
    patterns = [{"pattern": pattern, "message": message}]
    return {"id": rule_id, "scope": [scope], "behavior": {"forbidden_patterns": patterns}, **more}
