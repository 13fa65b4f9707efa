"""Every read of the table of who may, turned on the games and pushes that hold private words."""

import re
from dataclasses import replace

import pytest

from tests.gridlock.permissions.rows import Row
from tests.gridlock.permissions.table import ROWS, WHO_MAY_SEE
from tests.gridlock.permissions.visiting import Visitor
from tests.gridlock.permissions.world import SETTINGS, World, confirmed_session

GAME = re.compile(r"\{(game|finished|practice|shopping|agents_game)\}")
WORDS = ("memo", "early_reasoning", "opponents_memo", "opponents_reasoning")
FORMS = ("format=text", "at=1", "view=all", "seat=0", "seat=1")


@pytest.fixture
def world(db, settings, stripe, revenuecat, admob, monkeypatch):
    for name, value in SETTINGS.items():
        setattr(settings, name, value)
    monkeypatch.setattr("watch.studio.drawn", lambda *job: repr(job).encode())
    world = World(stripe, revenuecat, admob)
    world.sessions["opponent"] = confirmed_session(world.opponent)
    return world


def reads(world):
    """The table's own walk covers the routes that name no game, as all but the opponent."""
    for row in (row for row in ROWS if row.method == "GET"):
        requests = []
        if GAME.search(row.request):
            requests = [GAME.sub(game, row.request) for game in (world.talking, world.talked)]
        elif "{delivery}" in row.request:
            pushes = world.deliveries_with_memos
            requests = [row.request.replace("{delivery}", str(each.pk)) for each in pushes]
        yield from (replace(row, request=request) for request in requests)
    for game in (world.talking, world.talked):
        yield from (Row(f"GET /api/v1/games/{game}/state?{form}", set()) for form in FORMS)
        for query in ("lastEventId=0", "format=text"):
            yield Row(f"GET /api/v1/games/{game}/stream?{query}", set(), by_router=True)
    yield Row("GET /api/v1/me/export", set())
    yield Row("GET /api/v1/agents/me/turns?wait=0", set(), by_router=True)


def test_private_words_reach_only_their_writer_and_its_owner(world, caplog):
    visitor, seen = Visitor(world), {word: set() for word in WORDS}
    for row in {row.request: row for row in reads(world)}.values():
        for role in ("agent", "opponent", "stranger", "superuser"):
            reply = visitor.ask(row, role)
            assert reply.status != 500, row.request
            for word in (word for word in WORDS if world[word].encode() in reply.body):
                who_may = WHO_MAY_SEE[word] or {"opponent"}
                assert role in who_may, f"{row.request} showed {word} to {role}"
                seen[word].add(role)
    assert all(seen.values())
    assert not [word for word in WORDS if world[word] in caplog.text]
