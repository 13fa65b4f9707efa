"""What a game's guided chapters are made of. `engine/teaching.py` plays and judges them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypeAlias

from engine.values import Json, Move, Result, View, Viewer

LEARNER, OPPONENT = 0, 1


class Position(Protocol):
    """What a lesson may ask of a game."""

    @property
    def result(self) -> Result | None: ...
    def view(self, seat: Viewer) -> View: ...
    def events(self, seat: Viewer) -> list[Json]: ...
    def valid_moves(self, seat: int) -> list[Move]: ...
    def preview(self, seat: int, move: Move) -> View: ...


@dataclass(frozen=True)
class Attempt:
    move: Move
    positions: Sequence[Position]
    """After the learner's move, and then after each action of the opponent's reply."""

    @property
    def view(self) -> View:
        """What the learner sees when all of that is over."""
        return self.positions[-1].view(LEARNER)

    @property
    def is_won(self) -> bool:
        result = self.positions[-1].result
        return result is not None and result.ranks[LEARNER] < result.ranks[OPPONENT]

    def events(self, kind: str, seat: int = LEARNER) -> list[Json]:
        told = (event for position in self.positions for event in position.events(LEARNER))
        return [event for event in told if event["type"] == kind and event.get("seat") == seat]


Check: TypeAlias = Callable[[Attempt], object]
Reply: TypeAlias = Callable[[Position], Iterable[Move]]
"""The moves that the opponent would like to make, best first. It makes the first legal one."""


class Means(NamedTuple):
    """The kind of move that a task is there to teach."""

    includes: Callable[[Move], bool]
    reminder: str
    """Said to somebody who reached the goal in another way."""


@dataclass(frozen=True, kw_only=True)
class Task:
    """One move for the learner to find. It is judged by where it leads, so several may be right."""

    goal: str
    hint: str
    praise: str
    miss: str
    """Said of a wrong move that none of `slips` explains."""
    answer: Move
    reached: Check
    means: Means | None = None
    slips: Sequence[tuple[Check, str]] = ()
    reply: Reply | None = None
    """Without one, the opponent does not act."""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """A two-player position, reached by real moves, and the tasks that follow on from it."""

    slug: str
    title: str
    summary: str
    intro: str
    lead_up: Sequence[Move]
    """Each is made by the first seat that may act."""
    tasks: Sequence[Task]
    seed: str = "lesson"
    options: Mapping[str, Any] = field(default_factory=dict)
