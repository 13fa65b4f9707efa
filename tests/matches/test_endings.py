"""Every ending is logged with its cause and who caused it, and is told truly."""

from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

import engine
from accounts.models import Player
from accounts.players import house_bot
from matches.bots import shares
from matches.lifecycle import leave_games
from matches.limits import open_games
from matches.models import Game, Seat
from matches.play.moves import resign
from matches.replay.audit import games_that_do_not_rebuild
from matches.setup.forfeits import call_off_series, forfeit_series
from matches.setup.practice import resign_abandoned_games
from tests.support.api import refusal
from tests.support.games import CLASSIC, challenge, do_due_work, practice


def endings(game):
    return [(e["type"], e["seat"], e["cause"], e["by"]) for e in game.turn(None)["endings"]]


def let_the_clock_run(game, seat):
    while not game.row.is_over and seat not in engine.load(game.row.state).seats_out:
        movers = game.turn(None)["toMove"]
        game.time_out() if movers == [seat] else game.play(max(set(movers) - {seat}))


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("ultimate", "X runs out of time, and forfeits"),
        ("tactics", "You ran out of time, and forfeited; the enemy won"),
        ("laundry", "You ran out of time, and forfeited; opponent won"),
    ],
)
def test_three_missed_turns_read_as_running_out_of_time_everywhere(alice, bob, api, name, line):
    game = challenge(alice, bob, game=name)
    game.play_on(2)
    let_the_clock_run(game, 0)
    read, count = api(game.players[0]).get, game.row.action_count

    assert read(f"{game.path}/state").json()["recentMoves"][-1].endswith(line)
    assert read(f"{game.path}/history").json()["history"][-1].endswith(line)
    assert endings(game) == [("resign", 0, "out_of_time", "clock")]
    for route in ("state?format=text", "history?view=all", f"positions?at={count}&view=all"):
        words = read(f"{game.path}/{route}").content.decode()
        assert "out of time, and forfeit" in words
        assert "resigned" not in words
        assert "resigns" not in words
    replay = read(f"{game.path}/replay").json()
    assert replay["actions"][-1] == {"seat": 0, "resign": True}
    assert replay["endings"] == [
        {"type": "resign", "seat": 0, "cause": "out_of_time", "by": "clock", "actionCount": count}
    ]


def test_each_leaver_of_a_larger_game_has_a_cause_of_their_own(alice, bob, charlie, api):
    game = challenge(alice, bob, charlie)
    game.play_on(3)
    let_the_clock_run(game, 1)
    out_at = game.row.action_count
    text = api(game.players[1]).get(f"{game.path}/state?format=text").content.decode()
    assert "You are out of this game" in text
    resign(game.players[2], game.id)

    assert endings(game) == [
        ("resign", 1, "out_of_time", "clock"),
        ("resign", 2, "resigned", "player"),
    ]
    earlier = api().get(f"{game.path}/state?at={out_at}").json()
    assert [ending["seat"] for ending in earlier["endings"]] == [1]
    assert earlier["recentMoves"][-1].endswith("O runs out of time, and forfeits")


def test_whoever_never_moved_is_a_no_show(alice):
    game = practice(alice, "self", turn_seconds=5)
    let_the_clock_run(game, 0)
    assert endings(game) == [("resign", 0, "no_show", "clock")]


def test_a_suspension_that_loses_a_game_is_logged_but_not_published(alice, bob):
    game = challenge(alice, bob)
    game.play_on(2)
    until = timezone.now() + timedelta(days=1)
    Player.objects.filter(pk=game.players[0].pk).update(suspended_until=until)
    let_the_clock_run(game, 0)
    assert game.row.logged_endings.get().cause == "suspended"
    assert endings(game) == [("resign", 0, "withdrawn", "staff")]


def test_a_practice_game_left_for_a_week_was_abandoned(alice):
    game = practice(alice)
    Seat.objects.filter(number=0).update(awaited_since=timezone.now() - timedelta(days=8))
    resign_abandoned_games()
    assert endings(game) == [("resign", 0, "abandoned", "clock")]


def test_an_abort_says_who_and_why(alice, bob, staff, api, client):
    by_player, by_clock, by_staff, by_event = (challenge(alice, bob) for _ in range(4))
    api(by_player.players[1]).post(f"{by_player.path}/abort")
    by_clock.time_out()
    client.force_login(staff)
    client.post(f"/admin/matches/game/{by_staff.id}/abort/", {"reason": "It was stuck"})
    call_off_series(by_event.row.series_id)

    assert endings(by_player) == [("abort", 1, "aborted", "player")]
    assert endings(by_clock) == [("abort", 0, "missed_first_turn", "clock")]
    assert endings(by_staff) == [("abort", None, "stopped", "staff")]
    assert endings(by_event) == [("abort", None, "cancelled", "organiser")]
    assert by_staff.row.logged_endings.get().actor == staff
    assert api().get(f"{by_player.path}/replay").json()["actions"] == []
    text = api().get(f"{by_clock.path}/state?format=text").content.decode()
    assert "Seat 0 missed its first turn." in text


