import pickle
import time
from datetime import timedelta
from functools import partial, partialmethod

import pytest
from django.db import transaction

import engine
from accounts.players import house_bot
from fairplay.models import Flag
from gridlock.viewer.playback import Playback
from gridlock.viewer.records import Record
from matches.models import Game, Seat
from matches.play.draws import decline_or_withdraw, offer_or_accept
from matches.play.moves import make_move
from matches.play.table import Table
from matches.replay.audit import games_that_do_not_rebuild
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.clock import Clock
from tests.support.events import Event, do_event_work, people
from tests.support.exams import Sitting
from tests.support.games import CLASSIC, challenge, do_due_work, practice
from tests.support.races import race
from tests.support.rated import beat, seated, values


def agree(game):
    for seat, player in enumerate(game.players):
        offer_or_accept(player, game.id, seat)
    do_due_work()


def test_an_offer_is_accepted_and_every_record_says_so(api, alice, bob):
    game = seated(alice, bob, game="laundry")
    game.play_on(3)
    draw = f"{game.path}/draw"
    for _twice in range(2):
        offered = api(alice).post(draw).json()
        assert (offered["drawOfferedBy"], offered["result"]) == (0, None)
    assert game.turn(None)["drawOfferedBy"] == 0
    assert "Seat 0 offers a draw. Any move" in engine.text(game.turn(1))
    assert "Your offer of a draw stands" in engine.text(game.turn(0))

    turn = api(bob).post(draw).json()
    assert (turn["event"], turn["drawOfferedBy"], turn["timeoutAt"]) == ("game_over", None, None)
    assert (turn["result"]["reason"], turn["result"]["ranks"]) == ("agreement", [1, 1])
    assert "The players agreed a draw." in engine.text(turn)
    assert refusal(api(alice).post(draw)) == refusal(api(bob).delete(draw)) == (409, "game_over")

    replay = api().get(f"{game.path}/replay").json()
    ending = {"type": "draw", "seat": 1, "cause": "agreement", "by": "player", "actionCount": 3}
    assert replay["endings"] == [ending]
    assert [step["type"] for step in replay["drawOffers"]] == ["offer", "accept"]
    end = engine.replay(replay)
    for same in (end, end.copy(), pickle.loads(pickle.dumps(end))):
        assert (same.result.as_json(), same.to_move) == (replay["result"], ())
        assert same.valid_moves(0) == same.valid_moves(1) == []
    assert engine.replay({**replay, "actions": replay["actions"][:2]}).result is None
    assert Playback(Record.model_validate(replay)).last_turn()["result"] == replay["result"]


@pytest.mark.parametrize("name", engine.games)
def test_an_offer_leaves_the_pending_move_and_the_clock_alone(api, alice, name):
    robot = register("Robot")
    game = seated(robot, alice, game=name)
    before, seats = game.turn(0), list(Seat.objects.values())
    api(alice).post(f"{game.path}/draw")
    assert game.turn(0) == before | {"drawOfferedBy": 1, "revision": before["revision"] + 1}
    assert list(Seat.objects.values()) == seats
    move = {**before["validMoves"][0], "nonce": before["nonce"]}
    assert api(robot).post(f"{game.path}/move", move).json()["drawOfferedBy"] is None

    api(alice).post(f"{game.path}/resign")
    assert api().get(f"{game.path}/turn", number=1).json()["drawOfferedBy"] == 1
    replay = api().get(f"{game.path}/replay").json()
    assert Playback(Record.model_validate(replay)).turn_before(1)["drawOfferedBy"] == 1


