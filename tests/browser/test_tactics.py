import re

import pytest
from playwright.sync_api import expect

import engine
from tests.browser.tables import button, duel, expect_moves, expect_status, practice
from tests.support.browser import serious_accessibility_faults

pytestmark = pytest.mark.browser

PASS = {"action": "pass"}


@pytest.fixture
def players(server):
    with server.guest() as one, server.guest() as other:
        yield one, other


def started(players, baskets=((), ()), actions=(), **options):
    """An action is like "blade-1 C3", "mine E3" or "pass", and is made by whoever is to move."""
    game = duel(*players, game="tactics", options=options)
    for seat, basket in enumerate(baskets):
        turn = game.send(seat, {"buy": list(basket)})
    for action in actions:
        name, _, to = action.partition(" ")
        move = {"action": name, "position": to} if name in ("mine", action) else None
        turn = game.send(turn["toMove"][0], move or {"piece": name, "to": to})
    return game


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


def expect_square(page, name, words):
    expect(square(page, name)).to_have_attribute("aria-label", re.compile(re.escape(words)))


def order(page, action):
    return page.locator(f'[data-order="{action}"]')


def test_a_game_is_played_from_the_shop_to_its_end(players, visit):
    game = duel(*players, game="tactics")
    page = visit(game.path, game.players[1], reduced_motion="reduce")
    button(page, "Add: Extra blade").click()
    square(page, "E8").click()
    expect(page.locator(".purse")).to_have_text("3 of 10 gold left")
    button(page, "Add: Scout").click()
    button(page, "Add: Mine").click(force=True)
    expect(page.locator("#notice")).to_have_text("That costs 11 gold, and you have 10.")

    page.reload()

    expect(button(page, "Fortify: Nexus")).to_have_attribute("aria-pressed", "true")
    button(page, "Buy for 8 gold").click()
    expect(page.locator(".advice")).to_have_text("Waiting for your opponent to finish shopping.")
    game.send(0, {"buy": []})
    expect_square(page, "E8", "Nexus (yours), 2 HP")
    expect_square(page, "D7", "Blade 3 (yours)")
    assert square(page, "E8").bounding_box()["y"] > square(page, "D1").bounding_box()["y"]

    game.send(0, PASS)
    for origin, node in (("F8", "F6"), ("C8", "C6"), (None, None), ("F6", "F3")):
        count = game.turn()["actionCount"]
        expect_moves(page, count)
        if origin:
            square(page, origin).click()
            square(page, node).click()
            expect_square(page, node, "Node (yours)")
        else:
            game.send(0, PASS)
        expect_moves(page, count + 1)
    for count in (1, 2, 3):
        order(page, "pass").click()
        expect_status(page, re.compile("Waiting"))
        game.send(0, PASS)
        if count < 3:
            expect(page.locator("#warning")).to_contain_text(f"{count} of the 3 turns")
    expect_status(page, "You win")
    expect(page.locator("#reason")).to_contain_text("Domination")


def test_targets_are_lit_and_previewed_and_a_dragged_blade_captures(players, visit):
    game = started(players, actions=["blade-1 C3", "blade-2 C6", "pass"], map="rift")
    page = visit(game.path, game.players[0], color_scheme="dark")
    expect_square(page, "D8", "D8, Fog")
    square(page, "C3").click()
    lit = page.locator(".target").evaluate_all("(all) => all.map((s) => s.dataset.square)")
    moves = game.turn()["validMoves"]
    assert sorted(lit) == [move["to"] for move in moves if move.get("piece") == "blade-1"]
    expect_square(page, "C6", "capture, claim the node")
    square(page, "A3").hover()
    expect(page.locator(".advice")).to_have_text("Blade 1 to A3. Is carried to H6.")
    assert page.locator(".ghosts .piece").bounding_box() == square(page, "H6").bounding_box()
    assert serious_accessibility_faults(page) == []
    square(page, "H4").click()
    expect(page.locator("#notice")).to_contain_text("Your blade 1 can't reach H4.")

    square(page, "C3").drag_to(square(page, "C6"))

    expect_square(page, "C6", "Blade 1 (yours), 1 HP, has acted, Node (yours)")
    expect(page.locator('.side[data-seat="1"]').get_by_label("Blade 2")).to_be_visible()
    expect(page.locator(".turn-line")).to_contain_text("1 action left")
    board = game.turn()["board"]
    expect(page.locator(".piece")).to_have_count(len(board["yourPieces"] + board["enemyPieces"]))


