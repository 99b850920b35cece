"""Finds the JSON in a linter's output, and hands it to the parser for its format."""

import json
import re
from collections.abc import Callable, Iterator
from typing import Any

import click
import msgspec

from healbot.detectors.linters.findings import LinterReport
from healbot.detectors.linters.formats import clippy, eslint, golangci, rdjson, ruff, sarif, semgrep, shellcheck
from healbot.detectors.linters.tools import normalized

FORMATS = "SARIF 2.1, rdjson, or the JSON of ESLint, ruff, Semgrep, Clippy, golangci-lint or ShellCheck (json1)"

Parser = Callable[[Any, LinterReport], None]
# By the keys that a document of the format has, or for a list, that its first item has.
_OBJECTS: list[tuple[set[str], Parser]] = [
    ({"runs"}, sarif.parse),
    ({"diagnostics"}, rdjson.parse),
    ({"source"}, rdjson.parse),  # a clean report may leave out its empty list
    ({"results", "errors"}, semgrep.parse),
    ({"Issues"}, golangci.parse),
    ({"comments"}, shellcheck.parse),
    ({"reason"}, clippy.parse),
]
_LISTS: list[tuple[set[str], Parser]] = [({"filePath", "messages"}, eslint.parse), ({"filename", "code"}, ruff.parse)]
# A script runner may print its own lines around the report, and "[INFO]" opens no JSON.
_OPENING = re.compile(r'^(?:\{\s*["}]|\[\s*[{\]])', re.MULTILINE)


class UnreadableError(Exception):
    """The output is no report in a format that healbot reads."""


def parse_report(output: bytes, report: LinterReport) -> None:
    """Adds what the output says to `report`. It may hold several documents, one after another."""
    known, is_readable = len(report.findings), False
    try:
        for document in _documents(output.decode("utf-8-sig", "replace")):
            if parser := _parser_for(document):
                parser(document, report)
                is_readable = True
    except json.JSONDecodeError as error:
        raise UnreadableError(f"its JSON is broken or cut off at line {error.lineno}") from None
    except (msgspec.ValidationError, RecursionError, ValueError) as error:
        raise UnreadableError(str(error)) from None
    if not is_readable:
        raise UnreadableError("it is in no format that healbot knows" if output.strip() else "it is empty")
    report.findings[known:] = map(normalized, report.findings[known:])


def _documents(text: str) -> Iterator[Any]:
    decoder, position, text = json.JSONDecoder(), 0, click.unstyle(text).lstrip()
    while found := _OPENING.search(text, position):
        position = found.start()
        # ruff ends its JSON without a line break, so the next document may follow on the same line.
        while position == found.start() or text.startswith(("[", "{"), position):
            document, position = decoder.raw_decode(text, position)
            yield document


def _parser_for(document: Any) -> Parser | None:
    if document == []:
        return ruff.parse
    first, parsers = (document[0], _LISTS) if isinstance(document, list) else (document, _OBJECTS)
    if isinstance(document, dict) and {"message", "location"} <= document.keys():
        return rdjson.parse_line
    return next((parser for keys, parser in parsers if keys <= first.keys()), None)
