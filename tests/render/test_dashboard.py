import json
import os
import shutil

import cmarkgfm
import pytest
from playwright.sync_api import sync_playwright

from healbot.render.dashboard.page import dashboard_html, dashboard_markdown
from healbot.render.dashboard.text import dashboard_text
from healbot.render.dashboard.words import percent
from healbot.state.files import parse_state
from tests.support.monitor import ISSUES, LOG, NOW, SETTINGS, STORE, a_year_of_files, pattern, record, store_file

MARKUP = '<img src=x onerror="document.title=1"></td> | `a` [link](x) @team\n\n# heading \x1b[2J'
QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]


def overview(files):
    return parse_state(files, SETTINGS).overview(NOW)


def with_issues(*issues):
    return {ISSUES: json.dumps({"issues": issues}).encode()}


def marked_up():
    issue = dict.fromkeys(("message", "suggested_action", "severity"), MARKUP)
    files = with_issues(issue | {"condition": f"{MARKUP}:{MARKUP}:{MARKUP}"})
    return overview(files | {STORE: store_file(pattern(MARKUP, contract_rule=MARKUP))})


@pytest.fixture(scope="module")
def year():
    return overview(a_year_of_files())


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        assert not os.environ.get("CI"), "CI must have chromium on PATH"
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def show(browser):
    """Opens a dashboard, and afterwards holds that it asked for nothing and logged no error."""
    page, noise = browser.new_page(), []
    page.route("**/*", lambda route: (noise.append(route.request.url), route.abort()))
    page.on("console", lambda message: noise.append(message.text))

    def open_page(view):
        page.set_content(dashboard_html(view).decode())
        return page

    yield open_page
    page.close()
    assert noise == []


def test_the_empty_page_says_how_to_start(show):
    text = show(overview({})).inner_text("body")
    assert "No check has run yet" in text
    assert "healbot heal" in text


def test_a_year_shows_the_share_the_weeks_the_patterns_and_the_rules(show, year):
    page = show(year)
    assert page.inner_text(".share") == f"{year.figures.healed_share:.0%}"
    assert page.locator(".chart g").count() == 52
    assert page.locator(".patterns .badge").all_inner_texts() == ["Platinum"] * 2 + ["Gold"] * 2 + ["Silver", "Bronze"]
    assert page.locator(".hints li code").first.inner_text() == "SEC-003"
    assert page.locator(".issues tbody tr:visible").count() == 10
    page.get_by_text("Show 4 more").press("Enter")
    assert page.locator(".issues tbody tr:visible").count() == 14


def test_bars_are_as_tall_as_their_counts(show):
    page = show(overview({LOG: record(healed=True) * 3 + record()}))
    people, healbot = (bar.bounding_box() for bar in page.locator(".chart g").last.locator("rect").all())
    assert healbot["height"] == pytest.approx(3 * people["height"], rel=0.01)
    assert people["y"] + people["height"] == pytest.approx(healbot["y"], abs=0.5)


def test_a_phone_needs_no_sideways_scrolling(show, year):
    long = overview(
        with_issues({"condition": f"pr-1:{'R' * 99}:{'d/' * 99}", "severity": "high", "message": "x" * 300})
    )
    for view in (year, long):
        page = show(view)
        page.set_viewport_size({"width": 320, "height": 640})
        assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_enough_contrast_in_both_schemes(show, year, scheme):
    page = show(year)
    page.emulate_media(color_scheme=scheme)
    colours = page.evaluate("[...document.querySelectorAll('main *')].map(one => getComputedStyle(one).color)")
    card = luminance(page.evaluate("getComputedStyle(document.querySelector('.card')).backgroundColor"))
    assert (card < 0.1) == (scheme == "dark")
    for text in map(luminance, set(colours)):
        assert (max(text, card) + 0.05) / (min(text, card) + 0.05) >= 4.5


def luminance(colour):
    channels = (int(part) / 255 for part in colour.removeprefix("rgb(").removesuffix(")").split(","))
    linear = (value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels)
    return sum(weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def test_text_stays_text_in_the_page(show):
    page = show(marked_up())
    assert page.locator("img, script, a").count() == 0
    assert page.locator(".issues tbody code").first.text_content() == MARKUP


def test_text_stays_text_in_markdown_and_in_the_terminal():
    html = cmarkgfm.github_flavored_markdown_to_html(dashboard_markdown(marked_up()).decode())
    assert [html.count(tag) for tag in ("<img", "<a ", "<h1", "<tr>", "raw HTML")] == [0, 0, 1, 6, 1]
    assert "\x1b" not in dashboard_text(marked_up())
    assert "\n# heading" not in dashboard_text(marked_up())


def test_the_mermaid_chart_draws_healbots_part_over_the_total():
    markdown = dashboard_markdown(overview({LOG: record(healed=True) * 3 + record() + record(days_ago=7)})).decode()
    assert '"06-08", "06-15"]\n    y-axis "Resolved" 0 --> 4\n' in markdown
    assert f"    bar [{'0, ' * 10}1, 4]\n    bar [{'0, ' * 10}0, 3]\n```" in markdown


def test_long_lists_say_what_is_left_out():
    view = overview(with_issues(*({"condition": f"pr-1:A:{number}"} for number in range(2500))))
    assert b"Another 500 are in" in dashboard_html(view)
    assert b"2,400 more are in" in dashboard_markdown(view)
    assert "and 2480 more" in dashboard_text(view)


def test_every_form_says_that_damaged_log_lines_were_skipped():
    view = overview({LOG: record() + b"\n{oops\n"})
    for text in (dashboard_html(view).decode(), dashboard_markdown(view).decode(), dashboard_text(view)):
        assert "leave out 1 damaged line of" in text


def test_rounding_never_claims_all_or_none():
    assert [percent(rate) for rate in (None, 0, 0.001, 0.5, 0.999, 1)] == ["–", "0%", "1%", "50%", "99%", "100%"]
