"""The dashboard with 10,000 issues in Chromium, against the same issues as one plain table. Times are CPU times."""

import html
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.measure import report
from healbot.render.dashboard.page import dashboard_html
from tests.samples.dashboard import REPOSITORY, clean_up
from tests.support.browser import chromium
from tests.support.monitor import NOW

RUNS = 3


def run(_contracts: Path) -> None:
    state = clean_up(weeks=1, scale=23)
    started = time.process_time()
    view = state.overview(NOW)
    page = dashboard_html(view, repository=REPOSITORY)
    report(
        f"{len(view.issues):,} issues", f"{len(page) / 1000:.0f} KB, written in {time.process_time() - started:.2f} s"
    )
    rows = ((each.rule_id, each.file or "", each.message, each.suggested_action) for each in view.issues)
    table = "".join(f"<tr><td>{'<td>'.join(map(html.escape, row))}" for row in rows)
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        own, plain = Path(folder, "page.html"), Path(folder, "table.html")
        own.write_bytes(page)
        plain.write_text(f"<!doctype html><table>{table}</table>")
        peer = _seconds(browser, plain)[0]
        opening, filtering = _seconds(browser, own, folder="src/api")
    report("a plain table opens in", f"{peer:.2f} s")
    report("the page opens in", f"{opening:.2f} s, {opening / peer:.2f} times that", "under 1", opening < peer)
    report("a filter takes", f"{filtering:.2f} s")


def _seconds(browser: Browser, file: Path, folder: str = "") -> tuple[float, float]:
    """The median time of the page's main thread until it is drawn, and again after `folder` is typed."""
    runs = []
    for _ in range(RUNS):
        page = browser.new_page()
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        marks = []
        for step in (lambda p: p.goto(file.as_uri()), lambda p: folder and p.fill("[name=folder]", folder)):
            step(page)
            page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
            metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
            marks.append(metrics["TaskDuration"])
        runs.append((marks[0], marks[1] - marks[0]))
        page.close()
    opening, filtering = map(statistics.median, zip(*runs, strict=True))
    return opening, filtering
