import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import SET_HIDDEN

pytestmark = pytest.mark.browser

SHARE_SHEET = "navigator.share = async (shared) => { window.shared = shared; }"


def test_a_table_is_shared_and_joined_and_its_clock_waits_for_the_host_to_look(visit, server):
    alice, bob = server.sign_up("Alice"), server.sign_up("Bob")
    joiner = visit("/play", bob, phone=True)
    host = visit("/play?game=ultimate&listed=1", alice, phone=True)
    host.add_init_script(SHARE_SHEET)
    host.get_by_role("radio", name="Over days").check()
    expect(host.get_by_role("radio", name="Quick")).to_be_hidden()
    host.get_by_role("radio", name="Play now").check()
    host.get_by_role("radio", name="Quick").check()
    host.get_by_role("button", name="Create the challenge").click()

    host.get_by_role("button", name="Share the invitation").click()
    assert host.evaluate("shared.url") == host.url
    host.get_by_text("Show a QR code").click()
    expect(host.get_by_role("img", name=f"A QR code for {host.url}")).to_be_visible()
    host.evaluate(SET_HIDDEN, True)

    joiner.evaluate(SET_HIDDEN, False)
    joiner.get_by_role("link", name=alice.get("/me").json()["name"]).click()
    joiner.get_by_role("button", name="Take a seat").click()
    expect(joiner).to_have_url(re.compile("/games/"))
    game = f"/games/{joiner.url.rpartition('/')[2]}"

    expect(host).to_have_title("Your game is ready")
    assert bob.get(f"{game}/state").json()["timeoutAt"] is None
    host.evaluate(SET_HIDDEN, False)
    expect(host).to_have_url(joiner.url)
    assert alice.get(f"{game}/state").json()["timeoutAt"] is not None
    alice.post(f"{game}/abort").raise_for_status()
