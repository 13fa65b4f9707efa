"""What a bot buys, and what it takes its enemy to have bought."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import exp, log
from random import Random

from engine.tactics import shop
from engine.tactics.state import Basket, Terms
from engine.tactics.weights import ITEM_WORTHS
from engine.values import Move

_MOST_BASKETS = 3
_WHIM = 0.5
"""A basket that is worth this much less is bought e times less often, so none can be counted on."""
_ENEMY_WHIM = 1.0
_HABIT = 10
"""How many times likelier a basket is for each earlier game in which it was bought."""


def worth_of(basket: Sequence[str]) -> float:
    return sum(ITEM_WORTHS[item] for item in basket)


def best_baskets(terms: Terms, seat: int, moves: Sequence[Move], chance: Random) -> list[Move]:
    def appeal(move: Move) -> float:
        return worth_of(move["buy"]) - _WHIM * log(chance.expovariate(1) or 1)

    if "scout" in terms.perks[seat].free_items:
        moves = [move for move in moves if "scout" not in move["buy"]] or moves
    return sorted(moves, key=appeal, reverse=True)[:_MOST_BASKETS]


def guess_basket(
    terms: Terms, seat: int, chance: Random, has: tuple[str, ...], lacks: tuple[str, ...]
) -> Basket:
    """One that, with the commander's gifts, has these items and lacks those, if there is one."""
    baskets, weights = _likely_baskets(terms, seat, has, lacks)
    return chance.choices(baskets, cum_weights=weights)[0]


@lru_cache(maxsize=256)
def _likely_baskets(
    terms: Terms, seat: int, has: tuple[str, ...], lacks: tuple[str, ...]
) -> tuple[Sequence[Basket], list[float]]:
    perk, habits = terms.perks[seat], terms.earlier[seat]
    affordable = shop.affordable(terms.gold[seat], terms.version)
    fitting = [
        basket
        for basket in affordable
        if set(has) <= set(shop.items_of(basket, perk)) and set(lacks).isdisjoint(basket)
    ] or affordable
    weights = (
        exp(worth_of(basket) / _ENEMY_WHIM) * (1 + _HABIT * habits.count(basket))
        for basket in fitting
    )
    return fitting, list(accumulate(weights))
