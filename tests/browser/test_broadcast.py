import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import CLASSIC, Game, practice
from tests.support.server import wait_until

pytestmark = pytest.mark.browser

OPENING = ["E5", "D4", "A1", "B2", "E4", "E2"]


def games_of(players):
    seats = {}
    for player in players:
        own = f"/games?player={player.get('/me').json()['playerId']}"
        (listed,) = wait_until(lambda player=player, own=own: player.get(own).json()["games"])
        seat = player.get(f"/games/{listed['gameId']}/state").json()["seat"]
        seats.setdefault(listed["gameId"], {})[seat] = player
    return {game_id: Game(game_id, by_seat) for game_id, by_seat in seats.items()}


def test_a_broadcast_follows_each_game_to_the_champion_and_the_reel_replays_it(visit, server):
    players = [server.sign_up(name) for name in ("Alice", "Bob", "Charlie", "Dana")]
    ids = [player.get("/me").json()["playerId"] for player in players]
    call = f"from tests.browser.staging import running_event; running_event(*{ids})"
    event = json.loads(server.manage("shell", "--no-imports", "-c", call).splitlines()[-1])
    games = games_of(players)
    page = visit("/healthz", viewport={"width": 960, "height": 540})
    page.clock.install()
    page.goto(f"{event}/broadcast")

    def hurry_until(locator):
        wait_until(lambda: page.clock.fast_forward(2500) or locator.count())

    first = games.pop(page.locator("[data-live-game]").get_attribute("data-live-game"))
    (second,) = games.values()
    for game in (first, second):
        hurry_until(page.locator(f".broadcast-game[href='{game.path}']"))
        game.play(*OPENING)
        hurry_until(page.locator(f"img[src='{game.path}/picture.svg?at=6']"))
        expect(page.locator("[data-last-move]")).to_have_text(f"{game.name(1)} plays E2")
        game.players[1].post(f"{game.path}/resign").raise_for_status()
    hurry_until(page.get_by_text("Joint champions"))
    champions = page.locator(".broadcast-figure bdi").all_inner_texts()
    assert champions == page.locator("#leaders li bdi").all_inner_texts()[:2]
    champion = re.compile("|".join(champions))

    page.get_by_role("link", name="Highlights").click()
    expect(page.locator("[data-highlight]").last.locator(".winner")).to_contain_text(champion)
    expect(page.locator("#reel-play")).to_have_attribute("aria-pressed", "true")
    hurry_until(page.locator("#reel-play[aria-pressed=false]"))
    expect(page.locator("#reel-move")).to_have_text("Move 7 / 7")
    assert page.locator("#reel-picture").evaluate("(picture) => picture.naturalWidth") > 0
    page.get_by_role("link", name="Open this replay").click()
    expect(page).to_have_url(re.compile(r"/games/\w+\?at=7&view=all$"))


def test_a_picture_that_arrives_late_does_not_put_the_last_move_back(visit, server):
    game = practice(server.guest(), "self", options=CLASSIC)
    page, held = visit("/healthz"), []
    first_picture = f"**{game.path}/picture.svg?at=1"
    page.route(first_picture, lambda route: held.append(route))
    page.goto("/watch")
    card = page.locator(f"#live a[href='{game.path}']")
    with page.expect_request(first_picture):
        game.play("E5")
    game.play("D4")
    expect(card.locator("img")).to_have_attribute("src", re.compile(r"at=2$"))

    with page.expect_request_finished(lambda request: request == held[0].request):
        held[0].continue_()
    page.wait_for_timeout(300)
    expect(card.locator(".to-move")).to_have_attribute("data-seat", "0", timeout=1000)
