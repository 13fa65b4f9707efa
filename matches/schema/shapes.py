"""The turn and its kin. Their examples come from a real game."""

from django.conf import settings

import engine
from accounts.schema import PLAYER_FIELDS
from common.openapi.routes import JSON, TEXT
from common.openapi.shapes import (
    any_object,
    choice,
    either,
    flag,
    list_of,
    map_of,
    moment,
    record,
    text,
    whole,
)
from matches.models import Challenge, Ending, Game
from matches.play.causes import By, Cause
from matches.setup.terms import MOST_GAMES_IN_SERIES, MOST_TURN_SECONDS, profile_options

_game = engine.new_game(settings.GRIDLOCK_DEFAULT_GAME, seed="example")
_opening = _game.turn(0)
_TITLE = text(_game.rules.title)

GAME_ID = text("k3Jq9xTa")
GAME_NAME = choice(engine.games).like(_game.rules.name)
SEAT = whole(0, "From 0.")
OPTIONS = any_object({}, "The game's own options, which its rules page lists.")
PRICES = map_of(whole(5), "utility", "Credits for a paid move, by tier.").usually_null
BOARD = any_object(_opening["board"], "The game as this seat may know it: see its rules page.")
MOVE = any_object(
    _opening["validMoves"][0],
    "An entry of `validMoves`, with or without its notes. A paid one has `pay` and its `price`.",
)
RESULT = record(
    ranks=list_of(whole(1), "By seat. 1 is best, and ties share a rank.").like([1, 2]),
    scores=list_of(whole(0), "By seat.").like([21, 12]),
    reason=text(
        "resignation", "The game's own, or `resignation`, `forfeit`, `aborted` or `deserted`."
    ),
).named("Result")
_ENDING = record(
    type=choice(
        Ending.Kind.values,
        "`resign`: a seat left. `abort` and `stop`: the game ended, with no result or by the "
        "scores. `forfeit` and `call_off`: the series ends with this game.",
    ),
    seat=SEAT.about("The one that left, or that caused it.").or_null,
    cause=choice(cause for cause in Cause.values if cause != Cause.SUSPENDED),
    by=choice(By.values).or_null,
    actionCount=whole(12, "So far, with a leaving seat's own `resign`."),
).named("Ending")
ENDINGS = list_of(_ENDING, "In order. A game that is played to its end has none.").like([])
_SEATED_FIELDS = {
    "seat": SEAT,
    **PLAYER_FIELDS,
    "rating": whole(1500, "As the game began. Null in practice, and for whoever has none.").or_null,
    "provisional": flag(True, "Of the rating: it rests on fewer than ten matches."),
}
SEATED_PLAYER = record(**_SEATED_FIELDS).named("SeatedPlayer")

_MOVE_GROUP = record(
    move=MOVE.about("What the group's moves share."),
    choose=text("to", "The key in which they differ."),
    **{"from": list_of(either(text("C4"), whole(4), list_of(text("")), any_object({}, "")))},
)
TURN_FIELDS = {
    "event": choice(["your_turn", "buy_phase", "waiting", "game_over"]).like(_opening["event"]),
    "gameId": GAME_ID,
    "game": GAME_NAME,
    "seat": SEAT.about("The reader's. Null for a spectator.").or_null,
    "nonce": whole(1, "Send it with the move. It rises with each action of this seat.").or_null,
    "turnNumber": whole(_opening["turnNumber"]),
    "actionsRemaining": whole(_opening["actionsRemaining"], "In this turn, on one clock."),
    "toMove": list_of(SEAT, "The seats that may act now.").like(_opening["toMove"]),
    "timeoutAt": moment("Null if there is no clock.").or_null,
    "turnSeconds": whole(600).or_null,
    "board": BOARD,
    "validMoves": either(list_of(MOVE), map_of(list_of(_MOVE_GROUP), "type"))
    .about("Only on `your_turn` and `buy_phase`. A list, unless grouped moves were asked for.")
    .like(_opening["validMoves"][:3])
    .optional,
    "recentMoves": list_of(text(""), "The last ten actions, in words.").like([]),
    "events": list_of(any_object({}, ""), "What the last action did, each with a `type`.").like([]),
    "players": list_of(record(**_SEATED_FIELDS, strikes=whole(0, "Three forfeit the game."))),
    "series": record(
        bestOf=whole(1),
        score=list_of(whole(0), "Games won, by this game's seats.").like([0, 0]),
        games=list_of(GAME_ID),
        nextGameId=GAME_ID.usually_null,
        over=flag(False),
        calledOff=flag(False, "It was ended early, and the score decides nothing."),
        forfeitedBy=list_of(SEAT, "The seats that lose it, whatever the score.").like([]),
    ),
    "endings": ENDINGS,
    "result": RESULT.usually_null,
    "actionCount": whole(0, "Of all seats, so far."),
    "revision": whole(1, "Rises with every change to the game."),
    "rated": flag(False),
    "practice": flag(True),
    "prices": PRICES,
    "canAbort": flag(False),
    "rulesVersion": whole(_game.rules_version),
    "rulesUrl": text(f"{settings.GRIDLOCK_URL}/rules/{_game.rules.name}.md"),
}
TURN = record(**TURN_FIELDS).about("Enough to play on, with no memory.").named("Turn")
TURN_AS_TEXT = text(engine.text(TURN.example), "With `format=text`.")
TURN_IN_ANY_FORM = {JSON: TURN, TEXT: TURN_AS_TEXT}

