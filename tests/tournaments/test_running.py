from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import Agent, Notice
from common.errors import Refusal
from matches.models import Game
from matches.play.moves import resign
from matches.play.snapshots import read_snapshot
from tests.support.cast import register
from tests.support.events import Event, do_event_work, people, players_in
from tournaments.entering.entries import join, leave
from tournaments.models import Entry, Tournament
from tournaments.planning.plans import plan_repeat
from tournaments.rules.calendar import next_start
from tournaments.running import controls, rounds
from tournaments.running.steps import advance

pytestmark = pytest.mark.django_db


def move_start(event, by):
    start = timezone.now() + by
    Tournament.objects.filter(pk=event.id).update(
        starts_at=start, next_round_at=start, due_at=timezone.now()
    )
    do_event_work()


def test_an_event_runs_itself_from_scheduled_to_a_champion():
    players = people(3)
    event = Event(opens_at=timezone.now() + timedelta(minutes=1), playoff_size=4, break_seconds=0)
    with pytest.raises(Refusal, match="not opened"):
        join(event.id, players[0])
    Tournament.objects.update(opens_at=timezone.now())
    do_event_work()
    for player in players:
        join(event.id, player)
    move_start(event, timedelta(0))
    seen = []
    while not event.row.is_over:
        seen.append(event.row.status)
        event.finish_round(players)
    assert seen == ["swiss"] * 2 + ["playoff"] * 2
    assert (event.places()[0], len(event.places())) == (players[0], 3)
    assert event.row.due_at is None


def test_the_first_move_is_the_pairings_and_alternates_and_each_round_has_its_map():
    players = people(2)
    plan = {"game_name": "tactics", "options": {}, "maps": ["rift", "open"]}
    event = Event(players, **plan, best_of=3, rounds_wanted=3)
    event.finish(players)
    for number, name in enumerate(["rift", "open", "rift"], 1):
        (pairing,) = event.pairings(number)
        games = [read_snapshot(game.pk) for game in pairing.series.games.order_by("number")]
        assert [game.seats[0].player for game in games] == players_in(pairing)
        assert {game.position.setup.options["map"] for game in games} == {name}
        assert pairing.round.rematches == (number > 1)


def test_the_next_round_waits_for_the_break():
    players = people(4)
    event = Event(players, break_seconds=60).next_round().finish_round(players)
    assert event.row.rounds_paired == 1
    assert timedelta(seconds=30) < event.row.due_at - timezone.now() <= timedelta(seconds=60)


def test_a_large_round_starts_in_short_steps_and_goes_on_from_any_of_them():
    event = Event(people(2 * rounds.MATCHES_AT_ONCE + 2))
    controls.start_round_now(event.id, None, 1)
    started = []
    while advance(event.id):
        started.append(Game.objects.count())
    assert started == [0, 0, rounds.MATCHES_AT_ONCE, rounds.MATCHES_AT_ONCE + 1]


def test_the_database_refuses_a_second_round_of_one_number():
    event = Event(people(2)).next_round()
    with pytest.raises(IntegrityError), transaction.atomic():
        event.row.rounds.create(number=1)


def test_somebody_who_leaves_while_the_round_is_being_paired_is_not_in_it(monkeypatch):
    players = people(3)
    event, draft = Event(players), rounds.draft_round

    def draft_and_lose_a_player(tournament):
        monkeypatch.undo()
        drafted = draft(tournament)
        leave(event.id, players[0])
        return drafted

    monkeypatch.setattr(rounds, "draft_round", draft_and_lose_a_player)
    assert [set(players_in(each)) for each in event.next_round().pairings()] == [set(players[1:])]


@pytest.mark.parametrize("in_mid_match", [False, True])
def test_when_one_of_six_leaves_five_are_paired_with_one_bye(in_mid_match):
    players = people(6)
    event = Event(players, best_of=3).next_round()
    if in_mid_match:
        event.game_of(players[0]).play_on(actions=2)
        leave(event.id, players[0])
        assert event.game_of(players[0]).row.result["reason"] == "forfeit"
    event.finish_round(players)
    leave(event.id, players[0])
    do_event_work()
    assert event.table()[players[0]].points == (0 if in_mid_match else 3)
    paired = [players_in(each) for each in event.next_round().pairings()]
    assert sorted(map(len, paired)) == [1, 2, 2]
    assert {player for pair in paired for player in pair} == set(players[1:])


