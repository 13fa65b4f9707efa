import pytest

import engine
from accounts.players import house_bot
from matches.bots.exhibitions import play_out
from matches.models import Series
from matches.play.moves import resign
from matches.play.snapshots import read_snapshot
from matches.replay.audit import games_that_do_not_rebuild
from matches.setup.challenges import ask_for_rematch
from matches.setup.forfeits import call_off_series, forfeit_series
from matches.setup.series import settle_game, start_series, winning_side
from matches.setup.terms import Entrant, Proposal, agree_terms
from matches.streams.frames import read_frame
from tests.matches.test_endings import endings
from tests.support.games import CLASSIC, Match


def event_match(first, second, best_of=3, **fields):
    proposal = Proposal("ultimate", options=CLASSIC, best_of=best_of, turn_seconds=60)
    terms = agree_terms(proposal, Series.Kind.EVENT)
    return Match(start_series([Entrant(first), Entrant(second)], **terms, **fields).game.pk)


def test_a_side_that_times_out_every_turn_of_the_first_game_forfeits_the_match(alice, bob):
    match = event_match(alice, bob)
    for _turn in range(3):
        match.play(0)
        match.time_out()
    assert match.next() is None
    series = match.row.series
    assert (series.no_show, series.forfeited_by, winning_side(series)) == (True, [1], 0)
    assert endings(match) == [("resign", 1, "no_show", "clock")]


def test_two_no_shows_both_lose(alice, bob):
    match = event_match(alice, bob)
    while not match.row.is_over:
        match.time_out()
    assert match.next() is None
    assert (match.row.series.forfeited_by, winning_side(match.row.series)) == ([0, 1], None)


@pytest.mark.parametrize("best_of", [1, 3])
def test_a_no_show_who_won_the_game_has_one_ending_which_readers_hear_of(alice, bob, best_of):
    match = event_match(alice, bob, best_of)
    while not match.row.is_over:
        match.time_out()
    before = read_snapshot(match.id)

    settle_game(match.id)
    settle_game(match.id)

    assert endings(match) == [("resign", 0, "no_show", "clock"), ("forfeit", 1, "no_show", "clock")]
    assert not list(games_that_do_not_rebuild())
    assert "Seat 1 never moved" in engine.text(match.turn(None))
    assert "Seat 1 forfeits it." in engine.text(match.turn(None))
    assert read_frame(match.id, before.game.revision).snapshot.is_settled


def test_the_stream_of_a_lone_game_stays_open_until_its_no_shows_are_known(alice, bob):
    match = event_match(alice, bob, best_of=1)
    while not match.row.is_over:
        match.time_out()
    assert not read_snapshot(match.id).is_settled


def test_the_stream_of_a_lone_game_ends_though_a_missed_turn_made_no_no_show(alice, bob):
    match = event_match(alice, bob, best_of=1)
    match.time_out()
    resign(bob, match.id)
    revision = match.row.revision
    settle_game(match.id)
    assert read_frame(match.id, revision).snapshot.is_settled
    assert endings(match) == [("resign", 1, "resigned", "player")]


def test_a_side_that_moved_once_loses_only_that_game(alice, bob):
    match = event_match(alice, bob)
    match.play_on(actions=2)
    for _turn in range(3):
        match.play(0)
        match.time_out()
    assert match.next().players == [bob, alice]


def test_resigning_after_one_missed_turn_makes_nobody_a_no_show(alice, bob):
    match = event_match(alice, bob)
    match.time_out()
    resign(bob, match.id)
    assert match.next() is not None


@pytest.mark.parametrize("extra_games", [0, 1])
def test_an_extra_game_is_played_only_if_asked_for_and_level(alice, bob, extra_games):
    first = event_match(alice, bob, best_of=2, extra_games=extra_games)
    resign(alice, first.id)
    second = first.next()
    resign(bob, second.id)
    third = second.next()
    assert bool(third) == bool(extra_games)
    if third:
        resign(alice, third.id)
        assert third.next() is None
    assert winning_side(first.row.series) == (1 if extra_games else None)


def test_a_won_match_gets_no_extra_game(alice, bob):
    match = event_match(alice, bob, best_of=1, extra_games=1)
    resign(bob, match.id)
    assert match.next() is None
    assert match.turn(None)["series"]["over"]


@pytest.mark.parametrize("between_games", [False, True])
def test_a_leader_who_forfeits_loses_the_match(alice, bob, between_games):
    match = event_match(alice, bob)
    match.play(0)
    resign(bob, match.id)
    last = match if between_games else match.next()
    forfeit_series(match.row.series_id, 0)
    assert last.next() is None
    assert (winning_side(match.row.series), match.row.series.no_show) == (1, False)


def test_a_match_that_is_won_but_not_yet_settled_is_not_forfeited(alice, bob):
    match = event_match(alice, bob, best_of=1)
    resign(bob, match.id)
    forfeit_series(match.row.series_id, 0)
    match.next()
    assert winning_side(match.row.series) == 0


@pytest.mark.parametrize("between_games", [False, True])
def test_a_match_that_is_called_off_starts_no_other_game(alice, bob, between_games):
    match = event_match(alice, bob)
    if between_games:
        resign(bob, match.id)
    call_off_series(match.row.series_id)
    assert match.next() is None
    assert match.row.status == ("finished" if between_games else "aborted")


def test_only_house_bots_are_played_for(alice):
    bots = event_match(house_bot("random"), house_bot("random"))
    play_out(bots.id)
    assert bots.row.status == "finished"
    with pytest.raises(ValueError, match="not between house bots"):
        play_out(event_match(house_bot("random"), alice).id)


@pytest.mark.parametrize("kind", [Series.Kind.EVENT, Series.Kind.LADDER])
def test_a_rematch_is_a_challenge_whoever_paired_the_first_match(alice, bob, kind):
    terms = agree_terms(Proposal("ultimate", options=CLASSIC, turn_seconds=60), kind)
    first = start_series([Entrant(alice), Entrant(bob)], **terms).game
    resign(alice, first.pk)
    ask_for_rematch(alice, first.pk)
    rematch = Match(ask_for_rematch(bob, first.pk).first_game_id)
    assert rematch.row.series.kind == Series.Kind.CHALLENGE
    assert rematch.turn(0)["canAbort"]
