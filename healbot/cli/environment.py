"""The process's environment. Tokens are taken out of it at start, so that no child process inherits one."""

import os
from collections.abc import Mapping

_TOKENS = ("GITHUB_TOKEN", "INPUT_GITHUB-TOKEN", "INPUT_GITHUB_TOKEN", "GH_TOKEN", "GH_ENTERPRISE_TOKEN")
_MODEL_KEYS = ("HEALBOT_MODEL_KEY", "INPUT_MODEL-KEY", "INPUT_MODEL_KEY")
_RUNNER_TOKENS = ("ACTIONS_RUNTIME_TOKEN", "ACTIONS_ID_TOKEN_REQUEST_TOKEN")
# A placeholder such as "x" would be found in every variable.
_SHORTEST_TOKEN = 8
_PARENTS = "HEALBOT_PARENT_PIDS"

_withheld: dict[str, str] = {}


def withhold_tokens() -> None:
    names = (*_TOKENS, *_MODEL_KEYS)
    tokens = [token for name in names if len(token := os.environ.get(name, "").strip()) >= _SHORTEST_TOKEN]
    for name, value in list(os.environ.items()):
        if name in names or name in _RUNNER_TOKENS or any(token in value for token in tokens):
            _withheld[name] = os.environ.pop(name)


def environment() -> Mapping[str, str]:
    """The environment as the process got it, tokens included."""
    return {**os.environ, **_withheld}


def tell_children() -> None:
    """Lets a `healbot check` inside a test command know that the heal in progress is its own."""
    os.environ[_PARENTS] = " ".join([*healbot_pids(), str(os.getpid())])


def healbot_pids() -> list[str]:
    """The ids of the healbot processes that this one runs under."""
    return os.environ.get(_PARENTS, "").split()
