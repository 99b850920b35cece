"""Find the repository's files in output, however another folder, machine or language has printed them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

_WORD = re.compile(r"\w+(?:[.-]\w+)*")
_LAST_WORD = re.compile(r"\w+(?:[.-]\w+)*(?=\W*$)")
_EDGE = re.compile(r"(?<![\w.@-])|(?<=\.\.\.)")
_FOLDERS = re.compile(r"(?<![^\s'\"`(\[=,<])[^\s'\"`(\[=,<]*/$")
_ESCAPES = re.compile(r"(?:\\+(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|[23][0-7]{2}))+")
_ESCAPED_SPACE = re.compile(r"\\+[nrt]")
_INSTALLED = re.compile(r"(?:^|/)(?:node_modules|site-packages|\.cargo)/")
_LABEL = re.compile(r"(?i)^\W*(?:file|path)(?:_?name|_?path)?\W?\s*[:=]\s*['\"]?(.+?)['\",]*(?::\d+){0,2}$")
_LONGEST_PATH = 400


class PrintedPath(NamedTuple):
    start: int
    end: int
    files: tuple[str, ...]  # those that it may mean, the one that it spells in full first
    exact: bool = False  # it spells the first of them in full
    labelled: bool = False  # it stands alone after a label such as "File:"


def plain(line: str) -> str:
    """The line with URL and string escapes undone, accents composed, and `/` between folders."""
    if "%" in line:
        line = unquote(line)
    if "\\" in line:
        line = _ESCAPES.sub(_unescape, line).replace("\\/", "/").replace("\\ ", " ")
        if "/" in line and ":\\" not in line.replace(":\\n", ""):  # not Windows, so \n is a line end in a string
            line = _ESCAPED_SPACE.sub(" ", line)
        line = re.sub(r"\\+(?=[\w.\[(@$])", "/", line)
    return unicodedata.normalize("NFC", line)


def _unescape(found: re.Match[str]) -> str:
    text = re.sub(r"\\+", r"\\", found[0]).encode().decode("unicode_escape")
    try:
        return text.encode("latin-1").decode()  # git and Python's bytes escape each byte of a character
    except UnicodeError:
        return text


def _fold(text: str) -> str:
    return text.replace("İ", "I").lower()  # that one letter would change the length


class Paths:
    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = paths
        self._tails: dict[str, dict[str, list[str]]] = {}

    def occur_in(self, line: str) -> bool:
        return bool(self.find(plain(line)))

    def find(self, line: str) -> list[PrintedPath]:
        """The places in a `plain` line. A labelled path that the repository lacks is kept as it was printed."""
        folded = _fold(line)
        places = [place for word in _WORD.finditer(folded) for place in self._ending_at(folded, word)]
        label = _LABEL.match(line[:_LONGEST_PATH])
        if label and places and places[0].end == label.end(1):
            return [places[0]._replace(labelled=True)]
        if label and not places and re.fullmatch(r"[^*<>{}]+\.\w+", label[1]):
            return [PrintedPath(*label.span(1), (label[1],), exact=True, labelled=True)]
        return places

    @cached_property
    def _by_last_word(self) -> dict[str, list[tuple[str, str]]]:
        index = defaultdict(list)
        for path in self._paths:
            folded = _fold(unicodedata.normalize("NFC", path))
            for spelling in {folded, folded.replace(" ", "_")}:  # go test writes spaces in names so
                if word := _LAST_WORD.search(spelling, spelling.rfind("/") + 1):
                    index[word[0]].append((spelling[: word.end()], path))
        return index

    @cached_property
    def _top_folders(self) -> set[str]:
        return {_fold(path.partition("/")[0]) for path in self._paths if "/" in path}

    def _tails_of(self, word: str) -> dict[str, list[str]]:
        """The files that end in this word, by each way to write them with leading folders left out."""
        if word not in self._tails:
            tails = self._tails[word] = defaultdict(list)
            for spelling, path in sorted(self._by_last_word[word], key=lambda entry: entry[0].count("/")):
                names = spelling.split("/")
                for index in range(len(names)):
                    tails["/".join(names[index:])].append(path)
        return self._tails[word]

    def _ending_at(self, line: str, word: re.Match[str]) -> Iterator[PrintedPath]:
        name, end = word[0], word.end()
        if name not in self._by_last_word and "." in name:
            name = re.sub(r"(\.[a-z]+)-.*", r"\1", name)  # pytest joins parameters with a hyphen
            end = word.start() + len(name)
        if name not in self._by_last_word or line[end : end + 1] == "/":
            return
        tails = self._tails_of(name)
        starts = (edge.start() for edge in _EDGE.finditer(line, max(end - _LONGEST_PATH, 0), word.start()))
        start = next((at for at in starts if line[at:end] in tails), None)
        if start is None:
            start = self._after_hyphen(line, end, tails)
        elif (longer := self._after_hyphen(line, end, tails)) is not None:
            start = min(start, longer)
        if start is None:
            return
        tail, files = line[start:end], tuple(tails[line[start:end]])
        exact = files[0].count("/") == tail.count("/")
        found = _FOLDERS.search(line[max(start - _LONGEST_PATH, 0) : start])
        folders = found[0] if found else ""
        if self._may_lead_to(folders, tail, exact):
            yield PrintedPath(start - len(folders), end, files, exact)

    def _after_hyphen(self, line: str, end: int, tails: dict[str, list[str]]) -> int | None:
        """Where a path with folders starts in a list of parameters, such as [SEC-004-src/a.ts]."""
        window = max(end - _LONGEST_PATH, 0)
        starts = (window + hyphen.end() for hyphen in re.finditer(r"\d[a-z]?-", line[window:end]))
        return next((at for at in starts if "/" in line[at:end] and line[at:end] in tails), None)

    def _may_lead_to(self, folders: str, tail: str, exact: bool) -> bool:
        """Whether folders that the repository does not account for can be those of another checkout."""
        if not folders.strip("./"):
            return "." in tail or "/" in tail or exact
        if _INSTALLED.search(folders) or folders.partition("/")[0] in self._top_folders:
            return False
        return exact or "/" in tail
