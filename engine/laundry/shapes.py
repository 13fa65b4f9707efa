"""Cat Laundry's board, moves and events, as JSON."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from engine.shapes import About, EndEvent, Scores, Seat, Shapes, Verdict


class LaundryFigure(TypedDict):
    name: str
    points: int
    shapes: Annotated[list[list[int]], About("The cells of each of its forms.")]


class LaundryAccepted(TypedDict):
    name: str
    cells: list[int]
    points: int


class LaundryLastMove(TypedDict):
    seat: Seat
    cell: int
    touched: list[int]


class LaundryBoard(TypedDict):
    """Everyone gets the same."""

    turn: Annotated[int, About("From 1.")]
    turnLimit: Annotated[int, About("The last turn.")]
    toMove: Annotated[int | None, About("Null after the end.")]
    cells: Annotated[list[int | None], About("Each cat's seat. In a preview, null if undrawn.")]
    scores: Scores
    target: Annotated[int, About("The score that wins.")]
    finalPhase: Annotated[bool, About("Whether Spin Cycle is on.")]
    finalPhaseAnnouncing: NotRequired[Annotated[bool, About("True for its first three seconds.")]]
    spinCycleAt: Annotated[int | None, About("The score that begins it. Null in the short game.")]
    figures: Annotated[list[LaundryFigure], About("Those that score now.")]
    scorelessTurnsLeft: Annotated[int, About("Until a new load; in version 1, until the end.")]
    scorelessLimit: Annotated[int, About("What `scorelessTurnsLeft` counts down from.")]
    newLoadIn: NotRequired[Annotated[int, About("Scoreless turns, from 6 to 1.", since=2)]]
    barred: NotRequired[Annotated[int | None, About("The mover may not play it.", since=2)]]
    lastMove: Annotated[LaundryLastMove | None, About("Null after a pass or a timeout.")]
    lastFigures: Annotated[list[LaundryAccepted], About("Those that the last turn accepted.")]
    ending: Annotated[Verdict | None, About("Null until the end.")]


class LaundryCellMove(TypedDict):
    cell: Annotated[int, About("One of the mover's cats. It may be sent by name.")]


class LaundryNamedMove(TypedDict):
    """A move may be sent in this form. It is listed and recorded by number."""

    cell: Annotated[str, About("As the text form names it.", example="B2")]


LaundryPass = TypedDict("LaundryPass", {"pass": Annotated[bool, About("If it has no cat.")]})


class LaundryMoveEvent(LaundryLastMove):
    type: Literal["move"]
    flipped: Annotated[list[int], About("The touched cells that changed colour.")]


class LaundryFigureEvent(LaundryAccepted):
    """There is one for each figure accepted, in that order."""

    type: Literal["figure"]
    seat: Seat


class LaundryRecycleEvent(TypedDict):
    type: Literal["recycle"]
    cells: list[int]
    colours: Annotated[list[int], About("The new colour of each of `cells`.")]


class LaundrySeatEvent(TypedDict):
    type: Literal["pass", "timeout", "resign"]
    seat: Seat


class LaundrySpinCycleEvent(TypedDict):
    type: Literal["spin_cycle"]
    at: Annotated[int, About("The score that began it.")]
    flag: Literal["finalPhaseAnnouncing"]


class LaundryNewLoadEvent(TypedDict):
    type: Literal["new_load"]
    cells: Annotated[list[int], About("From version 2: each cat's seat, on the fresh wall.")]


LaundryMove = LaundryCellMove | LaundryPass
LaundryEvent = (
    LaundryMoveEvent
    | LaundryFigureEvent
    | LaundryRecycleEvent
    | LaundrySeatEvent
    | LaundrySpinCycleEvent
    | LaundryNewLoadEvent
    | EndEvent
)
SHAPES = Shapes(LaundryBoard, LaundryMove, LaundryEvent, LaundryNamedMove)
