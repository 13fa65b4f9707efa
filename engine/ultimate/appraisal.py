"""Rules of thumb: who leads, and which moves deserve a look. No rule depends on these numbers."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from heapq import nlargest
from math import exp, isqrt
from operator import itemgetter, mul
from random import Random

from engine.ultimate.blocks import CLOSED, Standing
from engine.ultimate.claims import result
from engine.ultimate.constants import LINE_POINTS, MACRO_POINTS
from engine.ultimate.contest import SETTLED, Contest, Odds, contest
from engine.ultimate.grid import LINES, triples
from engine.ultimate.pieces import EMPTY, WALL, Piece
from engine.ultimate.reach import reachable_macros
from engine.ultimate.state import State
from engine.values import Move

_USE_WORTH = (1.2, 2.4, 1.0)
"""By tier, of a free use in hand, in points, while all macros are open."""
_LAST_USE_SHARE = 0.15
"""What that falls to as they are sealed."""
_CLASSIC_WEIGHTS = (0.4, 8.0)
"""Of a macro and of a line, when only a line wins."""
_BUILDING = (1, 4, 40)
_BLOCKING = (0, 2, 18)
"""The appeal of a cell on a line that one seat has to itself, by how many markers it has there."""
_SHORTLISTED = {"standard": 12, "overwrite": 2, "mirror": 2, "sandwich": 3, "push": 2}
"""One move of every other kind."""


def appraise(state: State, seat: int) -> float:
    """The seat's lead over its best opponent, in points."""
    if state.terms.players > 2:
        points = _expected_points(state, _rough_odds(state))
        return points[seat] - max((points[other] for other in state.opponents(seat)), default=0.0)
    odds, stakes = zip(*_contests(state), strict=True)
    points, tempo = _expected_points(state, odds), _tempo(state, stakes)
    return points[seat] - points[1 - seat] + (tempo if seat == state.seat else -tempo)


def shares(state: State) -> list[float]:
    if ended := result(state):
        weights = [float(rank == 1) for rank in ended.ranks]
    else:
        two = state.terms.players == 2
        odds = [macro.odds for macro in _contests(state)] if two else _rough_odds(state)
        points = _expected_points(state, odds)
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


@lru_cache(maxsize=1024)
def leverage(macros: tuple[Standing, ...], players: int, classic: bool) -> tuple[float, ...]:
    """Roughly the points that hang on each macro, given which others are sealed."""
    per_macro, per_line = _CLASSIC_WEIGHTS if classic else (MACRO_POINTS, LINE_POINTS)
    hanging = [float(per_macro)] * len(macros)
    for line in triples(isqrt(len(macros))):
        standings = [macros[macro] for macro in line]
        holders = set(standings) - {None}
        if len(holders) <= 1 and CLOSED not in holders:
            chance = players ** (1.0 - standings.count(None)) / (players if holders else 1)
            for macro in line:
                hanging[macro] += per_line * chance
    return tuple(hanging)


def _expected_points(state: State, odds: Sequence[Odds]) -> list[float]:
    terms, macros, grid = state.terms, state.macros, state.terms.grid
    per_macro, per_line = _CLASSIC_WEIGHTS if terms.classic else (MACRO_POINTS, LINE_POINTS)
    use_share = _LAST_USE_SHARE + (1 - _LAST_USE_SHARE) * macros.count(None) / len(macros)
    firsts, seconds, thirds = _line_pickers(grid.side)
    return [
        per_macro * sum(mine)
        + per_line * sum(map(mul, map(mul, firsts(mine), seconds(mine)), thirds(mine)))
        + use_share * sum(map(mul, _USE_WORTH, stock.free))
        for mine, stock in zip(zip(*odds, strict=True), state.stocks, strict=True)
    ]


def _contests(state: State) -> list[Contest]:
    cells = state.cells
    contests = [
        contest(pick(cells)) if standing is None else SETTLED[standing]
        for standing, pick in zip(state.macros, state.terms.grid.pick_macro, strict=True)
    ]
    if state.nuke:
        spared = contest(_survivors(state, state.nuke.macro))
        contests[state.nuke.macro] = Contest(spared.odds, stake=0.0)
    return contests


def _tempo(state: State, stakes: Sequence[float]) -> float:
    """What it is worth to be the mover: the most that is at stake, less some for the reply."""
    classic = state.terms.classic
    points: list[float] = list(map(mul, stakes, leverage(state.macros, 2, classic)))
    if state.relay or state.sentences[state.seat]:
        taken = max([points[macro] for macro in reachable_macros(state, state.seat, "standard")])
    else:
        taken = max(points)
    if classic:
        return taken / 2
    points.remove(taken)
    return taken / 2 - max(points) / 4


def _rough_odds(state: State) -> list[Odds]:
    cells, players = state.cells, state.terms.players
    sealed = _sealed_odds(players)
    odds = [
        _odds(pick(cells), players) if standing is None else sealed[standing]
        for standing, pick in zip(state.macros, state.terms.grid.pick_macro, strict=True)
    ]
    if state.nuke:
        odds[state.nuke.macro] = _odds(_survivors(state, state.nuke.macro), players)
    return odds


def _survivors(state: State, macro: int) -> tuple[Piece, ...]:
    """What a nuke would leave of a macro."""
    pieces = state.terms.grid.pick_macro[macro](state.cells)
    return tuple(piece if piece.protected else EMPTY for piece in pieces)


@cache
def _sealed_odds(players: int) -> dict[Standing, tuple[float, ...]]:
    seats = range(players)
    standings: list[Standing] = [*seats, CLOSED]
    return {standing: tuple(float(seat == standing) for seat in seats) for standing in standings}


@cache
def _line_pickers(side: int) -> list[Callable[[Sequence[float]], Sequence[float]]]:
    """For each of a line's three macros, a function that picks it for every line at once."""
    return [itemgetter(*macros) for macros in zip(*triples(side), strict=True)]


def _holders(pieces: Sequence[Piece], line: Sequence[int]) -> list[int] | None:
    """The owner of each marker on a line; or None if a wall or a rival has spoilt it."""
    owners = [owner for place in line if (owner := pieces[place].owner) is not None]
    if len(set(owners)) > 1 or any(pieces[place] is WALL for place in line):
        return None
    return owners


@lru_cache(maxsize=32768)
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


@lru_cache(maxsize=32768)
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
