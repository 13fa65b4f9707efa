"""How a bot judges classic, where only a line wins and each move decides where the next goes.

An appraisal is in log odds of winning. Its weights were fitted to games of self-play, and
benchmarks/tune_weights.py fits them again.
"""

from collections.abc import Callable, Sequence
from functools import partial
from operator import getitem
from random import Random
from typing import NamedTuple, TypeAlias

from engine.memo import Memo
from engine.rules import LOG_ODDS_OF_A_CLEAR_LEAD, SearchPlan
from engine.ultimate.blocks import ALL_PLACES, COMPLETING, PLACES_IN, empty, markers, walls
from engine.ultimate.grid import grid_of
from engine.ultimate.state import State
from engine.ultimate.strategy.contest import contest
from engine.values import Move

PLAN = SearchPlan(
    guesses=1, breadth=3, margin=0.2, clear_lead=LOG_ODDS_OF_A_CLEAR_LEAD, whim=0.08, outsiders=0
)
_MOST_MOVES = 20
_WON = 8.0
"""The appraisal of a mover who has a winning move."""
_GRID = grid_of(3)
_MACROS = range(9)
_CENTRE, _CORNERS = 0b000_010_000, 0b101_000_101
_MOVES = [[{"type": "standard", "cell": cell} for cell in cells] for cells in _GRID.cells_of]
"""By macro and place."""
_PARTNERS = _GRID.partners


class Weights(NamedTuple):
    # A seat's hold on an open macro, where a claimed one counts 1.
    hold_odds: float = 0.337
    hold_odds_squared: float = 0.449
    hold_possible: float = 0.015
    # Each macro by itself. A threat is a place that would claim it.
    centre: float = -0.127
    corner: float = -0.099
    edge: float = -0.098
    claimed: float = 0.153
    marker: float = 0.017
    centre_marker: float = 0.043
    corner_marker: float = 0.024
    movers_threat: float = 0.035
    two_threats: float = 0.027
    centre_threat: float = 0.029
    # The sum, over lines of macros, of the product of a seat's holds.
    lines: float = 9.457
    lines_when_few: float = -2.353
    lines_when_many: float = -2.625
    # Macros in which a seat would win the game, so that it must not be sent there.
    movers_winning_macro: float = 0.039
    waiters_winning_macro: float = -0.112
    # The move, when it is bound to a macro. An exit is a place that sends the other seat to an
    # open macro that it can't claim at once.
    bound: float = -0.363
    bound_gain: float = -0.165
    bound_building: float = 2.611
    bound_blocking: float = 2.986
    exits: float = 0.102
    no_exit: float = -0.045
    no_exit_other_lines: float = -0.5
    claim_with_no_exit: float = 0.217
    claim_with_no_exit_other_lines: float = -1.737
    bound_to_lose: float = 1.507
    # The move, when it is free.
    free: float = -0.237
    free_own_lines: float = 2.079
    free_other_lines: float = 1.336
    free_claim: float = 0.231
    free_sealed: float = 0.029


WEIGHTS = Weights()

Outlook: TypeAlias = tuple[float, float, float, int]
"""A macro's hold for the mover and for the other seat, its worth by itself, and its bit in five
masks of macros: the mover's threats and claims, the other's threats and claims, and the sealed."""


def _outlook(weights: Weights, mover: int, macro: int, block: int) -> Outlook:
    holds, worths, masks = [], [], (not empty(block)) << 36 + macro
    odds = contest(markers(block, 0), markers(block, 1), walls(block))
    site = weights.centre if macro == 4 else weights.edge if macro % 2 else weights.corner
    for shift, seat in ((0, mover), (18, 1 - mover)):
        own, chance = markers(block, seat), odds[seat]
        is_claimed, threats = own == ALL_PLACES, COMPLETING[own] & empty(block)
        if is_claimed:
            hold, worth = 1.0, weights.claimed
        else:
            hold = chance * (weights.hold_odds + chance * weights.hold_odds_squared)
            hold += weights.hold_possible * (chance > 0)
            worth = (
                weights.marker * own.bit_count()
                + weights.centre_marker * bool(own & _CENTRE)
                + weights.corner_marker * (own & _CORNERS).bit_count()
                + weights.movers_threat * bool(threats and seat == mover)
                + weights.two_threats * (threats.bit_count() > 1)
                + weights.centre_threat * (threats == _CENTRE)
            )
        holds.append(hold)
        worths.append(worth + site * chance)
        masks |= (bool(threats) | is_claimed << 9) << shift + macro
    return holds[0], holds[1], worths[0] - worths[1], masks


def _gains(seat: int, block: int) -> list[tuple[float, float, int]]:
    """For each empty place, how far a marker there lifts the seat's odds and sinks the other's."""
    first, second = markers(block, 0), markers(block, 1)
    before, gains = contest(first, second, 0), []
    for place in PLACES_IN[empty(block)]:
        bit = 1 << place
        after = contest(first | bit * (1 - seat), second | bit * seat, 0)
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
        both = abs(own_lines + their_lines)
        rate = (
            weights.lines + weights.lines_when_few / (both + 0.2) + weights.lines_when_many * both
        )
        lead: float = sum(worths) + rate * (own_lines - their_lines)

        mask = sum(masks)
        sealed = mask >> 36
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
            lead += weights.free_sealed * sealed.bit_count()
            if winning:
                lead = _WON
        elif winning >> macro & 1:
            lead = _WON
        else:
            block = blocks[macro]
            rise, fall, _ = _GAINS[mover][block][0]
            building = blocking = 0.0
            for first, second in _PARTNERS[macro]:
                building += own[first] * own[second]
                blocking += other[first] * other[second]
            lead += weights.bound + weights.bound_gain * (rise + fall)
            lead += (
                weights.bound_building * rise * building + weights.bound_blocking * fall * blocking
            )
            places = ~(block | block >> 9)
            if exits := places & ~(sealed | their_threats) & ALL_PLACES:
                lead += weights.exits * exits.bit_count() ** 0.5
            else:
                lead += weights.no_exit + weights.no_exit_other_lines * their_lines
            if threats >> macro & 1:
                if not COMPLETING[block >> 9 * mover & ALL_PLACES] & exits & ~(1 << macro):
                    lead += weights.claim_with_no_exit
                    lead += weights.claim_with_no_exit_other_lines * their_lines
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
    """Best first, by what a move gains in its macro less what it offers the other seat next."""
    blocks, relay, gains, welcomes = state.blocks, state.relay, _GAINS[seat], _WELCOMES[1 - seat]
    is_bound = relay is not None and state.macros[relay.macro] is None
    found = [
        (welcomes[blocks[place]] - rise - fall, macro, place)
        for macro in ((relay.macro,) if relay and is_bound else _MACROS)
        for rise, fall, place in gains[blocks[macro]]
    ]
    found.sort()
    return [_MOVES[macro][place] for _, macro, place in found]
