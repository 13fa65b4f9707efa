"""Rules of thumb: who leads, and which moves deserve a look. No rule depends on these numbers."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import nlargest
from math import exp
from random import Random

from engine.ultimate.claims import result
from engine.ultimate.grid import LINES, triples
from engine.ultimate.pieces import EMPTY, WALL, Piece
from engine.ultimate.state import State
from engine.ultimate.table import LINE_POINTS, MACRO_POINTS
from engine.values import Move

_USE_WORTH = 0.45
"""Of a free use in hand, in points, while all macros are open. It falls to a third of that."""
_CLASSIC_WEIGHTS = (0.4, 8.0)
"""Of a macro and of a line, when only a line wins."""
_BUILDING = (1, 4, 40)
_BLOCKING = (0, 2, 18)
"""The appeal of a cell on a line that one seat has to itself, by how many markers it has there."""
_SHORTLISTED = {"standard": 12, "overwrite": 2, "mirror": 2, "sandwich": 3, "push": 2}
"""One move of every other kind."""


def appraise(state: State, seat: int) -> float:
    """The seat's lead over its best opponent, in points."""
    points = _expected_points(state)
    return points[seat] - max((points[other] for other in state.opponents(seat)), default=0.0)


def shares(state: State) -> list[float]:
    if ended := result(state):
        weights = [float(rank == 1) for rank in ended.ranks]
    else:
        points = _expected_points(state)
        # The more macros are open, the less a lead means.
        doubt = 0.7 * state.macros.count(None) ** 0.5
        best = max(worth for seat, worth in enumerate(points) if seat not in state.out)
        weights = [
            0.0 if seat in state.out else exp((worth - best) / doubt)
            for seat, worth in enumerate(points)
        ]
    return [weight / sum(weights) for weight in weights]


def shortlist(state: State, seat: int, moves: Sequence[Move], chance: Random) -> list[Move]:
    """The likeliest few of each kind. Standard moves come first, so that they win ties."""
    grid = state.terms.grid
    by_macro = [appeal_of(pick(state.cells), seat) for pick in grid.pick_macro]
    appeal = [
        by_macro[macro][place] + chance.random()
        for macro, place in zip(grid.macro_of, grid.place_of, strict=True)
    ]

    def promise(move: Move) -> float:
        if "cell" not in move:
            return chance.random()
        cell: int = move["cell"]
        if move["type"] == "mirror":
            return appeal[cell] + appeal[grid.opposite(cell)]
        if move["type"] == "push":
            return appeal[grid.wrapped_step[move["direction"]][cell]]
        return max(by_macro[move["macro"]]) if "macro" in move else appeal[cell]

    by_kind: dict[str, list[Move]] = {"standard": []}
    for move in moves:
        by_kind.setdefault(move["type"], []).append(move)
    return [
        move
        for kind, alike in by_kind.items()
        for move in nlargest(_SHORTLISTED.get(kind, 1), alike, key=promise)
    ]


def _expected_points(state: State) -> list[float]:
    terms, seats = state.terms, range(state.terms.players)
    held = {seat: tuple(float(other == seat) for other in seats) for seat in seats}
    nobody = (0.0,) * terms.players
    doomed = state.nuke.macro if state.nuke else None
    odds = []
    for macro, (standing, pick) in enumerate(zip(state.macros, terms.grid.pick_macro, strict=True)):
        if macro == doomed:
            survivors = tuple(piece if piece.protected else EMPTY for piece in pick(state.cells))
            odds.append(_odds(survivors, terms.players))
        elif standing is None:
            odds.append(_odds(pick(state.cells), terms.players))
        else:
            odds.append(held[standing] if isinstance(standing, int) else nobody)
    per_macro, per_line = _CLASSIC_WEIGHTS if terms.classic else (MACRO_POINTS, LINE_POINTS)
    per_use = _USE_WORTH * (1 + 2 * state.macros.count(None) / len(state.macros)) / 3
    lines = triples(terms.grid.side)
    return [
        per_macro * sum(mine)
        + per_line * sum([mine[a] * mine[b] * mine[c] for a, b, c in lines])
        + per_use * sum(stock.free)
        for mine, stock in zip(zip(*odds, strict=True), state.stocks, strict=True)
    ]


def _holders(pieces: Sequence[Piece], line: Sequence[int]) -> list[int] | None:
    """The owner of each marker on a line; or None if a wall or a rival has spoilt it."""
    owners = [owner for place in line if (owner := pieces[place].owner) is not None]
    if len(set(owners)) > 1 or any(pieces[place] is WALL for place in line):
        return None
    return owners


@lru_cache(maxsize=8192)
def _odds(pieces: tuple[Piece, ...], players: int) -> tuple[float, ...]:
    """Each seat's rough chance of claiming an open macro."""
    lines = [owners for line in LINES if (owners := _holders(pieces, line)) is not None]
    odds = []
    for seat in range(players):
        counts = [len(owners) for owners in lines if not owners or owners[0] == seat]
        threats = (0.0, 0.25, 0.37)[min(counts.count(2), 2)]
        chance = 0.1 + 0.01 * counts.count(0) + 0.035 * counts.count(1) + threats
        odds.append(1.0 if 3 in counts else chance if counts else 0.0)
    return tuple(odds)


@lru_cache(maxsize=8192)
def appeal_of(pieces: tuple[Piece, ...], seat: int) -> tuple[int, ...]:
    """How much the seat would like to own each cell of a macro."""
    appeal = [0] * len(pieces)
    for line in LINES:
        for place in line:
            owners = _holders(pieces, [other for other in line if other != place])
            if owners is not None and pieces[place].owner != seat:
                worth = _BLOCKING if owners and owners[0] != seat else _BUILDING
                appeal[place] += worth[len(owners)]
    return tuple(appeal)
