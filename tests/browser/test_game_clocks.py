"""Banks tick on the game page, once everyone has come."""

from playwright.sync_api import expect

from tests.browser.tables import CLASSIC, button
from tests.support.browser import SET_HIDDEN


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


def test_a_sender_who_wandered_off_is_called_and_misses_nothing_on_a_poor_network(server, visit):
    sender, friend = server.guest(), server.guest()
    terms = {"game": "ultimate", "options": CLASSIC, "bankSeconds": 600, "waitForAll": True}
    asked = sender.post("/challenges", json=terms).json()
    game_id = friend.post(f"/challenges/{asked['challengeId']}/accept").json()["gameId"]
    page = visit("/rules", sender, phone=True)

    page.route("**/static/game/table.js", lambda route: route.abort())
    page.locator(".challenge-toast").get_by_role("link", name="Go to your game").click()
    page.wait_for_url(f"**/games/{game_id}")
    assert page.evaluate("import('/static/game/main.js').catch(() => 'lost')") == "lost"
    page.unroute("**/static/game/table.js")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(button(page, "Say")).to_be_visible()

    page.route("**/me/inbox", lambda route: route.abort())  # It has a phrase for only a minute.
    page.evaluate(SET_HIDDEN, True)
    friend.post(f"/games/{game_id}/phrases", json={"phrase": "back_soon"})
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator("#notice")).to_contain_text("soon")
