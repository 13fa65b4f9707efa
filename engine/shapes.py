"""The JSON that every game gives. Each game's own is in its package, in a module of this name.

These types are what the code builds, and the API's description is made from them. They use the
`TypedDict` of `typing_extensions`, because Python 3.11's own doesn't tell a reader its bases.
"""

from typing import Annotated, Any, Literal, NamedTuple, NotRequired

from typing_extensions import TypeAliasType, TypedDict


class About:
    """What the API's description says of a value: its words, and any keywords of JSON Schema."""

    def __init__(
        self, description: str = "", *, example: Any = ..., since: int = 1, **keywords: Any
    ) -> None:
        self.since = since
        """The first version of the rules that has it."""
        if since > 1:
            description += f" From version {since}."
        self.keywords = {"description": description, **keywords} if description else keywords
        if example is not ...:
            self.keywords["examples"] = [example]

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        return {**handler(schema), **self.keywords}


class Shapes(NamedTuple):
    """A game's types. Each is a `TypedDict`, or a union of them."""

    board: Any
    move: Any
    event: Any
    named_move: Any = None
    """A move that gives its cells by name, if the game lists them by number."""

    @property
    def sent_move(self) -> Any:
        return self.move | self.named_move if self.named_move else self.move


# Code that serves every game takes these loosely. The API's description lists each game's.
GameName = TypeAliasType("GameName", str)
Board = TypeAliasType("Board", dict[str, Any])
Move = TypeAliasType("Move", dict[str, Any])
SentMove = TypeAliasType("SentMove", dict[str, Any])
ValidMoves = TypeAliasType("ValidMoves", list[Move])
GameEvent = TypeAliasType("GameEvent", dict[str, Any])

USUALLY_NULL = About(example=None)
Seat = Annotated[int, About("A seat, from 0.", example=0)]
Scores = Annotated[list[int], About("By seat.", example=[21, 12])]
Events = Annotated[list[GameEvent], About("What the last action did, in order.", example=[])]
RecentMoves = Annotated[list[str], About("The last ten actions, in words.", example=[])]


class Result(TypedDict):
    ranks: Annotated[list[int], About("By seat. 1 is best, and ties share a rank.", example=[1, 2])]
    scores: Scores
    reason: Annotated[
        str,
        About(
            "The game's own, or `resignation`, `agreement`, `forfeit`, `aborted`, `deserted` "
            "or `time_up`.",
            example="resignation",
        ),
    ]


class Verdict(TypedDict):
    """How a game of two ended."""

    reason: str
    winner: Annotated[int | None, About("Null in a draw.")]


class EndEvent(Verdict):
    type: Literal["end"]


class SeatTurn(TypedDict):
    """All that the rules tell a seat, or a spectator."""

    event: Literal["your_turn", "buy_phase", "waiting", "game_over"]
    game: GameName
    rulesVersion: int
    seat: Annotated[int | None, About("The reader's. Null for a spectator.", example=0)]
    turnNumber: int
    actionsRemaining: Annotated[int, About("In this turn, on one clock.")]
    toMove: Annotated[list[Seat], About("The seats that may act now.")]
    board: Board
    recentMoves: RecentMoves
    result: Annotated[Result | None, USUALLY_NULL]
    validMoves: NotRequired[ValidMoves]
