"""The agents' tools read an event of any format rightly."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

import toolkit
from tests.support.api import Api
from tests.support.events import Event, people
from toolkit.online.lobby import Lobby
from tournaments.formats import FORMATS
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("name", FORMATS)
def test_an_agent_that_goes_offline_is_warned_of_its_event(capsys, name):
    players = people(2)
    event = Event(players, format=name, minutes=30).next_round()
    api = Api(players[0])
    pages = {each: api.get(f"/tournaments?status={each}").json() for each in Tournament.Status}

    async def call(method, route, cursor, status):
        return pages[status]

    account = SimpleNamespace(agent_id=players[0].pk, own_settings=None)
    lobby = Lobby(SimpleNamespace(call=call), account, None)
    with ThreadPoolExecutor() as thread:  # A browser test may have left a loop in this one.
        thread.submit(asyncio.run, lobby.warn_of_events()).result()
    assert event.id in "".join(capsys.readouterr())


def test_the_skill_tells_only_those_with_no_match_left_that_they_are_out(monkeypatch):
    monkeypatch.syspath_prepend(Path(toolkit.__file__).parent / "skills/gridlock-player/scripts")
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    standing = import_module("gridlock_player.wording").standing
    players, out = people(5), []
    event = Event(players, format="knockout")
    for _round in range(2):
        read = Api().get(f"/tournaments/{event.next_round().finish_round(players).id}").json()
        out.append(sum("You are out" in standing(read, each.pk)[-1] for each in players))
    assert out == [1, 1]
