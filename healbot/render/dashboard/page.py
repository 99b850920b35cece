"""The dashboard as one self-contained page, and as the state branch's README."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from healbot.monitor.overview import Overview
from healbot.render.dashboard import words
from healbot.render.dashboard.chart import chart_of
from healbot.render.markdown import render

MARKER = b"<!-- healbot dashboard: rewritten with each state commit -->\n"

# Rows of a table. GitHub shows only the first 500 KiB of a README.
PAGE_ROWS = 2000
MARKDOWN_ROWS = 100
MARKDOWN_WEEKS = 13


def dashboard_html(overview: Overview, warnings: Sequence[str] = ()) -> bytes:
    template = _environment().get_template("dashboard.html")
    page = template.render(
        view=overview,
        words=words,
        warnings=warnings,
        chart=chart_of(overview.weeks) if overview.weeks else None,
        severities=Counter(issue.severity for issue in overview.issues),
        most_rows=PAGE_ROWS,
    )
    return page.encode(errors="replace")


def dashboard_markdown(overview: Overview) -> bytes:
    weeks = overview.weeks[-MARKDOWN_WEEKS:]
    text = render("dashboard.md", view=overview, words=words, weeks=weeks, most_rows=MARKDOWN_ROWS)
    return MARKER + text.encode(errors="replace")


@cache
def _environment() -> Environment:
    loader = PackageLoader("healbot.render")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
