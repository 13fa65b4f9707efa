import pytest
from django.core.cache import cache
from django.test import Client
from redis import RedisError

import engine
from matches.play.moves import resign
from matches.play.snapshots import read_snapshot
from matches.replay import positions
from matches.replay.leads import leads_of
from matches.replay.positions import RUN_LENGTH
from tests.matches.test_game_page import BAIT, embedded
from tests.support.games import CLASSIC, practice
from toolkit.hindsight import turning_points


def read(match, route, client=None, **query):
    return (client or Client()).get(f"/api/v1{match.path}/{route}", query)


def board_at(match, at, client=None, **query):
    return read(match, "positions", client, at=at, **query).json()["positions"][at]["board"]


def give_up(match):
    resign(match.players[0], match.id, 0)
    return match


@pytest.fixture
def baited(alice):
    match = practice(alice, "self")
    match.play(0, BAIT)
    return match


class TestWhileAGameIsOn:
    @pytest.mark.parametrize("view", ["0", "1", "all"])
    def test_no_other_view_is_served(self, baited, view):
        for route in ("positions", "history"):
            assert read(baited, route, view=view).json()["error"]["code"] == "game_in_progress"
        assert Client().get(baited.path, {"view": view}).status_code == 409

    def test_nobody_is_told_who_leads(self, baited):
        assert read(baited, "leads").status_code == 409

    def test_a_players_cached_run_is_not_a_spectators(self, baited, alice):
        own = Client()
        own.force_login(alice)
        assert board_at(baited, 1, own, seat=0)["cells"][40] == {"seat": 0, "bait": True}
        assert board_at(baited, 1)["cells"][40] == {"seat": 0, "suspect": True}
        assert read(baited, "positions", seat=0).status_code == 403

    def test_the_last_run_grows_with_the_game(self, baited):
        assert len(read(baited, "positions").json()["positions"]) == 2
        baited.play(1)
        assert len(read(baited, "positions").json()["positions"]) == 3


def test_anyone_may_have_any_view_of_a_finished_game(baited):
    give_up(baited)
    looks = {view: board_at(baited, 1, view=view)["cells"][40] for view in ("", "0", "1", "all")}
    assert [view for view, look in looks.items() if look.get("bait")] == ["0", "all"]
    assert read(baited, "positions", view="2").status_code == 400


def test_with_nothing_hidden_both_phantoms_and_the_mines_show(alice):
    match = practice(alice, "self", game="tactics")
    match.play(0, {"buy": ["mine"]})
    match.play(1, {"buy": []})
    mine = next(move for move in match.turn(0)["validMoves"] if move.get("action") == "mine")
    match.play(0, mine)
    give_up(match)
    public, whole = board_at(match, 3), board_at(match, 3, view="all")
    assert [piece["id"] for piece in whole["pieces"] if piece not in public["pieces"]] == [
        "phantom"
    ] * 2
    assert (whole["mines"], whole["purchases"]) == ([[mine["position"]], []], [["mine"], []])
    assert mine["position"] in read(match, "history", view="all").json()["history"][2]
    assert mine["position"] not in read(match, "history").json()["history"][2]


def test_runs_hold_the_engines_positions_and_each_is_replayed_once(alice, monkeypatch):
    match = practice(alice, "self", options=CLASSIC)
    match.play_on(RUN_LENGTH + 2)
    if not match.row.is_over:
        give_up(match)
    replays, every_position = [], positions.every_position
    monkeypatch.setattr(
        positions, "every_position", lambda *args: replays.append(1) or every_position(*args)
    )
    record, count = read(match, "replay").json(), match.row.action_count
    for at in (0, 5, count // 2, count - 1, count):
        position = read(match, "positions", at=at).json()["positions"][at % RUN_LENGTH]
        expected = engine.replay({**record, "actions": record["actions"][:at]})
        assert (position["actionCount"], position["board"]) == (at, expected.view(None))
    assert len(replays) == count // RUN_LENGTH + 1


def test_positions_are_served_while_the_cache_is_down(baited, monkeypatch):
    def fail(*arguments):
        raise RedisError

    monkeypatch.setattr(cache, "get", fail)
    monkeypatch.setattr(cache, "set", fail)
    assert board_at(baited, 1)["cells"][40]["suspect"]


@pytest.mark.parametrize("game", engine.games)
def test_every_position_of_a_finished_game_is_judged_and_worded(alice, game):
    match = practice(alice, "self", game=game)
    match.play_on(8)
    leads = leads_of(read_snapshot(give_up(match).id))
    assert [sum(shares) for shares in leads["shares"]] == pytest.approx([1] * 10, abs=0.01)
    assert 9 not in [each["at"] for each in leads["turningPoints"]], "a resignation turns nothing"
    assert read(match, "leads").json() == leads
    assert len(read(match, "history", view="all").json()["history"]) == 9


def test_a_turning_point_is_a_swing_that_lasts():
    first = [0.5, 0.6, 0.5, 0.6, 0.5, 0.6, 0.5, 0.6, 0.2, 0.2, 0.2, 0.2, 0.2]
    points = turning_points([[share, 1 - share] for share in first])
    assert points == [{"at": 8, "seat": 1, "swing": 0.35}]


class TestALinkToAMove:
    def test_tells_the_page_what_to_show(self, baited):
        page = Client().get(f"{give_up(baited).path}?at=1&view=all&play=1&until=2")
        assert embedded(page)["replay"] == {"at": 1, "view": "all", "play": True, "until": 2}

    @pytest.mark.parametrize("name", ["at", "until"])
    def test_that_was_never_made_gets_a_page_that_says_so(self, baited, name):
        page = Client().get(baited.path, {name: 7})
        assert page.status_code == 404
        assert "There is no move 7 in this game, which has had 1." in page.text
        assert f'href="{baited.path}">Open the game' in page.text

    def test_that_is_no_number_is_refused(self, baited):
        assert Client().get(baited.path, {"at": "-1"}).status_code == 400
