"""Private games, and private events, on every route of the table of who may."""

import json
import re
from dataclasses import replace

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from matches.models import Challenge, Game, Series
from matches.play.moves import make_move
from matches.tallies import record_of, recount
from tests.gridlock.permissions.rows import Row
from tests.gridlock.permissions.table import ROWS
from tests.gridlock.permissions.visiting import Visitor
from tests.gridlock.permissions.world import SETTINGS, World
from tests.support.cast import register
from tests.support.events import Event
from tests.support.games import challenge, standard
from tests.support.rated import beat, seated
from tournaments.models import Tournament
from watch import previews

NAMES_A_GAME = re.compile(r"\{(game|finished|practice|shopping|agents_game|talking|talked)\}")
NO_GAME = "1" * 12
OUTSIDERS = ("stranger", "another player")


class Traceless(Visitor):
    def ask(self, row, role):
        """Some rows sign the visitor out, or let them in, and the next must not find that done."""
        start = transaction.savepoint()
        reply = super().ask(row, role)
        transaction.savepoint_rollback(start)
        transaction.savepoint_commit(start)
        return reply


@pytest.fixture
def hide_games():
    """Behind the services' back, so that caches filled beforehand are put to the test."""

    def hide():
        Series.objects.update(is_private=True)
        Challenge.objects.filter(status="started").update(is_private=True)
        Tournament.objects.update(visibility="private")

    return hide


@pytest.fixture
def visitor(db, settings, stripe, revenuecat, admob, monkeypatch):
    for name, value in SETTINGS.items():
        setattr(settings, name, value)
    monkeypatch.setattr("watch.studio.drawn", lambda *_job: b"picture")
    return Traceless(World(stripe, revenuecat, admob))


def about(row, game_id):
    """The same request, of another game."""
    sends = row.sends
    if isinstance(sends, dict) and "gameId" in sends:
        sends = sends | {"gameId": game_id}
    return replace(row, request=NAMES_A_GAME.sub(game_id, row.request), sends=sends)


def plain(reply):
    """Without what differs between any two replies: ids, tokens and times."""
    return reply.status, re.sub(rb"[\w-]{12,}|Guest\d+|:\d\d:[\d.]+", b"", reply.body)


def test_a_hidden_game_leaves_no_trace_on_any_route(visitor, hide_games):
    started = challenge(visitor.world.player, visitor.world.opponent)
    invitation = Challenge.objects.get(first_game=started.id).pk
    rows = [row for row in ROWS if not row.address.startswith("/admin/")]
    by_id = [row for row in rows if NAMES_A_GAME.search(f"{row.request} {row.sends}")]
    others = [row for row in rows if row.method == "GET" and row not in by_id]
    others += [Row(f"GET {root}/challenges/{invitation}", set()) for root in ("", "/api/v1")]
    # An exam's games can't be private: its report is there to show them.
    hidden = Game.objects.exclude(series__kind=Series.Kind.EXAM)
    game_ids = [pk.encode() for pk in hidden.values_list("pk", flat=True)]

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


