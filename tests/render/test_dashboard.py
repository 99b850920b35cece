import json
from dataclasses import replace

import cmarkgfm
import pytest

from healbot.commands.monitor import checkout_overview, checkout_repository
from healbot.render.dashboard.links import repository_at
from healbot.render.dashboard.page import dashboard_html, dashboard_markdown
from healbot.render.dashboard.text import dashboard_text
from healbot.render.dashboard.words import percent
from healbot.settings import Settings
from healbot.state.files import parse_state
from healbot.state.local import load_state
from tests.samples.dashboard import REPOSITORY, clean_up
from tests.support.monitor import ISSUES, LEDGER, LOG, NOW, SETTINGS, STORE, pattern, record, store_file
from tests.support.repos import forbid

MARKUP = '</script><!--<img src=x onerror="document.title=1"></td> | `a` [link](x) @team\n\n# heading \x1b[2J'


def overview(files):
    return parse_state(files, SETTINGS).overview(NOW)


def with_issues(*issues):
    return {ISSUES: json.dumps({"issues": issues}).encode()}


def marked_up():
    issue = dict.fromkeys(("message", "suggested_action", "severity", "commit"), MARKUP)
    files = with_issues(issue | {"condition": f"{MARKUP}:{MARKUP}:{MARKUP}"})
    return overview(files | {STORE: store_file(pattern(MARKUP, contract_rule=MARKUP, fix_template={"find": "<img>"}))})


@pytest.fixture(scope="module")
def view():
    return clean_up(weeks=12).overview(NOW)


@pytest.fixture
def show(tab, tmp_path):
    def open_page(view, repository=None, address=""):
        file = tmp_path / f"{id(view)}.html"
        file.write_bytes(dashboard_html(view, repository=repository))
        tab.goto(file.as_uri() + address)
        return tab

    return open_page


def texts(page, selector):
    return page.locator(selector).all_inner_texts()


def test_the_empty_page_starts_at_init(show):
    page = show(overview({}))
    assert "No check has run yet" in page.inner_text("header")
    assert texts(page, "main code") == ["healbot init", "healbot heal", "git fetch"]


def test_a_clean_up_shows_its_rules_their_progress_the_trend_and_the_edits(show, view):
    page = show(view, REPOSITORY)
    assert page.title() == "example-org/shop · healbot monitor"
    assert page.get_attribute("footer a", "href") == "http://127.0.0.1:8000/api/agent/monitor-issues"
    assert texts(page, ".value")[:2] == ["140", f"{view.figures.healed_share:.0%}"]
    assert texts(page, ".rule .name > code") == ["ruff/B904", "eslint/no-floating-promises", "LOG-001", "PRICE-001"]
    assert texts(page, ".rule .count b") == ["55", "47", "19", "19"]
    assert texts(page, ".rule .progress")[0].strip() == "71% cleaned up: 135 of 190"
    assert page.locator(".trend title").all_text_contents()[::84] == ["25 Mar: 472 open", "17 Jun: 140 open"]
    assert texts(page, ".patterns .edit code")[2:4] == ["console.error", "logger.error"]
    page.locator(".rule summary").first.press("Enter")
    page.wait_for_selector(".issues")
    assert "`" not in page.inner_text("body")


def test_ten_thousand_issues_are_filtered_by_rule_folder_and_status(show):
    folders, statuses = ("src/api", "src/api-v2", "Web/app"), ("high", "medium", "low", "low")
    issues = [
        {"condition": f"pr-1:ruff/R{n % 50}:{folders[n % 3]}/f {n}.py", "severity": statuses[n % 4], "lines": [7, 9]}
        for n in range(10_000)
    ]
    page = show(overview(with_issues(*issues)), REPOSITORY)
    assert page.inner_text("#shown") == "10,000 issues, under 50 rules."
    assert page.evaluate("document.body.scrollHeight") < 4 * page.viewport_size["height"]
    page.fill("[name=folder]", "src/api")
    assert page.inner_text("#shown") == "3,334 of 10,000 issues, under 50 rules."
    page.select_option("[name=status]", label="Needs a person (2,500)")
    page.select_option("[name=rule]", label="ruff/R0 (200)")
    assert page.locator(".issues tbody tr").count() == 20
    page.get_by_text("Show 14 more").click()
    assert texts(page, ".file code") == [f"src/api/f {n}.py" for n in range(0, 10_000, 300)]
    assert page.get_attribute(".file small a >> nth=1", "href").endswith("/refs/pull/1/head/src/api/f%200.py#L9")
    page.reload()
    assert texts(page, ".rule .count b") == ["34"]
    page.get_by_text("Clear filters").click()
    page.get_by_text("Show all 50 rules").click()
    assert page.locator(".rule").count() == 50


def test_bars_are_as_tall_as_their_counts(show):
    page = show(overview({LOG: record(healed=True) * 3 + record()}))
    people, healbot = (bar.bounding_box() for bar in page.locator(".weekly g").last.locator("rect").all())
    assert healbot["height"] == pytest.approx(3 * people["height"], rel=0.01)
    assert people["y"] + people["height"] == pytest.approx(healbot["y"], abs=0.5)


