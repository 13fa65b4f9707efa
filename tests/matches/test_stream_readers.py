"""One open stream: how it catches up, and what ends it."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection

from accounts.credentials.identity import player_reading
from accounts.models import Agent
from common.api.json import write_json
from matches.play.snapshots import read_snapshot
from matches.play.turn_forms import TurnForm
from matches.play.turns import past_turn
from matches.streams import frames, reader
from matches.streams.frames import Frame
from matches.streams.hub import Feed
from tests.support.cast import register
from tests.support.games import practice

pytestmark = pytest.mark.django_db(transaction=True)
ACTIONS = 36


def feed_of(game):
    feed = Feed(game.id)
    feed.take(Frame(read_snapshot(game.id)))
    return feed


async def read(feed, seen, *, until, player=None, headers=None, on_event=None):
    """The turns sent, up to action `until`, when the other end hangs up."""
    turns = []

    async def send(message):
        if data := message["body"].partition(b"data: ")[2]:
            turns.append(json.loads(data))
            if on_event:
                await on_event(turns[-1])
            if turns[-1]["actionCount"] == until:
                stream.inbox.close()

    raw = [(name.encode(), value.encode()) for name, value in (headers or {}).items()]
    stream = reader.Reader({"caller": "caller", "headers": raw}, player, TurnForm(), send)
    feed.inboxes.add(stream.inbox)
    stream.start(feed, seen)
    async with asyncio.timeout(60):
        await stream.follow(asyncio.Event().wait)
    return turns


@pytest.fixture
def game(alice):
    game = practice(alice, "self", players=4)
    for _action in range(ACTIONS):
        game.play_on(1)
    return game


@pytest.fixture
def made(monkeypatch):
    """The count of actions of each past turn that is worked out."""
    counts = []
    monkeypatch.setattr(frames, "past_turn", lambda *a: counts.append(a[-1]) or past_turn(*a))
    return counts


def test_many_who_resume_are_sent_every_turn_and_each_is_made_once(game, made):
    feed, snapshot = feed_of(game), read_snapshot(game.id)

    async def crowd():
        return await asyncio.gather(*(read(feed, 0, until=ACTIONS) for _reader in range(20)))

    first, *others = asyncio.run(crowd())

    past = [past_turn(snapshot, None, snapshot.position_at(n), n) for n in range(1, ACTIONS)]
    assert first == json.loads(write_json([*past, game.turn(None)]))
    assert all(each == first for each in others)
    assert made == list(range(1, ACTIONS))


def test_the_past_is_made_only_as_it_is_read_and_little_is_kept(game, made, monkeypatch):
    monkeypatch.setattr(frames, "_stretches", {})
    monkeypatch.setattr(frames, "STRETCHES_KEPT", 2)
    ahead = []

    async def note(turn):
        ahead.append(len(made) - turn["actionCount"])

    asyncio.run(read(feed_of(game), 0, until=ACTIONS, on_event=note))

    assert max(ahead) < frames.PAST_TURNS_AT_ONCE
    assert len(frames._stretches) == 2


def test_a_reader_who_stalls_misses_nothing_and_is_offered_no_played_turn(alice):
    game = practice(alice, "self")
    feed = feed_of(game)

    def play():
        game.play_on(1)
        frame = Frame(read_snapshot(game.id))
        connection.close()
        return frame

    async def stall(turn):
        for _action in range(0 if turn["actionCount"] else 3):
            feed.take(thread.submit(play).result())

    with ThreadPoolExecutor(1) as thread:
        turns = asyncio.run(read(feed, None, until=3, player=alice, on_event=stall))

    offers = [(turn["actionCount"], "validMoves" in turn) for turn in turns]
    assert offers == [(0, True), (1, False), (2, False), (3, True)]


def test_a_seats_past_is_not_given_to_a_spectator(alice):
    game = practice(alice, "self")
    game.play(0, {"type": "bait", "cell": 40})
    game.play_on(2)
    feed = feed_of(game)
    viewers = [feed.latest.snapshot.seats[0], None]

    async def pasts():
        return [await feed.latest.past(0, seat, TurnForm(), "caller") for seat in viewers]

    assert [b'"bait":true' in past[0] for past in asyncio.run(pasts())] == [True, False]


def test_a_failed_catch_up_ends_the_stream_and_is_tried_afresh(alice, monkeypatch):
    game = practice(alice, "self")
    game.play_on(2)
    feed = feed_of(game)

    def fail(*_arguments):
        raise OperationalError

    with monkeypatch.context() as outage:
        outage.setattr(frames, "position_after", fail)
        assert asyncio.run(read(feed, 0, until=2)) == []
    assert len(asyncio.run(read(feed, 0, until=2))) == 2


def test_a_seats_stream_ends_once_its_key_no_longer_works(monkeypatch):
    monkeypatch.setattr(reader, "CREDENTIALS_TRUSTED_SECONDS", 0)
    agent = register("Helper")
    feed = feed_of(practice(agent, "self", game="ultimate"))
    headers = {"Authorization": f"Bearer {agent.api_key}"}
    player = player_reading(headers)

    def turns_sent():
        return len(asyncio.run(read(feed, None, until=0, player=player, headers=headers)))

    assert turns_sent() == 1
    Agent.objects.update(key_hash="another")
    assert turns_sent() == 0
