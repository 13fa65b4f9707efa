import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_a_person_queues_is_taken_to_the_game_and_sees_their_rating_change(visit, server):
    page = visit("/play?game=laundry", server.sign_up("Alice"))
    page.get_by_role("button", name="Find an opponent").click()
    expect(page.get_by_text("Looking for an opponent")).to_be_visible()

    agent = server.agent()
    agent.post("/ladder/join", json={"game": "laundry"}).raise_for_status()
    expect(page).to_have_url(re.compile("/games/"))
    expect(page.locator("#players")).to_contain_text("≈1500")
    agent.post("/ladder/leave").raise_for_status()
    agent.post(f"/games/{page.url.rsplit('/', 1)[1]}/resign").raise_for_status()

    expect(page.get_by_label("Rating changes")).to_contain_text("+20")
    page.get_by_role("link", name="New opponent").click()
    expect(page.get_by_text("4 more ladder matches")).to_be_visible()


def test_a_person_whose_session_ends_in_the_queue_is_told_so(visit, server):
    bob = server.sign_up("Bob")
    page = visit("/ladder?game=classic", bob)
    page.get_by_role("button", name="Find an opponent").click()
    expect(page.get_by_text("Looking for an opponent")).to_be_visible()
    page.context.clear_cookies(name="sessionid")
    expect(page.locator("[data-waiting]")).to_contain_text("You are signed out")
    # The server is shared, and would pair Bob with whoever came in the next 15 seconds.
    bob.post("/ladder/leave").raise_for_status()


def test_a_person_alone_is_offered_a_level_and_plays_it_rated(visit, server):
    page = visit("/ladder?game=classic", server.sign_up("Carol"), phone=True)
    page.get_by_role("button", name="Find an opponent").click()
    offer = page.get_by_role("button", name=re.compile("Play Level"))
    expect(page.get_by_text("Looking for an opponent")).to_be_visible()
    expect(offer).to_be_hidden()
    expect(offer).to_be_in_viewport(timeout=30_000)
    offer.click()
    expect(page.locator("#players")).to_contain_text("Level 4")
    expect(page.locator(".game-heading")).to_contain_text("Rated")
