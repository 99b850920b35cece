"""The files of the sample repository."""

from datetime import date
from importlib.resources import files

import yaml


def sample(push: str, today: date) -> dict[str, str]:
    """The files that one push brings. The store is dated today, so that its pattern never decays."""
    text = files(__package__).joinpath("sample.yml").read_text("utf-8")
    return dict(yaml.safe_load(text.replace("{today}", today.isoformat()))[push])
