"""Banks tick on the game page, once everyone has come."""

import re

from playwright.sync_api import expect

from tests.browser.tables import CLASSIC, Game, expect_status


def test_the_clocks_wait_for_both_players_and_an_empty_bank_ends_the_game(server, visit):
    one, other = server.guest(), server.guest()
    terms = {"options": CLASSIC, "bankSeconds": 4, "incrementSeconds": 1, "waitForAll": True}
    asked = one.post("/challenges", json={"game": "ultimate", **terms}).json()
    game_id = other.post(f"/challenges/{asked['challengeId']}/accept").json()["gameId"]
    page = visit(f"/games/{game_id}", one, phone=True)
    name = other.get("/me").json()["name"]
    expect(page.locator("#attendance")).to_contain_text(f"The clock waits for {name} until")
    expect(page.locator(".clock.stopped")).to_have_text(["0:04", "0:04"])

    seat = other.get(f"/games/{game_id}/state").json()["seat"]
    game = Game(game_id, [one, other] if seat else [other, one])
    game.play("E5", "D4")

    expect(page.locator("#attendance")).to_be_hidden()
    running = page.locator("[data-seat='0'] .clock:not(.stopped)")
    expect(running).to_have_text(re.compile("0:0[012]"))
    expect_status(page, re.compile("wins?$"))
    expect(page.locator("#reason")).to_have_text(f"{game.name(0)} ran out of time.")
    expect(page.locator(".clock.stopped")).to_have_text(["0:00", re.compile("0:0[1-5]")])
