import asyncio
import json

import pytest

from common.background import live
from matches.play.snapshots import read_snapshot
from matches.play.turn_forms import TurnForm
from matches.streams import frames
from matches.streams.frames import frame_of
from matches.streams.hub import Feed
from tests.support.games import challenge

FORM = TurnForm.from_query({})


@pytest.fixture
def game(alice, bob):
    return challenge(alice, bob)


def frame_now(game):
    return frame_of(read_snapshot(game.row.pk))


def turn_in(frame, seat):
    return json.loads(frame.data(seat, FORM).removeprefix(b"data: "))


def test_a_move_made_here_is_streamed_just_as_if_it_had_been_read_back(
    game, django_capture_on_commit_callbacks, django_assert_num_queries
):
    heard = {}
    with live.listening(heard.__setitem__), django_capture_on_commit_callbacks(execute=True):
        game.play_on(1)
    read = frame_now(game)

    with django_assert_num_queries(0):
        made = frame_of(heard[read.snapshot.game.topic])
        for seat in (None, *read.snapshot.seats):
            own = seat and made.snapshot.seats[seat.number]
            assert turn_in(made, own) == turn_in(read, seat)


def test_a_feed_takes_only_the_very_next_change(game):
    feed, inbox = Feed(game.row.pk), asyncio.Queue()
    feed.latest = frame_now(game)
    feed.inboxes.add(inbox)
    game.play_on(1)
    first = frame_now(game)
    game.play_on(1)
    second = frame_now(game)

    assert [feed.took(each) for each in (second, first, first, second)] == [
        False,
        True,
        False,
        True,
    ]
    assert [inbox.get_nowait() for _ in range(inbox.qsize())] == [first, second]


def test_the_spectators_view_is_worked_out_once_however_many_watch(game, monkeypatch):
    calls, turn_for = [], frames.turn_for
    monkeypatch.setattr(frames, "turn_for", lambda *args: calls.append(args) or turn_for(*args))
    frame = frame_now(game)

    assert len({frame.data(None, FORM) for _spectator in range(2000)}) == len(calls) == 1
