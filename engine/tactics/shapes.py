"""Gridlock Tactics' board, moves and events, as JSON. A list of two goes by seat."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from engine.shapes import About, EndEvent, Scores, Seat, Shapes, Verdict

Square = Annotated[str, About("A square, from A1 to H8.", example="C4")]
_ACTIONS = ["move", "mine", "lockdown", "overclock", "pass", "hidden"]


class TacticsPiece(TypedDict):
    id: str
    type: str
    pos: Square
    hp: int
    shield: bool


class TacticsSeatedPiece(TacticsPiece):
    seat: Seat


class TacticsNode(TypedDict):
    pos: Square
    owner: Annotated[str | int | None, About("`you` or `enemy`; or for a spectator, a seat.")]


class TacticsTerrain(TypedDict):
    highGround: list[Square]
    walls: list[Square]
    teleporters: Annotated[dict[str, Square], About("From each to its twin.")]


class TacticsDominationGoal(TypedDict):
    nodes: int
    turns: int


class TacticsPerk(TypedDict):
    bladeReach: Annotated[int, About("How far its blades slide.")]
    anchorHp: Annotated[int, About("At the start, unfortified.")]
    freeItems: Annotated[list[str], About("What arrives beside its basket.")]


TacticsLastAction = TypedDict(
    "TacticsLastAction",
    {
        "turn": int,
        "seat": Seat,
        "action": Annotated[str, About("A timeout is a `pass`.", enum=_ACTIONS)],
        "piece": str | None,
        "from": Square | None,
        "to": Annotated[Square | None, About("Also a mine's square.")],
        "hit": Annotated[Square | None, About("Where a piece took one.")],
        "concealed": Annotated[list[str], About("Which of `from` and `to` nobody else was told.")],
    },
)


class Stage(TypedDict):
    phase: Annotated[Literal["buy", "play", "over"], About("The shop, the fight, or the end.")]
    turn: Annotated[int, About("Turn 0 is the buy phase.")]
    actionsRemaining: Annotated[int, About("In this turn.")]
    map: Annotated[str, About("As the option says.")]


class PublicPart(TypedDict):
    turnLimit: Annotated[int, About("The last turn.")]
    toMove: Annotated[int | None, About("Null outside play.")]
    terrain: Annotated[TacticsTerrain, About("The map's.")]
    prices: Annotated[dict[str, int], About("In gold, by item.")]
    limits: Annotated[dict[str, int], About("The most of each kind: a name up to its colon.")]
    gold: Annotated[list[int], About("As it was before buying.")]
    commanders: Annotated[list[str | None], About("Each seat's.")]
    perks: NotRequired[Annotated[list[TacticsPerk], About("Given its commander.", since=2)]]
    earlierPurchases: Annotated[list[list[list[str]]], About("By seat, then by earlier game.")]
    bought: Annotated[list[bool], About("Whether it has been to the shop.")]
    overclocked: Annotated[bool, About("Whether the mover has overclocked this turn.")]
    lockdownTurn: Annotated[list[int | None], About("The latest use.")]
    lockdownZones: Annotated[list[list[Square]], About("The squares that its anchor holds now.")]
    lockdownUntil: Annotated[list[int | None], About("The last turn of a lockdown in force.")]
    lockdownReady: Annotated[list[int | None], About("The first turn it may; null if no anchor.")]
    domination: Annotated[list[int], About("The turns for which it has held enough nodes.")]
    dominationGoal: Annotated[TacticsDominationGoal, About("What wins by domination.")]
    lost: Annotated[list[list[str]], About("The ids of its dead pieces.")]
    scores: Scores
    lastActions: Annotated[list[TacticsLastAction], About("Of this turn and the one before.")]
    ending: Annotated[Verdict | None, About("Null until the end.")]


class TacticsSeatBoard(Stage, PublicPart):
    """What a player gets. A list of two goes by seat. What is unseen, or doesn't apply, is null."""

    seat: Seat
    yourPieces: Annotated[list[TacticsPiece], About("Those alive.")]
    enemyPieces: Annotated[list[TacticsPiece], About("Those seen, with their HP as it looks.")]
    nodes: Annotated[list[TacticsNode], About("All four.")]
    yourMines: Annotated[list[Square], About("Laid, and yet to explode.")]
    inventory: Annotated[dict[str, int], About("How many of `mine` and `overclock` are left.")]
    acted: Annotated[list[str], About("The pieces that have acted this turn.")]
    yourPurchases: Annotated[list[str], About("The basket.")]
    enemyPurchases: Annotated[list[str] | None, About("Null without a scout.")]
    watched: Annotated[list[Square], About("Where no phantom can hide from this seat.")]


