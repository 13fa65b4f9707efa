import pytest
from playwright.sync_api import expect

import engine
from tests.browser.tables import practice
from tests.support.server import wait_until

pytestmark = pytest.mark.browser


def won_against_level_1(player):
    choose = engine.bot("casual")
    while True:
        game = practice(player, "level-1", game="ultimate", options={"variant": "classic"})
        while True:
            wait_until(lambda game=game: game.turn()["result"] or "validMoves" in game.turn())
            if (turn := game.turn())["result"]:
                break
            game.send(0, choose(turn))
        if turn["result"]["ranks"] == [1, 2]:
            return game


def test_the_lobby_shows_the_ratings_of_the_chosen_form(visit):
    page = visit("/play?game=ultimate&form=classic", phone=True)
    level = page.locator("label:has([name=bot_2][value=level-2])")
    expect(level.get_by_role("radio")).to_be_checked()
    expect(level.locator("small:visible")).to_have_attribute("data-rated-in", "classic")
    page.get_by_text("Options", exact=True).click()
    page.locator("[name=option_variant]").first.check()
    rating = level.locator("[data-rated-in=ultimate]")
    expect(rating).to_be_visible()
    expect(rating).to_contain_text(str(engine.level_ratings("ultimate")["level-2"]))


def test_a_win_offers_the_next_level_on_a_phones_first_screen(visit, server):
    player = server.guest()
    page = visit(won_against_level_1(player).path, player, phone=True)
    offer = page.get_by_role("button", name="Play Level 2")
    expect(offer).to_be_in_viewport(ratio=1)
    offer.click()
    expect(page.locator("#players")).to_contain_text("Level 2")
    expect(page.locator("#next-level")).to_be_hidden()