def test_an_offer_outlasts_ones_own_move_and_is_repeated_only_after_five_turns(api, alice, bob):
    game = seated(alice, bob)
    draw = f"{game.path}/draw"
    api(alice).post(draw)
    game.play(0)
    assert game.turn(1)["drawOfferedBy"] == 0
    for _twice in range(2):
        assert api(bob).delete(draw).json()["drawOfferedBy"] is None
    game.play_on(3)
    early = api(alice).post(draw)
    assert refusal(early) == (409, "draw_too_soon")
    assert early.json()["error"]["message"] == "You can offer a draw again in 1 turn."
    assert api(bob).post(draw).json()["drawOfferedBy"] == 1
    assert api(bob).delete(draw).json()["drawOfferedBy"] is None
    assert refusal(api(bob).post(draw)) == (409, "draw_too_soon")
    game.play_on(1)
    assert api(alice).post(draw).json()["drawOfferedBy"] == 0
    game.time_out()
    assert game.turn(0)["drawOfferedBy"] is None


def test_an_offer_leaves_the_banks_running_and_a_draw_stops_them(api, alice, bob, monkeypatch):
    clock = Clock(monkeypatch)
    game = challenge(alice, bob, bank_seconds=100, increment_seconds=5)
    first, second = game.players
    game.play_on(2)
    before = game.row
    clock.wait(seconds=30)
    api(first).post(f"{game.path}/draw")
    assert (game.row.banks, game.row.deadline) == (before.banks, before.deadline)
    turn = api(second).post(f"{game.path}/draw").json()
    assert turn["clocks"] == pytest.approx([75, 105], abs=4)
    assert turn["timeoutAt"] is None


def test_no_draw_in_a_game_of_three_or_an_exam_or_for_a_spectator(api, alice, bob, charlie):
    three = seated(alice, bob, charlie)
    assert refusal(api(alice).post(f"{three.path}/draw")) == (409, "cannot_draw")
    assert refusal(api(charlie).post(f"{seated(alice, bob).path}/draw")) == (403, "not_your_seat")
    robot = register("Robot")
    in_exam = Sitting(robot).matches[0]
    assert refusal(api(robot).post(f"{in_exam.path}/draw")) == (409, "cannot_draw")


@pytest.mark.parametrize("rated", [False, True])
def test_a_house_bot_answers_at_once_by_how_it_stands(api, alice, rated):
    def answer_after(actions, bots_seat):
        players = [alice, house_bot("level-3")][:: 1 if bots_seat else -1]
        game = seated(*players, rated=rated, options=CLASSIC)
        game.play_on(actions)
        turn = api(alice).post(f"{game.path}/draw").json()
        assert turn["drawOfferedBy"] is None
        share = engine.games["ultimate"].evaluate(turn["board"])[bots_seat]
        return share, turn["result"] is not None

    assert not answer_after(0, 1)[1]
    (behind, takes_it), (ahead, gives_it) = sorted(answer_after(11, seat) for seat in (0, 1))
    assert behind < 0.5 < ahead
    assert (takes_it, gives_it) == (not rated, False)


def test_one_player_with_both_seats_answers_as_the_other(api, alice):
    game = practice(alice, "self")
    assert api(alice).post(f"{game.path}/draw?seat=0").json()["drawOfferedBy"] == 0
    assert api(alice).post(f"{game.path}/draw?seat=1").json()["result"]["reason"] == "agreement"


def test_a_series_goes_on_and_a_level_one_is_rated_as_a_draw(alice, bob):
    beat(alice, bob)
    before = values(alice, bob)
    first = seated(alice, bob, best_of=2)
    agree(first)
    second = first.next()
    assert (second.turn(0)["series"]["score"], second.turn(0)["drawOfferedBy"]) == ([0, 0], None)
    agree(second)
    assert second.turn(0)["series"]["over"]
    assert values(alice, bob) == [before[0] - 2, before[1] + 2]


def test_an_event_scores_it_as_a_draw_though_one_player_missed_a_turn(alice, bob):
    event = Event([alice, bob], rounds_wanted=1).next_round()
    game = event.game_of(alice)
    game.time_out()
    agree(game)
    assert (event.pairings()[0].result, event.pairings()[0].played) == ("draw", True)


def test_a_round_with_only_an_agreed_draw_was_played(db):
    event = Event(people(4), rounds_wanted=2).next_round()
    drawn, silent = event.pairings()
    agree(event.game_of(drawn.a.player))
    game = event.game_of(silent.a.player)
    while not game.row.is_over:
        game.time_out()
    do_event_work()
    assert not event.row.is_idle
    assert all(pairing.result for pairing in event.pairings())


