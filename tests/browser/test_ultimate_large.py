import pytest
from playwright.sync_api import expect

from tests.browser.tables import button, cell, expect_cell, expect_moves, expect_status, practice
from tests.support.server import wait_until


@pytest.fixture
def game(server):
    return practice(server.guest(), players=4)


def place_of(page, name="N14"):
    return cell(page, name).bounding_box()


def swipe(page, *fingers):
    """Each finger goes from one point to another, all at once."""
    touch = page.context.new_cdp_session(page)
    for step in range(7):
        points = [
            {"id": finger, "x": x + (to_x - x) * step / 6, "y": y + (to_y - y) * step / 6}
            for finger, (x, y, to_x, to_y) in enumerate(fingers)
        ]
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate("new Promise(requestAnimationFrame)")


def test_four_players_against_bots_is_playable_with_zoom_and_pan(game, visit):
    page = visit(game.path, game.players[0])
    expect(page.locator("[role=gridcell]")).to_have_count(729)
    whole = place_of(page)
    cell(page, "N14").hover()
    page.mouse.wheel(0, -200)
    expect(page.locator(".zoomed")).to_have_count(1)
    button(page, "Zoom in").click()
    near = place_of(page)
    assert near["width"] > 2 * whole["width"]

    x, y = near["x"] + 10, near["y"] + 10
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 120, y - 80, steps=4)
    page.mouse.up()
    moved = place_of(page)
    assert (moved["x"] - near["x"], moved["y"] - near["y"]) == pytest.approx((120, -80), abs=1)
    assert game.history() == []

    cell(page, "N14").click()
    expect_moves(page, 4)
    expect_status(page, "Your turn")
    assert game.history()[0] == "X plays N14"
    button(page, "Whole board").click()
    assert place_of(page, "N14")["width"] == pytest.approx(whole["width"], abs=1)


def test_the_keyboard_zooms_and_the_board_follows_its_focus(game, visit):
    page = visit(game.path, game.players[0])
    cell(page, "N14").focus()
    for key in ("+", "+", "+", "Home"):
        page.keyboard.press(key)
    expect(cell(page, "A14")).to_be_in_viewport()
    expect(cell(page, "AA14")).not_to_be_in_viewport()


def test_fingers_pinch_and_pan_and_a_move_takes_two_taps(game, visit):
    page = visit(game.path, game.players[0], phone=True)
    whole = place_of(page)
    x, y = whole["x"], whole["y"]
    swipe(page, (x - 30, y, x - 90, y), (x + 30, y, x + 90, y))
    near = place_of(page)
    assert near["width"] == pytest.approx(3 * whole["width"], rel=0.1)
    swipe(page, (x, y, x, y - 60))
    assert place_of(page)["y"] == pytest.approx(near["y"] - 60, abs=2)

    cell(page, "N14").tap()
    expect(page.locator(".prompt")).to_contain_text("Tap again")
    assert game.history() == []
    cell(page, "N14").tap()
    expect_cell(page, "N14", "Cross")

    button(page, "Whole board").tap()
    swipe(page, (x, y, x, y - 120))
    wait_until(lambda: page.evaluate("scrollY") > 0)
