"""The dashboard as one self-contained page, and as the state branch's README."""

import base64
import hashlib
import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from healbot.monitor.overview import Overview
from healbot.render.dashboard import edits, words
from healbot.render.dashboard.chart import bar_chart, line_chart
from healbot.render.dashboard.data import issue_data
from healbot.render.dashboard.links import Repository
from healbot.render.markdown import render

MARKER = b"<!-- healbot dashboard: rewritten with each state commit -->\n"
DEFAULT_SERVER = "http://127.0.0.1:8000/"

FIRST_PATTERNS = 6
MOST_PATTERNS = 2000
# Rows of a plain list. GitHub shows only the first 500 KiB of a README.
MOST_ROWS = 100
MARKDOWN_WEEKS = 13


def dashboard_html(
    overview: Overview, warnings: Sequence[str] = (), repository: Repository | None = None, api: str = DEFAULT_SERVER
) -> bytes:
    """`api` is the address that the API's routes start from: empty when the page is served beside them."""
    repository = repository or Repository()
    script = files("healbot.render").joinpath("templates/dashboard/page.js").read_text("utf-8")
    page = (
        _environment()
        .get_template("dashboard/page.html")
        .render(
            view=overview,
            warnings=[*warnings, *words.left_out(overview)],
            repository=repository,
            api=api,
            bars=bar_chart(overview.weeks) if overview.weeks else None,
            line=line_chart(overview.open_by_day),
            places=Counter(issue.place for issue in overview.issues if issue.place).most_common(),
            data=issue_data(overview.rules, repository),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )
    return page.encode(errors="replace")


def dashboard_markdown(overview: Overview, repository: Repository | None = None) -> bytes:
    text = render(
        "dashboard.md",
        view=overview,
        repository=repository or Repository(),
        words=words,
        edits=edits,
        weeks=overview.weeks[-MARKDOWN_WEEKS:],
        counts=overview.open_by_day[::-7][:MARKDOWN_WEEKS][::-1],
        most_rows=MOST_ROWS,
    )
    return MARKER + text.encode(errors="replace")


@cache
def _environment() -> Environment:
    loader = PackageLoader("healbot.render")
    environment = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        split_at_code=re.compile("`([^`]+)`").split, urlencode=lambda text: quote(text, errors="replace")
    )
    environment.globals.update(
        words=words, edits=edits, most_rows=MOST_ROWS, first_patterns=FIRST_PATTERNS, most_patterns=MOST_PATTERNS
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
