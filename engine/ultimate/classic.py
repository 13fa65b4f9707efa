"""How a bot judges classic, where only a line wins and each move decides where the next goes.

The weights are fitted by benchmarks/tune_weights.py, and an appraisal is in log odds of winning.
"""

from collections.abc import Callable, Sequence
from functools import partial
from operator import getitem
from random import Random
from typing import NamedTuple, TypeAlias

from engine.rules import LOG_ODDS_OF_A_CLEAR_LEAD, SearchPlan
from engine.ultimate.blocks import ALL_PLACES, COMPLETING, PLACES_IN, empty, markers, walls
from engine.ultimate.contest import _in_any_symmetry as contest
from engine.ultimate.grid import LINES, grid_of
from engine.ultimate.memo import Memo
from engine.ultimate.state import State
from engine.values import Move

PLAN = SearchPlan(
    guesses=1, breadth=3, margin=0.2, clear_lead=LOG_ODDS_OF_A_CLEAR_LEAD, whim=0.12, outsiders=0
)
_MOST_MOVES = 20
_WON = 8.0
"""The mover has a winning move."""
_GRID = grid_of(3)
_MACROS = range(9)
_MOVES = [[{"type": "standard", "cell": cell} for cell in cells] for cells in _GRID.cells_of]
"""By macro and place."""
_PARTNERS = [
    [tuple(other for other in line if other != macro) for line in LINES if macro in line]
    for macro in _MACROS
]
"""By macro, the two others of each line through it."""


class Weights(NamedTuple):
    # A seat's hold on an open macro, where a claimed one counts 1.
    hold_odds: float = 0.52
    hold_odds_squared: float = 0.05
    hold_possible: float = 0.0
    hold_threat: float = 0.07
    # Each macro by itself.
    centre: float = 0.08
    corner: float = 0.16
    edge: float = 0.08
    claimed: float = 0.1
    marker: float = 0.04
    threat: float = -0.03
    # The sum, over lines of macros, of the product of a seat's holds.
    lines: float = 5.0
    share_of_lines: float = -0.3
    # Macros in which a seat would win the game, so that it must not be sent there.
    movers_winning_macro: float = 0.05
    waiters_winning_macro: float = 0.15
    movers_threat: float = 0.0
    # The move, when it is bound to a macro.
    bound: float = -0.2
    bound_gain: float = -0.05
    bound_building: float = 2.5
    bound_blocking: float = 2.3
    bound_claim: float = 0.0
    bound_exit: float = 0.08
    bound_no_exit: float = -0.14
    bound_to_lose: float = 1.9
    # The move, when it is free.
    free: float = 0.1
    free_own_lines: float = 1.3
    free_other_lines: float = 1.7
    free_claim: float = 0.15


WEIGHTS = Weights()

Outlook: TypeAlias = tuple[float, float, float, int]
"""Of a macro: the mover's hold, the other's, its worth by itself, and its bits in five masks
of macros: the mover's threats and claims, the other seat's threats and claims, and those sealed."""


def _outlook(weights: Weights, mover: int, macro: int, block: int) -> Outlook:
    holds, worths, masks = [], [], (not empty(block)) << 36 + macro
    odds = contest(markers(block, 0), markers(block, 1), walls(block)).odds
    site = weights.centre if macro == 4 else weights.edge if macro % 2 else weights.corner
    for shift, seat in ((0, mover), (18, 1 - mover)):
        own, chance = markers(block, seat), odds[seat]
        is_claimed, is_threat = own == ALL_PLACES, bool(COMPLETING[own] & empty(block))
        if is_claimed:
            hold, worth = 1.0, weights.claimed
        else:
            hold = chance * (weights.hold_odds + chance * weights.hold_odds_squared)
            hold += weights.hold_possible * (chance > 0) + weights.hold_threat * is_threat
            worth = weights.marker * own.bit_count() + weights.threat * is_threat
        holds.append(hold)
        worths.append(worth + site * chance + (0 if shift else weights.movers_threat * is_threat))
        masks |= (is_threat | is_claimed << 9) << shift + macro
    return holds[0], holds[1], worths[0] - worths[1], masks


def _gains(seat: int, block: int) -> list[tuple[float, float, int]]:
    """For each empty place, how far a marker there lifts the seat's odds and sinks the other's."""
    first, second = markers(block, 0), markers(block, 1)
    before, gains = contest(first, second, 0).odds, []
    for place in PLACES_IN[empty(block)]:
        bit = 1 << place
        after = contest(first | bit * (1 - seat), second | bit * seat, 0).odds
        gains.append((after[seat] - before[seat], before[1 - seat] - after[1 - seat], place))
    return sorted(gains, key=lambda gain: -gain[0] - gain[1])


