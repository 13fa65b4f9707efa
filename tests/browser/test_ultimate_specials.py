import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import (
    button,
    cell,
    duel,
    expect_cell,
    expect_moves,
    expect_previewed,
    expect_status,
    practice,
    tab_to,
)

PLENTY = {"uses": {"utility": 9, "tactical": 9, "spectacle": 9}}
ONE_OF_EACH = {"uses": {"utility": 1, "tactical": 1, "spectacle": 1}}


@pytest.fixture
def game(server):
    return duel(server.guest(), server.guest(), options=PLENTY)


def choose(page, *choices):
    """Clicks cells and buttons, by name."""
    for choice in choices:
        (cell if re.fullmatch(r"[A-Z]\d", choice) else button)(page, choice).click()


def test_all_eleven_specials_are_played_through_the_pages_controls(game, visit):
    page = visit(game.path, game.players[0])
    script = [
        (["Mirror", "A1"], "X mirrors A1 and I9", "B1", None),
        (["Sandwich", "C1"], "X sandwiches from C1; X claims macro B2", "E5", None),
        (["Overwrite", "E5"], "X overwrites E5", "G4", None),
        (["Push", "G4", "Right"], "X pushes G4 right", "D1", None),
        (["Anchor", "A9"], "X anchors A9", "G1", None),
        (["Placement", "A5"], "X starts a relay from A5", "A4", ("relay", "sent to macro B5")),
        (
            ["Dictator", "D9", "G2", "Sentence"],
            "X plays D9 and sentences O to macro H2",
            "H3",
            ("sentence", "sentenced to macro H2 for a turn"),
        ),
        (["EMP", "D7"], "X fires an EMP at macro E8", "F7", ("dead-zone", "works in macro E8")),
        (["Nuke", "G1"], "X arms a nuke on macro H2", "C7", ("nuke", "Nuke on macro H2")),
        (["Bait", "H2"], "X hides a bait among", "nuke B5", None),
    ]
    for number, (choices, line, reply, in_force) in enumerate(script):
        expect_status(page, "Your turn")
        choose(page, *choices)
        expect_moves(page, 2 * number + 1)
        assert game.history()[-1].startswith(line)
        if in_force:
            expect(page.locator(f".conditions .{in_force[0]}")).to_have_count(1)
            said_in = "#warning" if in_force[0] == "nuke" else ".in-force"
            expect(page.locator(said_in)).to_contain_text(in_force[1])
        game.play(reply)
    expect_status(page, "Your turn")
    choose(page, "Gravity", "Down")
    expect(page.locator("#last-move")).to_contain_text(f"{game.name(0)} turns gravity down")


def test_hovering_previews_and_a_wrong_target_is_explained_by_the_server(game, visit):
    game.play("D4", "E4", "anchor I1", "A5")
    page = visit(game.path, game.players[0])
    choose(page, "Sandwich")
    expect(page.locator(".lit")).to_have_count(1)
    cell(page, "F4").hover()
    expect_previewed(page, "E4", "F4")
    expect(page.locator(".prompt")).to_contain_text("Claims macro E5.")
    choose(page, "A9")
    expect(page.locator("#notice")).to_contain_text("Sandwich needs enemy markers between")
    button(page, "Anchor").click(force=True)
    expect(page.locator("#notice")).to_have_text("Anchor is cooling down for 1 more turn.")
    choose(page, "Gravity")
    button(page, "Up").hover()
    expect_previewed(page, "D4", "E4", "A5", "D1", "E1", "A1")
    assert len(game.history()) == 4


def test_on_a_phone_the_first_tap_previews_and_the_second_plays(game, visit):
    game.play("D4", "E4")
    page = visit(game.path, game.players[0], phone=True)
    button(page, "Push").tap()
    cell(page, "D4").tap()
    cell(page, "D3").tap()
    expect_previewed(page, "D3", "D4")
    cell(page, "E4").tap()
    expect_previewed(page, "D4", "E4", "F4")
    assert len(game.history()) == 2
    cell(page, "E4").tap()
    expect_cell(page, "F4", "Ring")


