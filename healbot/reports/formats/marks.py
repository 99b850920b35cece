"""What a line of output is for. This is the only place that knows how runners mark their results."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple


class Mark(Enum):
    TEXT = auto()
    FAILED = auto()  # starts a failure
    PASSED = auto()  # starts something that is no failure: a pass, a skip or a warning
    DETAILS = auto()  # starts the details of a test, whose result is that of the section around it
    OUTPUT = auto()  # starts what a test printed, ahead of its result
    CONSOLE = auto()  # starts what some unnamed test printed
    HEADING = auto()  # names the tests that follow
    PASSES = auto()  # starts a section about passed tests
    FAILURES = auto()  # starts a section about failed tests
    SCRIPT = auto()  # starts a job log's copy of a step's script
    SUMMARY = auto()  # a test runner's totals
    BREAK = auto()  # ends whatever came before
    FRAME = auto()  # a stack frame, a code frame or other quoted source


class Line(NamedTuple):
    mark: Mark
    indent: int
    level: int  # badges such as " FAIL " are padded by one space, which is not a level of indentation
    text: str
    test: str = ""  # the name that joins a test's output to its result


_NONE = r"(?i:(?:no|0|zero)\ (?:\w+\ )?(?:violations?|problems?|issues?|errors?|matches|hits|failures?)(?:\(s\))?)"
_GOOD = r"(?:ok|OK|PASS(?:ED)?|[Pp]ass(?:ed)?|SKIP(?:PED)?|[Ss]kip(?:ped)?|XFAIL|XPASS|ignored|clean|[✓✔√✅]\ufe0f?)"
_BAD = r"(?:FAIL(?:ED|URE)?|[Ff]ail(?:ed)?|VIOLATED|[✕✗✘✖❌]\ufe0f?)"
_BULLET = r"(?:(?:\#+|[-*•])\ )?"
_TAIL = r"(?:\ *[(\[][^()\[\]]*[)\]])*[ .|│]*$"  # a duration, a reason or progress

_STARTS = {
    Mark.FRAME: r"""
        at\ .*(?::\d+\)?(?:\ \{)?|\))$ | [❯›]\ (?:\S+\ )?\S+:\d+:\d+\)?$
        | File\ ".*",\ line\ \d+ | (?:>\ *)?\d+\ *[|│](?!.*[|│]\ *$)
        | \|\ *[\^~]*$ | \S+\ \(.*:\d+:\d+\)$ | (?:location|Error\ Trace):\s+['"]?(?:/|\w:|file:).*:\d+'?$
        | test\ at\ \S+$ | \S+\.py:\d+:(?:\ in\ \S+|\ \w*(?:Error|Failed|Exception))?$ | \S+\.go:\d+\ \+0x
        | HEAD\ is\ now\ at | \*\ \[new\b
    """,
    Mark.SCRIPT: r"\#\#\[group\]Run\ ",
    Mark.PASSES: r"=+\ (?:PASSES|XPASSES|XFAILURES|warnings\ summary)\ =+$ | (?:successes|Pending):$",
    Mark.FAILURES: r"=+\ (?:FAILURES|ERRORS)\ =+$ | failures:$",
    Mark.DETAILS: r"_+\ (?!_\ ).*\ _+$ | ----\ \S+\ stdout\ ----$",
    Mark.OUTPUT: r"===\ (?:RUN|CONT|NAME)\ +(?P<go>\S+)$ | std(?:out|err)\ \|\ (?P<vitest>.+)",
    Mark.CONSOLE: r"console\.(?:log|info|warn|error|debug)$ | ●\ Console$",
    Mark.SUMMARY: r"""
        ⎯{3} | =+\ .*(?:summary|\ in\ [\d.]+s).*\ =+$ | \d+\ (?:passing|failing|pending)\b
        | (?:ℹ|\#)\ (?:tests|pass|fail)\ \d+$
        | Test\ Suites: | Test\ Files\  | Tests:?\ +\d | test\ result: | Ran\ (?:all|\d+)\ test
    """,
    Mark.BREAK: r"""
        (?:\#\#\[|::)(?:end)?group[\]:] | \#\#\[error\]Process\ completed | =+\ .*starts\ =+$
        | >\ \S+@\S+\ \S+ | \$\ \w | RUN\ +v\d | ===\ PAUSE | Post\ job\ cleanup
    """,
    Mark.PASSED: rf"""
        {_BULLET}[✓✔√✅🟢👍○↓﹣⚠✎] | ok\b(?![:=]\ *false) | not\ ok\b.*\#\ (?i:todo|skip) | [✖].*\#\ (?:TODO|SKIP)
        | (?:---\ |\[\ *)?(?:PASS(?:ED)?|OK|SKIP(?:PED)?|XFAIL|XPASS)\b | [\[(](?:ok|pass|skip|todo|✓|✔)[\])]
        | (?:\d+:\d+\ +|\[|::|\#\#\[)?(?i:warn(?:ings?)?)\b(?!.*CONTRACT\ VIOLATION) | (?:::|\#\#\[)(?:notice|debug)
        | (?i:pass(?:ed|ing)|skipped)(?:\ \w+)?(?:\ \(\d+\))?:
        | -\ +\d+\ .*\ ›[ ]
    """,
    Mark.FAILED: rf"""
        {_BULLET}[✕✗✘×✖❌🔴🚫⛔●⨯] | not\ ok\b | \d+\)\ \S | (?:---\ |\[\ *)?(?:SUB)?FAIL(?:ED)?\b
        | [\[(]fail(?:ed)?[\])]
        | ERROR(?::\ \w+\ \(|\ \S+::) | (?:\#\#\[error\]|::error\b)(?!\ \ ) | thread\ '.*panicked\ at
    """,
    Mark.HEADING: r"▶ | \#\ Subtest: | (?:\W{1,4}\ |\[\d+/\d+\]\ )?(?i:checking|scanning|running|verifying|testing)\b",
}
_START = re.compile("|".join(f"(?P<{mark.name}>{source})" for mark, source in _STARTS.items()), re.VERBOSE)
_ENDS_WELL = re.compile(
    rf"""
    [\s.:,=|│]{_GOOD}{_TAIL} | [|│]\ *{_GOOD}\ *[|│] | (?<![\w.]){_NONE}\b
    | \ \.\.\.\ (?:skipped|ignored|expected\ fail) | \b(?:violations|errors|failures)[:=]\ ?0\W*$ | \bnot\ violated
    | :\d+:\ warning:
    """,
    re.VERBOSE,
)
_ENDS_BADLY = re.compile(
    rf"(?:(?:\.\.\.|…|::\S+|\])\ *(?:{_BAD}|ERROR)|\ (?:FAIL|FAILED|[✕✗✘✖❌])){_TAIL}|<<<\ FAILURE", re.VERBOSE
)
_COMPLAINT = re.compile(
    r"E\s|→|[+-]\s|[\w.]*Error\b|(?i:expected|assert|received|CONTRACT VIOLATION|.*\b(?:expected|but)\b)"
)
# The two searches for an ending are slow, and neither can succeed without one of these.
_ENDING_WORD = re.compile("ok|pass|skip|fail|ignor|clean|violat|error|warn|problem|issue|match|hits|[✓✔√✅✕✗✘✖❌]")
_TEST_NAME = re.compile(r"--- FAIL: (\S+)|FAIL +(?:\|\S+\| +)?(.+ > .+)")
_LONGEST_MARKED = 2_000


@lru_cache(maxsize=8192)
def read_line(raw: str) -> Line:
    text = raw.strip()
    indent = len(raw) - len(raw.lstrip())
    level = indent // 2
    head = text[:_LONGEST_MARKED]
    start = _START.match(head)
    mark = Mark[start.lastgroup or ""] if start else Mark.TEXT
    if start and mark is Mark.OUTPUT:
        return Line(mark, indent, level, text, start["go"] or start["vitest"])
    if mark is Mark.FAILED and (name := _TEST_NAME.match(head)):
        return Line(mark, indent, level, text, name[1] or name[2])
    if mark in (Mark.TEXT, Mark.HEADING) and _ENDING_WORD.search(head.lower()) and not _COMPLAINT.match(head):
        if _ENDS_BADLY.search(head):
            mark = Mark.FAILED
        elif _ENDS_WELL.search(head):
            mark = Mark.PASSED
    return Line(mark, indent, level, text)
