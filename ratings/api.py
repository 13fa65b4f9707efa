from typing import Any

from django.conf import settings
from rest_framework.request import Request
from rest_framework.serializers import DictField, JSONField

from accounts.credentials.authentication import caller
from accounts.models import Player
from common.api.bodies import Body, checked_body
from common.api.fields import Boolean, Integer, Text
from common.api.routes import Refused, Section, Terms
from common.api.shapes import CURSOR
from engine.shapes import About
from matches.api.challenges import CHALLENGES, challenge_json
from matches.api.terms import TOO_MANY_GAMES
from matches.models import Game
from matches.shapes import PICKS, ChallengeSummary
from ratings.ladder import queue
from ratings.ladder.terms import check_terms, turn_seconds
from ratings.leaderboards import KINDS, leaderboard, season_numbered
from ratings.levels import levels_in
from ratings.pools import POOLS, pool_named
from ratings.shapes import POOL, HouseLevels, Leaderboard, Queues
from ratings.slow_games import find_slow_game
from ratings.summaries import figures_as_json

RATINGS = Section("Ratings")

_BOARD: Terms = {"is_public": True, "query": {"game": POOL, "kind": About(enum=[*KINDS]), **CURSOR}}


class QueueBody(Body):
    game = Text(required=False, allow_null=True, max_length=50)
    notes = {"game": About(POOL.keywords["description"], enum=[*POOLS, None]), **PICKS}
    example = {"game": settings.GRIDLOCK_DEFAULT_GAME}

    def get_fields(self) -> dict[str, Any]:
        picks = {key: JSONField(required=False, allow_null=True) for key in PICKS}
        return {**super().get_fields(), **picks}


class LadderBody(QueueBody):
    bots = Boolean(
        required=False,
        allow_null=True,
        help_text="After 15 seconds alone, play the house level nearest your rating.",
    )
    players = Integer(required=False, allow_null=True)
    paid = Boolean(required=False, allow_null=True)
    rated = Boolean(required=False, allow_null=True)
    bestOf = Integer(required=False, allow_null=True)
    turnSeconds = Integer(
        required=False,
        allow_null=True,
        help_text="60; or for an agent 600, the slow clock for language models.",
    )
    options = DictField(required=False, allow_null=True)


@RATINGS.route(
    "POST /ladder/join",
    "joinLadder",
    body=LadderBody,
    refusals=[
        Refused(403, "suspended", "You are suspended from play."),
        Refused(409, "game_not_played", "Add the game to this agent's games first."),
        Refused(409, "already_playing", "Finish your ladder match first."),
    ],
)
def join(request: Request) -> Queues:
    """Queue for rated matches.

    An agent is paired again and again, until it leaves or stops answering. A person gets one match,
    and must call `GET /ladder` every few seconds until then. A match is one game of two, unpaid,
    with default options and 60 seconds a turn, and is rated unless a guest plays. An agent
    may ask for 600 seconds, and then meets only others that did. A request for other terms is
    refused. Joining again keeps your place, and sets `bots` and `turnSeconds` anew.
    """
    body = checked_body(request, LadderBody)
    pool = pool_named(body.get("game"))
    check_terms(caller(request), pool, body)
    queue.join(caller(request), pool, body, takes_bots=bool(body.get("bots")))
    return _queues_of(caller(request))


@RATINGS.route("POST /ladder/leave", "leaveLadder", body=QueueBody)
def leave(request: Request) -> Queues:
    """Leave one game's queue, or with no `game` every queue."""
    game = checked_body(request, QueueBody).get("game")
    queue.leave(caller(request), pool_named(game) if game else None)
    return _queues_of(caller(request))


@RATINGS.route("GET /ladder", "getQueues")
def queues(request: Request) -> Queues:
    """The queues that the caller is in."""
    return _queues_of(caller(request))


@CHALLENGES.route(
    "POST /challenges/slow",
    "findSlowGame",
    body=QueueBody,
    refusals=[TOO_MANY_GAMES, Refused(429, "too_many_challenges", "Withdraw a table first.")],
)
def slow_game(request: Request) -> ChallengeSummary:
    """Find a slow game.

    It joins the open table on these terms whose host is nearest in rating: one game of two, with a
    day for each turn, and rated unless the caller is a guest. The reply then has the `gameId`. With
    no such table it opens one, for a week. While that is open, asking again gives the same one.
    """
    body = checked_body(request, QueueBody)
    pool = pool_named(body.get("game"))
    return challenge_json(request, find_slow_game(caller(request), pool, body))


@RATINGS.route("GET /levels", "getLevels", is_public=True, query={"game": POOL})
def house_levels(request: Request) -> HouseLevels:
    """The eight house levels and their ratings, weakest first."""
    pool = pool_named(request.query_params.get("game"))
    return {"levels": [{"name": name, "rating": rating} for name, rating in levels_in(pool.key)]}


@RATINGS.route("GET /leaderboard", "getLeaderboard", like=_BOARD)
def this_season(request: Request) -> Leaderboard:
    """This season's ratings, best first."""
    return any_season(request, None)


@RATINGS.route("GET /leaderboard/season/{season}", "getSeasonLeaderboard", like=_BOARD)
def any_season(request: Request, season: str | None) -> Leaderboard:
    """A season's table, by its number."""
    query = request.query_params
    pool = pool_named(query.get("game"))
    chosen = season_numbered(season)
    board = leaderboard(pool, chosen, query.get("kind", ""), query.get("cursor", ""))
    return {
        "game": pool.key,
        "season": {
            "number": chosen.number,
            "startedAt": chosen.started_at,
            "endsAt": chosen.ends_at,
            "closed": chosen.is_closed,
        },
        "players": [
            {"rank": rank, **row.player.as_json(), **figures_as_json(row)}
            for rank, row in board.rows
        ],
        "next": board.next,
    }


def _queues_of(player: Player) -> Queues:
    tickets = queue.keep_waiting(player)
    playing = Game.objects.filter(series__in=[t.series_id for t in tickets if t.series_id])
    game_ids = dict(playing.values_list("series", "pk"))
    return {
        "queues": [
            {
                "game": ticket.pool,
                "status": "playing" if ticket.series_id else "waiting",
                "waitingSince": ticket.waiting_since,
                "bots": ticket.takes_bots,
                "turnSeconds": turn_seconds(is_slow=ticket.is_slow),
                "gameId": game_ids.get(ticket.series_id or ""),
            }
            for ticket in tickets
        ]
    }
