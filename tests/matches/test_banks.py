"""A bank for each seat: what is charged to it, what never is, and what happens when it is empty."""

from datetime import timedelta

import pytest
from django.utils import timezone

import engine
from common.errors import Refusal
from common.models import Heartbeat
from gateway.courier.claims import claim_due
from gateway.courier.parcels import pack
from matches.models import Game
from matches.play import clocks, outages
from matches.play.moves import make_move
from matches.replay.audit import games_that_do_not_rebuild
from matches.setup.challenges import ask_for_rematch
from tests.support.cast import register, sign_up
from tests.support.clock import Clock
from tests.support.games import CLASSIC, Match, challenge, do_due_work, practice
from tests.support.pushes import UNCALLED, answer

BANK = {"bank_seconds": 100, "increment_seconds": 5}


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def game(clock, alice, bob):
    return challenge(alice, bob, options=CLASSIC, **BANK)


def wait(clock, seconds):
    clock.now += timedelta(seconds=seconds)


def web_beats():
    Heartbeat.objects.update_or_create(name="web", defaults={"at": timezone.now()})
    return outages.account_for_outages()


def serve(clock, seconds):
    """That time passes with the site up."""
    web_beats()
    for _second in range(seconds // 2):
        wait(clock, 2)
        web_beats()


def left(game, seat=None):
    return (game.turn(seat)["timeoutAt"] - timezone.now()).total_seconds()


def run_out(game, clock):
    clock.now = game.row.deadline
    assert clocks.record_timeout(game.id, clock.now)


def test_a_bank_runs_only_on_its_seats_turn_and_gains_the_increment(game, clock, api):
    for seat, seconds in ((0, 30), (1, 2), (0, 10)):
        wait(clock, seconds)
        game.play(seat)

    turn = game.turn(1)
    assert (turn["clocks"], turn["clocksAt"], left(game)) == ([70, 103], clock.now, 103)
    assert (turn["turnSeconds"], turn["bankSeconds"], turn["incrementSeconds"]) == (None, 100, 5)
    assert "Your bank has 103 seconds, and gains 5" in engine.text(turn)
    assert api().get(f"{game.path}/state?at=1").json()["clocks"] == [75, 100]


def test_a_game_without_a_bank_has_none_of_its_keys(alice, bob):
    assert not {"clocks", "bankSeconds", "waitingFor"} & challenge(alice, bob).turn(0).keys()


def test_an_empty_bank_forfeits_at_once_and_the_replay_says_how(game, clock, api):
    game.play_on(2)
    assert not clocks.record_timeout(game.id, game.row.deadline - timedelta(seconds=0.001))
    run_out(game, clock)

    replay = api().get(f"{game.path}/replay").json()
    assert (replay["result"]["reason"], replay["result"]["ranks"]) == ("forfeit", [2, 1])
    assert replay["actions"][2:] == [{"seat": 0, "resign": True, "seconds": 105, "clock": 0}]
    assert (replay["bankSeconds"], replay["endings"][0]["cause"]) == (100, "out_of_time")
    assert "Seat 0 ran out of time.\n" in engine.text(game.turn(1))
    assert engine.replay(replay).result.ranks[1] == 1


def test_a_move_after_the_bank_is_empty_is_refused_but_one_that_came_before_counts(game, clock):
    game.play_on(2)
    turn, came = game.turn(0), clock.now + timedelta(seconds=104)
    wait(clock, 106)
    with pytest.raises(Refusal) as refused:
        game.play(0)
    assert refused.value.code == "out_of_time"

    make_move(game.players[0], game.id, turn["validMoves"][0], turn["nonce"], 0, came)

    assert game.turn(0)["clocks"] == [6, 105]


def test_an_empty_bank_on_a_first_turn_aborts_a_challenge(game, clock):
    run_out(game, clock)
    assert game.row.status == "aborted"


def test_with_three_seats_the_others_play_on_and_a_leaver_restarts_nobody(clock, alice, bob, api):
    game = challenge(alice, bob, sign_up("Cleo"), sign_up("Dev"), **BANK)
    game.play_on(4)
    wait(clock, 20)
    api(game.players[2]).post(f"{game.path}/resign")
    assert left(game) == 85

    run_out(game, clock)

    turn = game.turn(None)
    assert (turn["result"], turn["toMove"], turn["clocks"]) == (None, [1], [0, 105, 105, 105])


def test_in_tactics_both_banks_run_in_the_shop_and_a_turn_earns_one_increment(clock, alice, bob):
    game = challenge(alice, bob, game="tactics", **BANK)
    wait(clock, 10)
    game.play(1)
    assert (game.turn(0)["clocks"], left(game)) == ([100, 95], 90)
    wait(clock, 10)
    game.play(0)
    while game.turn(None)["toMove"] == [0]:
        game.play(0)
    assert game.turn(0)["clocks"] == [90, 95]

    actions = 0
    while game.turn(None)["toMove"] == [1]:
        wait(clock, 1)
        game.play(1)
        actions += 1

    assert actions > 1
    assert game.turn(0)["clocks"] == [90, 100 - actions]


def test_a_house_bot_has_no_bank_and_its_time_is_nobodys(clock, alice):
    game = practice(alice, **BANK)
    game.play(0)
    wait(clock, 1000)
    assert clocks.overdue_games(clock.now) == []
    do_due_work()
    assert (game.turn(0)["clocks"], left(game)) == ([105, None], 105)


def test_each_game_of_a_series_and_a_rematch_has_full_banks(clock, alice, bob, api):
    game = challenge(alice, bob, best_of=2, **BANK)
    game.play_on(2)
    run_out(game, clock)
    second = game.next()
    assert (second.turn(0)["clocks"], left(second)) == ([100, 100], 110)  # Ten are to open it.

    api(alice).post(f"{second.path}/resign")
    ask_for_rematch(alice, second.id)
    again = Match(ask_for_rematch(bob, second.id).first_game_id)

    assert (again.turn(0)["clocks"], again.turn(0)["incrementSeconds"]) == ([100, 100], 5)


@pytest.mark.parametrize("jump", [500, -500])
@pytest.mark.parametrize("sweep_is_first", [True, False])
def test_an_outage_or_a_jump_of_the_hosts_clock_is_never_charged(game, clock, jump, sweep_is_first):
    game.play_on(2)
    serve(clock, 10)
    wait(clock, jump)
    if sweep_is_first:
        assert clocks.overdue_games(web_beats()) == []
        assert left(game) == 95

    game.play(0)
    web_beats()

    # If the clock went back and the move came first, nothing shows that ten seconds were used.
    assert game.turn(0)["clocks"] == [100 if sweep_is_first or jump > 0 else 110, 105]
    assert left(game) == 105


def test_a_late_push_is_given_back_to_its_own_seat_alone(clock, alice):
    agent = register("December", callbackUrl=UNCALLED)
    game = challenge(alice, agent, game="tactics", **BANK)
    pushed = game.players.index(agent)
    wait(clock, 40)

    parcel = pack(next(claim for claim in claim_due(10) if claim.is_turn))

    assert (left(game, pushed), left(game, 1 - pushed), left(game)) == (100, 60, 60)
    assert parcel.seconds_allowed() == 100
    sent_at = clock.now
    wait(clock, 30)  # The reply took two seconds, and then waited in the courier.
    answer(parcel, game.turn(pushed)["validMoves"][0], sent_at=sent_at, seconds=2)
    assert game.turn(None)["clocks"][pushed] == 103


def test_the_audit_finds_a_bank_that_its_log_does_not_give(game):
    game.play_on(2)
    true = game.row.banks
    Game.objects.update(banks=[true[0], [200]])
    assert len(list(games_that_do_not_rebuild())) == 1
    Game.objects.update(banks=true)


@pytest.mark.parametrize(
    ("asked", "named"),
    [
        ({"bankSeconds": 60, "turnSeconds": 60}, "bankSeconds"),
        ({"bankSeconds": 0}, "bankSeconds"),
        ({"bankSeconds": 15 * 86400}, "bankSeconds"),
        ({"incrementSeconds": 5}, "incrementSeconds"),
        ({"bankSeconds": 60, "incrementSeconds": -1}, "incrementSeconds"),
    ],
)
def test_a_clock_that_makes_no_sense_is_refused_by_name(api, alice, asked, named):
    for path in ("/challenges", "/sandbox/create"):
        refusal = api(alice).post(path, asked)
        assert refusal.status_code == 400
        assert refusal.json()["error"]["message"].startswith(named)