SEAT_QUERY = {"seat": whole(0, "For a caller who holds several.", minimum=0).optional}
FORM_QUERY = {
    "format": choice(["json", "text"], "`text` draws the board and groups the moves.").optional,
    "moves": choice(["list", "grouped"], "`grouped` shortens a long menu.").optional,
}

PICKS = {
    option.profile_key: choice(
        [each.key for each in option.choices],
        f"For {rules.title}. An agent's is set once, for good.",
    ).or_null.usually_absent
    for rules in engine.games.values()
    for option in profile_options(rules)
}
SETUP_NOTES = {
    "game": GAME_NAME,
    "players": whole(2, "Two, unless the game takes more.").or_null,
    "options": OPTIONS.or_null,
    "bestOf": whole(1, minimum=1, maximum=MOST_GAMES_IN_SERIES),
    "turnSeconds": whole(60, minimum=1, maximum=MOST_TURN_SECONDS).or_null,
    **PICKS,
}

GAME_SUMMARY = record(
    gameId=GAME_ID,
    game=GAME_NAME,
    title=_TITLE,
    status=choice(Game.Status.values),
    players=list_of(SEATED_PLAYER),
    toMove=list_of(SEAT),
    actionCount=whole(12),
    timeoutAt=moment().or_null,
    result=RESULT.usually_null,
    rated=flag(False),
    practice=flag(False),
    demo=flag(False),
    startedAt=moment(),
    endedAt=moment().usually_null,
).named("GameSummary")

REPLAY = record(
    gameId=GAME_ID,
    game=GAME_NAME,
    rulesVersion=whole(_game.rules_version),
    players=whole(2, "How many."),
    seats=list_of(SEATED_PLAYER),
    options=OPTIONS.like(dict(_game.setup.options)),
    seed=text("5f0c1b7e9a3d48c2b6e1f4a07d9c3e58"),
    actions=list_of(
        record(
            seat=SEAT,
            move=MOVE.optional,
            timeout=flag(True).usually_absent,
            resign=flag(True).usually_absent,
        )
    ),
    endings=ENDINGS,
    result=RESULT,
).named("Replay")

CHALLENGE_FIELDS = {
    "challengeId": text("c7Vn4bRe"),
    "url": text(f"{settings.GRIDLOCK_URL}/challenges/c7Vn4bRe", "Its page, to pass on."),
    "status": choice(Challenge.Status.values),
    "challenger": record(**PLAYER_FIELDS),
    "game": GAME_NAME,
    "title": _TITLE,
    "players": list_of(
        record(**PLAYER_FIELDS, accepted=flag(True)).or_null,
        "Null is a place that anyone may take.",
    ),
    "options": OPTIONS,
    "rated": flag(False),
    "paid": flag(False),
    "prices": PRICES,
    "bestOf": whole(1),
    "turnSeconds": whole(60).or_null,
    "rematch": flag(False),
    "expiresAt": moment(),
    "gameId": GAME_ID.about("The first game, once all have accepted.").usually_null,
}
CHALLENGE = record(**CHALLENGE_FIELDS).named("Challenge")