def test_a_private_event_leaves_no_trace_on_any_route(visitor):
    world = visitor.world
    pupils = [Player.objects.create_user(f"Guest90000{n}") for n in range(2)]
    robot = register("PlantedRobot")
    plan = {"name": "PlantedCup", "rated": False, "entry_code": "PLANTEDCODE"}
    events = [
        Event(entrants, world.cast["organiser"], visibility="private", **plan)
        for entrants in (pupils, [robot, world.player])
    ]
    events[0].finish(pupils)
    events[1].next_round()
    for event, player in ((events[0], pupils[0]), (events[0], pupils[1]), (events[1], robot)):
        row = Player.objects.filter(pk=player.pk)
        kind = "agent" if player == robot else "guest"
        row.update(kind=kind, made_for_event=event.id, nickname="PlantedNickname")
    Tournament.objects.update(visibility="private")
    Series.objects.filter(kind="event").update(is_private=True)
    event_ids = set(Tournament.objects.values_list("pk", flat=True))
    game_ids = set(Game.objects.filter(series__kind="event").values_list("pk", flat=True))
    planted = {"Planted", "PLANTED", "Test Cup", *event_ids, *game_ids}
    planted |= {each.pk for each in (*pupils, robot)} | {each.username for each in pupils}

    def naming(row, ids):
        names = re.findall(r"{(\w+)}", f"{row.request} {row.sends}")
        return [name for name in names if isinstance(world[name], str) and world[name] in ids]

    def instead(row, names, other):
        """The same request, of something else."""
        pattern = re.compile("{(%s)}" % "|".join(names))  # noqa: UP031
        sends = json.loads(pattern.sub(other, json.dumps(row.sends)))
        return replace(row, request=pattern.sub(other, row.request), sends=sends)

    rows = [row for row in ROWS if not row.address.startswith("/admin/")]
    # Whoever has a code or a link is no outsider.
    rows = [row for row in rows if not re.search(r"(code|key)}", f"{row.request} {row.sends}")]
    lists = [row for row in rows if row.method == "GET" and not naming(row, event_ids)]
    pairs = [
        (row, instead(row, names, NO_GAME)) for row in rows if (names := naming(row, event_ids))
    ]
    live_game = Game.objects.get(series__pairing__round__tournament=events[1].id).pk
    for row in rows:
        if row.method == "GET" and NAMES_A_GAME.search(row.request):
            pairs.append((about(row, live_game), about(row, NO_GAME)))
    stream = Row("GET /api/v1/games/stream?ids={game}", set(), by_router=True)
    pairs.append((about(stream, live_game), about(stream, NO_GAME)))
    for address, name, nobody in (
        ("/players/{}", pupils[0].username, "Guest900009"),
        ("/players/{}/report", pupils[0].username, "Guest900009"),
        ("/players/{}/preview.png", pupils[0].pk, NO_GAME),
        ("/api/v1/games?player={}", pupils[0].pk, NO_GAME),
        ("/api/v1/players/{}", pupils[0].pk, NO_GAME),
        ("/api/v1/players?name={}", pupils[0].username, "Guest900009"),
        ("/api/v1/agents/{}", robot.pk, NO_GAME),
        ("/api/v1/agents/{}/results", robot.pk, NO_GAME),
    ):
        pairs.append(tuple(Row(f"GET {address.format(each)}", set()) for each in (name, nobody)))

    def traces(role):
        replies = {row.request: visitor.ask(row, role) for row in lists}
        return [
            request
            for request, reply in replies.items()
            if any(each.encode() in reply.body + reply.location.encode() for each in planted)
        ]

    # An entrant's visit fills the caches, and shows that the search can find something.
    assert "GET /tournaments" in traces("player")
    assert visitor.ask(Row(f"GET /tournaments/{events[1].id}", set()), "player").status == 200
    assert len(pairs) > 25
    for role in OUTSIDERS:
        assert traces(role) == []
        assert [
            hidden.request
            for hidden, absent in pairs
            if plain(visitor.ask(hidden, role)) != plain(visitor.ask(absent, role))
        ] == []


def test_a_hidden_game_is_in_no_record_or_card(alice, bob):
    before = record_of(alice), previews.player_card(alice)
    beat(alice, bob, moves=2, rated=False, is_private=True)
    assert (record_of(alice), previews.player_card(alice)) == before
    recount([alice])
    assert record_of(alice) == before[0]


def test_no_shared_cache_may_keep_a_hidden_games_picture(client, alice, bob, hide_games):
    address = f"{seated(alice, bob).path}/picture.svg?at=0"
    client.force_login(alice)
    assert client.get(address)["Cache-Control"] == "public, max-age=60"
    hide_games()
    assert client.get(address)["Cache-Control"] == "max-age=60, private"


def test_the_rule_adds_no_query_to_a_move(alice, bob):
    def queries_of_a_move(**terms):
        match = seated(alice, bob, rated=False, **terms)
        with CaptureQueriesContext(connection) as queries:
            make_move(alice, match.id, standard(0), 1)
        return len(queries)

    assert queries_of_a_move(is_private=True) == queries_of_a_move()
