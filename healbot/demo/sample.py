"""The files of the sample repository."""

import shlex
import sys
from datetime import date
from importlib.resources import files

import yaml


def sample(push: str, today: date) -> dict[str, str]:
    """The files that one push brings. The store is dated today, so that its pattern never decays."""
    text = files(__package__).joinpath("sample.yml").read_text("utf-8")
    pushed: dict[str, str] = yaml.safe_load(text.replace("{today}", today.isoformat()))[push]
    return {path: content.replace("{python}", shlex.quote(sys.executable)) for path, content in pushed.items()}
