"""Games are hidden here by changing the one rule, and nothing else."""

import re
from dataclasses import replace

import pytest
from django.db import connection
from django.db.models import Q
from django.test.utils import CaptureQueriesContext

from matches import access
from matches.models import Challenge, Game
from matches.play.moves import make_move
from matches.tallies import record_of, recount
from tests.gridlock.permissions.rows import Row
from tests.gridlock.permissions.table import ROWS
from tests.gridlock.permissions.visiting import Visitor
from tests.gridlock.permissions.world import SETTINGS, World
from tests.support.games import challenge, standard
from tests.support.rated import beat, seated
from watch import previews

NAMES_A_GAME = re.compile(r"\{(game|finished|practice|shopping|agents_game|talking|talked)\}")
NO_GAME = "1" * 12
OUTSIDERS = ("stranger", "another player")


@pytest.fixture
def hide_games(monkeypatch):
    return lambda: monkeypatch.setattr(access, "PRIVATE", Q(series__players__gt=0))


@pytest.fixture
def visitor(db, settings, stripe, revenuecat, admob, monkeypatch):
    for name, value in SETTINGS.items():
        setattr(settings, name, value)
    monkeypatch.setattr("watch.studio.drawn", lambda *_job: b"picture")
    return Visitor(World(stripe, revenuecat, admob))


def about(row, game_id):
    """The same request, of another game."""
    sends = row.sends
    if isinstance(sends, dict) and "gameId" in sends:
        sends = sends | {"gameId": game_id}
    return replace(row, request=NAMES_A_GAME.sub(game_id, row.request), sends=sends)


def plain(reply):
    """Without what differs between any two replies: ids and tokens."""
    return reply.status, re.sub(rb"[\w-]{12,}", b"", reply.body)


def test_a_hidden_game_leaves_no_trace_on_any_route(visitor, hide_games):
    started = challenge(visitor.world.player, visitor.world.opponent)
    invitation = Challenge.objects.get(first_game=started.id).pk
    rows = [row for row in ROWS if not row.address.startswith("/admin/")]
    by_id = [row for row in rows if NAMES_A_GAME.search(f"{row.request} {row.sends}")]
    others = [row for row in rows if row.method == "GET" and row not in by_id]
    others += [Row(f"GET {root}/challenges/{invitation}", set()) for root in ("", "/api/v1")]
    game_ids = [pk.encode() for pk in Game.objects.values_list("pk", flat=True)]

    def showing(rows, role):
        replies = {row.request: visitor.ask(row, role) for row in rows}
        assert [request for request, reply in replies.items() if reply.status == 500] == []
        return [
            request
            for request, reply in replies.items()
            if any(pk in reply.body + reply.location.encode() for pk in game_ids)
        ]

    # This fills the caches too.
    reads = [row for row in by_id if row.method == "GET"]
    assert len(showing(others, "stranger")) > 10
    before = [visitor.ask(row, "player").status for row in reads]
    hide_games()
    for role in OUTSIDERS:
        assert showing(others, role) == []
        assert [
            row.request
            for row in by_id
            if plain(visitor.ask(row, role)) != plain(visitor.ask(about(row, NO_GAME), role))
        ] == []
    assert [visitor.ask(row, "player").status for row in reads] == before
    agents_game = Row("GET /api/v1/games/{agents_game}/state", set())
    statuses = [visitor.ask(agents_game, role).status for role in ("player", "support", "guest")]
    assert statuses == [200, 200, 404]


def test_a_hidden_game_is_in_no_record_or_card(alice, bob, hide_games):
    before = record_of(alice), previews.player_card(alice)
    hide_games()
    beat(alice, bob, moves=2, rated=False)
    assert (record_of(alice), previews.player_card(alice)) == before
    recount([alice])
    assert record_of(alice) == before[0]


def test_no_shared_cache_may_keep_a_hidden_games_picture(client, alice, bob, hide_games):
    address = f"{seated(alice, bob).path}/picture.svg?at=0"
    client.force_login(alice)
    assert client.get(address)["Cache-Control"] == "public, max-age=60"
    hide_games()
    assert client.get(address)["Cache-Control"] == "max-age=60, private"


def test_the_rule_adds_no_query_to_a_move(alice, bob, hide_games):
    def queries_of_a_move():
        match = seated(alice, bob)
        with CaptureQueriesContext(connection) as queries:
            make_move(alice, match.id, standard(0), 1)
        return len(queries)

    before = queries_of_a_move()
    hide_games()
    assert queries_of_a_move() == before
