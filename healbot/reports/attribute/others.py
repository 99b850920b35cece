"""Failures that no contract explains and that healbot must still report: broken builds and failed journeys."""

import re

from healbot.reports.formats.body import Part

# These are written in the syntax that both re and RE2 read.
BUILD_ERROR = "|".join(
    (
        r"(?:^|[:\]] |- )error (?:TS|CS|MSB)\d+:",
        r"^error(?:\[E\d+\]:|: could not compile)",
        r"^[\w./-]+\.go:\d+:\d+: |\[(?:build|setup) failed\]$",
        r"\.(?:java|kt|scala|swift|c|cc|cpp|h|hpp|py)(?::\d+)+: (?:fatal )?error: ",
        r"^e: \S+\.kts?:|COMPILATION ERROR|Compilation fail(?:ed|ure)",
        r"^(?:Failed to compile|Module not found: |Module (?:build|parse) failed|ERROR in \S|error during build)",
        r"^(?:✘|X) \[ERROR\] |(?:Transform|Build) failed with \d+ error|Rollup failed to resolve|^\[!\] .*Error: ",
        r"Failed to (?:parse source for import analysis|resolve import |load url )|Cannot find \w+ '.*' imported from",
        r"^SyntaxError: (?:/|\w:).*\(\d+:\d+\)|^(?:IndentationError|TabError): ",
    )
)
JOURNEY_TITLE = "|".join(
    (
        r"(?:\b|_)[Jj]ourneys?[_/:.-]|Test_?Journey|Journey(?:Test|IT)|\bJ-[A-Z]{2}",
        r"(?:\b|_)(?:e2e|E2E)(?:\b|_)|\.cy\.[jt]sx?\b|\bcypress/",
        r"\[(?:chromium|firefox|webkit)\b|\.[jt]s:\d+:\d+ › ",
    )
)
JOURNEY_TEXT = "|".join(
    (
        r"\bCypressError\b|Timed out retrying after|Error: (?:locator|page|frame|browserType)\.\w+: |expect\(locator\)",
        r"[Ww]aiting for (?:selector|locator|getBy)|playwright\._impl|selenium\.common\.exceptions",
        r"\.[jt]s:\d+:\d+ › |errorLocation\W",  # in Playwright's XML and JSON
    )
)
_BUILD_ERROR = re.compile(BUILD_ERROR)
_BUILD_HINT = re.compile(r"rror|ERROR|ail|FAIL|find|\.go:|^e: |not found", re.MULTILINE)
_JOURNEY_TITLE = re.compile(JOURNEY_TITLE)
_JOURNEY_TEXT = re.compile(JOURNEY_TEXT)
# A test file that cannot be loaded has not failed as a test: the code does not build.
NOT_LOADED = r"Test suite failed to run|ERROR collecting|collection failure|^FAIL +\S+ \[ \S+ \]$|^(?:# )?SyntaxError: "
_NOT_LOADED = re.compile(NOT_LOADED)
_LOAD_ERROR = re.compile(
    r"SyntaxError|Cannot find (?:module|package)|Failed to (?:resolve|load)|(?:Import|NotFound)Error"
)
_LEADING_MARK = re.compile(r"^(?:\W*(?:FAIL(?:ED)?|not ok)\b)?[\W_]*(?:\d+\W+)?")
_TRAILING_MARK = re.compile(r" \([\d.]+ ?m?s\)$|[ ─_]+$")
_LONGEST = 300


def build_errors(part: Part) -> list[str]:
    lines = [line for line in (part.title, *part.body) if _BUILD_HINT.search(line)]
    errors = [line for line in lines if _BUILD_ERROR.search(line[:1000].removeprefix("##[error]"))]
    # Inside a test, a SyntaxError is that test's own failure, such as bad JSON.
    signs = [line for line in lines if part.verdict == "unmarked" or "SyntaxError: " not in line[:15]]
    if not errors and any(map(_NOT_LOADED.search, signs)):
        errors = [line for line in lines if _LOAD_ERROR.search(line)][:1]
    return [error[:_LONGEST] for error in errors]


def journey(part: Part) -> str | None:
    """The name of the end-to-end test that failed in this part, if it is one."""
    if part.verdict != "failed":
        return None
    named = [title for title in (part.title, *part.above) if _JOURNEY_TITLE.search(title)]
    if not named and not _JOURNEY_TEXT.search("\n".join(part.body)):
        return None
    title = (named[0] if named else part.title)[:_LONGEST]
    return _TRAILING_MARK.sub("", _LEADING_MARK.sub("", title)) or "an end-to-end test"
