"""Who leads a game of two: the points to be expected, the move, and the specials in hand."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from engine.memo import Memo
from engine.tuples import replaced
from engine.ultimate.blocks import markers, walls
from engine.ultimate.constants import LINE_POINTS, MACRO_POINTS
from engine.ultimate.reach import reachable_macros
from engine.ultimate.state import State
from engine.ultimate.strategy.contest import contest
from engine.ultimate.strategy.odds import MacroOdds, Odds, Scene, blocks_after_blast


class Weights(NamedTuple):
    """`benchmarks.tune_weights` fits them. Those of specials are in points, for one free use."""

    scale: float
    doubt: float
    """A lead means less while much is at stake."""
    macro: float
    decoy: float
    """The share of a marker's work that a decoy does."""
    move: float
    reply: float
    third_move: float
    """These three weigh what one marker gains in the best macro, the second best and the third."""
    bound: float
    escape: float
    """A bound mover loses `bound` of the gain it is kept from. A tactical use saves `escape`."""
    command: float
    """The share of the best gain that a utility special adds to the move."""
    theft: float
    theft_to_come: float
    """These two weigh the mover's best Overwrite, and the other seat's."""
    utility: float
    tactical: float
    spectacle: float
    """These three are the worth of one free use of each tier while all macros are open."""
    late_utility: float
    late_tactical: float
    late_spectacle: float
    """These three are the same worths when one macro is left."""
    spare: float
    late_spare: float
    """What each further use of a tier is worth, as a share of the one before."""


WEIGHTS = Weights(
    scale=3.377,
    doubt=0.201,
    macro=1.244,
    decoy=0.593,
    move=0.522,
    reply=0.030,
    third_move=-0.043,
    bound=0.987,
    escape=0.306,
    command=-0.102,
    theft=0.152,
    theft_to_come=0.139,
    utility=2.478,
    tactical=6.303,
    spectacle=1.550,
    late_utility=0.229,
    late_tactical=0.897,
    late_spectacle=0.754,
    spare=0.664,
    late_spare=0.710,
)

ROUGH_WEIGHTS = Weights(
    scale=1.5,
    doubt=0.1,
    macro=1.0,
    decoy=0.3,
    move=0.9,
    reply=0.5,
    third_move=0.1,
    bound=0.9,
    escape=0.3,
    command=0.1,
    theft=0.15,
    theft_to_come=0.05,
    utility=1.2,
    tactical=2.0,
    spectacle=1.0,
    late_utility=0.15,
    late_tactical=0.3,
    late_spectacle=0.1,
    spare=0.9,
    late_spare=0.5,
)
"""A beginner's judgement. Above all, it parts with a special too cheaply."""

_Outlook: TypeAlias = tuple[float, float, float, float, float, float]
"""A macro's odds for the mover and the other seat, how the mover's best marker changes each,
and what each seat's best Overwrite there would gain."""


