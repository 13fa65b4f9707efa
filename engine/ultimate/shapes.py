"""Ultimate's board, moves and events, as JSON."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from engine.shapes import About, Scores, Seat, Shapes
from engine.ultimate.constants import TIER_OF
from engine.ultimate.grid import DIRECTIONS

KINDS = ("standard", *TIER_OF)

Direction = Annotated[str, About("Of a `push` or `gravity`.", enum=[*DIRECTIONS])]
Sentences = Annotated[dict[str, list[int]], About("Of a `dictator`: macros, by seat.")]
Uses = Annotated[list[dict[str, int]], About("By seat, then by tier: those that are left.")]


class UltimateCell(TypedDict, total=False):
    """A wall, or a seat's piece. The viewer's own suspects show as `bait` or `decoy`."""

    wall: bool
    seat: Seat
    anchored: bool
    suspect: bool
    bait: bool
    decoy: bool


class UltimateLine(TypedDict):
    seat: Seat
    macros: list[int]


class UltimateRelay(TypedDict):
    macro: int
    movesRemaining: int


class UltimateNuke(TypedDict):
    seat: Seat
    macro: int
    armedOn: int
    cell: int


class UltimateSentence(TypedDict):
    macros: list[int]
    turns: int


class UltimateSentenceChoices(UltimateSentence):
    """The mover's Dictator may hold any of `seats` to up to `most` of `macros`, for `turns`."""

    seats: list[int]
    most: int


class UltimateLastMove(TypedDict):
    """A timeout or a resignation leaves it as it was."""

    seat: Seat
    type: str
    cells: list[int]


class PublicPart(TypedDict):
    turn: Annotated[int, About("From 1.")]
    macros: Annotated[list[int | Literal["closed"] | None], About("Each one's seat; null if open.")]
    out: Annotated[list[int], About("The seats that resigned, in that order.")]
    relay: Annotated[UltimateRelay | None, About("Where the mover is sent, binding or not.")]
    pendingNuke: Annotated[UltimateNuke | None, About("The one that is armed.")]
    sentences: Annotated[dict[str, UltimateSentence], About("By seat: its macros, and turns left.")]
    deadZones: Annotated[dict[str, int], About("By macro: the turn on which it expires.")]
    uses: Uses
    paidUses: Annotated[list[dict[str, int]], About("As `uses`: those that may yet be bought.")]
    cooldowns: Annotated[list[dict[str, int]], About("By seat, then by special: the turns left.")]
    lastMove: Annotated[UltimateLastMove | None, About("Null before the first.")]


class UltimateBoard(PublicPart):
    """Only `cells` differs from one viewer to another.

    A preview takes every enemy suspect for a decoy, and shows a new bait without its decoys.
    """

    variant: Annotated[Literal["specials", "classic"], About("As the option says.")]
    players: Annotated[int, About("How many.")]
    width: Annotated[int, About("In cells: 9, 18 or 27.")]
    toMove: Annotated[int | None, About("Null after the end.")]
    cells: Annotated[list[UltimateCell | None], About("By number. Null if empty.")]
    scores: Scores
    lines: Annotated[list[UltimateLine], About("The triples that score.")]
    tiers: Annotated[dict[str, list[str]], About("Each one's specials. Empty in classic.")]
    sentenceChoices: Annotated[UltimateSentenceChoices | None, About("Null if classic or over.")]


class UltimateUncertainBoard(UltimateBoard):
    """The preview of a move that would unmask enemy suspects."""

    uncertain: Annotated[list[int], About("The cells of the suspects that it would unmask.")]


class UltimateMove(TypedDict):
    type: Annotated[str, About("The standard move, or a special.", enum=[*KINDS])]
    cell: NotRequired[Annotated[int, About("Of all but `gravity`. It may be sent by name.")]]
    direction: NotRequired[Direction]
    sentences: NotRequired[Sentences]
    macro: NotRequired[Annotated[int, About("Of a `nuke` or `emp`. It may be left out.")]]
    pay: NotRequired[Annotated[bool, About("True of a move that costs credits.")]]
    tier: NotRequired[Annotated[str, About("A note on a paid move.")]]
    price: NotRequired[Annotated[int, About("The server's note on a paid move, in credits.")]]


class UltimateNamedMove(TypedDict):
    """A move may be sent in this form. It is listed and recorded by number."""

    type: Annotated[str, About(enum=[*KINDS])]
    cell: Annotated[int | str, About("A number, or a name as in the text form.", example="E5")]
    direction: NotRequired[Direction]
    sentences: NotRequired[dict[str, list[int | str]]]
    macro: NotRequired[Annotated[int | str, About("Its number, or the name of a cell in it.")]]
    pay: NotRequired[bool]


class ActionDetails(TypedDict, total=False):
    cell: Annotated[int, About("The one chosen. Only its own seat is told a bait's.")]
    cells: Annotated[list[int], About("Those worth marking. A bait's are its suspects, sorted.")]
    intercepted: Annotated[bool, About("The target was a suspect.")]
    direction: Direction
    moved: Annotated[list[list[int]], About("Each is `[from, to]`. Lift all, then land all.")]
    sentences: Sentences
    ascension: Annotated[bool, About("Of a `mirror`: it was at the centre.")]
    macro: Annotated[int, About("Of a `nuke` or `emp`.")]


class UltimateActionEvent(ActionDetails):
    """The first event of every action. Its consequences follow."""

    type: Annotated[str, About(enum=[*KINDS, "timeout", "resignation"])]
    seat: Seat
    width: Annotated[int, About("The board's, by which cells are named.")]


class UltimatePaidEvent(TypedDict):
    type: Literal["paid"]
    seat: Seat
    tier: str
    special: str
    name: str


class UltimateCellsEvent(TypedDict):
    """`flip`: enemy markers became this seat's. `snap_back`: its bait on `cell` took `cells`.
    `decoy_vanished`: these suspects of its were decoys, and are gone."""

    type: Literal["flip", "snap_back", "decoy_vanished"]
    seat: Seat
    cell: NotRequired[int]
    cells: list[int]


class UltimateMacroEvent(TypedDict):
    """`defused`: an EMP stopped this seat's nuke. `closed` has no seat."""

    type: Literal["claim", "closed", "defused"]
    seat: NotRequired[Seat]
    macro: int


class UltimateLineEvent(UltimateLine):
    type: Literal["line"]


class UltimatePassedEvent(TypedDict):
    """The turn of a seat that is out went by."""

    type: Literal["passed"]
    seat: Seat


class UltimateDetonationEvent(TypedDict):
    type: Literal["detonation"]
    seat: Seat
    macro: int
    cells: Annotated[list[int], About("Those that it emptied.")]
    lostBy: Annotated[int | None, About("The seat whose claim it undid.")]


UltimateEvent = (
    UltimateActionEvent
    | UltimatePaidEvent
    | UltimateCellsEvent
    | UltimateMacroEvent
    | UltimateLineEvent
    | UltimatePassedEvent
    | UltimateDetonationEvent
)
SHAPES = Shapes(
    UltimateUncertainBoard | UltimateBoard, UltimateMove, UltimateEvent, UltimateNamedMove
)
