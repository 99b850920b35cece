import pytest

from healbot.detectors.linters.suppressions import suppressions


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("x", "x  # NOQA"),
        ("x  # noqa: E501", "x  # noqa: E501, B904"),
        ("x  # noqa: E501", "x  # noqa:E501 B904"),
        ("x  # noqa: E501", "x  # noqa"),
        ("x", "x  # type: ignore[misc]"),
        ("x", "/* eslint eqeqeq: off */ x"),
        ("x // eslint-disable-line a", "x // eslint-disable-line a, @scope/b"),
        ("x", "// biome-ignore lint/style/useConst: no\nx"),
        ("x", "x //nolint:errcheck"),
        ("x", "#[allow(clippy::len_zero)]\nx"),
        ("x", "# shellcheck disable=SC2086\nx"),
        ("x", "x # healbot: ignore ruff/B904"),
    ],
)
def test_a_new_or_wider_suppression_is_seen(before, after):
    assert suppressions(after) - suppressions(before)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a  # noqa: E501\nb", "b\nc  # noqa: E501"),
        ("a  # noqa: E501, F401", "a  # noqa: E501"),
        ("a", "allow(a); expect(a); noseconds = 1"),
    ],
)
def test_one_that_moves_or_narrows_is_not_new(before, after):
    assert not suppressions(after) - suppressions(before)
