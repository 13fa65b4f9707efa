import json
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest
from django.test import Client

from accounts.lifecycle import deleting_players, exporters, merging_players
from accounts.models import Player
from common.errors import Refusal
from puzzles import attempts, streaks
from puzzles.models import Attempt, Puzzle, Solver
from tests.support.api import refusal
from tests.support.cast import PASSWORD, register
from tests.support.clock import Clock
from tests.support.puzzles import solution_of, stocked, wrong_move
from tests.support.races import race

pytestmark = pytest.mark.django_db
DAY = timedelta(days=1)


def move(caller, puzzle, made, nonce=None):
    path = f"/puzzles/{puzzle.pk}"
    nonce = caller.get(path).json()["nonce"] if nonce is None else nonce
    return caller.post(f"{path}/move", {"move": made, "nonce": nonce})


def solve(caller, puzzle):
    return [move(caller, puzzle, made).json() for made in solution_of(puzzle)][-1]["puzzle"]


@pytest.fixture
def clock(monkeypatch):
    clock = Clock(monkeypatch)
    clock.now = datetime.now(UTC).replace(hour=12)
    return clock


@pytest.mark.parametrize("kind", [("classic", 3), ("tactics", 2), ("laundry", 2)], ids=str)
def test_a_stored_puzzle_is_solved_with_no_search(api, alice, kind, monkeypatch):
    puzzle = stocked(*kind)
    monkeypatch.delattr("engine.puzzle.prover.Prover.verdict")
    state = solve(api(alice), puzzle)
    turn = state["turn"]
    assert (state["status"], turn["result"]["ranks"][turn["seat"]]) == ("solved", 1)
    assert state["solver"]["rating"] == 1500 + state["ratingChange"] > 1500
    assert Puzzle.objects.get().rating < puzzle.rating


def test_a_right_move_is_answered_and_outlasts_a_reload(api, alice):
    puzzle, caller = stocked(), api(alice)
    verdict = move(caller, puzzle, solution_of(puzzle)[0]).json()
    assert (verdict["right"], len(verdict["turns"])) == (True, 2)
    state = caller.get(f"/puzzles/{puzzle.pk}").json()
    assert state == verdict["puzzle"]
    assert (state["turnsLeft"], len(state["played"]), state["ratingChange"]) == (1, 2, None)


def test_only_the_first_miss_is_rated_and_the_move_is_taken_back(api, alice):
    puzzle, caller = stocked(), api(alice)
    start = caller.get(f"/puzzles/{puzzle.pk}").json()
    missed = move(caller, puzzle, wrong_move(puzzle)).json()
    assert (missed["right"], missed["puzzle"]["turn"]) == (False, start["turn"])
    rating = missed["puzzle"]["solver"]["rating"]
    assert rating < 1500
    move(caller, puzzle, wrong_move(puzzle))
    state = solve(caller, puzzle)
    assert (state["status"], state["solver"]["rating"]) == ("solved_after_miss", rating)
    assert refusal(move(caller, puzzle, wrong_move(puzzle))) == (409, "puzzle_over")


def test_a_second_tap_and_an_illegal_move_cost_nothing(api, alice):
    puzzle, caller = stocked(), api(alice)
    first = solution_of(puzzle)[0]
    assert refusal(move(caller, puzzle, {"type": "standard", "cell": "far"}))[0] in (400, 422)
    assert move(caller, puzzle, first, nonce=0).json()["right"]
    assert refusal(move(caller, puzzle, first, nonce=0)) == (409, "stale_nonce")
    assert refusal(move(caller, puzzle, first))[0] == 422
    assert Attempt.objects.get().status == "open"


def test_giving_up_is_one_miss_and_no_day_of_a_streak(api, alice):
    puzzle, caller = stocked(day=streaks.today()), api(alice)
    shown = caller.post(f"/puzzles/{puzzle.pk}/solution").json()
    assert [bool(turn["result"]) for turn in shown["turns"]] == [False, False, False, True]
    assert shown["puzzle"]["status"] == "shown"
    assert shown["puzzle"]["ratingChange"] < 0 == shown["puzzle"]["solver"]["streak"]
    assert caller.post(f"/puzzles/{puzzle.pk}/solution").json() == shown


