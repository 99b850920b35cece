"""Reads the `/healbot` commands out of a comment."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from healbot.render.github.replies import USAGE

_COMMAND = re.compile(r"/healbot(?:\s+(\S+)\s*(.*))?", re.IGNORECASE)
_QUOTING_TAG = re.compile(r"<(/?)(?:blockquote|code|details|q)\b", re.IGNORECASE)


class Command(NamedTuple):
    verb: str
    rules: tuple[str, ...] = ()
    path: str = ""

    @property
    def is_valid(self) -> bool:
        return self.verb in USAGE and {"skip": bool(self.rules), "retry": not self.rules}.get(self.verb, True)


def commands_in(body: str) -> list[Command]:
    """A command has a line of its own. In a quotation, a list or code it is only being talked about."""
    found = (_COMMAND.fullmatch(line) for line in _plain_lines(body))
    return [_command((each[1] or "").lower(), each[2] or "") for each in found if each]


def _command(verb: str, rest: str) -> Command:
    if verb == "skip" and rest:
        rule, *path = rest.split(maxsplit=1)
        return Command(verb, (_bare(rule),), _bare("".join(path)).removeprefix("./").rstrip("/"))
    return Command(verb, tuple(filter(None, map(_bare, re.split(r"[\s,]+", rest)))))


def _bare(word: str) -> str:
    """People copy names from healbot's comment, and put them in code or quotes."""
    return word.strip("`'\",")


def _plain_lines(body: str) -> Iterator[str]:
    depth = 0  # of HTML elements that quote, which Markdown's blocks do not nest in
    for opening, content in pairwise(MarkdownIt().parse(body.removeprefix("\ufeff"))):
        if opening.type == "html_block":
            depth = max(0, depth + sum(-1 if slash else 1 for slash in _QUOTING_TAG.findall(opening.content)))
        # The dashes above a mail's signature make a heading of the line before them.
        is_plain = opening.type == "paragraph_open" or (opening.type, opening.markup) == ("heading_open", "-")
        if is_plain and opening.level == depth == 0:
            # A code span or an HTML comment may run over several lines.
            hidden = [child.content for child in content.children or () if child.type in ("code_inline", "html_inline")]
            lines = map(str.strip, content.content.split("\n"))
            yield from (line for line in lines if not any(line.rstrip("`") in text for text in hidden))
