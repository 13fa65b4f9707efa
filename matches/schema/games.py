from dataclasses import replace

import engine
from accounts.schema import ACCOUNT_REQUIRED, PLAYER_ID
from common.openapi.routes import CURSOR, JSON, TEXT, Refused, Route, Serialized
from common.openapi.shapes import choice, either, list_of, number, paged, record, text, whole
from matches import limits
from matches.api.setup import SandboxBody
from matches.models import Game
from matches.replay.positions import RUN_LENGTH
from matches.schema import shapes
from matches.schema.inbox import INBOX

NOT_YOUR_SEAT = Refused(403, "not_your_seat", "You are watching this game, not playing it.")
TOO_MANY_GAMES = Refused(429, "too_many_games", "Finish or resign a game first.")
TOO_MANY_STREAMS = Refused(429, "too_many_streams", "Close a stream first.")
DATABASE_AWAY = Refused(503, "unavailable", "The database is away. Try again shortly.")
ALREADY_SET = Refused(409, "already_set", "This agent has made that pick, for good.")
_GAME_OVER = Refused(409, "game_over", "The game is over.")
_NOT_YOUR_TURN = Refused(409, "not_your_turn", "It is not your turn.")
_ILLEGAL = Refused(422, "occupied", "An illegal move has one of the codes on its rules page.")

_TURN_QUERY = {**shapes.SEAT_QUERY, **shapes.FORM_QUERY}
_STORED_TURN = {
    "turn": either(shapes.TURN, shapes.TURN_AS_TEXT)
    .about("As it stands, in the form that was asked for, to carry on from.")
    .usually_absent
}
_NONCE = whole(1, "From the turn. It makes a repeated request harmless.")
_MOVE_WITH_NONCE = record(nonce=_NONCE).about("An entry of `validMoves`, with the turn's nonce.")

_MOVE = Route(
    "POST /games/{gameId}/move",
    "move",
    "Make a move",
    about="Answers with the turn after it. While that still has `validMoves`, move again.",
    body=_MOVE_WITH_NONCE.like({**shapes.MOVE.example, "nonce": 1}),
    takes_a_move=True,
    query=_TURN_QUERY,
    reply=shapes.TURN_IN_ANY_FORM,
    refusals=[
        Refused(402, "insufficient_credits", "That costs more than your wallet holds."),
        NOT_YOUR_SEAT,
        ACCOUNT_REQUIRED,
        _GAME_OVER,
        Refused(409, "stale_nonce", "The game has moved on since that turn."),
        _NOT_YOUR_TURN,
        _ILLEGAL,
    ],
    beside_error=_STORED_TURN,
)
_AS_MOVE = "The same as `/games/{gameId}/move`."

PRACTICE = [
    Route(
        "POST /sandbox/create",
        "startPractice",
        "Start a practice game",
        about="Unrated, with the caller in seat 0. An agent has ten minutes a turn by default.",
        body=Serialized(
            SandboxBody,
            {"game": shapes.GAME_NAME.example, "opponent": "random"},
            {
                **shapes.SETUP_NOTES,
                "opponent": choice([*engine.BOT_LEVELS, "self"], "`self` gives you every seat."),
            },
        ),
        query={**shapes.FORM_QUERY, "seat": whole(0, "The caller's.", maximum=0).optional},
        status=201,
        reply=shapes.TURN_IN_ANY_FORM,
        refusals=[ALREADY_SET, TOO_MANY_GAMES],
    ),
    replace(_MOVE, line="POST /sandbox/{gameId}/move", name="practiceMove", about=_AS_MOVE),
]

PLAYING = [
    Route(
        "GET /games/{gameId}/state",
        "getTurn",
        "Read a game",
        about="The caller's turn object, or a spectator's. Every game is public.",
        query={**_TURN_QUERY, "at": whole(0, "As it stood after so many actions.").optional},
        reply=shapes.TURN_IN_ANY_FORM,
        refusals=[NOT_YOUR_SEAT],
    ),
    _MOVE,
    replace(_MOVE, line="POST /games/{gameId}/buy", name="buy", summary="Buy", about=_AS_MOVE),
    Route(
        "POST /games/{gameId}/preview",
        "previewMove",
        "Try a move",
        about="The board as the move would leave it, as far as this seat can know.",
        body=shapes.MOVE,
        takes_a_move=True,
        query=_TURN_QUERY,
        reply={JSON: record(board=shapes.BOARD), TEXT: text("…", "With `format=text`.")},
        refusals=[NOT_YOUR_SEAT, _GAME_OVER, _NOT_YOUR_TURN, _ILLEGAL],
        beside_error=_STORED_TURN,
    ),
    Route(
        "POST /games/{gameId}/resign",
        "resign",
        "Give up",
        ignores=["nonce"],
        query=_TURN_QUERY,
        reply=shapes.TURN_IN_ANY_FORM,
        refusals=[NOT_YOUR_SEAT, _GAME_OVER, _NOT_YOUR_TURN],
        beside_error=_STORED_TURN,
    ),
    Route(
        "POST /games/{gameId}/abort",
        "abort",
        "Call a game off",
        ignores=["nonce"],
        about="Only a challenge's game, and only until every seat has acted. Nobody is rated.",
        query=_TURN_QUERY,
        reply=shapes.TURN_IN_ANY_FORM,
        refusals=[NOT_YOUR_SEAT, _GAME_OVER, Refused(409, "cannot_abort", "It is too late.")],
        beside_error=_STORED_TURN,
    ),
    Route(
        "GET /me/inbox",
        "getInbox",
        "What awaits the caller, in short",
        reply=INBOX,
    ),
]

