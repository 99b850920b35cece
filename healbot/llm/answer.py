"""What a model's reply says, without its prose."""

import re
from typing import Literal

import msgspec

from healbot.masking import mask

Kind = Literal["code", "delete", "more", "decline", "cut-off", "empty", "no-code", "too-long", "secret"]

# Why each kind of answer gives no edit.
CAUSES: dict[Kind, str] = {
    "more": "the model needs more of the code than it was shown",
    "decline": "the model declined to fix it",
    "cut-off": "the model's reply was cut off",
    "empty": "the model's reply was empty",
    "no-code": "the model's reply has no code in a fenced block",
    "too-long": "the model's reply is far longer than the code that it replaces",
    "secret": "the model's reply holds what looks like a secret",
}
_LONGEST = 24_000  # characters of code, which bounds what is remembered
_WORDS: dict[str, Kind] = {"DECLINE": "decline", "MORE": "more", "DELETE": "delete"}
# A word counts only at the start of a line, and `DELETE FROM` is none.
_WORD = re.compile(rf"(?m)^[ \t*`]*({'|'.join(_WORDS)})[*`]*[ \t]*(?:$|[.:,(-])")
_OPENING = re.compile(r"(?<![`~])(`{3,}+|~{3,}+)[^`\n]{0,80}$")
_IMPORT = re.compile(r"(?im)^[ \t*-]*imports?[*]*:[* \t]*`?([^`\n]+)")


class Answer(msgspec.Struct, frozen=True, omit_defaults=True):
    """It is stored, so only ever add fields."""

    kind: Kind
    blocks: tuple[str, ...] = ()  # the fenced blocks that hold anything
    imports: tuple[str, ...] = ()


def read_answer(reply: str, is_cut_off: bool = False) -> Answer:
    text = reply.replace("\r\n", "\n").lstrip("\ufeff")
    if text.lstrip().startswith("<think>"):  # a reasoning model's drafts
        text = text.partition("</think>")[2]
    blocks, outside, is_open = _split(text)
    if is_cut_off or is_open:
        return Answer("cut-off")
    if not text.strip():
        return Answer("empty")
    said = _WORD.search(outside) or next(filter(None, (_WORD.fullmatch(block.strip()) for block in blocks)), None)
    if said:
        return Answer(_WORDS[said[1]])
    imports = tuple(line.strip() for line in _IMPORT.findall(outside) if line.strip(" .").lower() != "none")
    code = "\n".join((*blocks, *imports))
    if len(code) > _LONGEST:
        return Answer("too-long")
    if mask(code) != code:
        return Answer("secret")
    return Answer("code", tuple(blocks), imports) if blocks else Answer("no-code")


def _split(text: str) -> tuple[list[str], str, bool]:
    """The fenced blocks, the text outside them, and whether the last block is still open."""
    blocks: list[list[str]] = []
    outside, fence = [], ""
    for line in text.split("\n"):
        if not fence:
            opening = _OPENING.search(line)
            outside.append(line[: opening.start()] if opening else line)
            if opening:
                fence = opening[1]
                blocks.append([])
        elif line.rstrip().endswith(fence):
            blocks[-1].append(line.rstrip().rstrip(fence[0]))
            fence = ""
        else:
            blocks[-1].append(line)
    codes = ("\n".join(lines).rstrip() for lines in blocks)
    return [re.sub(r"\A(?:[ \t]*\n)+", "", code) for code in codes if code], "\n".join(outside), bool(fence)