def test_aborting_the_first_game_calls_the_series_off(alice, bob, api):
    game = challenge(alice, bob, best_of=3)
    assert api(alice).post(f"{game.path}/abort").json()["series"]["calledOff"]
    assert game.next() is None
    assert game.turn(None)["series"]["calledOff"]


def test_the_leader_cannot_take_a_series_by_leaving_its_second_game(alice, bob, api):
    first = challenge(alice, bob, best_of=3, options=CLASSIC)
    resign(first.players[0], first.id)
    second = first.next()

    assert not second.turn(0)["canAbort"]
    assert refusal(api(second.players[0]).post(f"{second.path}/abort")) == (409, "cannot_abort")
    second.time_out()
    assert second.row.status == "active"


def test_a_seat_that_has_resigned_cannot_abort_for_the_rest(alice, bob, charlie, api):
    game = challenge(alice, bob, charlie)
    assert not api(alice).post(f"{game.path}/resign").json()["canAbort"]
    assert refusal(api(alice).post(f"{game.path}/abort")) == (409, "cannot_abort")


def test_a_leader_who_withdraws_between_games_forfeits_the_series(alice, bob):
    game = challenge(alice, bob, best_of=3)
    resign(game.players[1], game.id)
    forfeit_series(game.row.series_id, game.row.seats.get(number=0).side)

    assert game.next() is None
    assert endings(game)[-1] == ("forfeit", 0, "withdrawn", "player")
    series = game.turn(None)["series"]
    assert (series["score"], series["forfeitedBy"], game.row.winning_side) == ([1, 0], [0], 0)


def test_a_series_that_is_called_off_between_games_says_so(alice, bob):
    game = challenge(alice, bob, best_of=3)
    resign(alice, game.id)
    call_off_series(game.row.series_id)
    assert endings(game)[-1] == ("call_off", None, "cancelled", "organiser")
    assert game.turn(None)["series"]["calledOff"]


def test_no_game_of_a_larger_series_starts_for_a_deleted_player(alice, bob, charlie):
    game = challenge(alice, bob, charlie, best_of=3)
    with transaction.atomic():
        leave_games([game.players[0]])
    assert endings(game) == [("resign", 0, "deleted", "player")]
    resign(game.players[1], game.id)
    assert game.next() is None


def test_a_game_that_every_person_has_left_ends_by_the_scores(alice, api):
    game = practice(alice, players=4)
    turn = api(alice).post(f"{game.path}/resign").json()

    assert turn["result"] == {"ranks": [4, 1, 1, 1], "scores": [0] * 4, "reason": "deserted"}
    assert endings(game) == [("resign", 0, "resigned", "player"), ("stop", None, "deserted", None)]
    assert shares.next_turns() == []


def test_the_bots_play_on_while_one_person_is_left_and_the_scores_then_rank_them(alice, bob):
    game = challenge(alice, bob, house_bot("random"), house_bot("random"))
    resign(alice, game.id)
    people = {game.players.index(alice), game.players.index(bob)}
    one, other = set(range(4)) - people
    while (scores := engine.load(game.row.state).scores)[one] == scores[other]:
        game.play_on(1)
    resign(bob, game.id)

    ranks = game.row.result["ranks"]
    assert (ranks[game.players.index(alice)], ranks[game.players.index(bob)]) == (4, 3)
    assert ranks.index(1) == max(one, other, key=scores.__getitem__)


def test_a_game_that_one_has_resigned_no_longer_counts_toward_the_limit(alice, bob, charlie):
    left = challenge(alice, bob, charlie)
    resign(alice, left.id)
    assert (open_games(alice), open_games(bob)) == (0, 1)


def test_the_log_of_endings_is_append_only_and_audited(alice):
    game = practice(alice)
    resign(alice, game.id)
    do_due_work()
    with pytest.raises(IntegrityError), transaction.atomic():
        game.row.logged_endings.update(cause="out_of_time")

    kept = game.row.endings
    Game.objects.update(endings=[])
    assert list(games_that_do_not_rebuild()) == [f"Game {game.id} has other endings than its log."]
    Game.objects.update(endings=kept)


def test_an_unknown_action_is_an_error():
    with pytest.raises(ValueError, match="neither a move"):
        engine.apply_actions(engine.new_game("ultimate"), [{"seat": 0, "abort": True}])
