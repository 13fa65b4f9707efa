"""What a format is told of an event. Entrants are known by their keys."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tournaments.rules.standings import Result, Standing, tally


class Entrant(NamedTuple):
    lot: int
    is_in: bool = True
    is_paused: bool = False
    owner: str | None = None
    seed: int | None = None
    left_after: int | None = None
    """The last round that was paired while they were in."""


class Match(NamedTuple):
    """A bye if `b` is None. Its result is empty until it is over."""

    round: int
    board: int
    a: int
    b: int | None
    result: str = ""
    played: bool = False

    @property
    def sides(self) -> tuple[int, ...]:
        return (self.a,) if self.b is None else (self.a, self.b)


@dataclass(frozen=True)
class Facts:
    entrants: Mapping[int, Entrant]
    matches: Sequence[Match] = ()
    """In order of round and board."""
    table_rounds: int = 0
    """How many rounds come before any bracket."""
    rounds_paired: int = 0
    closed_rounds: Collection[int] = ()
    playoff_size: int = 0
    has_stakes: bool = False
    """Ratings or prizes hang on its results."""
    time_is_up: bool = False

    @property
    def still_in(self) -> list[int]:
        return [key for key, entrant in self.entrants.items() if entrant.is_in]

    @property
    def lots(self) -> dict[int, int]:
        return {key: entrant.lot for key, entrant in self.entrants.items()}

    @property
    def table_matches(self) -> list[Match]:
        return [match for match in self.matches if match.round <= self.table_rounds]

    @property
    def table_is_complete(self) -> bool:
        return self.rounds_paired >= self.table_rounds

    def in_round(self, number: int) -> list[Match]:
        return [match for match in self.matches if match.round == number]

    def tally(self, matches: Iterable[Match], closed_rounds: Iterable[int] = ()) -> list[Standing]:
        """Everybody's points from these matches, in no order."""
        return tally(
            self.entrants,
            (Result(m.round, m.a, m.b, m.result, m.played) for m in matches if m.result),
            rounds=self.table_rounds,
            closed_rounds=[number for number in closed_rounds if number <= self.table_rounds],
            withdrew_after={
                key: entrant.left_after
                for key, entrant in self.entrants.items()
                if entrant.left_after is not None
            },
        )