class TacticsSpectatorBoard(Stage, PublicPart):
    """What everybody else gets. A list of two goes by seat."""

    pieces: Annotated[list[TacticsSeatedPiece], About("Each as its enemy sees it.")]
    nodes: Annotated[list[TacticsNode], About("All four.")]


class TacticsRevealedBoard(TacticsSpectatorBoard):
    """Of a finished game: every piece with its true HP, and each seat's secrets."""

    mines: Annotated[list[list[Square]], About("Laid, and yet to explode.")]
    purchases: Annotated[list[list[str]], About("Each basket.")]


class TacticsBuy(TypedDict):
    buy: Annotated[list[str], About("The items, in any order.")]


class Notes(TypedDict, total=False):
    hits: Annotated[str, About("A note: the enemy piece that would survive it.")]
    captures: Annotated[str, About("A note: the enemy piece that it would take.")]
    claimsNode: Annotated[bool, About("A note: it would claim a node.")]


class TacticsPieceMove(Notes):
    piece: Annotated[str, About("Its `id`.")]
    to: Square


class TacticsAction(TypedDict):
    action: Annotated[str, About("What to do.", enum=["mine", "lockdown", "overclock", "pass"])]
    position: NotRequired[Annotated[Square, About("Of a mine.")]]


class TacticsBuyEvent(TypedDict):
    """Only the buyer is told `items`, or that the shop timed out."""

    type: Literal["buy"]
    seat: Seat
    items: NotRequired[list[str]]
    timeout: NotRequired[bool]


class TacticsStartEvent(TypedDict):
    """Both have bought, and turn 1 begins."""

    type: Literal["start"]


TacticsMoveEvent = TypedDict(
    "TacticsMoveEvent",
    {
        "type": Annotated[Literal["move", "teleport"], About("A phantom's teleport is secret.")],
        "seat": Seat,
        "piece": str,
        "from": Annotated[Square | None, About("Null if unseen, as is `to`.")],
        "to": Annotated[Square | None, About("Where it is left: on `from`, if its victim lived.")],
        "reached": NotRequired[Annotated[Square | None, About("Null of another side's phantom.")]],
        "aimed": NotRequired[Annotated[Square, About("Of one's own blade that stopped early.")]],
    },
)
_BY_A_SEAT = ["mine", "hidden", "lockdown", "overclock", "pass", "timeout", "resign"]


class TacticsSeatEvent(TypedDict):
    """To others, a `mine` is `hidden`, as is a phantom's move that is unseen at both ends.
    An `explosion` has the mine's seat, and is followed by the mover's `hit`."""

    type: Annotated[str, About(enum=[*_BY_A_SEAT, "explosion", "claim"])]
    seat: Seat
    square: NotRequired[Annotated[Square, About("The mine's, the anchor's or the node's.")]]


class TacticsPieceEvent(TypedDict):
    """A `death` follows its `hit`. A `shield` is gained on high ground, and not told if unseen."""

    type: Literal["hit", "death", "shield"]
    seat: Seat
    piece: str
    square: Square
    takes: NotRequired[Annotated[str | None, About("`shield`, `hp` or `nothing`; null if unseen.")]]


class TacticsDominationEvent(TypedDict):
    """The count changes, as that seat's turn begins."""

    type: Literal["domination"]
    seat: Seat
    count: int


TacticsBoard = TacticsSeatBoard | TacticsRevealedBoard | TacticsSpectatorBoard
TacticsMove = TacticsBuy | TacticsPieceMove | TacticsAction
TacticsEvent = (
    TacticsBuyEvent
    | TacticsStartEvent
    | TacticsMoveEvent
    | TacticsSeatEvent
    | TacticsPieceEvent
    | TacticsDominationEvent
    | EndEvent
)
SHAPES = Shapes(TacticsBoard, TacticsMove, TacticsEvent)