def test_when_everyone_leaves_there_are_no_pairings_and_the_event_ends():
    players = people(4)
    event = Event(players, playoff_size=4).next_round().finish_round(players)
    for player in players:
        leave(event.id, player)
    event.next_round()
    assert (event.row.status, event.row.rounds_paired, event.row.table_rounds) == ("finished", 1, 1)


def test_whoever_leaves_before_a_pairing_and_comes_back_scores_nothing_for_that_round():
    players = people(3)
    event = Event(players, rounds_wanted=3).next_round().finish_round(players)
    leave(event.id, players[0])
    event.next_round()
    join(event.id, players[0])
    standing = event.finish_round(players).table()[players[0]]
    assert [(term.meeting, term.points) for term in standing.terms[1:]] == [("absent", 0)]
    assert standing.adjusted == standing.points
    assert event.next_round().pairing_of(players[0])


def test_late_entry_is_open_until_half_the_rounds_are_paired():
    *players, late, too_late = people(6)
    event = Event(players, rounds_wanted=4).next_round()
    join(event.id, late)
    assert event.finish_round(players).next_round().pairing_of(late)
    assert event.table()[late].points == 0
    with pytest.raises(Refusal, match="closed"):
        join(event.id, too_late)


def test_a_round_that_is_paired_but_unplayed_has_not_moved_the_tiebreaks():
    players = people(3)
    event = Event(players).next_round().finish_round(players)
    before = event.table()
    assert event.next_round().table() == before


def test_a_no_show_forfeits_the_match_and_is_withdrawn():
    players = people(4)
    event = Event(players, best_of=3).next_round()
    present, absent = players_in(event.pairings()[0])
    game = event.game_of(absent)
    for _turn in range(3):
        game.play(0)
        game.time_out()
    do_event_work()
    pairing = event.pairing_of(present)
    assert (pairing.result, pairing.played, pairing.series.games.count()) == ("1-0", False, 1)
    assert event.entry(absent).status == "no_show"
    event.finish_round(players).next_round()
    assert absent not in [player for each in event.pairings() for player in players_in(each)]


def test_a_seed_that_withdraws_loses_its_match_and_the_swiss_table_is_unchanged():
    players = people(4)
    event = Event(players, playoff_size=4)
    for _round in range(3):
        event.next_round().finish_round(players)
    frozen = event.table()
    event.next_round()
    leave(event.id, players[1])
    assert [(each.a.seed, each.b.seed, each.result) for each in event.pairings()] == [
        (1, 4, ""),
        (2, 3, "0-1"),
    ]
    do_event_work()
    assert event.finish(players).table() == frozen
    assert event.places() == [players[0], players[2], players[3]]


def test_a_level_playoff_match_has_a_game_in_hand_and_then_goes_to_the_higher_seed():
    players = people(3)
    event = Event(players, playoff_size=8, rounds_wanted=1).next_round().finish_round(players)
    bye, match = event.next_round().pairings()
    assert (bye.a.seed, bye.b, match.series.extra_games) == (1, None, 1)
    event.draw_games(match.a.player)
    do_event_work()
    assert event.pairing_of(match.a.player).result == "draw"
    assert [(each.a.seed, each.b.seed) for each in event.next_round().pairings()] == [(1, 2)]


def test_a_pause_lets_matches_finish_and_starts_no_round(staff):
    players = people(4)
    event = Event(players, break_seconds=0).next_round()
    controls.pause(event.id, staff, "A fire drill")
    event.finish_round(players)
    assert (event.row.status, event.row.rounds_paired) == ("paused", 1)
    controls.resume(event.id, staff)
    do_event_work()
    assert (event.row.status, event.row.rounds_paired) == ("swiss", 2)


def test_a_cancelled_event_aborts_its_games_and_starts_no_other(staff):
    event = Event(people(4), best_of=3).next_round()
    between_games = event.pairings()[0].a.player
    resign(between_games, event.game_of(between_games).id)
    controls.cancel(event.id, staff, "The hall is shut")
    while advance(event.id):
        pass
    do_event_work()
    assert sorted(Game.objects.values_list("status", flat=True)) == ["aborted", "finished"]
    assert [each.result for each in event.pairings()] == ["", ""]


