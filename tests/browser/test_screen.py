import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_broadcast import games_of

pytestmark = pytest.mark.browser


def test_the_screen_follows_a_game_through_an_outage_to_the_podium(visit, server):
    players = [server.sign_up(name) for name in ("Alice", "Bob")]
    ids = [player.get("/me").json()["playerId"] for player in players]
    call = f"from tests.browser.staging import running_event; running_event(*{ids})"
    event = json.loads(server.manage("shell", "--no-imports", "-c", call).splitlines()[-1])
    (game,) = games_of(players).values()
    page = visit(f"{event}/screen?show=boards", viewport={"width": 1280, "height": 720})
    first = page.locator(".screen-boards img").get_attribute("src")
    page.route("**/screen*", lambda route: route.fulfill(status=502))
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    game.play("E5")
    page.unroute("**/screen*")
    expect(page.locator(".screen-boards img")).not_to_have_attribute("src", first)
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    expect(page.locator(".to-move")).to_have_attribute("data-seat", "1")
    game.players[1].post(f"{game.path}/resign").raise_for_status()
    winner = game.players[0].get("/me").json()["name"]
    expect(page.locator("[data-place='1'] bdi")).to_have_text(winner)