def test_a_reload_keeps_a_dictator_draft_of_which_nothing_was_sent(server, visit):
    game = practice(server.guest(), "self", players=3)
    page = visit(game.path, game.players[0])
    expect_cell(page, "A1", "empty, playable")
    choose(page, "Dictator", "A1")
    expect(button(page, "Sentence")).to_be_disabled()
    choose(page, "Change cell", "B1", "E2", "H2", "K2", "Triangle", "B5", "E5", "E5")
    page.reload()
    expect(page.locator(".ghosts .sentence")).to_have_count(3)
    assert game.history() == []
    choose(page, "Sentence")
    expect_status(page, "Ring to move")
    assert game.history() == ["X plays B1 and sentences O to macro H2/K2 and Δ to macro B5"]
    expect(button(page, "Dictator")).to_have_attribute("aria-pressed", "false")


def test_a_paid_special_shows_its_price_asks_and_is_charged_once(server, visit):
    alice = server.sign_up("Alice")
    game = practice(alice, "self", options=ONE_OF_EACH)
    game.play("anchor A1", "I9")
    price, balance = game.turn()["prices"]["utility"], alice.get("/wallet").json()["balance"]
    page = visit(game.path, alice)
    expect(button(page, "Placement")).to_have_accessible_name(f"Placement, {price} credits")
    choose(page, "Placement", "E5")
    expect(page.get_by_role("dialog")).to_contain_text(f"You have {balance} credits.")
    choose(page, "Cancel")
    assert len(game.history()) == 2
    choose(page, "E5")
    button(page, f"Pay {price} credits").dblclick()
    expect(page.locator("[data-balance]")).to_have_text(str(balance - price))
    assert game.history()[2:] == ["X starts a relay from E5"]
    assert alice.get("/wallet").json()["balance"] == balance - price


def test_too_few_credits_are_explained_with_a_link_to_the_wallet(server, visit):
    alice = server.sign_up("Alice")
    price = practice(alice).turn()["prices"]["spectacle"]
    for _ in range(alice.get("/wallet").json()["balance"] // price + 1):
        game = practice(alice, "self", options=ONE_OF_EACH)
        game.play("nuke B2", "I9")
        move = {"type": "gravity", "direction": "up", "pay": True, "nonce": game.turn()["nonce"]}
        alice.post(f"{game.path}/move", json=move)
    page = visit(game.path, alice)
    expect_status(page, "Cross to move")
    choose(page, "Gravity", "Up")
    expect(page.get_by_role("dialog")).to_contain_text(f"This move costs {price} credits")
    expect(page.get_by_role("link", name="Open your wallet")).to_have_attribute("href", "/wallet")


def test_a_guest_is_told_that_paid_specials_need_an_account(server, visit):
    game = practice(server.guest(), "self", options=ONE_OF_EACH)
    game.play("anchor A1", "I9")
    page = visit(game.path, game.players[0])
    expect_status(page, "Cross to move")
    choose(page, "Placement")
    link = page.get_by_role("dialog").get_by_role("link", name="Sign up")
    expect(link).to_have_attribute("href", f"/accounts/signup/?next={game.path}")


def test_moves_and_specials_are_played_by_keyboard_alone(game, visit):
    page = visit(game.path, game.players[0])

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    expect_status(page, "Your turn")
    tab_to(page, cell(page, "E5"))
    press("ArrowUp", "Home", "Enter")
    expect_moves(page, 1)
    game.play("B4")
    expect_status(page, "Your turn")
    tab_to(page, button(page, "Mirror"))
    press("Enter")
    expect_previewed(page, "A1", "I9")
    press("Escape")
    expect_previewed(page, "A1")
    tab_to(page, button(page, "Push"))
    press("Enter", "Space", "ArrowRight")
    expect_previewed(page, "A4", "B4", "C4")
    press("Enter")
    expect(page.locator("#spoken")).to_contain_text(f"{game.name(0)} pushes A4 right")