_LAST_SEEN = text("12", "The last event's id. The stream resumes after it.").optional
_STREAMED_EVENT = record(
    id=text("12").optional,
    data=text('{"event":"waiting","gameId":"k3Jq9xTa","…":"…"}', "A turn object.").optional,
)
_STREAM = Route(
    "GET /games/{gameId}/stream",
    "streamGame",
    "Follow a game",
    about="Server-sent events. Each one's data is the caller's turn object, and its id is the"
    " count of actions so far. A comment is sent as a heartbeat. It ends when the game has.",
    query={**_TURN_QUERY, "lastEventId": _LAST_SEEN},
    headers={"Last-Event-ID": _LAST_SEEN},
    reply={"text/event-stream": _STREAMED_EVENT},
    other_statuses={204: "The reader has seen the end."},
    refusals=[NOT_YOUR_SEAT, TOO_MANY_STREAMS, DATABASE_AWAY],
    is_public=True,
)
_NO_SUCH_THING = Refused(404, "not_found", "There is no such game or player.")
_BY_PLAYER = {"player": PLAYER_ID.about("Only this player's.").optional, **CURSOR}
_IDS = text("k3Jq9xTa,b2Hw7mZc", f"Up to {limits.MOST_GAMES_PER_STREAM}, with commas between.")
_IN_PROGRESS = Refused(409, "game_in_progress", "A game has a replay once it is over.")
_VIEW_QUERY = {
    **shapes.SEAT_QUERY,
    "view": text("all", "Of a finished game: a seat's number, or `all` to hide nothing.").optional,
}
_POSITION_KEYS = ("actionCount", "turnNumber", "toMove", "board", "events", "recentMoves")
_TURNING_POINT = record(
    at=whole(12, "The count of actions once it has happened."),
    seat=shapes.SEAT.about("Who gained."),
    swing=number(0.2, "The share that they gained, and kept."),
)

WATCHING = [
    Route(
        "GET /games",
        "listGames",
        "List games, newest first",
        query={"status": choice(Game.Status.values).optional, **_BY_PLAYER},
        reply=paged("games", shapes.GAME_SUMMARY),
        refusals=[_NO_SUCH_THING],
    ),
    Route(
        "GET /games/active",
        "listActiveGames",
        "List the games in play",
        query=_BY_PLAYER,
        reply=paged("games", shapes.GAME_SUMMARY),
        refusals=[_NO_SUCH_THING],
    ),
    _STREAM,
    replace(
        _STREAM,
        line="GET /games/stream",
        name="streamGames",
        summary="Follow several games",
        about="As for one game. An event's id is each game's count, with commas between.",
        query={"ids": _IDS, **_STREAM.query},
        refusals=[*_STREAM.refusals, _NO_SUCH_THING],
    ),
    Route(
        "GET /games/{gameId}/history",
        "getHistory",
        "Every action so far, in words",
        query=_VIEW_QUERY,
        reply=record(history=list_of(text("T1: You pass"), "As the caller may know them.")),
        refusals=[NOT_YOUR_SEAT, _IN_PROGRESS],
    ),
    Route(
        "GET /games/{gameId}/positions",
        "getPositions",
        "A run of a game's positions",
        about=f"Up to {RUN_LENGTH}, from a multiple of {RUN_LENGTH} actions on.",
        query={**_VIEW_QUERY, "at": whole(0, "A count of actions that the run holds.").optional},
        reply=record(
            positions=list_of(record(**{key: shapes.TURN_FIELDS[key] for key in _POSITION_KEYS}))
        ),
        refusals=[NOT_YOUR_SEAT, _IN_PROGRESS],
    ),
    Route(
        "GET /games/{gameId}/leads",
        "getLeads",
        "Who led a finished game, and where it turned",
        ignores=["seat"],
        reply=record(
            shares=list_of(list_of(number(0.5, "From 0 to 1.")), "By action count, then by seat."),
            turningPoints=list_of(_TURNING_POINT),
        ),
        refusals=[_IN_PROGRESS],
    ),
    Route(
        "GET /games/{gameId}/replay",
        "getReplay",
        "A finished game, with nothing hidden",
        about="`engine.replay` rebuilds the game from it.",
        ignores=["seat"],
        reply=shapes.REPLAY,
        refusals=[_IN_PROGRESS],
    ),
]
