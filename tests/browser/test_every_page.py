"""axe, the console and the content security policy, on one page of each kind."""

import json

import pytest

from tests.support.browser import DESKTOP, PHONE, serious_accessibility_faults
from tests.support.cast import PASSWORD

pytestmark = pytest.mark.browser

OPEN_FOLDS = "document.querySelectorAll('main details').forEach((fold) => (fold.open = true))"
# What a page's script draws after the page has loaded.
DRAWN = {"/games/": "[role=gridcell], .error-page", "/api/v1/docs": ".opblock"}
LOOKS = [("dark", DESKTOP), ("light", PHONE)]


@pytest.fixture(scope="module")
def site(server):
    alice, bob = server.sign_up("Alice"), server.sign_up("B" * 20)
    ids = [each.get("/me").json()["playerId"] for each in (alice, bob)]
    call = f"from tests.browser.staging import every_page; every_page(*{ids})"
    return alice, json.loads(server.manage("shell", "--no-imports", "-c", call).splitlines()[-1])


@pytest.mark.parametrize("reader", ["stranger", "player", "staff"])
def test_each_page_loads_cleanly_fits_the_screen_and_passes_axe(visit, server, site, reader):
    """Pages take turns at dark on a desktop and light on a phone. `visit` watches the console."""
    alice, pages = site
    # Some pages open only after a recent sign-in.
    alice.post(f"{server.url}/_allauth/app/v1/auth/reauthenticate", json={"password": PASSWORD})
    page = visit("/healthz", None if reader == "stranger" else alice, reduced_motion="reduce")
    faults, refused = {}, []
    page.on("response", lambda answer: answer.status >= 400 and refused.append(answer.url))
    for number, path in enumerate(pages[reader]):
        scheme, device = LOOKS[number % 2]
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(device["viewport"])
        page.goto(path)
        assert "/login" in path or "/login" not in page.url, path
        for start, drawn in DRAWN.items():
            if path.startswith(start):
                page.wait_for_selector(drawn, state="attached")
        page.evaluate(OPEN_FOLDS)
        found = serious_accessibility_faults(page)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append("wider than the screen")
        if found:
            faults[path] = found
    assert faults == {}
    assert [url for url in refused if not url.endswith("/games/nothing")] == []
