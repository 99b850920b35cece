"""Parts from JSON of any layout: the innermost objects that say they failed, or that describe a finding."""

from collections.abc import Iterator
from typing import Any

import click
import msgspec

from healbot.reports.formats.body import Part, PartStatus, whole_part

_STATUS_KEYS = ("status", "state", "outcome", "result", "event", "ok", "passed", "pass", "success", "level", "severity")
_FAILED = {"failed", "fail", "failure", "error", "broken", "violated", "timedout", "unexpected", "false"}
_PASSED = {"passed", "pass", "ok", "skipped", "pending", "todo", "disabled", "ignored", "xfailed", "flaky", "true"}
_PASSED |= {"warn", "warning", "note"}
_TITLE_KEYS = ("fullname", "fulltitle", "nodeid", "title", "name", "id", "filepath", "file", "path")
_RULE_KEYS = ("ruleid", "rule")
# Source code, settings and lists of what was checked: these name rules and files that need not have failed.
_UNSAID = {
    "source",
    "snippet",
    "config",
    "tool",
    "passes",
    "checked",
    "scanned",
    "pending",
    "warnings",
    "coveragemap",
    "keywords",
    "location",
}
_MAX_DEPTH = 50


def load_json(text: str) -> Any:
    """The value, or None if the text is not JSON."""
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None


def go_event(value: object) -> tuple[str, str] | None:
    """The package and the text of an event of `go test -json`, which together are what `go test -v` prints."""
    if isinstance(value, dict) and "Action" in value:
        return str(value.get("Package", "")), str(value.get("Output", ""))
    return None


def json_parts(value: object) -> list[Part]:
    parts = list(_walk(value, (), "", 0))
    return parts or [_part("unmarked", (), value)]


def _walk(value: object, titles: tuple[str, ...], under: str, depth: int) -> Iterator[Part]:
    if depth > _MAX_DEPTH or under in _UNSAID:
        return
    if isinstance(value, list):
        if len(value) == 2 and value[0] in ("pass", "fail") and isinstance(value[1], dict):  # mocha's stream
            value = [value[1] | {"status": value[0]}]
        for item in value:
            yield from _walk(item, titles, under, depth + 1)
    elif isinstance(value, dict):
        fields = {_key(key): item for key, item in value.items()}
        titles = (*titles, *[fields[key] for key in _TITLE_KEYS if isinstance(fields.get(key), str)][:1])
        verdict = _verdict(fields, under)
        if verdict == "passed":
            yield Part("passed", " ".join(titles[-1:]))
            return
        inner = [
            part
            for name, item in value.items()
            if isinstance(item, list | dict)
            # A key that is not a plain word, such as a rule's id or a path, heads what lies under it.
            for part in _walk(item, titles if name.isalpha() else (*titles, name), _key(name), depth + 1)
        ]
        if verdict == "failed" and not any(part.verdict == "failed" for part in inner):
            if "fulltitle" in fields:  # its file is the test's own
                value = {key: item for key, item in value.items() if key != "file"}
            yield _finding(fields, titles, under) or _part("failed", titles, value)
        else:
            yield from inner


def _key(key: str) -> str:
    return key.lower().replace("_", "")


def _verdict(fields: dict[str, Any], under: str) -> PartStatus | None:
    for key in _STATUS_KEYS:
        word = str(fields[key]).lower().strip() if isinstance(fields.get(key), str | bool) else ""
        if word in _FAILED or word in _PASSED:
            return "failed" if word in _FAILED else "passed"
    if fields.get("severity") == 1:  # ESLint's warning
        return "passed"
    if isinstance(fields.get("err"), dict):
        return "failed" if fields["err"] else "passed"
    if fields.get("violations") in ([], 0):
        return "passed"
    is_finding = any(isinstance(fields.get(key), str) for key in _RULE_KEYS)
    return "failed" if is_finding or under == "violations" else None


def _finding(fields: dict[str, Any], titles: tuple[str, ...], under: str) -> Part | None:
    """An entry of a list of violations, as the canonical report would have it."""
    rule_id = fields.get("ruleid")
    if under != "violations" or not isinstance(rule_id, str) or "file" not in fields:
        return None
    return Part(
        "failed",
        f"CONTRACT VIOLATION: {rule_id} - {fields.get('message', '')}",
        (f"File: {fields['file']}",),
        titles[:-1],
    )


def _part(verdict: PartStatus, titles: tuple[str, ...], value: object) -> Part:
    text = click.unstyle("\n".join(_strings(value, 0)))
    return whole_part(verdict, " ".join(titles[-1:]), titles[:-1], text)


def _strings(value: object, depth: int) -> Iterator[str]:
    """All the text in a value, in order, apart from that of anything which passed."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list) and depth < _MAX_DEPTH:
        for item in value:
            yield from _strings(item, depth + 1)
    elif isinstance(value, dict) and depth < _MAX_DEPTH:
        if _verdict({_key(key): item for key, item in value.items()}, "") == "passed":
            return
        for key, item in value.items():
            if not item or _key(key) in _UNSAID or _key(key) in _PASSED or _says_passed(item):
                continue
            if isinstance(item, str) and "\n" not in item:
                yield f"{key}: {item}"
            else:
                yield f"{key}:"
                yield from _strings(item, depth + 1)


def _says_passed(value: object) -> bool:
    return isinstance(value, str | bool) and str(value).lower() in _PASSED
