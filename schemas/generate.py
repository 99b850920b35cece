"""Writes settings.schema.json from the settings model. Run `python -m schemas.generate` after changing that."""

import json
from pathlib import Path
from typing import Any

import msgspec

from healbot.settings import FIELDS, NOT_IN_FILE, SETTINGS_FILE, Settings, base_type

TARGET = Path(__file__).with_name("settings.schema.json")


def settings_schema() -> str:
    _, models = msgspec.json.schema_components([Settings])
    settings: dict[str, Any] = models.pop("Settings")
    for name in FIELDS:
        if base_type(name) == tuple[str, ...]:  # one item may stand without a list
            settings["properties"][name]["type"] = ["array", "string"]
    for name in NOT_IN_FILE:
        del settings["properties"][name]
    linters = settings["properties"]["linters"]
    linters.update(type=["array", "string"], items={"anyOf": [{"type": "string"}, linters["items"]]})
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    # A file that holds only comments is null.
    schema = head | settings | {"title": SETTINGS_FILE, "type": ["object", "null"], "$defs": models}
    return json.dumps(schema, indent=2) + "\n"


if __name__ == "__main__":
    TARGET.write_text(settings_schema(), encoding="utf-8")
