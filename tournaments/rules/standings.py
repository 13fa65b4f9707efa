"""Adds up and ranks a table from its results. Unplayed rounds follow FIDE's 2026 rule."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

WIN, DRAW, LOSS = 3, 1, 0
POINTS = {"1-0": (WIN, LOSS), "0-1": (LOSS, WIN), "draw": (DRAW, DRAW), "0-0": (LOSS, LOSS)}


class Result(NamedTuple):
    """A finished match, or a bye if `b` is None."""

    round: int
    a: int
    b: int | None
    outcome: str
    played: bool = True
    """False for a no-show."""


class Meeting(StrEnum):
    PLAYED = "played"
    NO_SHOW = "no_show"
    BYE = "bye"
    ABSENT = "absent"


@dataclass(slots=True)
class Term:
    """One round of one player's record."""

    round: int
    meeting: Meeting
    opponent: int | None
    points: int
    strength: int = 0
    """What it adds to the strength of schedule."""


@dataclass(slots=True)
class Standing:
    key: int
    terms: list[Term] = field(default_factory=list)
    points: int = 0
    adjusted: int = 0
    strength_of_schedule: int = 0
    against_rivals: list[Fraction] = field(default_factory=list)
    """Points against each other player of the mini-table, if there is one."""
    faced: list[int] = field(default_factory=list)
    """The strength of schedule of each opponent really played."""
    own_addends: list[float] = field(default_factory=list)
    """The terms of a tiebreak that is the format's own."""
    rank: int = 0
    """Shared by those who are level on every figure: 1, 1, 3."""
    by_lot: bool = False
    """The rank is shared, and the lot says who is listed, and seeded, first."""

    @property
    def head_to_head(self) -> Fraction | None:
        return sum(self.against_rivals, Fraction(0)) if self.against_rivals else None

    @property
    def opponents_buchholz(self) -> Fraction:
        return Fraction(sum(self.faced), len(self.faced) or 1)

    @property
    def figures(self) -> dict[str, int | float]:
        return {
            "points": self.points,
            "strengthOfSchedule": self.strength_of_schedule,
            "opponentsBuchholz": float(self.opponents_buchholz),
        }

    @property
    def played(self) -> list[tuple[int, Term]]:
        """Each opponent that was really played, with that round."""
        return [
            (term.opponent, term)
            for term in self.terms
            if term.meeting is Meeting.PLAYED and term.opponent is not None
        ]


Merit = Callable[[Standing], tuple[float | Fraction, ...]]


def tally(
    keys: Iterable[int],
    results: Iterable[Result],
    *,
    rounds: int,
    closed_rounds: Collection[int],
    withdrew_after: Mapping[int, int],
) -> list[Standing]:
    """`rounds` is the length of the whole event. Missing a round counts only once it is closed."""
    table = {key: Standing(key) for key in keys}
    for result in results:
        _record(result, table)
    for standing in table.values():
        _add_missed_rounds(standing, closed_rounds)
        standing.points = standing.adjusted = sum(term.points for term in standing.terms)
        if (last := withdrew_after.get(standing.key)) is not None:
            standing.adjusted += DRAW * sum(number > last for number in closed_rounds)
    for standing in table.values():
        for term in standing.terms:
            term.strength = _strength(term, standing, table, rounds)
            standing.strength_of_schedule += term.strength
    for standing in table.values():
        standing.faced = [table[key].strength_of_schedule for key, _term in standing.played]
    return list(table.values())


def by_strength_of_schedule(table: Iterable[Standing], lots: Mapping[int, int]) -> list[Standing]:
    return in_order(
        table,
        lots,
        lambda row: (row.points, row.strength_of_schedule),
        then=lambda row: (row.head_to_head or 0, row.opponents_buchholz),
    )


def in_order(
    table: Iterable[Standing], lots: Mapping[int, int], merit: Merit, then: Merit | None = None
) -> list[Standing]:
    """The greatest merit first. `then` parts those who are level, and may use `head_to_head`."""
    ordered: list[Standing] = []
    for tied in _level_groups(table, merit):
        if then:
            _fill_mini_table(tied)
        for dead_heat in _level_groups(tied, then) if then else [tied]:
            for standing in dead_heat:
                standing.rank, standing.by_lot = len(ordered) + 1, len(dead_heat) > 1
            ordered += sorted(dead_heat, key=lambda each: (lots[each.key], each.key))
    return ordered


def _record(result: Result, table: Mapping[int, Standing]) -> None:
    for_a, for_b = POINTS[result.outcome]
    if result.b is None:
        table[result.a].terms.append(Term(result.round, Meeting.BYE, None, for_a))
        return
    meeting = Meeting.PLAYED if result.played else Meeting.NO_SHOW
    table[result.a].terms.append(Term(result.round, meeting, result.b, for_a))
    table[result.b].terms.append(Term(result.round, meeting, result.a, for_b))


def _add_missed_rounds(standing: Standing, closed_rounds: Collection[int]) -> None:
    missed = set(closed_rounds).difference(term.round for term in standing.terms)
    standing.terms += [Term(number, Meeting.ABSENT, None, LOSS) for number in missed]
    standing.terms.sort(key=lambda term: term.round)


def _strength(term: Term, own: Standing, table: Mapping[int, Standing], rounds: int) -> int:
    if term.opponent is None:
        return min(own.points, DRAW * rounds)
    theirs = table[term.opponent].adjusted
    return theirs if term.meeting is Meeting.PLAYED else min(own.points, theirs)


def _level_groups(table: Iterable[Standing], merit: Merit) -> list[list[Standing]]:
    best_first = sorted(table, key=merit, reverse=True)
    return [list(level) for _merit, level in groupby(best_first, key=merit)]


def _fill_mini_table(tied: list[Standing]) -> None:
    """Only if all have met. A pair that met twice counts once, at its average."""
    keys = {standing.key for standing in tied}
    if len(tied) < 2 or any(keys - {each.key} - dict(each.played).keys() for each in tied):
        return
    for standing in tied:
        for rival in sorted(keys - {standing.key}):
            scored = [term.points for key, term in standing.played if key == rival]
            standing.against_rivals.append(Fraction(sum(scored), len(scored)))
