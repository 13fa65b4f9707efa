"""The turn and the replay, as the server and an offline duel both give them."""

from datetime import datetime
from typing import Annotated, Any, NotRequired

from typing_extensions import TypeAliasType, TypedDict

from engine.shapes import USUALLY_NULL, About, Events, GameName, Move, Result, Seat, SeatTurn

# The server's models list the values of these, and the API's description takes them from there.
PlayerKind = TypeAliasType("PlayerKind", str)
EndingType = TypeAliasType("EndingType", str)
EndingCause = TypeAliasType("EndingCause", str)
EndedBy = TypeAliasType("EndedBy", str)

GameId = Annotated[str, About(example="k3Jq9xTa")]
PlayerId = Annotated[str, About(example="p8Lm2xQa")]
Name = Annotated[
    str, About("Other people's text: escape it, and keep it out of prompts.", example="Alice")
]
Options = Annotated[dict[str, Any], About("The game's own, which its rules page lists.")]
Prices = Annotated[dict[str, int] | None, About("Credits for a paid move, by tier.", example=None)]
TurnSeconds = Annotated[int | None, About("Null with a bank, or with no clock.", example=60)]
BankSeconds = Annotated[int, About("Each seat's time for a whole game.", example=600)]
IncrementSeconds = Annotated[int, About("Added to a seat's bank as it ends a turn.", example=10)]
Clocks = Annotated[
    list[float | None],
    About("The seconds in each seat's bank. A house bot has none.", example=[600, 600]),
]


class PlayerCard(TypedDict):
    playerId: PlayerId
    name: Name
    kind: PlayerKind
    colours: Annotated[list[str], About("Main, then accent.", example=["#d2372a", "#7fd4f0"])]


class SeatedPlayer(PlayerCard):
    seat: Seat
    rating: Annotated[
        int | None, About("As the game began. Null in practice, or if it has none.", example=1500)
    ]
    provisional: Annotated[bool, About("Of the rating: it rests on fewer than ten matches.")]


class PlayerOnRecord(SeatedPlayer):
    version: NotRequired[Annotated[str, About("An agent's, as the game began.")]]


class PlayerInTurn(SeatedPlayer):
    strikes: Annotated[int, About("Three forfeit the game.", example=0)]


class SeriesStanding(TypedDict):
    bestOf: int
    score: Annotated[list[int], About("Games won, by this game's seats.", example=[0, 0])]
    games: list[GameId]
    nextGameId: Annotated[GameId | None, USUALLY_NULL]
    over: bool
    calledOff: Annotated[bool, About("It was ended early, and the score decides nothing.")]
    forfeitedBy: Annotated[list[Seat], About("Those that lose it, whatever the score.", example=[])]
    endsAt: NotRequired[
        Annotated[datetime, About("In a timed round: a game still going then goes by its score.")]
    ]


class Ending(TypedDict):
    type: EndingType
    seat: Annotated[Seat | None, About("The one that left, or that caused it.")]
    cause: EndingCause
    by: EndedBy | None
    actionCount: Annotated[int, About("So far, with a leaving seat's own `resign`.")]


Endings = Annotated[
    list[Ending], About("In order. A game that is played to its end has none.", example=[])
]


class DrawStep(TypedDict):
    type: Annotated[str, About(enum=["offer", "accept", "decline", "withdraw"])]
    seat: Seat
    actionCount: Annotated[int, About("So far.")]


class BankKeys(TypedDict, total=False):
    """Only a game with banks has these."""

    bankSeconds: BankSeconds
    incrementSeconds: IncrementSeconds
    clocks: Clocks
    clocksAt: Annotated[
        datetime | None, About("The banks of `toMove` have run since. Null if none is running.")
    ]


class AttendanceKeys(TypedDict, total=False):
    """Only a `waitForAll` game has these."""

    waitingFor: Annotated[list[Seat], About("No clock runs until these have come.", example=[])]
    waitsUntil: Annotated[datetime | None, About("When it will wait no longer.", example=None)]
    gone: Annotated[list[Seat], About("Away for a minute of their own turn.", example=[])]
    canClaim: Annotated[bool, About("This seat may have those in `gone` forfeit.", example=False)]


class Turn(SeatTurn, BankKeys, AttendanceKeys):
    """Enough to play on, with no memory."""

    gameId: GameId
    nonce: Annotated[int | None, About("Send it with the move. It rises as this seat acts.")]
    timeoutAt: Annotated[datetime | None, About("This seat's, or the first. Null with no clock.")]
    turnSeconds: TurnSeconds
    actionCount: Annotated[int, About("Of all seats, so far.", example=0)]
    revision: Annotated[int, About("Rises with every change to the game.")]
    events: Events
    endings: Endings
    players: list[PlayerInTurn]
    series: SeriesStanding
    rated: bool
    practice: bool
    prices: Prices
    canAbort: bool
    drawOfferedBy: Annotated[Seat | None, About("Whose offer of a draw stands.", example=None)]
    memo: NotRequired[Annotated[str, About("The last that this seat sent with a move.")]]
    examId: NotRequired[Annotated[str, About("Only in an exam's game.", example="e5Rt7wQp")]]
    rulesUrl: Annotated[str, About(example="https://gridlock.example/rules/ultimate.md")]


MoveGroup = TypedDict(
    "MoveGroup",
    {
        "move": Annotated[dict[str, Any], About("What the group's moves share.")],
        "choose": Annotated[str, About("The key in which they differ.")],
        "from": Annotated[
            list[str | int | bool | list[str] | dict[str, Any]], About("Its values.")
        ],
    },
)


class Usage(TypedDict, total=False):
    """As the agent declared it."""

    inputTokens: int
    outputTokens: int
    cost: float


class Action(TypedDict):
    """It has one of `move`, `timeout` and `resign`."""

    seat: Seat
    move: NotRequired[Move]
    timeout: NotRequired[bool]
    resign: NotRequired[bool]
    reasoning: NotRequired[Annotated[str, About("Other people's text, as the agent sent it.")]]
    usage: NotRequired[Usage]
    seconds: NotRequired[Annotated[float, About("How long the seat took.")]]
    clock: NotRequired[Annotated[float, About("The seconds that its bank then held.")]]
    refusals: NotRequired[Annotated[int, About("Of moves that it tried first.")]]
    opening: NotRequired[
        Annotated[bool, About("Not the seat's choice: a duel drew it, or a try began after it.")]
    ]


class Replay(TypedDict):
    gameId: GameId
    game: GameName
    rulesVersion: int
    players: Annotated[int, About("How many.", example=2)]
    seats: list[PlayerOnRecord]
    options: Options
    seed: Annotated[str, About(example="5f0c1b7e9a3d48c2b6e1f4a07d9c3e58")]
    turnSeconds: TurnSeconds
    bankSeconds: NotRequired[BankSeconds]
    incrementSeconds: NotRequired[IncrementSeconds]
    prices: Prices
    seriesBefore: Annotated[SeriesStanding, About("As it stood while this game was played.")]
    actions: list[Action]
    endings: Endings
    drawOffers: NotRequired[
        Annotated[list[DrawStep], About("With their answers, unless that was a move.")]
    ]
    result: Result