class TwoSeats:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._odds = MacroOdds(2, _contested, weights.decoy)
        self._outlooks: list[Memo[int, _Outlook]] = [
            Memo(lambda block: self._outlook(block, 0)),
            Memo(lambda block: self._outlook(block, 1)),
        ]
        self._in_hand = Memo(self._worth_in_hand)

    def appraise(self, state: State, seat: int) -> float:
        weights, mover = self._weights, state.seat
        outlooks = self._outlooks_of(state, mover)
        own, other = [each[0] for each in outlooks], [each[1] for each in outlooks]
        gains, own_points, other_points, own_theft, other_theft = [], 0.0, 0.0, 0.0, 0.0
        own_pulls, other_pulls = _pulls(own), _pulls(other)
        for macro, (odds, other_odds, gain, denial, theft, loss) in enumerate(outlooks):
            pull, other_pull = own_pulls[macro], other_pulls[macro]
            own_points += odds * pull
            other_points += other_odds * other_pull
            gains.append(gain * pull + denial * other_pull)
            if (theft := theft * (pull + other_pull)) > own_theft:
                own_theft = theft
            if (loss := loss * (pull + other_pull)) > other_theft:
                other_theft = loss
        # Each line has been counted at all three of its macros.
        macros = sum(own) - sum(other)
        lead = (own_points - other_points - MACRO_POINTS * macros) / 3 + weights.macro * macros

        mine, theirs = state.stocks[mover].free, state.stocks[1 - mover].free
        (has_utility, has_tactical, _), (_, other_has_tactical, _) = mine, theirs
        still_open = state.macros.count(None)
        lead += self._in_hand[mine, still_open] - self._in_hand[theirs, still_open]
        ranked = sorted(gains)
        best = ranked[-1]
        lead += weights.move * best - weights.reply * ranked[-2] + weights.third_move * ranked[-3]
        if state.relay or state.sentences[mover]:
            allowed = max([gains[macro] for macro in reachable_macros(state, mover, "standard")])
            lead -= (weights.bound - (weights.escape if has_tactical else 0.0)) * (best - allowed)
            best = allowed
        if has_utility:
            lead += weights.command * best
        if has_tactical:
            lead += weights.theft * own_theft
        if other_has_tactical:
            lead -= weights.theft_to_come * other_theft
        lead *= weights.scale / (1 + weights.doubt * sum(gains))
        return lead if seat == mover else -lead

    def scene(self, state: State, seat: int) -> Scene:
        own, other, gain, denial, _, _ = zip(*self._outlooks_of(state, seat), strict=True)
        pulls = list(zip(_pulls(own), _pulls(other), strict=True))
        order = [
            (-gain[macro] * pull - denial[macro] * other_pull, macro)
            for macro, (pull, other_pull) in enumerate(pulls)
            if state.macros[macro] is None
        ]
        order.sort()
        return Scene(pulls, [macro for _, macro in order], self._odds.of, self._odds.readings[seat])

    def use_worth(self, state: State, seat: int, tier: int) -> float:
        """What the seat gives up by spending its next use of a tier."""
        free, still_open = state.stocks[seat].free, state.macros.count(None)
        fewer = replaced(free, tier, free[tier] - 1)
        return self._in_hand[free, still_open] - self._in_hand[fewer, still_open]

    def _outlooks_of(self, state: State, seat: int) -> list[_Outlook]:
        known = self._outlooks[seat]
        outlooks = [known[block] for block in blocks_after_blast(state)]
        if state.nuke:
            own, other, *_ = outlooks[state.nuke.macro]
            outlooks[state.nuke.macro] = (own, other, 0.0, 0.0, 0.0, 0.0)
        return outlooks

    def _outlook(self, block: int, seat: int) -> _Outlook:
        odds, readings = self._odds.of[block], self._odds.readings
        free = readings[seat].free[block]
        gain, denial, _ = free[0] if free else (0.0, 0.0, 0)

        def theft(thief: int) -> float:
            thefts = () if 1.0 in odds else readings[thief].thefts[block]
            return (thefts[0][0] + thefts[0][1]) / 2 if thefts else 0.0

        return odds[seat], odds[1 - seat], gain, denial, theft(seat), theft(1 - seat)

    def _worth_in_hand(self, key: tuple[tuple[int, ...], int]) -> float:
        (free, still_open), weights = key, self._weights
        early = (still_open - 1) / 8

        def now(at_first: float, at_last: float) -> float:
            return at_last + early * (at_first - at_last)

        worths = (
            now(weights.utility, weights.late_utility),
            now(weights.tactical, weights.late_tactical),
            now(weights.spectacle, weights.late_spectacle),
        )
        spare = now(weights.spare, weights.late_spare)
        return sum(
            worth * spare**use
            for worth, uses in zip(worths, free, strict=True)
            for use in range(uses)
        )


def appraiser(weights: Weights) -> Callable[[State, int], float]:
    return TwoSeats(weights).appraise


def _contested(block: int) -> Odds:
    return contest(markers(block, 0), markers(block, 1), walls(block))


def _pulls(odds: Sequence[float]) -> tuple[float, ...]:
    """The points that each macro would bring a seat, given its odds in the others."""
    a, b, c, d, e, f, g, h, i = odds
    macro, line = MACRO_POINTS, LINE_POINTS
    return (
        macro + line * (b * c + d * g + e * i),
        macro + line * (a * c + e * h),
        macro + line * (a * b + f * i + e * g),
        macro + line * (a * g + e * f),
        macro + line * (a * i + b * h + c * g + d * f),
        macro + line * (c * i + d * e),
        macro + line * (a * d + h * i + c * e),
        macro + line * (g * i + b * e),
        macro + line * (g * h + c * f + a * e),
    )
