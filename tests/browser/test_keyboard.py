"""A whole game of each kind, with no pointer and no help in finding the focus."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import (
    A_SHORT_WIN_FOR_CROSS,
    CLASSIC,
    button,
    cell,
    duel,
    expect_moves,
    expect_status,
    tab_to,
)
from tests.support.laundry import greediest

pytestmark = pytest.mark.browser

# Rows down and columns across, from the cell that has the focus.
WAY_TO = """(target) => {
    const cells = [...document.querySelectorAll("[role=gridcell]")];
    const width = Math.sqrt(cells.length);
    const [from, to] = [document.activeElement, target].map((each) => Number(each.dataset.cell));
    return [Math.floor(to / width) - Math.floor(from / width), (to % width) - (from % width)];
}"""


@pytest.fixture
def sit_down(server, visit):
    def at_a_game(**terms):
        game = duel(server.guest(), server.guest(), **terms)
        return game, visit(game.path, game.players[0], reduced_motion="reduce")

    return at_a_game


def pick(page, target):
    tab_to(page, page.locator('[role=gridcell][tabindex="0"]'))
    down, across = target.evaluate(WAY_TO)
    vertical = ["ArrowDown"] * down + ["ArrowUp"] * -down
    for key in [*vertical, *["ArrowRight"] * across, *["ArrowLeft"] * -across, "Enter"]:
        page.keyboard.press(key)


def press(page, control):
    tab_to(page, control)
    page.keyboard.press("Enter")


def test_ultimate(sit_down):
    game, page = sit_down(options=CLASSIC)
    for number, name in enumerate(A_SHORT_WIN_FOR_CROSS.split()):
        if number % 2:
            game.play(name)
        else:
            pick(page, cell(page, name))
        expect_moves(page, number + 1)
    expect_status(page, "You win")
    press(page, button(page, "Rematch"))
    page.wait_for_url("**/challenges/*")


def test_tactics(sit_down):
    game, page = sit_down(game="tactics")
    game.send(1, {"buy": []})
    press(page, button(page, "Add: Scout"))
    press(page, button(page, "Buy for 1 gold"))
    expect_moves(page, 2)
    moves = [("C1", "C3"), ("D2", "E3"), ("C3", "C6"), ("E3", "F3")]
    while not (turn := game.turn())["result"]:
        expect_moves(page, turn["actionCount"])
        if turn["toMove"] == [1]:
            game.send(1, {"action": "pass"})
            continue
        if moves:
            for name in moves.pop(0):
                pick(page, page.locator(f'[data-square="{name}"]'))
        else:
            press(page, page.locator('[data-order="pass"]'))
        expect_moves(page, turn["actionCount"] + 1)
    expect_status(page, "You win")


def test_laundry(sit_down):
    game, page = sit_down(game="laundry", options={"target": 60})
    while not (turn := game.turn())["result"]:
        if turn["toMove"] == [1]:
            game.send(1, greediest(game.turn(1)))
        elif "cell" in (move := greediest(turn)):
            pick(page, page.locator(f'[role=gridcell][data-cell="{move["cell"]}"]'))
        else:
            press(page, button(page, "Pass"))
        expect_moves(page, turn["actionCount"] + 1)
    expect(page.locator("#reason")).to_be_visible()
