"""Chromium from PATH, kept off the network."""

import os
import re
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium():
    if not CHROMIUM:
        raise SystemExit("chromium is not on PATH. Install it, and run again.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        assert not os.environ.get("CI"), "CI must have chromium on PATH"
        pytest.skip("chromium is not on PATH")
    with chromium() as started:
        yield started


@pytest.fixture
def tab(browser):
    """Afterwards holds that the page asked the network for nothing and logged no error."""
    page, noise = browser.new_page(), []
    page.route(re.compile("^(?!file:)"), lambda route: (noise.append(route.request.url), route.abort()))
    page.on("console", lambda message: noise.append(message.text))
    page.on("pageerror", lambda error: noise.append(error.message))
    yield page
    page.close()
    assert noise == []
