"""The streams in the API's description. The router hands them to `handler`."""

from typing import Annotated

from typing_extensions import TypedDict

from common.api.routes import Terms
from engine.shapes import About
from matches.api import terms
from matches.limits import MOST_GAMES_PER_STREAM


class StreamedEvent(TypedDict, total=False):
    id: str
    data: Annotated[str, About("A turn object.")]


_LAST_SEEN = About("The last event's id. The stream resumes after it.")
_IDS = About(
    f"Up to {MOST_GAMES_PER_STREAM}, with commas between.", required=True, example="k3Jq9xTa,b2Hw7m"
)
_LANGUAGE = About("In place of `Accept-Language`, which an EventSource can't set.", example="es")
_RENEW = About(
    "Where a win can be claimed, the stream then ends every 20 seconds of the caller's own turn. "
    "Reconnecting shows that they are still there.",
    enum=["true", "false"],
)
_QUERY = {**terms.TURN_QUERY, "lastEventId": _LAST_SEEN, "language": _LANGUAGE, "renew": _RENEW}
_STREAM: Terms = {
    "is_public": True,
    "headers": {"Last-Event-ID": _LAST_SEEN},
    "replies": {
        "text/event-stream": Annotated[StreamedEvent, About(example={"id": "12", "data": "{…}"})]
    },
    "other_statuses": {204: ("The reader has seen the end.", None)},
    "refusals": [
        terms.NOT_YOUR_SEAT,
        terms.NO_SUCH_THING,
        terms.TOO_MANY_STREAMS,
        terms.DATABASE_AWAY,
    ],
}

terms.WATCHING.describe(
    "GET /games/{gameId}/stream",
    "streamGame",
    """Follow a game.

    Server-sent events. Each one's data is the caller's turn object, and its id is the count of
    actions so far. A comment is sent as a heartbeat. It ends when the game has.
    """,
    query=_QUERY,
    like=_STREAM,
)
terms.WATCHING.describe(
    "GET /games/stream",
    "streamGames",
    """Follow several games.

    As for one game. An event's id is each game's count, with commas between.
    """,
    query={"ids": _IDS, **_QUERY},
    like=_STREAM,
)
