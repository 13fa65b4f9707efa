"""Claims, scoring lines, scores and the end of the game."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import isqrt

from engine.ultimate.blocks import Standing, block_of, standing_of
from engine.ultimate.constants import LINE_POINTS, MACRO_POINTS
from engine.ultimate.grid import Triple, triples
from engine.ultimate.pieces import Piece
from engine.ultimate.state import State, Terms
from engine.values import Result, ranks_by


def judge(pieces: Iterable[Piece], first_seat: int, players: int) -> Standing:
    """`standing_of` a macro that holds these nine pieces."""
    return standing_of(block_of(pieces), first_seat, players)


@lru_cache(maxsize=4096)
def scoring_lines(macros: tuple[Standing, ...]) -> tuple[tuple[int, Triple], ...]:
    """Every three adjacent macros of one seat, with that seat."""
    return tuple(
        (seat, (a, b, c))
        for a, b, c in triples(isqrt(len(macros)))
        if isinstance(seat := macros[a], int) and seat == macros[b] == macros[c]
    )


def scores(state: State) -> list[int]:
    points = [MACRO_POINTS * state.macros.count(seat) for seat in range(state.terms.players)]
    for seat, _ in scoring_lines(state.macros):
        points[seat] += LINE_POINTS
    return points


def ending(terms: Terms, macros: tuple[Standing, ...], out: Sequence[int]) -> str | None:
    """The reason why the game is over, if it is."""
    if len(out) == terms.players - 1:
        return "resignation"
    if terms.classic and scoring_lines(macros):
        return "line"
    return None if None in macros else "board"


def result(state: State) -> Result | None:
    if state.ending is None:
        return None
    points = scores(state)
    merits: Iterable[int] = points
    if state.terms.classic:
        winners = [seat for seat, _ in scoring_lines(state.macros)]
        merits = (seat in winners for seat in range(state.terms.players))
    standings = [
        (False, state.out.index(seat)) if seat in state.out else (True, merit)
        for seat, merit in enumerate(merits)
    ]
    return Result(ranks_by(standings), points, state.ending)