def test_nothing_points_at_the_answer_beforehand(api, client):
    puzzle = stocked("tactics", day=streaks.today())
    state = api().get("/puzzles/daily").json()
    moves = state["turn"]["validMoves"]
    assert {key for each in moves for key in each} <= {"piece", "to", "action", "position"}
    checks = [api().post(f"/puzzles/{puzzle.pk}/check", {"move": each}) for each in moves]
    assert {(reply.status_code, reply.content) for reply in checks} == {(204, b"")}
    illegal = api().post(f"/puzzles/{puzzle.pk}/check", {"move": {"action": "mine"}})
    assert refusal(illegal)[1] == "malformed"
    page = client.get("/puzzles").text
    assert puzzle.position["seed"] not in page

    # Whatever the script holds, the reply and the page's data are the same.
    Puzzle.objects.update(script=[[]])
    assert api().get("/puzzles/daily").json() == state
    assert client.get("/puzzles").context["data"]["puzzle"] == state


def test_tomorrows_puzzle_is_neither_shown_nor_dealt(api, alice, client):
    puzzle = stocked(day=streaks.today() + DAY)
    assert refusal(api(alice).get(f"/puzzles/{puzzle.pk}")) == (404, "not_found")
    assert refusal(api(alice).post(f"/puzzles/{puzzle.pk}/solution")) == (404, "not_found")
    assert client.get(puzzle.get_absolute_url()).status_code == 404
    assert refusal(api(alice).post("/puzzles/next")) == (409, "not_ready")


def test_a_streak_stands_until_a_whole_day_is_missed(alice, api, clock):
    for _ in range(2):
        solve(api(alice), stocked(day=streaks.today()))
        clock.now += DAY
    assert streaks.daily_standing(alice) == (False, 2)
    solve(api(alice), stocked(day=streaks.today()))
    assert streaks.daily_standing(alice) == (True, 3)
    clock.now += 2 * DAY
    assert streaks.daily_standing(alice) == (False, 0)


@pytest.mark.parametrize(("hour", "streak"), [(0, 1), (1, 0)])
def test_yesterdays_puzzle_counts_for_an_hour_after_midnight(alice, api, clock, hour, streak):
    puzzle = stocked(day=streaks.today())
    clock.now = (clock.now + DAY).replace(hour=hour, minute=30)
    solve(api(alice), puzzle)
    assert streaks.daily_standing(alice) == (False, streak)


def test_an_agent_moves_no_puzzles_rating(api):
    puzzle = stocked()
    assert solve(api(register("Solver")), puzzle)["ratingChange"] > 0
    assert Puzzle.objects.get().rating == puzzle.rating


def test_a_stranger_becomes_a_guest_by_playing_and_keeps_it_all_at_sign_up():
    puzzle, browser = stocked(day=streaks.today()), Client()
    browser.get("/puzzles")
    assert not Player.objects.filter(kind="guest").exists()
    browser.post("/puzzles/guest")
    for nonce, made in enumerate(solution_of(puzzle)):
        body = json.dumps({"move": made, "nonce": nonce})
        state = browser.post(f"/api/v1/puzzles/{puzzle.pk}/move", body, "application/json").json()
    form = {"username": "Dora", "email": "dora@example.com"}
    browser.post("/accounts/signup/", form | {"password1": PASSWORD, "agrees": "on"})
    assert Solver.objects.get().player.name == "Dora"
    assert browser.get("/api/v1/puzzles/daily").json() == state["puzzle"]
    assert state["puzzle"]["solver"]["streak"] == 1


def test_a_merge_joins_streaks_and_keeps_the_better_founded_rating(api, alice, guest, clock):
    solve(api(alice), stocked(day=streaks.today()))
    clock.now += DAY
    todays = stocked(day=streaks.today())
    move(api(alice), todays, wrong_move(todays))
    solve(api(guest), todays)
    rating = exporters["puzzleRating"](alice)
    merging_players.send(Player, source=guest, target=alice)
    assert streaks.daily_standing(alice) == (True, 2)
    assert exporters["puzzleRating"](alice) == rating
    assert [each["status"] for each in exporters["puzzles"](alice)] == ["solved", "solved"]

    deleting_players.send(Player, players=[alice])
    assert (Attempt.objects.count(), Solver.objects.count()) == (0, 0)


def test_moves_have_a_rate(api, alice, rate_limits, monkeypatch):
    monkeypatch.setattr(attempts, "MOVES", type(attempts.MOVES)(per_second=0.01, burst=1))
    puzzle = stocked()
    move(api(alice), puzzle, wrong_move(puzzle))
    assert refusal(move(api(alice), puzzle, wrong_move(puzzle))) == (429, "rate_limited")


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_of_four_tabs_that_miss_at_once_one_is_rated(alice):
    puzzle = stocked()
    attempts.deal(alice)
    results = race(*[partial(attempts.play, alice, puzzle, wrong_move(puzzle), 0)] * 4)
    assert sorted(isinstance(result, Refusal) for result in results) == [False, True, True, True]
    assert Solver.objects.get().times_rated == Puzzle.objects.get().times_rated == 1
