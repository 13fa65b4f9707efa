from datetime import timedelta
from itertools import count

import pytest

from matches.bots import spare_time
from puzzles import digging, stock, streaks
from puzzles.models import Dig, Puzzle, Solver
from tests.support.api import refusal
from tests.support.puzzles import stocked, wrong_move

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    seeds = map(str, count())
    monkeypatch.setattr(digging, "new_seed", lambda: next(seeds))


def work():
    while spare_time.take_step():
        pass


def test_a_fresh_site_digs_for_todays_puzzle_and_then_rests(api, client):
    assert "being proved" in client.get("/puzzles").text
    assert refusal(api().get("/puzzles/daily")) == (409, "not_ready")
    work()
    assert api().get("/puzzles/daily").json()["puzzleId"] == Puzzle.objects.get().pk


def test_playing_todays_puzzle_orders_tomorrows_once(api, alice, bob, monkeypatch):
    monkeypatch.setattr(stock, "DAILY_KINDS", [("laundry", 1)] * 7)
    puzzle = stocked(day=streaks.today())
    for player in (alice, bob):
        api(player).post(f"/puzzles/{puzzle.pk}/move", {"move": wrong_move(puzzle), "nonce": 0})
    work()
    made = Puzzle.objects.exclude(pk=puzzle.pk).get()
    assert (made.day, made.form) == (streaks.today() + timedelta(days=1), "laundry")


def test_the_stock_keeps_ahead_of_a_player_who_sees_no_puzzle_twice(api, alice):
    caller, seen = api(alice), set()
    assert refusal(caller.post("/puzzles/next", {"game": "classic"})) == (409, "not_ready")
    for _ in range(4):
        work()
        state = caller.post("/puzzles/next", {"game": "classic"}).json()
        assert (state["game"], state["day"]) == ("classic", None)
        assert caller.post("/puzzles/next", {"game": "classic"}).json() == state
        caller.post(f"/puzzles/{state['puzzleId']}/solution")
        seen.add(state["puzzleId"])
    assert len(seen) == 4


@pytest.mark.parametrize(("rating", "turns"), [(700, 1), (2600, 3)])
def test_a_new_puzzle_is_near_the_players_rating(api, alice, rating, turns):
    for each in (1, 2, 3):
        stocked(turns=each)
    Solver.objects.create(player=alice, rating=rating)
    assert api(alice).post("/puzzles/next").json()["turns"] == turns
    assert set(Dig.objects.values_list("turns", flat=True)) == {turns}


def test_a_puzzle_by_older_rules_opens_but_is_not_dealt(api, alice):
    puzzle = stocked("laundry", 1)
    Puzzle.objects.update(rules_version=1)
    assert api(alice).get(f"/puzzles/{puzzle.pk}").status_code == 200
    assert refusal(api(alice).post("/puzzles/next")) == (409, "not_ready")


def test_the_stock_has_a_limit(api, alice, monkeypatch):
    monkeypatch.setattr(stock, "MOST_OF_A_KIND", 0)
    assert refusal(api(alice).post("/puzzles/next")) == (409, "none_left")


def test_a_long_proof_is_spread_over_steps(monkeypatch):
    monkeypatch.setattr(digging, "POSITIONS_A_STEP", 400)
    stocked(day=streaks.today())
    for _step in range(500):
        dig = Dig.objects.get_or_create(form="classic", turns=3)[0]
        stock.take_step()
        if dig.progress and not Dig.objects.exists():
            return
    pytest.fail("No puzzle came of a proof that had been left off.")
