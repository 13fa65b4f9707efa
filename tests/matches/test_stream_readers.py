"""An open stream's credentials, when no word of their end is announced."""

import asyncio

import pytest

from accounts.identity import player_reading
from accounts.models import Agent
from matches.play.snapshots import read_snapshot
from matches.play.turn_forms import TurnForm
from matches.streams import handler
from matches.streams.frames import frame_of
from tests.support.cast import register
from tests.support.games import practice


@pytest.mark.django_db(transaction=True)
def test_a_seats_stream_ends_once_its_key_no_longer_works(monkeypatch):
    monkeypatch.setattr(handler, "CREDENTIALS_TRUSTED_SECONDS", 0)
    agent = register("Helper")
    game_id = practice(agent, "self", game="ultimate").id
    frame, headers = frame_of(read_snapshot(game_id)), {"Authorization": f"Bearer {agent.api_key}"}
    player = player_reading(headers)

    async def events_sent():
        sent, inbox = asyncio.Queue(), asyncio.Queue()
        inbox.put_nowait(frame)
        inbox.put_nowait(None)
        await handler.Reader(player, headers, TurnForm(), [game_id], sent.put).follow(inbox)
        return sent.qsize()

    assert asyncio.run(events_sent()) == 1
    Agent.objects.update(key_hash="another")
    assert asyncio.run(events_sent()) == 0
