"""Banks tick on the game page, once everyone has come."""

from playwright.sync_api import expect

from tests.browser.tables import CLASSIC


def test_both_banks_wait_for_the_second_player_and_then_the_movers_runs(server, visit):
    one, other = server.guest(), server.guest()
    terms = {"game": "ultimate", "options": CLASSIC, "bankSeconds": 600, "waitForAll": True}
    asked = one.post("/challenges", json=terms).json()
    game_id = other.post(f"/challenges/{asked['challengeId']}/accept").json()["gameId"]
    page = visit(f"/games/{game_id}", one, phone=True)
    name = other.get("/me").json()["name"]
    expect(page.locator("#attendance")).to_contain_text(f"The clock waits for {name}. At")
    expect(page.locator(".clock.stopped")).to_have_text(["10:00", "10:00"])

    other.get(f"/games/{game_id}/state")

    expect(page.locator("#attendance")).to_be_hidden()
    expect(page.locator("[data-seat='0'] .clock:not(.stopped)")).to_contain_text("9:")
    expect(page.locator("[data-seat='1'] .clock.stopped")).to_have_text("10:00")
