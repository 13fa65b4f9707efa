import json
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import engine
from tests.support.browser import serious_accessibility_faults
from tests.support.outsiders import Running
from tests.support.server import MANAGE
from toolkit.duel.table import Seat, Table

pytestmark = pytest.mark.browser

KINDS = [("tactics", 2, None), ("ultimate", 4, None), ("laundry", 2, 1), ("laundry", 2, None)]
NOTES = {"reasoning": "<b>Why</b>", "usage": {"inputTokens": 1200}, "refusals": 2, "seconds": 1.5}


def replay_of(name, players, version):
    game, bot = engine.new_game(name, players, "s", version), engine.bot("random", seed=1)
    table = Table(game, [Seat(seat, "ABCD"[seat], "agent") for seat in range(players)], 60)
    while game.to_move:
        seat = table.seats[game.to_move[0]]
        if len(table.actions) < 12:
            table.play(seat, bot(game.turn(seat.number)), **NOTES)
        else:
            table.time_out(seat)
    return table.replay()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replays")
    (folder / "games.ndjson").write_text("\n".join(json.dumps(replay_of(*kind)) for kind in KINDS))
    with Running([*MANAGE, "view", ".", "--no-browser"], folder) as viewer:
        yield SimpleNamespace(url=viewer.says(r"http://[\d.:]+")[0])


def test_every_game_opens_on_a_phone_with_its_reasoning_and_its_turn_to_copy(visit):
    permissions = ["clipboard-read", "clipboard-write"]
    page = visit("/", phone=True, flat=False, permissions=permissions)
    assert not serious_accessibility_faults(page)
    for number, (name, _players, _version) in enumerate(KINDS, 1):
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        page.get_by_role("link", name="Next" if number > 1 else "1. A v B").click()
        expect(page).to_have_url(f"/games/{number}")
        page.get_by_text("The whole game").click()
        page.get_by_label("The fault at move 5", exact=True).click()
        expect(page.locator("#effort")).to_contain_text("2 refusals · 1.50 s · 1,200 tokens in")
        expect(page.locator("#reasoning")).to_contain_text("<b>Why</b>")
        page.get_by_role("button", name="Copy this turn").click()
        expect(page.locator("#notice")).to_contain_text("Copied")
        turn = json.loads(page.evaluate("navigator.clipboard.readText()"))
        assert (turn["game"], turn["actionCount"]) == (name, 4)
        assert turn["validMoves"]
    assert not serious_accessibility_faults(page)


def test_a_seats_view_hides_the_others_shopping(visit):
    page = visit("/games/1?view=all")
    expect(page.locator("#moves li")).not_to_have_count(0)
    revealed = page.locator("#moves li").nth(1).inner_text()
    page.locator("#viewpoint").select_option("0")
    expect(page.locator("#moves li").nth(1)).not_to_have_text(revealed, use_inner_text=True)
