"""How a game's page tells of each ending, and of a session that ends."""

import re

from playwright.sync_api import expect

from tests.browser.tables import (
    CLASSIC,
    Game,
    button,
    cell,
    duel,
    expect_moves,
    expect_status,
    practice,
)
from tests.support.server import wait_until

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def confirm(page, name):
    button(page, name).click()
    page.get_by_role("dialog").get_by_role("button", name=name).click()


def copied_link(page):
    page.get_by_role("button", name="Copy a link to this move").click()
    expect(page.locator("#notice")).to_contain_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_aborting_asks_first_says_who_and_calls_the_series_off(server, visit):
    game = duel(server.guest(), server.guest(), bestOf=3)
    page = visit(game.path, game.players[1], phone=True)
    expect(button(page, "Abort")).to_be_visible()
    expect(button(page, "Resign")).to_be_hidden()
    button(page, "Abort").click()
    expect(page.get_by_role("dialog")).to_contain_text("the series is called off")
    button(page, "Cancel").click()
    assert game.turn()["result"] is None
    confirm(page, "Abort")
    expect_status(page, "Game aborted")
    name = game.turn()["players"][1]["name"]
    expect(page.locator("#reason")).to_have_text(
        re.compile(rf"^{name} aborted the game\..* The series is called off\.$")
    )


def test_resigning_from_a_larger_game_gives_an_ending_and_a_way_on(server, visit):
    players = [server.guest() for _ in range(3)]
    made = players[0].post("/challenges", json={"game": "ultimate", "players": 3}).json()
    for player in players[1:]:
        game_id = player.post(f"/challenges/{made['challengeId']}/accept").json()["gameId"]
    players.sort(key=lambda player: player.get(f"/games/{game_id}/state").json()["seat"])
    game = Game(game_id, players)
    game.play("A1", "E5", "I9")
    page = visit(game.path, players[0], phone=True)
    confirm(page, "Resign")
    expect_status(page, "You resigned")
    expect(page.locator("#reason")).to_have_text("The others play on.")
    expect(page.get_by_role("link", name="New game")).to_be_visible()
    expect(button(page, "Rematch")).to_be_hidden()

    page.goto(practice(players[0], players=4).path)
    confirm(page, "Resign")
    expect(page.locator("#reason")).to_contain_text("Only house bots were left")
    expect_status(page, "You resigned")
    expect(page.get_by_role("link", name="New game")).to_be_visible()


def test_a_session_that_ends_in_a_game_says_so_with_a_link_that_comes_back(server, visit):
    person = server.sign_up("Dana")
    game = practice(person)
    page = visit(game.path, person, phone=True)
    expect_status(page, "Your turn")
    page.context.clear_cookies(name="sessionid")
    cell(page, "E5").click()
    notice = page.locator("#signed-out")
    expect(notice).to_contain_text("You are signed out")
    back = f"/accounts/login/?next={game.path.replace('/', '%2F')}"
    expect(notice.get_by_role("link", name="Sign in")).to_have_attribute("href", back)
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("body")).not_to_contain_text("Bearer")

    token = person.headers["X-Session-Token"]
    page.context.add_cookies([{"name": "sessionid", "value": token, "url": server.url}])
    expect(notice).to_be_hidden()
    cell(page, "E5").click()
    wait_until(game.history)


def test_moves_are_numbered_as_their_links_are_and_a_link_keeps_its_view(server, visit):
    game = duel(server.guest(), server.guest(), game="tactics")
    for _action in range(4):
        seat = game.turn()["toMove"][0]
        game.send(seat, game.turn(seat)["validMoves"][0])
    page = visit(game.path, game.players[1], permissions=CLIPBOARD)
    expect(page.locator("#moves .number")).to_have_text(["1", "2", "3", "4"])
    assert copied_link(page) == f"{server.url}{game.path}?at=4"

    game.players[0].post(f"{game.path}/resign")
    page.goto(f"{game.path}?at=3")
    expect_status(page, "Move 3 of 5")
    assert copied_link(page) == f"{server.url}{game.path}?at=3&view=1"


def test_the_clip_dialog_says_why_a_stretch_is_refused(server, visit):
    game = duel(server.guest(), server.guest(), options=CLASSIC)
    game.play("E5", "D4", "A1")
    game.players[1].post(f"{game.path}/resign")
    page = visit(game.path, phone=True)
    expect_moves(page, 4)
    button(page, "Download a clip").click()
    page.get_by_label("From move").fill("3")
    for last, reason in (
        ("9", "This game has 4 moves."),
        ("2", "A clip must end after it starts."),
    ):
        page.get_by_label("Up to move").fill(last)
        button(page, "Download GIF").click()
        expect(page.locator("#clip [role=status]")).to_have_text(reason)
