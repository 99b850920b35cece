"""Keeps untrusted text inert in GitHub's Markdown, and fills the Markdown templates."""

import operator
import re
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from healbot.render.words import TIER_MEANINGS

# Words that GitHub would turn into a mention, a backlink, a link or an emoji. Escapes do not stop that; code does.
_LINKED = re.compile(r"@\w|#\d|\bGH-\d|://|\bwww\.|\b[0-9a-f]{7,40}\b|:\w+:", re.IGNORECASE)
_SPAN_OR_WORD = re.compile(r"(?<!\S)(\(?)`([^`]+)`([.,;:)]*)(?!\S)|\S+")
_PUNCTUATION = re.compile(r"[\\`*_\[\]~$]")
_BLOCK_MARK = re.compile(r"^(\d+(?=[.)])|(?=[-+=#]))")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]+")


def text(value: object) -> str:
    """Prose on one line. Words in backticks stay code, and nothing else has any effect."""
    return _BLOCK_MARK.sub(r"\1\\", _SPAN_OR_WORD.sub(_inert, _one_line(value)))


def code(value: object) -> str:
    """An inline code span."""
    content = re.sub(r"@(?=\w)", "@\u200b", _one_line(value)) or " "
    ticks = "`" * (_longest_ticks(content) + 1)
    return f"{ticks} {content} {ticks}" if "`" in content else f"{ticks}{content}{ticks}"


def cell(markdown: str) -> str:
    """Markdown made safe for a table cell, where a pipe ends the cell even inside code."""
    return markdown.replace("|", "\\|")


def fence(content: str, language: str = "") -> str:
    """A code block that its content cannot close. It must start at the left margin."""
    ticks = "`" * max(3, _longest_ticks(content) + 1)
    body = content.removesuffix("\n")
    return f"{ticks}{language}\n{body}\n{ticks}"


def suggestion(lines: str) -> str:
    """A block that replaces the commented lines. With no line in it, it deletes them."""
    return fence(lines, "suggestion") if lines else "```suggestion\n```"


def clip(value: object, width: int) -> str:
    """Cut text short. This comes before escaping, which a cut could undo."""
    content = str(value)
    return content if len(content) <= width else content[: width - 1] + "…"


def hunks(diff: str, most: int) -> str:
    """The first lines of a diff, without the names of its file."""
    lines = [clip(line.removesuffix("\r"), 240) for line in diff.rstrip("\n").split("\n")[2:]]
    return "\n".join([*lines[:most], *([f"… and {len(lines) - most} more lines"] if lines[most:] else [])])


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values).strip() + "\n"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("healbot.render"), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        text=text, code=code, cell=cell, fence=fence, suggestion=suggestion, clip=clip, hunks=hunks
    )
    environment.globals["TIER_MEANINGS"] = TIER_MEANINGS
    environment.tests["in_text"] = operator.contains
    return environment


def _inert(found: re.Match[str]) -> str:
    if found[2]:
        return found[1] + code(found[2]) + found[3]
    word = found[0]
    if _LINKED.search(word):
        bare = word.rstrip(".,;")
        return code(bare) + word[len(bare) :]
    return _PUNCTUATION.sub(r"\\\g<0>", word).translate(_ENTITIES)


def _one_line(value: object) -> str:
    return _BREAKS.sub(" ", str(value)).strip()


def _longest_ticks(content: str) -> int:
    return max(map(len, re.findall("`+", content)), default=0)
