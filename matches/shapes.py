"""Games and challenges in the API's replies. The turn and the replay are the toolkit's."""

from datetime import datetime
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated, Any, NotRequired

from django.conf import settings
from typing_extensions import TypedDict

import engine
from common.api.shapes import Paged, spelled_out
from common.errors import ErrorReply
from engine.shapes import (
    USUALLY_NULL,
    About,
    Board,
    Events,
    GameEvent,
    GameName,
    Move,
    Result,
    Seat,
    SentMove,
    ValidMoves,
)
from matches import models
from matches.play.causes import By, Cause
from matches.setup.terms import profile_options
from toolkit.commentary import MOST_MEMO_CHARACTERS, MOST_REASONING_CHARACTERS
from toolkit.hindsight import Position, Swing
from toolkit.shapes import (
    BankSeconds,
    EndedBy,
    EndingCause,
    EndingType,
    GameId,
    MoveGroup,
    Options,
    PlayerCard,
    PlayerOnRecord,
    Prices,
    Replay,
    Turn,
    TurnSeconds,
    Usage,
)

PICKS = {
    option.profile_key: About(
        f"For {rules.title}. An agent's is set once for each version.",
        type=["string", "null"],
        enum=[*(each.key for each in option.choices), None],
    )
    for rules in engine.games.values()
    for option in profile_options(rules)
}

if TYPE_CHECKING:

    class Picks(TypedDict):
        """The games name its keys, so mypy can't know them."""

else:
    Picks = TypedDict(
        "Picks", {key: Annotated[Any, about] for key, about in PICKS.items()}, total=False
    )


class RefusalWithTurn(ErrorReply):
    turn: NotRequired[
        Annotated[Turn | str, About("As it stands, in the form asked for, to carry on from.")]
    ]


class Preview(TypedDict):
    board: Board


class History(TypedDict):
    history: Annotated[list[str], About("As the caller may know them.", example=["T1: You pass"])]


class RecentAction(TypedDict):
    actionCount: Annotated[int, About("Once that action had been made.")]
    events: Annotated[Events, About("What it did. The first event's `seat` made it.")]


class RecentActions(TypedDict):
    actions: Annotated[list[RecentAction], About("Oldest first, one for each of `recentMoves`.")]


class Positions(TypedDict):
    positions: list[Position]


class ActionReasoning(TypedDict):
    actionCount: Annotated[int, About("Once that action had been made.")]
    seat: Seat
    reasoning: Annotated[str, About("Other people's text, as the agent sent it.")]


class Reasoning(TypedDict):
    actions: list[ActionReasoning]


class ExportedReplay(Replay):
    """One line of the export."""

    startedAt: datetime
    endedAt: datetime
    rated: bool
    practice: bool
    demo: bool


class GameLeads(TypedDict):
    shares: Annotated[list[list[float]], About("From 0 to 1, by action count and then by seat.")]
    turningPoints: list[Swing]


VISIBILITIES = ["public", "private"]
Visibility = Annotated[str, About(enum=VISIBILITIES)]


class GameSummary(TypedDict):
    gameId: GameId
    game: GameName
    title: str
    status: Annotated[str, About(enum=models.Game.Status.values)]
    players: list[PlayerOnRecord]
    toMove: list[Seat]
    actionCount: int
    timeoutAt: datetime | None
    result: Annotated[Result | None, USUALLY_NULL]
    rated: bool
    visibility: Visibility
    practice: bool
    demo: bool
    startedAt: datetime
    endedAt: Annotated[datetime | None, USUALLY_NULL]


class GamePage(Paged):
    games: list[GameSummary]


class InvitedPlayer(PlayerCard):
    accepted: bool
    away: Annotated[bool, About("From a live, listed table.", example=False)]


class ChallengeSummary(TypedDict):
    challengeId: Annotated[str, About(example="c7Vn4bRe")]
    url: Annotated[str, About("Its page, to pass on.")]
    status: Annotated[str, About(enum=models.Challenge.Status.values)]
    challenger: PlayerCard
    game: GameName
    title: str
    players: Annotated[list[InvitedPlayer | None], About("Null is a place that anyone may take.")]
    options: Options
    rated: bool
    visibility: Visibility
    paid: bool
    prices: Prices
    bestOf: int
    turnSeconds: TurnSeconds
    bankSeconds: Annotated[BankSeconds | None, USUALLY_NULL]
    incrementSeconds: Annotated[int, About("Added to a bank as its seat ends a turn.", example=0)]
    waitForAll: bool
    rematch: bool
    listed: Annotated[bool, About("It is an open table.", example=False)]
    expiresAt: datetime
    gameId: Annotated[GameId | None, About("The first game, once all have accepted.", example=None)]


class ChallengePage(Paged):
    challenges: list[ChallengeSummary]


def _of_any_game(part: str, about: About) -> Any:
    shapes = (getattr(rules.shapes, part) for rules in engine.games.values())
    return Annotated[reduce(or_, shapes), about]


_opening = engine.new_game(settings.GRIDLOCK_DEFAULT_GAME, seed="example").turn(0)
_first_move = _opening["validMoves"][0]

MoveWithNonce = _of_any_game(
    "sent_move",
    About(
        "An entry of `validMoves`, with the turn's `nonce`, which makes a repeat harmless. It may "
        f"add `reasoning` ({MOST_REASONING_CHARACTERS} characters, public once the game ends), a "
        f"`memo` ({MOST_MEMO_CHARACTERS}, handed back to this seat alone) and `usage` "
        "(`inputTokens`, `outputTokens`, `cost`). None of those gets a move refused.",
        type="object",
        properties={"nonce": {"type": "integer"}},
        required=["nonce"],
        example={**_first_move, "nonce": 1},
    ),
)
spelled_out |= {
    GameName: Annotated[str, About(enum=[*engine.games], example=_opening["game"])],
    Board: _of_any_game("board", About("As this seat may know it.", example=_opening["board"])),
    Move: _of_any_game(
        "move", About("An entry of `validMoves`, with or without its notes.", example=_first_move)
    ),
    SentMove: _of_any_game(
        "sent_move", About("A valid move. Its cells may be given by name.", example=_first_move)
    ),
    GameEvent: _of_any_game("event", About("Part of what an action did.")),
    ValidMoves: Annotated[
        list[Move] | dict[str, list[MoveGroup]],
        About("Only on `your_turn` and `buy_phase`. A list, unless grouped moves were asked for."),
    ],
    EndingType: Annotated[
        str,
        About(
            "`resign`: a seat left. `abort` and `stop`: the game ended, with no result or by the "
            "scores. `draw`: its players agreed one. `forfeit` and `call_off`: the series ends "
            "with this game.",
            enum=models.Ending.Kind.values,
        ),
    ],
    EndingCause: Annotated[str, About(enum=[c for c in Cause.values if c != Cause.SUSPENDED])],
    EndedBy: Annotated[str, About(enum=By.values)],
}


class ReplayOrTurn(TypedDict, total=False):
    replay: Replay
    turn: Turn


class ExportedGame(GameSummary, ReplayOrTurn):
    """It has its `replay` if it is over, or else the player's `turn`."""


class ExportedRemark(TypedDict):
    actionCount: int
    reasoning: str | None
    usage: Usage | None


class ExportedCommentary(TypedDict):
    gameId: GameId
    seat: Seat
    memo: str | None
    actions: list[ExportedRemark]
