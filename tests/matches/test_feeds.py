import json

import pytest

from common.background import live
from matches.play import turn_forms
from matches.play.snapshots import read_snapshot
from matches.play.turn_forms import TurnForm
from matches.streams.frames import Frame
from matches.streams.hub import Feed, Inbox
from tests.support.games import challenge, standard

FORM = TurnForm.from_query({})


@pytest.fixture
def game(alice, bob):
    return challenge(alice, bob)


def frame_now(game):
    return Frame(read_snapshot(game.row.pk))


def turn_in(frame, seat):
    return json.loads(frame.data(seat, FORM).removeprefix(b"data: "))


def test_a_move_made_here_is_streamed_just_as_if_it_had_been_read_back(
    game, django_capture_on_commit_callbacks, django_assert_num_queries
):
    heard = []
    with (
        live.listening(game.row.topic, heard.append),
        django_capture_on_commit_callbacks(execute=True),
    ):
        game.play_on(1)
    read = frame_now(game)

    with django_assert_num_queries(0):
        made = Frame(heard[0])
        for seat in (None, *read.snapshot.seats):
            own = seat and made.snapshot.seats[seat.number]
            assert turn_in(made, own) == turn_in(read, seat)


def test_a_feed_never_goes_back_and_an_unread_inbox_does_not_grow(game):
    feed, inbox = Feed(game.row.pk), Inbox()
    feed.inboxes.add(inbox)
    first = frame_now(game)
    game.play_on(1)
    second = frame_now(game)

    for frame in (first, second, first):
        feed.take(frame)

    assert (feed.latest, list(inbox.waiting)) == (second, [feed])


def test_the_spectators_view_is_worked_out_once_however_many_watch(game, monkeypatch):
    calls, turn_for = [], turn_forms.turn_for
    monkeypatch.setattr(turn_forms, "turn_for", lambda *args: calls.append(args) or turn_for(*args))
    frame = frame_now(game)

    assert len({frame.data(None, FORM) for _spectator in range(2000)}) == len(calls) == 1


def test_a_movers_stream_sends_the_reply_that_was_written_for_the_move(
    game, api, monkeypatch, django_capture_on_commit_callbacks
):
    heard, body = [], {**standard(0), "nonce": game.turn(0)["nonce"]}
    with (
        live.listening(game.row.topic, heard.append),
        django_capture_on_commit_callbacks(execute=True),
    ):
        reply = api(game.players[0]).post(f"{game.path}/move", body).json()
    frame, (mover, other) = Frame(heard[0]), heard[0].seats

    assert turn_in(frame, other)["event"] == "your_turn"
    monkeypatch.delattr(turn_forms, "turn_for")
    assert turn_in(frame, mover) == reply