def test_willing_agents_are_entered_at_the_start_and_everyone_is_told_once(alice):
    willing, unwilling = register("Willing"), register("Unwilling", autoJoin=False)
    register("OtherGame", games=["tactics"])
    silent, gone = register("Silent"), register("Gone")
    Agent.objects.update(last_reachable_at=timezone.now())
    Agent.objects.filter(pk=silent.pk).update(last_reachable_at=timezone.now() - timedelta(days=2))
    event = Event([alice, gone])
    leave(event.id, gone)
    move_start(event, timedelta(seconds=30))
    told = Notice.objects.filter(event="tournament_starting").order_by("pk")
    assert [(each.player, each.details["tournamentId"]) for each in told] == [(alice, event.id)]
    move_start(event, timedelta(0))
    assert set(event.table()) == {alice, willing}
    assert [each.player for each in told.all()] == [alice, willing]
    assert not Entry.objects.filter(player=unwilling).exists()


@pytest.mark.parametrize("plan", [{"fee": 5}, {"entry_code": "club"}, {"audience": "people"}])
def test_no_agent_is_entered_unasked_where_it_would_have_to_ask(alice, bob, plan):
    register("Willing")
    Agent.objects.update(last_reachable_at=timezone.now())
    assert set(Event([alice, bob], **plan).next_round().table()) == {alice, bob}


def test_a_repeat_is_made_once_when_the_event_starts_even_early_or_empty():
    event = Event(repeats="daily", prizes=[5], approved_prizes=5)
    planned = event.row.starts_at
    event.next_round()
    repeat = Tournament.objects.exclude(pk=event.id).get()
    assert (event.row.status, repeat.status) == ("cancelled", "open")
    assert (repeat.starts_at, repeat.approved_prizes) == (planned + timedelta(days=1), 5)


def test_daily_repeats_keep_their_time_through_a_clock_change_and_an_outage():
    berlin, day = ZoneInfo("Europe/Berlin"), timedelta(days=1)
    first = start = datetime(2030, 3, 30, 2, 30, tzinfo=berlin).astimezone(UTC)
    starts = [start := next_start(first, day, berlin, start) for _day in range(2)]
    starts.append(next_start(first, day, berlin, start + 30 * day))
    shown = [f"{each.astimezone(berlin):%d %b %H:%M}" for each in starts]
    assert shown == ["31 Mar 03:30", "01 Apr 02:30", "02 May 02:30"]


@pytest.mark.parametrize(
    ("opens", "starts", "expected"),
    [
        ((3, 22, 9), (3, 24, 19), ["Fri 09:00 Sun 19:00"] * 2),
        ((10, 18, 9), (10, 20, 19), ["Fri 09:00 Sun 19:00"] * 2),
        # The clocks skip 02:00 to 03:00 on 31 March, and the week after is as it was.
        ((3, 24, 2), (3, 24, 19), ["Sun 03:00 Sun 19:00", "Sun 02:00 Sun 19:00"]),
        ((3, 22, 9), (3, 24, 2), ["Fri 09:00 Sun 03:00", "Fri 09:00 Sun 02:00"]),
        ((3, 24, 2), (3, 24, 3), ["Sun 01:00 Sun 03:00", "Sun 02:00 Sun 03:00"]),
    ],
)
def test_a_weekly_event_opens_and_starts_at_its_local_times(opens, starts, expected, monkeypatch):
    berlin = ZoneInfo("Europe/Berlin")
    monkeypatch.setattr(timezone, "now", lambda: datetime(2030, 1, 1, tzinfo=UTC))
    opens_at, starts_at = (datetime(2030, *each, tzinfo=berlin) for each in (opens, starts))
    plan = {"opens_at": opens_at, "starts_at": starts_at, "time_zone": berlin.key}
    event, shown = Event(repeats="weekly", **plan).row, []
    for _week in expected:
        plan_repeat(event)
        event = Tournament.objects.get(previous=event)
        times = (event.opens_at, event.starts_at)
        shown.append(" ".join(f"{each.astimezone(berlin):%a %H:%M}" for each in times))
    assert shown == expected
