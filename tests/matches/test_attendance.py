"""`waitForAll`: the clock waits for everyone to come, and a win is claimed from whoever leaves."""

import asyncio
from datetime import datetime, timedelta
from functools import partial

import pytest
from django.utils import timezone

import engine
from common.models import Heartbeat
from matches.models import Challenge, Seat
from matches.play import attendance, clocks, outages
from matches.play.snapshots import read_snapshot
from matches.play.turn_forms import TurnForm
from matches.streams import reader
from matches.streams.frames import Frame
from matches.streams.hub import Feed
from ratings.models import Outcome
from tests.support.cast import register
from tests.support.clock import Clock
from tests.support.games import CLASSIC, Match, challenge, do_due_work
from tests.support.races import race

LIVE = {"bank_seconds": 600, "wait_for_all": True}


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def wait(clock):
    def sweep_after(seconds):
        clock.now += timedelta(seconds=seconds)
        for game_id in clocks.overdue_games(clock.now):
            clocks.record_timeout(game_id, clock.now)
        for game_id in attendance.games_to_look_at(clock.now):
            attendance.record_absences(game_id, clock.now)

    return sweep_after


@pytest.fixture
def read(api):
    return lambda game, seat: api(game.players[seat]).get(f"{game.path}/state").json()


@pytest.fixture
def claim(api):
    return lambda game, seat: api(game.players[seat]).post(f"{game.path}/claim")


@pytest.fixture
def begun(read, wait):
    def begin(*players, **terms):
        game = challenge(*players, **LIVE | terms)
        for seat in range(len(players)):
            read(game, seat)
        game.play_on(len(players))
        return game

    return begin


def test_the_clock_starts_when_the_last_player_has_read_the_game(api, alice, bob, wait, client):
    terms = {"opponents": [bob.pk], "bankSeconds": 600, "waitForAll": True}
    asked = api(alice).post("/challenges", terms).json()
    assert (asked["waitForAll"], asked["bankSeconds"], asked["turnSeconds"]) == (True, 600, None)
    game = Match(api(bob).post(f"/challenges/{asked['challengeId']}/accept").json()["gameId"])
    assert api().get(f"{game.path}/state").json()["waitingFor"] == [0, 1]

    turn = api(game.players[0]).get(f"{game.path}/state").json()
    assert (turn["waitingFor"], turn["timeoutAt"], turn["clocksAt"]) == ([1], None, None)
    assert "No clock runs until seat 1 has come." in engine.text(turn)
    wait(1800)
    client.force_login(game.players[1])
    client.get(game.path)

    turn = game.turn(0)
    assert (turn["waitingFor"], turn["waitsUntil"], turn["clocks"]) == ([], None, [600, 600])
    assert turn["timeoutAt"] == timezone.now() + timedelta(seconds=600)


@pytest.mark.django_db(transaction=True)
def test_an_open_stream_is_being_there(alice, bob, monkeypatch, clock):
    game = challenge(alice, bob, **LIVE)
    game.play(0)
    feed, player, began = Feed(game.id), game.players[1], clock.now
    feed.take(Frame(read_snapshot(game.id)))
    monkeypatch.setattr(reader, "HEARTBEAT_SECONDS", 0)

    async def send(message):
        if b"heartbeat" in message["body"]:
            clock.now += timedelta(seconds=10)
            stream.inbox.close()

    stream = reader.Reader({"caller": "caller", "headers": []}, player, TurnForm(), send)
    stream.start(feed, None)
    asyncio.run(stream.follow(asyncio.Event().wait))

    assert game.row.deadline == began + timedelta(seconds=600)
    assert Seat.objects.get(player=player).seen_at == began + timedelta(seconds=10)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("seat", "heartbeats"), [(0, 1), (1, 5)])
