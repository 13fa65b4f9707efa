import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import DESKTOP, PHONE

# The headless shell does the same work on little over half the CPU.
BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def chromium():
    """By module, because Playwright's event loop must be gone before Django's tests go on."""
    names = [os.environ.get("CHROMIUM", ""), *BROWSERS]
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            pytest.skip("needs Chromium: install it, or name it in CHROMIUM")
        flags = ["--disable-gpu", "--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium, server):
    """`visit("/play")` opens a page in a browser of its own; as an API client's player if given.

    A spectator has chosen the flat board, which is far cheaper, unless `flat=False`.
    The test fails if a script throws, or if anything breaks the content security policy.
    """
    contexts, faults = [], []

    def note_console(message):
        # The browser also reports each refused request, which tests bring about on purpose.
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def open_page(path, player=None, *, phone=False, flat=True, site=server, **options):
        device = PHONE if phone else DESKTOP
        if flat:
            choice = [{"name": "gridlock:watch-in-3d", "value": "false"}]
            options["storage_state"] = {"origins": [{"origin": site.url, "localStorage": choice}]}
        # Installing one in each of these short-lived browsers would only cost time.
        options.setdefault("service_workers", "block")
        context = chromium.new_context(base_url=site.url, **{**device, **options})
        contexts.append(context)
        if player:
            token = player.headers["X-Session-Token"]
            context.add_cookies([{"name": "sessionid", "value": token, "url": site.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_console)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
