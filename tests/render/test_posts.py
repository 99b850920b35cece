"""The posts, as GitHub's own Markdown library renders them."""

import dataclasses
import re
from html.parser import HTMLParser

import cmarkgfm
import pytest
from cmarkgfm.cmark import Options
from hypothesis import given
from hypothesis import strategies as st

from healbot.model import Event, HealRun, PatternUse, Result, Violation
from healbot.render.github.posts import fix_pull_body, job_summary, notice_body, suggestion_body, with_fix_closed
from healbot.render.github.run_view import Delivery, RuleProgress, RunView, SliceView

SITE = "https://github.example/o/r"
PIECES = [
    "`",
    "```",
    "\n",
    "\n\n",
    "\r",
    " ",
    "<img src=x>",
    "</details>",
    "</sub>",
    "<!--",
    "@team",
    "#7",
    "GH-7",
    "|",
]
PIECES += [
    "[a](https://evil.example)",
    "![a](b)",
    "www.evil.example",
    "# h",
    "> q",
    "- i",
    "**",
    "\\",
    "&lt;",
    "]",
    "x",
]
ODD = st.lists(st.sampled_from(PIECES), max_size=6).map(lambda pieces: "".join(["x", *pieces, "x"]))


def view_of(text, rules=1, files=1, delivery=None):
    def result(rule, file, outcome):
        path = f"{text}{file or ''}"
        return Result(
            f"{text}{rule or ''}",
            path,
            outcome,
            message=text,
            reason=None if outcome == "fixed" else "no_guidance",
            rca=None if outcome == "fixed" else text,
            origin="pattern",
            summary=text,
            patterns=(PatternUse(text, "gold", 0.9, 8, 8, "gold", 0.9),),
            events=(Event(1, ("replace_with",), False, 1),),
            violations=(Violation(text, "forbidden", text, path, 3),),
            gates=("it parses",),
            notes=("Rotate it.",),
            example=text,
            suggested_hint=text,
            diff=f"--- a\n+++ b\n@@ -1 +1 @@\n-{text}\n",
        )

    outcomes = ("fixed", "suggested", "escalated")
    results = tuple(result(r, f, o) for r in range(rules) for f in range(files) for o in outcomes)
    run = HealRun("heal-0", results, warnings=(text,), complete=False)
    return RunView(run, SITE, "a" * 40, text, None, text, text, delivery or Delivery(obstacle=text))


class Page(HTMLParser):
    def __init__(self, markdown):
        super().__init__()
        self.tags, self.links, self.prose, self._code = [], [], "", 0
        self.feed(cmarkgfm.github_flavored_markdown_to_html(markdown, Options.CMARK_OPT_UNSAFE))

    def handle_starttag(self, tag, attrs):
        self._code += tag == "code"
        self.tags += [tag] * (tag != "code")
        self.links += [value for name, value in attrs if name == "href"]

    def handle_endtag(self, tag):
        self._code -= tag == "code"

    def handle_data(self, data):
        self.prose += " " if self._code else data


def one_click(view):
    return suggestion_body(view.results[1], view.patch, 1, 2)


def tracking_issue(view):
    pull = SliceView.of(Delivery("healbot/fix/slice-1/branch-main", 2, f"{SITE}/pull/2"), view.units)
    progress = (RuleProgress(view.results[0].rule_id, 1, 2),)
    return notice_body(dataclasses.replace(view, slices=(pull,), progress=progress)).replace("[#2]", "[2]")


@pytest.mark.parametrize("post", [fix_pull_body, notice_body, one_click, tracking_issue])
@given(text=ODD)
def test_no_text_changes_a_posts_structure_links_or_mentions(post, text):
    page = Page(post(view_of(text)))

    assert page.tags == Page(post(view_of("plain"))).tags
    assert all(link.startswith(SITE) for link in page.links)
    assert not re.search(r"@\w|#\d|\bGH-\d", page.prose)


@pytest.mark.parametrize(("post", "limit"), [(fix_pull_body, 65_000), (notice_body, 65_000), (job_summary, 2**20)])
def test_a_post_fits_its_limit_and_says_what_it_left_out(post, limit):
    text = post(dataclasses.replace(view_of("é_" * 400, rules=40, files=25), patch="+x\n" * 400_000))

    assert len(text.encode()) < limit
    assert "left out here" in text


def test_an_escalation_gives_the_line_the_example_and_the_way_out():
    view = view_of("plain", delivery=Delivery("healbot/fix/pr-1", 2, f"{SITE}/pull/2"))
    page = Page(text := notice_body(view))

    assert {f"{SITE}/pull/2", f"{SITE}/blob/{'a' * 40}/plain#L3"} == set(page.links)
    assert "replace_with" not in text
    assert "Code that meets the rule" in page.prose
    assert "`healbot: ignore plain`" in text


@pytest.mark.parametrize(
    ("patch", "is_usable"),
    [("+x\n", True), ("+x\n" * 400_000, False), ("-hunter2secret\n", False)],
    ids=["short", "long", "masked"],
)
def test_a_notice_asks_to_apply_the_patch_only_when_it_shows_one_that_applies(patch, is_usable):
    view = view_of("plain")
    run = dataclasses.replace(view.run, secrets=frozenset(["hunter2secret"]))

    assert ("patch below" in notice_body(dataclasses.replace(view, run=run, patch=patch))) == is_usable


def test_a_tier_is_explained_where_it_appears():
    assert "gold means trusted enough to apply" in fix_pull_body(view_of("plain"))


def test_a_posted_notice_stops_asking_for_a_review_of_its_own_fix_only():
    notice = notice_body(view_of("plain", delivery=Delivery("healbot/fix/pr-1", 2, f"{SITE}/pull/2")))

    closed = with_fix_closed(notice, 2, "refused")

    assert closed.startswith("### healbot: 1 fix refused, 1 suggestion")
    assert "Review and merge" not in closed
    assert (with_fix_closed(closed, 2, "refused"), with_fix_closed(notice, 3, "refused")) == (None, None)
