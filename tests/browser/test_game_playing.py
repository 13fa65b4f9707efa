import re

import pytest
from playwright.sync_api import expect

from tests.browser.tables import (
    A_SHORT_WIN_FOR_CROSS,
    CLASSIC,
    button,
    cell,
    duel,
    expect_cell,
    expect_moves,
    expect_status,
    practice,
)
from tests.support.browser import serious_accessibility_faults


@pytest.fixture
def game(server):
    return duel(server.guest(), server.guest())


def test_two_people_play_to_the_end_one_on_a_phone_and_then_play_again(server, visit):
    game = duel(server.sign_up("Alice"), server.guest(), options=CLASSIC)
    desk, phone = visit(game.path, game.players[0]), visit(game.path, game.players[1], phone=True)
    expect(desk).to_have_title(re.compile("Your turn"))
    for number, name in enumerate(A_SHORT_WIN_FOR_CROSS.split()):
        page = (desk, phone)[number % 2]
        expect_cell(page, name, "empty, playable")
        (cell(page, name).tap if page is phone else cell(page, name).click)()
        expect_moves(page, number + 1)
    expect_status(desk, "You win")
    expect_status(phone, f"{game.turn()['players'][0]['name']} wins")
    expect(phone.locator("#reason")).to_have_text(f"{game.name(0)} claimed three macros in a row.")
    expect(phone.locator("[data-score]")).to_have_text(["6", "0"])
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    invited = [page.locator("#outcome").get_by_text("Sign up").count() for page in (desk, phone)]
    assert invited == [player["kind"] == "guest" for player in game.turn()["players"]]
    with desk.expect_download() as download:
        desk.get_by_role("link", name="Download replay").click()
    assert '"reason":"line"' in download.value.path().read_text()

    button(desk, "Rematch").click()
    expect(desk).to_have_url(re.compile("/challenges/"))
    button(phone, "Rematch").tap()
    expect_status(phone, "Your turn")


def test_a_spectator_sees_a_move_arrive_and_has_no_controls(game, visit):
    page = visit(game.path)
    expect_cell(page, "E5", "empty$")
    game.play("E5")
    expect_cell(page, "E5", "Cross, last move")
    expect(page.locator("#spoken")).to_have_text(f"{game.name(0)} plays E5")
    expect(page.locator(".to-move .clock")).to_have_text(re.compile(r"^(10:00|9:\d\d)$"))
    expect(page.locator(".special, #resign, #abort, #rematch")).to_have_count(0)


def test_the_clock_goes_by_the_servers_time_on_a_device_that_is_an_hour_out(game, visit):
    page = visit("/healthz", game.players[0])
    page.add_init_script("const now = Date.now; Date.now = () => now() + 3_600_000")
    page.goto(game.path)
    expect(page.locator(".to-move .clock")).to_have_text(re.compile(r"^9:\d\d$"))


def test_the_clock_is_right_again_after_a_jump_between_the_two_times(game, visit):
    page = visit(game.path)
    expect(page.locator(".to-move .clock")).to_have_text(re.compile(r"^9:\d\d$"))
    page.evaluate("() => { const now = Date.now; Date.now = () => now() + 3_600_000 }")
    game.play("E5")
    expect_cell(page, "E5", "Cross, last move")
    expect(page.locator(".to-move .clock")).to_have_text(re.compile(r"^9:\d\d$"))


def test_arrow_keys_and_the_move_list_step_through_the_past(game, visit):
    game.play(*["A1", "B1", "D1", "E1", "G1", "H1", "A4", "B4", "D4", "E4", "G4", "H4"])
    page = visit(game.path, game.players[0])
    expect_moves(page, 12)
    page.keyboard.press("ArrowLeft")
    expect_cell(page, "H4", "empty$")
    page.get_by_role("button", name=f"{game.name(0)} plays A1").click()
    expect_cell(page, "B1", "empty$")
    cell(page, "I9").click()
    page.keyboard.press("ArrowRight")
    expect_cell(page, "B1", "Ring, last move")
    game.play("A9")
    expect_moves(page, 13)
    expect_cell(page, "A9", "empty$")
    button(page, "Back to the present").click()
    expect_cell(page, "A9", "Cross, last move")


def test_resigning_asks_first_and_a_series_goes_on_by_itself(server, visit):
    game = practice(server.guest(), bestOf=3)
    page = visit(game.path, game.players[0])
    button(page, "Resign").click()
    button(page, "Cancel").click()
    assert game.turn()["result"] is None
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator("#reason")).to_contain_text("resigned.")
    expect_status(page, "RandomBot wins this game")
    expect(page.locator("#next-game")).to_contain_text("Next game in")
    expect(page.locator(".game-heading")).to_contain_text("Game 2 · best of 3")
    expect(page.locator(".remarks")).to_have_text(["1 win", "You0 wins"])


def test_zen_hides_the_rest_and_muting_is_remembered(game, visit):
    page = visit(game.path, game.players[0])
    expect_status(page, "Your turn")
    page.keyboard.press("m")
    page.keyboard.press("z")
    expect(page.locator("#moves")).to_be_hidden()
    page.reload()
    expect(button(page, "Mute")).to_have_attribute("aria-pressed", "true")


def test_pass_and_play_covers_the_board_once_something_is_hidden(server, visit):
    game = practice(server.guest(), "self")
    page = visit(game.path, game.players[0])
    for name in ("A1", "I9"):
        expect_cell(page, name, "empty, playable")
        cell(page, name).click()
    expect_cell(page, "E5", "empty, playable")
    button(page, "Bait").click()
    cell(page, "E5").click()
    expect(page.locator("#cover h2")).to_have_text("Pass the device to Ring")
    assert not re.search("your bait|it is E5|gridcell", page.content())

    button(page, "Show my board").click()
    expect_cell(page, "E5", "Cross, suspect")
    assert not re.search("your bait|it is E5", page.content())
    cell(page, "I9").click()
    expect(page.locator("#notice")).to_have_text("I9 is already taken.")
    page.locator('[aria-label$="empty, playable"]').first.click()
    expect(page.locator("#cover h2")).to_have_text("Pass the device to Cross")
    page.reload()
    expect(page.locator("#cover h2")).to_have_text("Pass the device to Cross")
    assert not re.search('your bait|it is E5|gridcell|"bait": true', page.content())
    button(page, "Show my board").click()
    expect_cell(page, "E5", "Cross, your bait")


def test_axe_finds_nothing_serious_in_a_half_made_move_or_a_result(game, visit):
    game.play("A1", "bait I9", "emp E5", "nuke B2")
    page = visit(game.path, game.players[0])
    button(page, "Push").click()
    cell(page, "A1").click()
    assert serious_accessibility_faults(page) == []
    game.players[0].post(f"{game.path}/resign")
    expect(button(page, "Rematch")).to_be_visible()
    assert serious_accessibility_faults(page) == []
