from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from healbot.reports.input.repeats import without_repeats
from tests.support.reports import FEES, LIST, VIEW, failed


def entry(rule_id, file, line=1):
    return f"CONTRACT VIOLATION: {rule_id} - No\n  File: {file}\n  Line: {line}\n  Match: legacy({line})\n\n"


@pytest.mark.parametrize(("stamp", "end"), [("", "\n"), ("", "\r\n"), ("2026-03-04T05:06:07.1234567Z ", "\n")])
def test_a_long_report_keeps_one_entry_for_each_rule_and_file_and_its_last(stamp, end):
    text = "".join(entry("LOG-1", FEES if line == 500 else VIEW, line) for line in range(1000))
    short = without_repeats("".join(stamp + line + end for line in text.splitlines()).encode())
    assert short.count(b"CONTRACT VIOLATION") == 3
    assert failed(short) == {("LOG-1", VIEW), ("LOG-1", FEES)}


ENTRIES = st.builds(entry, st.sampled_from(["LOG-1", "NET-1"]), st.sampled_from([VIEW, LIST]), st.integers(1, 9))
BETWEEN = st.sampled_from(["✓ LOG-1 holds\n", "● NET-1 holds\n", "console.log\n", "Tests: 1 failed\n", "... 3 more\n"])


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(BETWEEN, st.lists(ENTRIES, max_size=8)), max_size=4))
def test_the_short_report_says_the_same(sections):
    text = "".join(heading + "".join(entries) for heading, entries in sections) + "done\n"
    with mock.patch("healbot.reports.reader.without_repeats", bytes):
        expected = failed(text)
    assert failed(text) == expected
