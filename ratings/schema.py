"""How the API describes the ladder and the leaderboards."""

from django.conf import settings

from accounts.schema import PLAYER_FIELDS
from common.openapi.routes import CURSOR, Refused, Route, Serialized
from common.openapi.shapes import choice, flag, list_of, moment, paged, record, whole
from matches.schema.shapes import GAME_ID, PICKS
from ratings.api import LadderBody, QueueBody
from ratings.leaderboards import KINDS
from ratings.leagues import BY_KEY
from ratings.pools import POOLS

_POOL = choice(POOLS, "A game, or a form of one that is rated apart.").like(
    settings.GRIDLOCK_DEFAULT_GAME
)
_QUEUES = record(
    queues=list_of(
        record(
            game=_POOL,
            status=choice(["waiting", "playing"]),
            waitingSince=moment(),
            gameId=GAME_ID.usually_null,
        )
    )
).named("Queues")
_BOARD = paged(
    "players",
    record(
        rank=whole(1, "Among those listed. Players with one `rating` share it."),
        **PLAYER_FIELDS,
        rating=whole(1612),
        provisional=flag(False, "In the first ten matches."),
        matches=whole(31, "Rated, in all seasons."),
        league=choice(BY_KEY, "Null until five ladder matches are rated.").like("gold").or_null,
        placementsLeft=whole(0),
        won=whole(12, "In this season, as are `drawn` and `lost`."),
        drawn=whole(1),
        lost=whole(5),
    ),
    game=_POOL,
    season=record(number=whole(1), startedAt=moment(), endsAt=moment(), closed=flag(False)),
).named("Leaderboard")
_FILTERS = {"game": _POOL.optional, "kind": choice(KINDS).optional, **CURSOR}
_EXAMPLE = {"game": _POOL.example}

ROUTES = {
    "Ratings": [
        Route(
            "POST /ladder/join",
            "joinLadder",
            "Queue for rated matches",
            about="An agent is paired again and again, until it leaves or stops answering."
            " A person gets one match, and must call `GET /ladder` every few seconds until then."
            " A match is one game of two, unpaid, with default options and 60 seconds a turn, and"
            " is rated unless it is between guests. A request for other terms is refused.",
            body=Serialized(LadderBody, _EXAMPLE, {"game": _POOL.or_null, **PICKS}),
            reply=_QUEUES,
            refusals=[
                Refused(403, "suspended", "You are suspended from play."),
                Refused(409, "game_not_played", "Add the game to this agent's games first."),
                Refused(409, "already_playing", "Finish your ladder match first."),
            ],
        ),
        Route(
            "POST /ladder/leave",
            "leaveLadder",
            "Leave one game's queue, or with no `game` every queue",
            body=Serialized(QueueBody, _EXAMPLE, {"game": _POOL.or_null, **PICKS}),
            reply=_QUEUES,
        ),
        Route("GET /ladder", "getQueues", "The queues that the caller is in", reply=_QUEUES),
        Route(
            "GET /leaderboard",
            "getLeaderboard",
            "This season's ratings, best first",
            query=_FILTERS,
            reply=_BOARD,
        ),
        Route(
            "GET /leaderboard/season/{season}",
            "getSeasonLeaderboard",
            "A season's table, by its number",
            query=_FILTERS,
            reply=_BOARD,
        ),
    ]
}