def test_a_knockout_goes_on_to_its_extra_games_and_then_to_the_higher_seed(alice, bob):
    event = Event([alice, bob], format="knockout").next_round()
    while not event.pairings()[0].result:
        agree(event.game_of(alice))
    do_event_work()
    final = event.pairings()[0]
    assert final.series.games.count() == final.series.most_games > 1
    assert (final.result, event.entry(event.places()[0]).pk) == ("draw", final.goes_through)


def test_an_arena_allows_no_draw_until_each_has_had_five_turns(api, alice, bob):
    event = Event([alice, bob], format="arena", minutes=30).next_round()
    game = event.game_of(alice)
    game.play_on(9)
    assert refusal(api(alice).post(f"{game.path}/draw")) == (409, "draw_too_soon")
    game.play_on(1)
    agree(game)
    assert [row.points for row in event.table().values()] == [1, 1]


def test_four_quick_draws_with_one_player_raise_a_flag_and_late_ones_do_not(alice, bob):
    for actions in (0, 20, 0, 19, 0):
        assert not Flag.objects.exists()
        game = seated(alice, bob, options=CLASSIC, game="ultimate")
        game.play_on(actions)
        agree(game)
    flag = Flag.objects.get()
    assert (flag.rule, set(flag.players)) == ("arranged_draws", {alice, bob})
    assert flag.evidence.count() == 4


def test_the_audit_finds_an_offer_or_a_draw_that_the_log_lacks(alice, bob):
    game = seated(alice, bob)
    stored = Game.objects.filter(pk=game.id)
    offer_or_accept(alice, game.id)
    decline_or_withdraw(bob, game.id)
    with transaction.atomic():
        stored.update(draw_offered_by=0)
        assert len(list(games_that_do_not_rebuild())) == 1
        offer_or_accept(bob, game.id)
        assert game.row.result["reason"] == "agreement"
        assert len(list(games_that_do_not_rebuild())) == 1
        transaction.set_rollback(True)


def test_an_empty_bank_is_not_saved_by_accepting_before_the_sweep_comes(
    api, alice, bob, monkeypatch
):
    clock, game = Clock(monkeypatch), challenge(alice, bob, bank_seconds=60)
    game.play_on(2)
    offer_or_accept(game.players[1], game.id)
    clock.now += timedelta(seconds=60)
    assert refusal(api(game.players[0]).post(f"{game.path}/draw")) == (409, "out_of_time")
    game.time_out()
    assert game.row.result["ranks"] == [2, 1]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_offers_at_once_are_one_draw(alice, bob):
    for _round in range(5):
        game = challenge(alice, bob)
        race(*(partial(offer_or_accept, each, game.id) for each in (alice, bob)))
        assert [each.kind for each in game.row.draw_offers.all()] == ["offer", "accept"]
    assert list(games_that_do_not_rebuild()) == []


def dawdling(table, check):
    time.sleep(0.05)
    check(table)


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_an_acceptance_and_a_move_at_once_are_taken_in_some_order(alice, bob, monkeypatch):
    # Each dawdles once it has read the game, so that without the lock they would surely overlap.
    monkeypatch.setattr(Table, "check_is_on", partialmethod(dawdling, Table.check_is_on))
    for _round in range(3):
        game = challenge(alice, bob)
        (mover, offerer), turn = game.players, game.turn(0)
        offer_or_accept(offerer, game.id)
        move = partial(make_move, mover, game.id, turn["validMoves"][0], turn["nonce"])
        race(move, partial(offer_or_accept, mover, game.id))
        row = game.row
        # After the move has declined the offer, the same request makes a new one.
        assert (row.is_over, row.action_count, row.draw_offered_by) in [
            (True, 0, None),
            (False, 1, 0),
        ]
    assert list(games_that_do_not_rebuild()) == []