def test_a_first_tap_previews_and_a_mine_is_unseen_until_it_goes_off(players, visit):
    game = started(players, baskets=(["mine"], []), actions=["blade-1 C4"])
    game.send(1, PASS)
    game.send(0, {"action": "mine", "position": "C5"})
    game.send(0, PASS)
    page = visit(game.path, game.players[1], phone=True)
    expect(square(page, "C5")).to_have_attribute("aria-label", "C5, Fog")
    square(page, "C8").tap()
    square(page, "C5").tap()
    expect(page.locator(".advice")).to_have_text("Blade 2 to C5. Tap again to play.")
    assert game.turn()["actionsRemaining"] == 2
    square(page, "C5").tap()
    expect(page.locator("#last-move")).to_contain_text("mine went off on C5")
    expect(page.locator('.piece[data-seat="1"]')).to_have_count(4)

    order(page, "lockdown").tap()
    expect(page.locator(".zone")).to_have_count(8)
    assert game.turn()["board"]["lockdownTurn"] == [None, None]
    order(page, "lockdown").tap()
    expect(order(page, "lockdown")).to_contain_text("turn 14")
    expect_square(page, "E6", "Lockdown (yours)")


def test_the_keyboard_shops_moves_overclocks_lays_a_mine_and_flips(players, visit):
    game = duel(*players, game="tactics")
    game.send(1, {"buy": []})
    page = visit(game.path, game.players[0], reduced_motion="reduce")

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    for name in ("Add: Mine", "Add: Overclock", "Buy for 4 gold"):
        button(page, name).press("Enter")
    expect_status(page, "Your turn")
    expect(square(page, "D1")).to_be_focused()
    order(page, "overclock").press("Enter")
    expect(page.locator(".turn-line")).to_contain_text("2 actions left")
    order(page, "mine").press("Enter")
    press("ArrowUp", "ArrowUp", "Enter")
    expect_moves(page, 4)
    expect_square(page, "D3", "your mine")
    press("ArrowDown", "Enter", "Escape")
    expect(page.locator(".target")).to_have_count(0)
    press("Enter", "ArrowUp", "ArrowLeft", "Enter")
    expect_square(page, "C3", "Anchor (yours), 2 HP, Node (yours)")
    press("f")
    expect(page.get_by_role("gridcell").first).to_have_attribute("data-square", "H1")


def test_a_shared_device_hides_each_basket_from_the_other_seat(players, visit):
    game = practice(players[0], "self", game="tactics")
    page = visit(game.path, players[0], reduced_motion="reduce")
    button(page, "Show my board").click()
    button(page, "Add: Scout").click()
    button(page, "Buy for 1 gold").click()
    expect(page.locator("#cover")).to_be_visible()
    expect(page.locator("#panel")).to_be_empty()
    button(page, "Show my board").click()
    expect(page.locator(".purse")).to_have_text("10 of 10 gold left")
    expect(page.locator(".sides")).not_to_contain_text("Scout")
    expect_square(page, "E1", "E1, Fog")


def test_the_board_has_a_name_for_all_that_the_engine_offers(visit):
    page = visit("/rules")
    named = page.evaluate(
        """async () => Object.fromEntries(Object.entries(await import("/static/tactics/words.js"))
             .map(([name, words]) => [name, Object.keys(words)]))"""
    )
    view = engine.new_game("tactics").view(0)
    commanders = next(o for o in engine.games["tactics"].options if o.name == "commanders")
    assert set(named["ITEMS"]) == set(view["limits"])
    assert set(named["PIECES"]) == {piece["type"] for piece in view["yourPieces"]}
    assert set(named["COMMANDERS"]) == {choice.key for choice in commanders.choices}