_GAINS = [Memo(partial(_gains, seat)) for seat in (0, 1)]


def appraiser(weights: Weights) -> Callable[[State, int], float]:
    outlooks = [[Memo(partial(_outlook, weights, s, macro)) for macro in _MACROS] for s in (0, 1)]

    def appraise(state: State, seat: int) -> float:
        mover, blocks, relay = state.seat, state.blocks, state.relay
        own, other, worths, masks = zip(*map(getitem, outlooks[mover], blocks), strict=True)
        a, b, c, d, e, f, g, h, i = own
        own_lines = a * (b * c + d * g) + i * (c * f + g * h) + e * (a * i + c * g + b * h + d * f)
        a, b, c, d, e, f, g, h, i = other
        their_lines = (
            a * (b * c + d * g) + i * (c * f + g * h) + e * (a * i + c * g + b * h + d * f)
        )
        share = weights.share_of_lines / (abs(own_lines + their_lines) + 0.2)
        lead: float = sum(worths) + (own_lines - their_lines) * (weights.lines + share)

        mask = sum(masks)
        threats, their_threats = mask & ALL_PLACES, mask >> 18 & ALL_PLACES
        winning = threats & COMPLETING[mask >> 9 & ALL_PLACES]
        losing = their_threats & COMPLETING[mask >> 27 & ALL_PLACES]
        if winning:
            lead += weights.movers_winning_macro
        if losing:
            lead -= weights.waiters_winning_macro

        if relay is None or state.macros[macro := relay.macro] is not None:
            lead += weights.free + weights.free_claim * (threats > 0)
            lead += weights.free_own_lines * own_lines + weights.free_other_lines * their_lines
            if winning:
                lead = _WON
        elif winning >> macro & 1:
            lead = _WON
        else:
            rise, fall, _ = _GAINS[mover][blocks[macro]][0]
            building = blocking = 0.0
            for first, second in _PARTNERS[macro]:
                building += own[first] * own[second]
                blocking += other[first] * other[second]
            lead += weights.bound + weights.bound_gain * (rise + fall)
            lead += (
                weights.bound_building * rise * building + weights.bound_blocking * fall * blocking
            )
            # An exit sends the other seat to an open macro that it can't claim at once.
            places, sealed = ~(blocks[macro] | blocks[macro] >> 9), mask >> 36
            exits = places & ~(sealed | their_threats) & ALL_PLACES
            lead += (
                weights.bound_exit * exits.bit_count() ** 0.5 if exits else weights.bound_no_exit
            )
            if threats >> macro & 1:
                lead += weights.bound_claim
            elif losing and not places & ~(sealed | losing) & ALL_PLACES:
                lead -= weights.bound_to_lose
        return lead if seat == mover else -lead

    return appraise


appraise = appraiser(WEIGHTS)


def _welcome(seat: int, block: int) -> float:
    """How glad the seat would be to be sent to this macro."""
    gains = _GAINS[seat][block] if empty(block) else None
    return 0.5 * (gains[0][0] + gains[0][1]) if gains else 0.6


_WELCOMES = [Memo(partial(_welcome, seat)) for seat in (0, 1)]


def continuations(state: State, seat: int) -> Sequence[Move]:
    return _in_order(state, seat)[:_MOST_MOVES]


def shortlist(state: State, seat: int, moves: Sequence[Move], chance: Random) -> list[Move]:
    """Every move, the likeliest first."""
    order = {move["cell"]: index for index, move in enumerate(_in_order(state, seat))}
    return sorted(moves, key=lambda move: order[move["cell"]])


def _in_order(state: State, seat: int) -> list[Move]:
    """By what a move gains in its macro, less what it offers the other seat in the next."""
    blocks, relay, gains, welcomes = state.blocks, state.relay, _GAINS[seat], _WELCOMES[1 - seat]
    is_bound = relay is not None and state.macros[relay.macro] is None
    found = [
        (welcomes[blocks[place]] - rise - fall, macro, place)
        for macro in ((relay.macro,) if relay and is_bound else _MACROS)
        for rise, fall, place in gains[blocks[macro]]
    ]
    found.sort()
    return [_MOVES[macro][place] for _, macro, place in found]
