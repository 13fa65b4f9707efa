import json

import pytest
from playwright.sync_api import expect

from tests.browser.tables import button
from tests.support.browser import serious_accessibility_faults

pytestmark = pytest.mark.browser


def stock(server, form, turns):
    code = f"from tests.support.puzzles import tell_of_stocked as tell; tell({form!r}, {turns})"
    return json.loads(server.manage("shell", "--no-imports", "-c", code))


def tap(page, move):
    """As a finger makes a move in Tactics."""
    if "action" in move:
        target = page.locator(f'[data-order="{move["action"]}"]')
    else:
        state = page.request.get(f"/api/v1/puzzles/{page.url.rpartition('/')[2]}").json()
        pieces = {piece["id"]: piece["pos"] for piece in state["turn"]["board"]["yourPieces"]}
        page.locator(f'[data-square="{pieces[move["piece"]]}"]').tap()
        target = page.locator(f'[data-square="{move["to"]}"]')
    target.tap()
    expect(page.locator(".advice")).to_have_text("Tap again to play.")
    target.tap()


def test_on_a_phone_a_stranger_misses_retries_reloads_and_solves(visit, server):
    puzzle_id, (first, *rest), wrong = stock(server, "tactics", 2)
    page = visit(f"/puzzles/{puzzle_id}", phone=True, reduced_motion="reduce")
    expect(page.locator("#goal")).to_contain_text("Your move: win in 2 turns")
    tap(page, wrong)
    expect(page.locator("#words")).to_contain_text("Rating −")
    expect(button(page, "Try again")).to_be_in_viewport()
    button(page, "Try again").tap()
    tap(page, first)
    expect(page.locator("#words")).to_contain_text("Right.")
    page.reload()
    expect(page.locator("#words")).to_contain_text("This try is unrated.")
    for move in rest:
        played = page.locator("#played li").count()
        tap(page, move)
        expect(page.locator("#played li")).not_to_have_count(played)
    expect(page.locator("#goal")).to_have_text("Solved!")
    expect(button(page, "Next puzzle")).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert serious_accessibility_faults(page) == []