def test_no_width_needs_sideways_scrolling_and_narrow_rows_have_labels(show, view):
    long = with_issues({"condition": f"pr-1:{'R' * 99}:{'d/' * 99}", "severity": "high", "message": "x" * 300})
    for shown in (overview(long), view):
        page = show(shown, address="#status=high&folder=src/jobs" if shown is view else "")
        for width in (1100, 900, 850, 800, 320):
            page.set_viewport_size({"width": width, "height": 640})
            assert page.evaluate("document.documentElement.scrollWidth") == width
            assert page.locator("[data-label=Problem] div").first.bounding_box()["width"] > min(width / 2 - 20, 250)
    labels = "[...document.querySelectorAll('.issues td')].map(one => getComputedStyle(one, '::before').content)"
    assert page.evaluate(labels)[:5] == ['"Status"', '"File"', '"Problem"', '"Where"', '"Open for"']


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_enough_contrast_in_both_schemes(show, view, scheme):
    page = show(view, REPOSITORY, "#rule=PRICE-001")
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


def test_text_stays_text_in_the_page_and_in_its_data(show):
    page = show(marked_up(), REPOSITORY)
    assert (page.locator("img, main a").count(), page.locator("script").count()) == (0, 2)
    assert page.text_content(".file code") == page.text_content(".name code") == MARKUP
    assert page.text_content("[data-label=Problem]") == MARKUP.replace("`", "") * 2


def test_only_a_web_address_is_ever_linked():
    assert repository_at("https://git.example.test:8443/team/shop").name == "team/shop"
    for address in ("javascript:alert(1)//a/b", 'https://x.test/a/b" onclick="x', "https://u:token@x.test/a/b", 3):
        assert repository_at(address) is None


def test_a_working_trees_issue_is_linked_only_to_a_commit_that_was_pushed(repo):
    pushed, local = repo.commit(), repo.commit()
    repo.git("remote", "add", "origin", "git@github.com:example-org/shop.git")
    repo.git("update-ref", "refs/remotes/origin/main", pushed)
    issues = ({"condition": "local:A:a b.ts", "lines": [3], "commit": commit} for commit in (pushed, local, None))
    state = parse_state(with_issues(*issues), SETTINGS)
    urls = list(map(checkout_repository(repo.root, state).file_url, state.overview(NOW).issues))
    assert urls == [f"https://github.com/example-org/shop/blob/{pushed}/a%20b.ts#L3", "", ""]


def test_patterns_are_shown_as_the_checkouts_settings_and_shared_stores_make_them(repo):
    repo.rules(forbid("/x/", "AUTH-001"))
    secret = {"find": "token = 'ghp_" + "a1B2" * 9 + "'"}
    own = store_file(pattern("fix-on", 1), pattern("fix-off", 1, fix_template=secret))
    repo.write({STORE: own, "standards.json": store_file(pattern("fix-theirs", 1))})
    settings = Settings(disabled_patterns=("fix-off",), shared_patterns=("standards.json",))
    view, _ = checkout_overview(repo.root, settings, load_state(repo.root, settings, NOW), NOW)
    uses = [(row.pattern.id, row.outlook.use) for row in view.patterns]
    assert uses == [("fix-on", "applied"), ("fix-theirs", "suggested"), ("fix-off", "unused")]
    assert b"Shared by standards.json" in dashboard_html(view)
    assert b"a1B2" * 9 not in dashboard_html(view) + dashboard_markdown(view)


def test_text_stays_text_in_markdown_and_in_the_terminal():
    html = cmarkgfm.github_flavored_markdown_to_html(dashboard_markdown(marked_up()).decode())
    assert [html.count(tag) for tag in ("<img", "<a ", "<h1", "<tr>", "raw HTML")] == [0, 0, 1, 8, 1]
    assert "\x1b" not in dashboard_text(marked_up())
    assert "\n# heading" not in dashboard_text(marked_up())


def test_the_mermaid_chart_draws_healbots_part_over_the_total():
    markdown = dashboard_markdown(overview({LOG: record(healed=True) * 3 + record() + record(days_ago=7)})).decode()
    assert '"06-08", "06-15"]\n    y-axis "Resolved" 0 --> 4\n' in markdown
    assert f"    bar [{'0, ' * 10}1, 4]\n    bar [{'0, ' * 10}0, 3]\n```" in markdown


def test_long_lists_say_what_is_left_out():
    view = overview(with_issues(*({"condition": f"pr-1:A:{number}"} for number in range(2500))))
    assert b"2,400 more are in" in dashboard_markdown(view)
    assert "and 2480 more" in dashboard_text(view)


def every_form(view):
    return dashboard_html(view).decode(), dashboard_markdown(view).decode(), dashboard_text(view)


def test_every_form_says_what_damage_it_skipped():
    for text in every_form(overview({LOG: record() + b"\n{oops\n"} | with_issues({"condition": "a"}, 1, {}))):
        assert "leave out 1 damaged line of" in text
        assert "leave out 2 damaged entries of" in text


@pytest.mark.parametrize("content", [b"<<<<<<< HEAD\n", None], ids=["damaged", "unreadable"])
@pytest.mark.parametrize(
    ("path", "falsehood"),
    [(ISSUES, "Nothing is open"), (LOG, "Nothing was resolved"), (LEDGER, "0 refused"), (STORE, "None yet")],
)
def test_what_a_damaged_file_held_is_unknown_and_every_form_says_how_to_recover(repo, path, falsehood, content):
    repo.write({path: content} if content else {f"{path}/folder": ""})
    view = replace(load_state(repo.root, SETTINGS, NOW).overview(NOW), last_check=NOW)
    for text in every_form(view):
        assert falsehood not in text
        assert "from git" in text


def test_rounding_never_claims_all_or_none():
    assert [percent(rate) for rate in (None, 0, 0.001, 0.5, 0.999, 1)] == ["–", "0%", "1%", "50%", "99%", "100%"]
