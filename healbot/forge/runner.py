"""The Actions runner: what it says of this job, and the log, annotations, outputs and summary that it takes back."""

import os
import re
import secrets
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import BinaryIO, Literal

import msgspec

from healbot.errors import HealbotError
from healbot.forge.shapes import Payload
from healbot.masking import MASK, mask_environment
from healbot.repo.scratch import basic_credential
from healbot.settings import CREDENTIALS, action_inputs

Level = Literal["error", "warning", "notice"]

# The variables that name the files through which a step talks to the runner.
_FILE_COMMANDS = ("GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_ENV", "GITHUB_PATH", "GITHUB_STATE")

_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})
_LONGEST_ANNOTATION = 4000


class Runner:
    def __init__(self, environ: Mapping[str, str], out: Callable[[str, bool], None], stdin: BinaryIO | None) -> None:
        """`out` prints a line, to standard error if so told."""
        self.stdin = stdin
        self.environ = environ
        self._out = out
        self.event_name = self._required("GITHUB_EVENT_NAME")
        self.repository = self._required("GITHUB_REPOSITORY")
        self.api_url = self._address("GITHUB_API_URL")
        self.web_url = f"{self._required('GITHUB_SERVER_URL').rstrip('/')}/{self.repository}"
        self.git_url = self.web_url + (".git" if self.web_url.startswith(("http://", "https://")) else "")
        self.workspace = Path(environ.get("GITHUB_WORKSPACE") or ".").resolve()
        self.temp = Path(environ.get("RUNNER_TEMP") or tempfile.gettempdir()).resolve()
        self.warnings = []
        if not self.temp.is_dir():  # older runners do not mount it in a container
            self.temp = Path(tempfile.gettempdir()).resolve()
            self.warnings.append("RUNNER_TEMP is missing, so the output files end with this step. Update the runner.")
        self.inputs = action_inputs(environ)
        self.token = self.inputs.pop("github-token", "") or environ.get("GITHUB_TOKEN", "").strip()
        if not (self.token and self.token.isascii() and self.token.isprintable()):
            raise HealbotError("There is no usable token. Pass `${{ github.token }}` as github-token or GITHUB_TOKEN.")
        self.model_key = self.inputs.pop("model-key", "") or environ.get(CREDENTIALS["model-key"], "").strip()
        # A placeholder such as "token" would be found in ordinary words.
        self.credentials = frozenset((self.token, basic_credential(self.token)) if len(self.token) >= 8 else ())
        self.payload = self._payload()

    @property
    def branch(self) -> str | None:
        """None for a tag or a pull request."""
        ref = self._required("GITHUB_REF")
        return ref.removeprefix("refs/heads/") if ref.startswith("refs/heads/") else None

    @property
    def sha(self) -> str:
        return self._matching("GITHUB_SHA", "[0-9a-f]{40,64}")

    @property
    def run_id(self) -> int:
        return int(self._matching("GITHUB_RUN_ID", "[0-9]{1,20}"))

    @property
    def command_variables(self) -> dict[str, str]:
        """What the users' commands need changed in the step's environment."""
        # Test runners such as vitest write to these files, which belong to healbot's step.
        variables = {name: os.devnull for name in _FILE_COMMANDS if name in self.environ}
        # In a container the checkout is another user's, and git refuses such a one. The second entry is for submodules.
        given = self.environ.get("GIT_CONFIG_COUNT", "").strip()
        for index, folder in enumerate((self.workspace, self.workspace / "*"), int(given) if given.isdecimal() else 0):
            variables[f"GIT_CONFIG_KEY_{index}"] = "safe.directory"
            variables[f"GIT_CONFIG_VALUE_{index}"] = str(folder)
            variables["GIT_CONFIG_COUNT"] = str(index + 1)
        return variables

    def log(self, text: str) -> None:
        """Print text that may hold anything, with the runner told to obey none of it."""
        key = secrets.token_hex(16)
        self._out(f"::stop-commands::{key}\n{self.scrub(text).rstrip()}\n::{key}::", False)

    def annotate(self, level: Level, message: str, **properties: object) -> None:
        self._out(self._command(level, message, properties), False)

    def fail(self, message: str) -> None:
        self._out(self._command("error", message, {"title": "healbot"}), True)

    def _command(self, level: Level, message: str, properties: Mapping[str, object]) -> str:
        pairs = ",".join(f"{name}={str(value).translate(_PROPERTY)}" for name, value in properties.items() if value)
        text = self.scrub(message)[:_LONGEST_ANNOTATION].translate(_MESSAGE)
        # The runner obeys the old form of a command anywhere in a line.
        return f"::{level}{' ' if pairs else ''}{pairs}::{text}".replace("##[", "## [")

    def set_outputs(self, outputs: Mapping[str, object]) -> None:
        lines = (f"{name}={''.join(str(value).splitlines())}\n" for name, value in outputs.items())
        self._append("GITHUB_OUTPUT", "".join(lines))

    def add_summary(self, markdown: str) -> None:
        self._append("GITHUB_STEP_SUMMARY", self.scrub(markdown))

    def write_file(self, name: str, content: bytes) -> str:
        """Leave a file for later steps. Its name is relative to RUNNER_TEMP, whose path differs in a container."""
        (self.temp / name).unlink(missing_ok=True)  # an earlier step may have written it as another user
        (self.temp / name).write_bytes(content)
        return name

    def scrub(self, text: str) -> str:
        for credential in self.credentials:
            text = text.replace(credential, MASK)
        return mask_environment(text)

    def _append(self, variable: str, text: str) -> None:
        if path := self.environ.get(variable):
            with Path(path).open("a", encoding="utf-8", errors="replace", newline="") as file:
                file.write(text)

    def _required(self, name: str) -> str:
        if value := self.environ.get(name, "").strip():
            return value
        raise HealbotError(
            f"{name} is not set. `healbot action` runs in a GitHub Actions job; else use `healbot heal`."
        )

    def _matching(self, name: str, form: str) -> str:
        if re.fullmatch(form, value := self._required(name)):
            return value
        raise HealbotError(f"{name} is not as the runner sets it. Take it out of the step's `env`.")

    def _address(self, name: str) -> str:
        if (url := self._required(name).rstrip("/")).startswith(("http://", "https://")):
            return url
        raise HealbotError(f"{name} must be an http or https address, as the runner sets it.")

    def _payload(self) -> Payload:
        path = Path(self._required("GITHUB_EVENT_PATH"))
        try:
            return msgspec.json.decode(path.read_bytes(), type=Payload)
        except (OSError, msgspec.DecodeError) as error:
            raise HealbotError(f"The event in {path} cannot be read ({error}). Check GITHUB_EVENT_PATH.") from None
