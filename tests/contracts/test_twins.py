import pytest

from healbot.contracts.twins import read_silences

TWINS = {
    "eslint": ["jest/no-focused-tests", "no-var"],
    "biome": ["suspicious/noFocusedTests"],
    "ruff": ["E711"],
    "pylint": ["singleton-comparison", "C0121"],
    "bandit": ["B101"],
    "golangci-lint": ["staticcheck"],
    "semgrep": ["no-only"],
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("a // eslint-disable-line\nb", [1]),
        ("a /* eslint-disable-line no-var */\nb", [1]),
        ("// eslint-disable-next-line semi, vitest/no-focused-tests -- why\na\nb", [2]),
        ("// eslint-disable-next-line semi -- not no-var\na", []),
        ("// eslint-disable-next-line -- why\na", [2]),
        ("// eslint-disable-next-line no-var-requires\na", []),
        ("{/* oxlint-disable-next-line no-var */}\na", [2]),
        ("a\n/* eslint-disable no-var */\nb\n/* eslint-enable no-var */\nc", [2, 3, 4]),
        ("/* eslint-disable\n  semi,\n  no-var\n*/\na", [1, 2, 3, 4, 5]),
        ("/* eslint-disable */\n/* eslint-enable semi */\na\n/* eslint-enable */\nb", [1, 2, 3, 4]),
        ("// eslint-disable\na", []),
        ("a\n/* eslint semi: 2, no-var: 'off' */", [1, 2]),
        ("/* eslint no-var: 'error', semi: 0 */\na", []),
        ("// biome-ignore lint/suspicious/noFocusedTests: why\na\nb", [2]),
        ("// biome-ignore lint/suspicious: why\na", [2]),
        ("// biome-ignore lint/style/noVar: why\na\n// biome-ignore format: why\nb", []),
        ("// biome-ignore-all lint: why\na", [1, 2]),
        ("a  # noqa\nb  # NOQA:E501,E711\nc  # noqa: E501 is long\nd  # type: ignore # noqa: E711", [1, 2, 4]),
        ("a\n# ruff: noqa: E711", [1, 2]),
        ("# flake8: noqa: E501\na", []),
        ("# ruff: disable[E711]\na\n# ruff: enable[E711]\nb", [1, 2, 3]),
        ("a  # pylint: disable=C0121\nb\n# pylint: disable-next=singleton-comparison\nc", [1, 4]),
        ("a\n# pylint: disable=all\nb\n# pylint: enable=C0121\nc", [2, 3, 4]),
        ("a  # nosec\nb  # nosec B602\nc  # nosec: B602, B101\nd  # nosec it is a test", [1, 3, 4]),
        ("a //nolint:errcheck\n//nolint:staticcheck // why\nb\nc //nolint", [3, 4]),
        ("a # nosemgrep: other\n// nosemgrep: no-only\nb", [3]),
    ],
)
def test_the_lines_in_which_a_twin_is_silenced(text, lines, newline):
    silences = read_silences(TWINS, text.replace("\n", newline))
    assert [line for line in range(1, text.count("\n") + 2) if silences.cover(line, line)] == lines


def test_a_blanket_directive_counts_only_for_the_rule_s_own_linters_and_on_a_match_s_first_line():
    text = "a\nb  # noqa\nc  # noqa: E711\n"
    assert not read_silences({"eslint": ["E711"]}, text).cover(1, 3)
    assert [read_silences(TWINS, text).cover(1, last) for last in (2, 3)] == [False, True]
