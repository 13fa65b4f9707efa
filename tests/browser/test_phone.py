"""On a phone: what the others did, threats and endings, with no word of the API's."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import button, cell, duel, expect_cell, expect_status, table_of
from tests.support.server import wait_until

pytestmark = pytest.mark.browser

SHORT = {"width": 390, "height": 720}
NARROW = {"width": 320, "height": 568}
LARGE_TEXT = "document.documentElement.style.fontSize = '150%'"


def expect_in_sight(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)


def test_at_a_table_of_four_each_move_since_your_turn_is_marked_and_a_tap_away(server, visit):
    game = table_of([server.guest() for _ in range(4)])
    game.play("N14", "C3", "nuke X20", "mirror F9")
    page = visit(game.path, game.players[0], phone=True, viewport=SHORT, reduced_motion="reduce")
    lines = ["plays C3", "arms a nuke on macro W20", "mirrors F9 and V19"]
    told = [f"{game.name(seat)} {line}" for seat, line in enumerate(lines, 1)]
    expect(page.locator("#last-move li")).to_have_text(told)
    marked = page.locator(".cells .last").evaluate_all("all => all.map((each) => each.ariaLabel)")
    assert {label.split(",")[0] for label in marked} == {"C3", "X20", "F9", "V19"}
    expect(page.locator("#warning")).to_contain_text("Nuke on macro W20")
    expect_in_sight(page, "#warning", "#board", "#last-move")

    button(page, told[1]).tap()
    wait_until(lambda: cell(page, "X20").bounding_box()["width"] > 30)
    expect(cell(page, "X20")).to_be_in_viewport()
    expect_in_sight(page, ".ruler.letters :text-is('X')", ".ruler.numbers :text-is('20')")

    button(page, "Whole board").tap()
    button(page, "Anchor").tap()
    cell(page, "R5").tap()
    wait_until(lambda: cell(page, "R5").bounding_box()["width"] > 30)
    expect_in_sight(page, "#board", ".prompt")
    cell(page, "R5").tap()
    expect_cell(page, "R5", "Cross, anchored")
    expect(page.locator("#last-move li")).to_have_text([f"{game.name(0)} anchors R5"])


def test_tactics_with_large_text_is_told_whole_from_the_shop_to_the_end(server, visit):
    clock = {"turnSeconds": None, "bankSeconds": 600, "incrementSeconds": 10}
    game = duel(server.guest(), server.guest(), game="tactics", **clock)
    game.send(1, {"buy": ["mine"]})
    page = visit(game.path, game.players[0], phone=True, viewport=NARROW, reduced_motion="reduce")
    page.evaluate(LARGE_TEXT)
    another_blade = button(page, "Add: Extra blade")
    another_blade.tap()
    another_blade.tap(force=True)
    expect(page.locator("#notice")).to_contain_text("The limit for extra blade is 1")
    expect_in_sight(page, "#notice")
    button(page, "Buy for 4 gold").tap()
    expect_status(page, "Your turn")
    expect_in_sight(page, "#board")

    cell(page, "C1").tap()
    cell(page, "C2").tap()
    expect(page.locator(".advice")).to_contain_text("Tap again")
    expect_in_sight(page, ".advice")
    cell(page, "C2").tap()
    expect_status(page, "Waiting for " + game.name(1))
    game.send(1, {"piece": "blade-1", "to": "F6"})
    game.send(1, {"action": "mine", "position": "F5"})
    told = [re.compile("Enemy blade 1: F8 → F6; .* node on F6"), "The enemy took a hidden action"]
    expect(page.locator("#last-move li")).to_have_text(told)
    page.reload()
    page.evaluate(LARGE_TEXT)
    expect(page.locator("#last-move li")).to_have_text(told)
    page.locator("#last-move").evaluate("(lines) => lines.scrollIntoView({block: 'end'})")
    expect_in_sight(page, "#board", "#last-move li:first-child", "#last-move li:last-child")
    expect(page.locator("main")).not_to_contain_text(re.compile(r"blade-\d|extra_blade|F5"))
    assert page.evaluate("document.documentElement.scrollWidth") == NARROW["width"]

    page.locator("#resign").scroll_into_view_if_needed()
    game.players[1].post(f"{game.path}/resign").raise_for_status()
    expect_status(page, "You win")
    expect(page.locator("#reason")).to_have_text(f"{game.name(1)} resigned.")
    expect(page.locator("#last-move")).not_to_contain_text("resigned")
    expect_in_sight(page, "#status", "#reason", "#rematch", "#new-game")


def test_a_replays_move_stands_where_its_ending_did_and_the_scrubber_stays_put(server, visit):
    game = duel(server.guest(), server.guest())
    game.play("E5", "A1")
    game.players[1].post(f"{game.path}/resign").raise_for_status()
    page = visit(game.path, phone=True, viewport=SHORT, reduced_motion="reduce")
    expect_in_sight(page, "#status", "#reason", "#scrubber")
    reason, scrubber = (page.locator(each).bounding_box() for each in ("#reason", "#scrubber"))

    page.locator("#scrubber").fill("1")
    expect(page.locator("#last-move")).to_have_text(f"{game.name(0)} plays E5")
    expect(page.locator("#reason")).to_be_hidden()
    assert page.locator("#last-move").bounding_box()["y"] == pytest.approx(reason["y"], abs=1)
    assert page.locator("#scrubber").bounding_box()["y"] == pytest.approx(scrubber["y"], abs=6)


def test_times_are_on_the_readers_own_clock_and_a_balance_is_shown_whole(server, visit):
    page = visit("/wallet", server.sign_up("Ana"), timezone_id="Asia/Kolkata", locale="en-GB")
    expect(page.locator("main")).to_contain_text("A new day starts at 5:30.")
    expect(page.locator("#history time").first).to_contain_text("GMT+5:30")
    expect(page.locator("main")).not_to_contain_text("UTC")

    page.set_viewport_size(NARROW)
    page.evaluate(LARGE_TEXT)
    balance = page.locator(".header-balance [data-balance]")
    assert balance.evaluate("(figure) => figure.scrollWidth <= figure.clientWidth")


def test_the_buttons_above_the_tournaments_stand_clear_of_the_words(visit):
    page = visit("/tournaments", phone=True, viewport=SHORT)
    words, buttons = (each.bounding_box() for each in page.locator(".page-head p").all())
    assert buttons["y"] - (words["y"] + words["height"]) >= 8