def test_a_stream_that_asks_to_be_renewed_ends_in_its_own_turn(
    alice, bob, begun, monkeypatch, clock, seat, heartbeats
):
    """A phone without a network can't close its stream, and can't open another either."""
    game = begun(alice, bob)
    feed, player, began, sent = Feed(game.id), game.players[seat], clock.now, []
    feed.take(Frame(read_snapshot(game.id)))
    monkeypatch.setattr(reader, "HEARTBEAT_SECONDS", 0)

    async def send(message):
        if b"heartbeat" in message["body"]:
            sent.append(message)
            clock.now += timedelta(seconds=30)
        if len(sent) == 5:
            stream.inbox.close()

    stream = reader.Reader({"caller": "caller", "headers": []}, player, TurnForm(), send)
    stream.must_be_renewed = True
    stream.start(feed, None)
    asyncio.run(stream.follow(asyncio.Event().wait))

    assert len(sent) == heartbeats
    assert Seat.objects.get(player=player).seen_at == (clock.now if seat else began)


def test_the_inbox_calls_whoever_a_game_waits_for_on_any_turn(api, alice, bob, read):
    game = challenge(alice, bob, **LIVE)

    def inbox(seat):
        news = api(game.players[seat]).get("/me/inbox").json()
        return [[each["gameId"] for each in news[key]] for key in ("games", "ready")]

    assert (inbox(0), inbox(1)) == ([[game.id], [game.id]], [[], [game.id]])
    read(game, 0)
    assert (inbox(0), inbox(1)) == ([[game.id], []], [[], [game.id]])
    read(game, 1)
    assert inbox(1) == [[], []]


def test_who_offers_a_draw_has_come_or_come_back(api, alice, bob, begun, wait):
    waiting = challenge(alice, bob, **LIVE)
    turn = api(waiting.players[1]).post(f"{waiting.path}/draw").json()
    assert (turn["drawOfferedBy"], turn["waitingFor"], turn["timeoutAt"]) == (1, [0], None)
    turn = api(waiting.players[0]).delete(f"{waiting.path}/draw").json()
    assert (turn["drawOfferedBy"], turn["waitingFor"], turn["waitsUntil"]) == (None, [], None)

    game = begun(alice, bob)
    wait(60)
    api(game.players[0]).post(f"{game.path}/draw")
    assert not game.turn(1)["canClaim"]


def test_when_somebody_never_comes_the_game_is_aborted_unrated(alice, bob, read, wait):
    game = challenge(alice, bob, rated=True, **LIVE)
    assert read(game, 0)["canAbort"]
    wait(3599)
    assert game.row.status == "active"
    wait(1)
    do_due_work()

    turn = read(game, 1)
    assert [(e["type"], e["seat"], e["cause"]) for e in turn["endings"]] == [
        ("abort", 1, "never_came")
    ]
    assert (turn["waitingFor"], game.row.waits_until, Outcome.objects.count()) == ([], None, 0)


def test_who_moved_while_waiting_and_then_gave_up_loses_nothing(alice, bob, read, wait, claim):
    game = challenge(alice, bob, rated=True, **LIVE)
    game.play(0)
    wait(2000)
    game.play(1)
    wait(60)
    turn = read(game, 1)
    assert (turn["gone"], turn["canClaim"], turn["canAbort"]) == ([0], False, True)
    assert claim(game, 1).status_code == 409
    wait(540)
    assert game.row.status == "aborted"


def test_a_win_is_claimed_after_a_minute_of_the_leavers_own_turn(alice, bob, begun, wait, claim):
    game = begun(alice, bob, rated=True)
    game.play(0)
    wait(200)  # Seat 0 is away too, but this is not its turn.
    game.play(1)
    wait(59)
    assert claim(game, 1).json()["error"]["code"] == "cannot_claim"
    wait(1)
    assert (game.turn(None)["gone"], game.turn(1)["canClaim"]) == ([0], True)
    assert claim(game, 0).status_code == 409

    turn = claim(game, 1).json()
    do_due_work()

    assert (turn["result"]["reason"], turn["result"]["ranks"]) == ("forfeit", [2, 1])
    assert [(e["seat"], e["cause"], e["by"]) for e in turn["endings"]] == [(0, "left", "player")]
    assert Outcome.objects.get(rank=1).rating.player == game.players[1]
    assert claim(game, 1).json()["error"]["code"] == "game_over"


