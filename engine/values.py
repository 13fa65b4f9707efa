"""The plain values that pass between a game's rules and their readers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar, cast

from engine.shapes import Result as ResultShape
from engine.shapes import Verdict

Json: TypeAlias = dict[str, Any]
Move: TypeAlias = Json
View: TypeAlias = Mapping[str, Any]
"""Any game's board, for reading. Each game builds its own as a type in its `shapes`."""
Viewer: TypeAlias = int | None
"""A seat, or None for a spectator."""

State = TypeVar("State")


@dataclass(frozen=True)
class Setup:
    """All that decides a game, apart from its moves. `options` has every option, checked."""

    players: int
    seed: str
    options: Mapping[str, Any]
    rules_version: int


@dataclass(frozen=True)
class Result:
    ranks: list[int]
    scores: list[int]
    reason: str

    def as_json(self) -> ResultShape:
        return {"ranks": list(self.ranks), "scores": list(self.scores), "reason": self.reason}


def ranks_by(merits: Sequence[Any]) -> list[int]:
    """Higher merit ranks better, and ties share a rank: 1, 1, 3."""
    return [1 + sum(other > merit for other in merits) for merit in merits]


class Ending(NamedTuple):
    """How a game of two ended. A draw has no winner."""

    reason: str
    winner: int | None

    @classmethod
    def at_the_limit(cls, first: int, second: int) -> "Ending":
        """The higher of the two seats' scores wins."""
        return cls("limit", None if first == second else int(first < second))

    def result(self, scores: list[int]) -> Result:
        return Result(ranks_by([seat == self.winner for seat in (0, 1)]), scores, self.reason)

    def shares(self) -> list[float]:
        return [0.5, 0.5] if self.winner is None else [1.0 - self.winner, float(self.winner)]

    def as_json(self) -> Verdict:
        return {"reason": self.reason, "winner": self.winner}


Told: TypeAlias = Mapping[str, Any]
"""Any game's event, as one viewer is told it."""


class Secret(NamedTuple):
    """An event that some seats know differently. None means that nothing is told."""

    public: Told | None
    by_seat: Mapping[int, Told | None]


Event: TypeAlias = Told | Secret
"""A dict with a `type`. The server acts on two kinds, whatever the game:
`{"type": "paid", "seat", "tier", "name"}` is charged for, and the `flag` of any
event is shown on the board as true for three seconds."""


def events_seen_by(events: Iterable[Event], viewer: Viewer) -> list[Json]:
    def seen(event: Event) -> Told | None:
        if not isinstance(event, Secret):
            return event
        return event.public if viewer is None else event.by_seat.get(viewer, event.public)

    return cast("list[Json]", [told for event in events if (told := seen(event)) is not None])


def events_in_full(events: Iterable[Event]) -> list[Json]:
    """Each secret as the seat that keeps it knows it."""

    def whole(event: Event) -> Told | None:
        if not isinstance(event, Secret):
            return event
        return next(filter(None, event.by_seat.values()), event.public)

    return cast("list[Json]", [told for event in events if (told := whole(event)) is not None])


class Step(NamedTuple, Generic[State]):
    """What an action led to. `move` has only the keys that the rules read."""

    state: State
    events: Sequence[Event]
    move: Move | None = None


def is_int(value: object) -> bool:
    """JSON's `true` is not a number, though Python's is."""
    return type(value) is int
