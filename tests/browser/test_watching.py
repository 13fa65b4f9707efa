import re

import pytest
from playwright.sync_api import expect

import engine
from engine.cells import read_cell
from tests.browser.tables import button, duel, expect_cell, expect_moves, expect_status, practice
from tests.support.browser import serious_accessibility_faults
from tests.support.server import ROOT

# Every pixel is worked out by the processor.
SMALL = {"viewport": {"width": 360, "height": 640}}
OPENING = ["A1", "B1", "D1", "E1", "G1", "H1", "A4", "B4", "D4", "E4", "G4", "H4"]
LOSE_CONTEXT = "(c) => c.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()"
FETCHED_THREE = "performance.getEntriesByType('resource').some(({name}) => name.includes('three'))"

needs_three = pytest.mark.skipif(
    not (ROOT / "static" / "vendor" / "three").exists(), reason="needs three.js: run `make vendor`"
)


@pytest.fixture
def game(server):
    return duel(server.guest(), server.guest())


def finish(game):
    game.players[0].post(f"{game.path}/resign?seat=0").raise_for_status()
    return game


def expect_rendered(page, at):
    expect(page.locator("#scene canvas")).to_have_attribute("data-at", str(at), timeout=90_000)


def expect_flat(page):
    expect(page.locator("#scene")).to_be_hidden()
    expect(page.locator("#board")).to_have_css("opacity", "1")


@needs_three
def test_a_spectator_follows_in_3d_through_a_restart_and_may_choose_flat(server, game, visit):
    page = visit(game.path, flat=False, reduced_motion="reduce", **SMALL)
    expect_rendered(page, 0)
    picture = page.locator("#scene canvas").screenshot
    empty = picture()
    game.play("E5")
    expect_rendered(page, 1)
    assert picture() != empty
    expect_cell(page, "E5", "Cross")

    assert '"level": "ERROR"' not in server.output, "a restart would wipe this from the log"
    server.stop()
    server.start()
    game.play("A1")
    expect_rendered(page, 2)

    button(page, "3D").click()
    expect_flat(page)
    page.reload()
    expect_cell(page, "A1", "Ring")
    expect_flat(page)
    assert not page.evaluate(FETCHED_THREE)


@needs_three
@pytest.mark.parametrize("name", ["tactics", "laundry"])
def test_a_replay_is_animated_in_3d_until_the_context_is_lost(server, visit, name):
    game = practice(server.guest(), "self", game=name)
    for _ in range(3):
        seat = game.turn()["toMove"][0]
        game.send(seat, game.turn(seat)["validMoves"][0])
    page = visit(f"{finish(game).path}?at=2&view=all&play=1&until=3", flat=False, **SMALL)
    expect_rendered(page, 3)
    page.locator("#scene canvas").evaluate(LOSE_CONTEXT)
    expect_flat(page)
    expect(page.locator("#notice")).to_contain_text("here is the flat board")


@needs_three
def test_without_webgl_the_flat_board_stands_in_and_three_is_not_fetched(game, visit):
    page = visit("/healthz", flat=False)
    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    page.goto(game.path)
    expect_cell(page, "E5", "empty")
    expect_flat(page)
    button(page, "3D").click()
    expect(page.locator("#notice")).to_have_text("This browser can't show the 3D view.")
    assert not page.evaluate(FETCHED_THREE)


@needs_three
def test_a_replay_in_3d_has_no_serious_accessibility_fault(game, visit):
    game.play("E5", "A1")
    page = visit(f"{finish(game).path}?at=1", flat=False, viewport={"width": 910, "height": 530})
    expect_rendered(page, 1)
    expect(page.locator("#leads svg")).to_be_visible()
    assert serious_accessibility_faults(page) == []


def test_scrubbing_shows_the_engines_position_from_one_run_and_links_to_it(game, visit):
    game.play("bait E5")
    for seat in (1, 0) * 3:
        game.send(seat, game.turn(seat)["validMoves"][0])
    record = game.players[0].get(f"{finish(game).path}/replay").json()
    page, runs = visit(game.path), []
    page.on("request", lambda request: "/positions" in request.url and runs.append(request.url))
    expect(page.locator("#replay")).to_be_visible()
    for at in (6, 0, 3):
        page.locator("#scrubber").fill(str(at))
        expect(page.locator("#replay")).to_have_attribute("data-at", str(at))
        cells = engine.replay({**record, "actions": record["actions"][:at]}).view(None)["cells"]
        labels = page.locator("[role=gridcell]").evaluate_all("(all) => all.map(c => c.ariaLabel)")
        shown = {read_cell(name, 9): piece for name, piece, *_ in (x.split(", ") for x in labels)}
        assert shown == {
            cell: ("Cross", "Ring")[piece["seat"]] if piece else "empty"
            for cell, piece in enumerate(cells)
        }
    assert len(runs) == 1

    button(page, "Next move").click()
    expect_status(page, "Move 4 of 8")
    expect(page.locator("#outcome")).to_be_hidden()
    page.keyboard.press("End")
    expect(page.locator("#outcome")).to_contain_text("resigned")
    page.locator("#scrubber").fill("3")
    expect_status(page, "Move 3 of 8")

    expect_cell(page, "E5", "Cross, suspect")
    page.get_by_label("Whose view").select_option("all")
    expect_cell(page, "E5", "Cross, .*bait")
    expect(page).to_have_url(re.compile(r"\?at=3&view=all$"))


def test_a_fast_game_is_queued_and_a_spectator_can_jump_to_live(game, visit):
    page = visit("/healthz")
    page.clock.install()
    with page.expect_response("**/stream?*"):
        page.goto(game.path)
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 5)
    game.play(*OPENING)
    jump = page.locator("#catch-up")
    expect(jump).to_have_text("Jump to live +11")
    page.clock.run_for(1100)
    expect_moves(page, 2)
    jump.click()
    page.clock.resume()
    expect(page.locator("#moves li")).to_have_count(12, timeout=8000)
    expect(jump).to_be_hidden()


def test_players_whose_colours_clash_are_kept_apart(visit):
    hues = visit("/play").evaluate(
        """async () => {
            const {huesApart} = await import("/static/game/colours.js");
            return huesApart(Array(4).fill({colours: ["#d2372a", "#7fd4f0"]}));
        }"""
    )
    assert hues[1] == hues[0][::-1], "the second plays in their accent"
    mains = sorted(main % 360 for main, _accent in hues)
    assert min((mains[seat] - mains[seat - 1]) % 360 for seat in range(4)) >= 55
