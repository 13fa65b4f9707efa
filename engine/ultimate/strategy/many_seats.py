"""Who leads a game of three or four: the points to be expected, turns lost, and specials."""

from collections.abc import Callable
from math import exp, inf
from typing import NamedTuple

from engine.ultimate.blocks import (
    ALL_PLACES,
    COMPLETING,
    HAS_LINE,
    LINE_MASKS,
    empty,
    with_marker,
)
from engine.ultimate.constants import SIZES
from engine.ultimate.grid import grid_of
from engine.ultimate.memo import Memo
from engine.ultimate.reach import binding_sentence
from engine.ultimate.state import State
from engine.ultimate.strategy.odds import MacroOdds, Pull, Scene, blocks_after_blast
from engine.ultimate.strategy.survey import Surveyor


class Weights(NamedTuple):
    """`benchmarks.tune_weights` fitted most. Turns and specials are in points.

    It underrates specials in hand here, so matches between weights chose theirs, and `leader`.
    """

    scale: float
    doubt: float
    """A lead means less while many macros are open."""
    leader: float
    """How far a seat is measured against its best rival, and not against them all."""
    begun: float
    threat: float
    fork: float
    spoilt: float
    nobody: float
    """Logarithms of a hold on a macro, beside that of one empty line."""
    move: float
    """Of being one seat nearer to the move."""
    sentence: float
    """Of each turn to be served."""
    relay: float
    utility: float
    tactical: float
    spectacle: float
    """Of one free use, while all macros are open."""
    late: float
    """The share of that left when the last is."""
    spare: float
    """What each further use of a tier is worth, as a share of the one before."""


WEIGHTS = Weights(
    scale=1.86,
    doubt=0.17,
    leader=0.3,
    begun=0.74,
    threat=1.98,
    fork=1.19,
    spoilt=-3.83,
    nobody=1.64,
    move=0.3,
    sentence=0.52,
    relay=0.18,
    utility=2.5,
    tactical=6.0,
    spectacle=3.0,
    late=0.3,
    spare=0.85,
)
ROUGH_WEIGHTS = WEIGHTS._replace(utility=1.2, tactical=2.4, spectacle=1.0, late=0.15, spare=1.0)
"""A beginner's judgement, which parts with a special too cheaply."""
_DECOY_SHARE = 0.3


class ManySeats:
    def __init__(self, weights: Weights, players: int) -> None:
        self._weights, self._players = weights, players
        self._shifts, self._nobody = range(0, 9 * players, 9), exp(weights.nobody)
        self._odds = MacroOdds(players, self._shared_out, _DECOY_SHARE)
        grid = grid_of(SIZES[players].macros_per_side)
        self._survey = Surveyor(grid, players, self._odds).survey
        self._spite = 1 / (players - 1)
        """How much a seat cares for one rival's loss, beside its own gain."""
        self._holds = Memo(self._hold)
        self._in_hand = Memo(self._worth_in_hand)
        self._swings = [self._swings_of(seat) for seat in range(players)]

    def appraise(self, state: State, seat: int) -> float:
        weights, points = self._weights, self.points(state)
        rivals = [points[other] for other in state.opponents(seat)]
        mean = sum(rivals) / len(rivals)
        lead = points[seat] - mean - weights.leader * (max(rivals) - mean)
        return lead * weights.scale / (1 + weights.doubt * state.macros.count(None))

    def points(self, state: State) -> list[float]:
        weights, players, still_open = self._weights, self._players, state.macros.count(None)
        points = self._survey(blocks_after_blast(state)).points[:]
        # With few macros left there is little to do with a turn.
        turn = min(1.0, still_open / 8)
        for seat, stock in enumerate(state.stocks):
            lost = weights.move * ((seat - state.seat) % players)
            if (sentence := state.sentences[seat]) and binding_sentence(state, seat):
                lost += weights.sentence * sentence.turns
            elif state.relay and (seat - state.seat) % players < state.relay.moves_remaining:
                lost += weights.relay
            points[seat] += self._in_hand[stock.free, still_open] - turn * lost
        return points

    def scene(self, state: State, seat: int) -> Scene:
        survey, swings = self._survey(blocks_after_blast(state)), self._swings[seat]
        # With three seats, the fourth list is only ever multiplied by nothing.
        first, second, third, fourth = (*survey.pulls, survey.pulls[0])[:4]
        order = [macro for macro, standing in enumerate(state.macros) if standing is None]
        blocks, gains = survey.blocks, [0.0] * len(first)
        for m in order:
            a, b, c, d = swings[blocks[m]]
            gains[m] = a * first[m] + b * second[m] + c * third[m] + d * fourth[m]
        if state.nuke:
            gains[state.nuke.macro] = 0.0
        order.sort(key=gains.__getitem__, reverse=True)

        def pull(macro: int) -> Pull:
            held = points = 0.0
            for other, odds in enumerate(survey.odds):
                if other != seat:
                    held += odds[macro]
                    points += odds[macro] * survey.pulls[other][macro]
            return survey.pulls[seat][macro], self._spite * (points / held if held else 1.0)

        return Scene(Memo(pull), order, self._odds.of, self._odds.readings[seat])

    def _swings_of(self, seat: int) -> Memo[int, list[float]]:
        """By block, what the seat's best marker there does to each seat's odds, for it or not."""

        def swings(block: int) -> list[float]:
            found = [0.0] * 4
            for _, _, place in self._odds.readings[seat].free[block][:1]:
                before, after = self._odds.of[block], self._odds.of[with_marker(block, seat, place)]
                for each in range(self._players):
                    change = after[each] - before[each]
                    found[each] = change if each == seat else -self._spite * change
            return found

        return Memo(swings)

    def _shared_out(self, block: int) -> list[float]:
        free, known = empty(block), self._holds
        holds = [known[block >> shift & ALL_PLACES, free] for shift in self._shifts]
        total = sum(holds) + self._nobody
        if total == inf:
            claimant = holds.index(inf)
            return [float(seat == claimant) for seat in range(self._players)]
        return [hold / total for hold in holds]

    def _hold(self, key: tuple[int, int]) -> float:
        """How strongly a seat with these places holds a macro with those empty."""
        (own, free), weights = key, self._weights
        if HAS_LINE[own]:
            return inf
        if not free:
            return 0.0
        counts = [
            (line & own).bit_count() for line in LINE_MASKS if not line & ALL_PLACES & ~(own | free)
        ]
        threats = (COMPLETING[own] & free).bit_count()
        return (
            counts.count(0)
            + exp(weights.begun) * counts.count(1)
            + exp(weights.threat) * (threats > 0)
            + exp(weights.fork) * (threats > 1)
            + exp(weights.spoilt) * own.bit_count()
        )

    def _worth_in_hand(self, key: tuple[tuple[int, ...], int]) -> float:
        (free, still_open), weights = key, self._weights
        early = still_open / SIZES[self._players].macros_per_side ** 2
        worths = (weights.utility, weights.tactical, weights.spectacle)
        return (weights.late + (1 - weights.late) * early) * sum(
            worth * weights.spare**use
            for worth, uses in zip(worths, free, strict=True)
            for use in range(uses)
        )


def appraiser(weights: Weights) -> Callable[[State, int], float]:
    judges = {players: ManySeats(weights, players) for players in SIZES if players > 2}
    return lambda state, seat: judges[state.terms.players].appraise(state, seat)
