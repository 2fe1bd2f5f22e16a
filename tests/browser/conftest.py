"""A real Chromium that can reach nothing but loopback and files."""

import os
import shutil
from urllib.parse import urlsplit

import pytest

NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"]
PATIENCE_MS = 120_000  # every wait is on a condition, so only a failure takes this long


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip
        stop("The browser tests need Chromium on the PATH, and none was found.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser):
    """A 1280 by 720 page. The test fails if the page asks for anything from outside."""
    outside = []

    def is_outside(url):
        return urlsplit(url).hostname not in (None, "127.0.0.1")

    def block(route):
        outside.append(route.request.url)
        route.abort()

    context = browser.new_context(viewport={"width": 1280, "height": 720})
    context.set_default_timeout(PATIENCE_MS)
    context.route(is_outside, block)
    yield context.new_page()
    context.close()
    assert not outside
