"""Who leads a game of three or four: the points to be expected, thefts, turns lost, specials."""

from collections.abc import Callable
from math import exp, inf
from typing import NamedTuple

from engine.memo import Memo
from engine.tuples import replaced
from engine.ultimate.blocks import (
    ALL_PLACES,
    COMPLETING,
    HAS_LINE,
    LINE_MASKS,
    empty,
    with_marker,
)
from engine.ultimate.constants import SIZES, TIER_OF
from engine.ultimate.grid import grid_for
from engine.ultimate.reach import binding_sentence
from engine.ultimate.state import State
from engine.ultimate.strategy.odds import MacroOdds, Pull, Scene, blocks_after_blast
from engine.ultimate.strategy.survey import Surveyor
from engine.ultimate.strategy.thefts import Thefts


class Weights(NamedTuple):
    """`benchmarks.tune_weights` fitted most. Turns and specials are in points.

    It underrates specials in hand here, so matches between weights chose `tactical`, `spectacle`,
    `spare` and `leader`. The other weights of specials, and `theft`, were set by judgement.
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
    """These five are logarithms of what each adds to a hold on a macro. An empty line adds 1."""
    move: float
    """What a seat gains by being one place nearer to the move."""
    sentence: float
    """What a seat loses for each turn of a sentence that it has yet to serve."""
    relay: float
    theft: float
    """The share of a tempting Overwrite that is counted before it is played."""
    utility: float
    tactical: float
    spectacle: float
    """These three are the worth of a free use that is sure to be spent, with all macros open."""
    late: float
    late_utility: float
    """The share of that worth left at the end. Dictator and EMP gain most when stakes are high."""
    wait: float
    """About how many macros are sealed between one good chance for a special and the next."""
    spare: float
    spare_of_four: float
    """What each further use of a tier is worth, as a share of the one before.

    `spare` is for three seats. A game of four is long enough to give nearly every use a chance.
    """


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
    theft=0.7,
    utility=2.2,
    tactical=6.0,
    spectacle=3.0,
    late=0.6,
    late_utility=1.0,
    wait=2.5,
    spare=0.85,
    spare_of_four=0.95,
)
ROUGH_WEIGHTS = WEIGHTS._replace(
    theft=0.0,
    utility=1.2,
    tactical=2.4,
    spectacle=1.0,
    late=0.15,
    late_utility=0.15,
    wait=0.0,
    spare=1.0,
    spare_of_four=1.0,
)
"""A beginner's judgement, which parts with a special too cheaply and expects none."""
_DECOY_SHARE = 0.3


class ManySeats:
    def __init__(self, weights: Weights, players: int) -> None:
        self._weights, self._players = weights, players
        self._shifts, self._nobody = range(0, 9 * players, 9), exp(weights.nobody)
        self._odds = MacroOdds(players, self._shared_out, _DECOY_SHARE)
        grid = grid_for(players)
        self._survey = Surveyor(grid, players, self._odds).survey
        self._spite = 1 / (players - 1)
        """How much a seat cares for one rival's loss, beside its own gain."""
        self._thefts = Thefts(self._odds, self._spite)
        self._prices = Memo(self._price_of_a_theft)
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
        survey = self._survey(blocks_after_blast(state))
        points = survey.points[:]
        if weights.theft and min(prices := self._theft_prices(state)) < inf:
            thefts = self._thefts
            for macro, block in enumerate(survey.blocks):
                if thefts.of[block]:
                    pulls = [each[macro] for each in survey.pulls]
                    for seat, change in thefts.expected(block, pulls, prices):
                        points[seat] += weights.theft * change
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

    def exposure(self, state: State, seat: int) -> Callable[[int, int], float]:
        """By macro and block, the lead that the seat would stand to lose to Overwrites there."""
        survey, prices = self._survey(blocks_after_blast(state)), self._theft_prices(state)

        def at_risk(macro: int, block: int) -> float:
            pulls = [each[macro] for each in survey.pulls]
            return self._weights.theft * sum(
                -change if each == seat else self._spite * change
                for each, change in self._thefts.expected(block, pulls, prices)
            )

        return at_risk

    def tempting(self, state: State, thief: int) -> list[int]:
        """The macros in which an Overwrite does far more for the seat than a standard move."""
        tempts = self._thefts.tempts[thief]
        return [macro for macro, block in enumerate(blocks_after_blast(state)) if tempts[block]]

    def theft_price(self, state: State, thief: int) -> float:
        return self._prices[state.stocks[thief].free, state.macros.count(None)]

    def _theft_prices(self, state: State) -> list[float]:
        still_open = state.macros.count(None)
        return [
            inf if seat in state.out else self._prices[stock.free, still_open]
            for seat, stock in enumerate(state.stocks)
        ]

    def _price_of_a_theft(self, key: tuple[tuple[int, ...], int]) -> float:
        (free, still_open), tier = key, TIER_OF["overwrite"]
        if not free[tier]:
            return inf
        fewer = replaced(free, tier, free[tier] - 1)
        return self._in_hand[free, still_open] - self._in_hand[fewer, still_open]

    def _swings_of(self, seat: int) -> Memo[int, list[float]]:
        """By block, how the seat's best marker changes each seat's odds, as this seat values it."""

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
        lates = (weights.late_utility, weights.late, weights.late)
        spare = weights.spare_of_four if self._players == 4 else weights.spare

        def in_time(use: int) -> float:
            """The chance that this use finds a good moment, after the earlier ones have."""
            return still_open / (still_open + weights.wait * (use + 1)) if still_open else 0.0

        return sum(
            worth * (late + (1 - late) * early) * spare**use * in_time(use)
            for worth, late, uses in zip(worths, lates, free, strict=True)
            for use in range(uses)
        )


def appraiser(weights: Weights) -> Callable[[State, int], float]:
    judges = {players: ManySeats(weights, players) for players in SIZES if players > 2}
    return lambda state, seat: judges[state.terms.players].appraise(state, seat)
