"""The placeholders of stored patterns. None is ever left in code."""

import re

from healbot.fixes.plan import DeclinedError

CAPTURED, KEY, ACTION = "{captured}", "{UPPER_SNAKE_CASE_KEY}", "{inferred_action}"

_ACTIONS = {
    "Delete item": "trash delete bin trash_can",
    "Edit": "edit pencil pen",
    "Close": "close x x_mark",
    "Search": "search magnifying_glass",
    "Add": "add plus",
    "Settings": "settings cog gear",
    **{word.title(): word for word in ("copy", "download", "menu", "print", "refresh", "save", "share", "upload")},
}
_LABELS = {word: label for label, names in _ACTIONS.items() for word in names.split()}
_DECORATION = {"icon", "outline", "outlined", "solid", "filled", "rounded", "fa", "fi", "md", "svg", "img"}


def upper_snake(name: str) -> str:
    return "_".join(words_in(name)).upper()


def action_label(icon: str) -> tuple[str, bool]:
    """A label for an icon, and whether its name makes that label clear."""
    words = [word.lower() for word in words_in(icon) if word.lower() not in _DECORATION]
    label = _LABELS.get("_".join(words).rstrip("0123456789"))
    return label or " ".join(words).capitalize() or "Action", label is not None


def check_filled(template: str, *known: str) -> None:
    """Braces around one word are code too, so only a word that reads as a placeholder counts as one."""
    for found in re.finditer(r"""\{(?:captured|inferred_\w+|\w*CASE_\w+)\}|(?<=\w\.|=")\{\w+\}""", template):
        if found[0] not in known and template[found.start() - 2 : found.start()] != "::":
            raise DeclinedError("unfilled-placeholder", f"healbot cannot fill the placeholder {found[0]} here")


def words_in(name: str) -> list[str]:
    return re.findall(r"[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+", name)