def test_who_is_thinking_or_has_come_back_is_not_gone(alice, bob, begun, wait, read, claim):
    game = begun(alice, bob)
    for _look in range(3):
        wait(50)
        assert game.turn(1)["gone"] == []
        read(game, 0)
    wait(60)
    assert game.turn(1)["canClaim"]
    read(game, 0)
    assert claim(game, 1).status_code == 409


def test_a_turn_of_a_minute_that_times_out_still_lets_the_win_be_claimed(alice, bob, begun, wait):
    game = begun(alice, bob, bank_seconds=None, turn_seconds=60)
    wait(60)
    assert (game.turn(1)["toMove"], game.turn(1)["canClaim"]) == ([1], True)


def test_an_outage_is_no_absence(alice, bob, begun, wait, clock):
    game = begun(alice, bob)
    for seconds in (0, 300):
        clock.now += timedelta(seconds=seconds)
        Heartbeat.objects.update_or_create(name="web", defaults={"at": clock.now})
        outages.account_for_outages()
    wait(59)
    assert game.turn(1)["gone"] == []


def test_nothing_is_claimed_from_an_agent_or_in_a_slow_game(alice, bob, begun, wait):
    agent = register("December")
    slow, with_agent = begun(alice, bob, bank_seconds=86400), begun(alice, agent)
    with_agent.play_on(with_agent.players.index(agent))
    wait(300)
    assert slow.turn(1)["gone"] == with_agent.turn(1)["gone"] == []
    invitation = Challenge.objects.get(first_game=slow.id)
    assert round((invitation.expires_at - timezone.now()) / timedelta(days=1)) == 7


@pytest.mark.parametrize("terms", [{"turn_seconds": 600}, {"bank_seconds": 600}])
def test_an_agent_that_waits_for_people_has_a_deadline(alice, bob, clock, read, terms, monkeypatch):
    monkeypatch.setattr("matches.setup.challenges.drawn_by_lot", list)
    game = challenge(register("December"), alice, bob, wait_for_all=True, **terms)
    turn = read(game, 0)
    assert turn["waitingFor"] == [1, 2]
    assert datetime.fromisoformat(turn["timeoutAt"]) == clock.now + timedelta(seconds=600)
    assert game.row.deadline is read(game, 1)["timeoutAt"] is None


def test_with_three_seats_a_claim_puts_the_leaver_out(alice, bob, charlie, begun, wait, claim):
    game = begun(alice, bob, charlie)
    wait(60)
    turn = claim(game, 2).json()
    assert (turn["result"], turn["toMove"], turn["gone"]) == (None, [1], [])


def test_a_leader_cannot_end_a_series_by_staying_away(alice, bob, begun, wait, read, claim):
    first = begun(alice, bob, best_of=3, options=CLASSIC)
    wait(60)
    claim(first, 1)
    second = first.next()
    assert read(second, 1)["waitingFor"] == [0]
    assert second.turn(0)["series"]["score"] == [1, 0]

    wait(60)
    assert (second.row.status, second.row.deadline is not None) == ("active", True)
    wait(60)

    assert claim(second, 1).json()["series"]["score"] == [1, 1]


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_players_who_come_at_the_same_moment_start_the_clock(alice, bob, charlie):
    for _round in range(5):
        game = challenge(alice, bob, charlie, **LIVE)
        seen = read_snapshot(game.id)
        race(*(partial(attendance.attend, seen, each) for each in (alice, bob, charlie)))
        assert (game.row.waits_until, game.row.deadline is not None) == (None, True)
