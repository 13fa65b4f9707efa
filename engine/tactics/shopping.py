"""What a bot buys, and what it takes its enemy to have bought."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import exp, log
from random import Random

from engine.tactics import shop
from engine.tactics.constants import Perk
from engine.tactics.state import Basket, Terms
from engine.tactics.weights import ITEM_WORTHS, SPARE_MINE, TOUGH_ANCHORS_HP, USEFUL_MINES
from engine.values import Move

_MOST_BASKETS = 3
_WHIM = 2.0
"""A basket that is worth this much less is bought e times less often, which makes the bot's hard
to guess. This is also about the error in a basket's measured worth.
"""
_MOST_GOLD_UNSPENT = 3
_HABIT = 10
"""How many times likelier a basket is for each earlier game in which it was bought."""


def worth_of(basket: Sequence[str], perk: Perk) -> float:
    worth = sum(ITEM_WORTHS[item] for item in basket)
    if "fortify:anchor" in basket and perk.anchor_hp > Perk().anchor_hp:
        worth += TOUGH_ANCHORS_HP - ITEM_WORTHS["fortify:anchor"]
    spare_mines = max(0, basket.count("mine") + perk.free_items.count("mine") - USEFUL_MINES)
    return worth + spare_mines * (SPARE_MINE - ITEM_WORTHS["mine"])


def best_baskets(terms: Terms, seat: int, moves: Sequence[Move], chance: Random) -> list[Move]:
    perk = terms.perks[seat]

    def appeal(move: Move) -> float:
        return worth_of(move["buy"], perk) - _WHIM * log(chance.expovariate(1) or 1)

    if "scout" in perk.free_items:
        moves = [move for move in moves if "scout" not in move["buy"]] or moves
    costs = [shop.cost(move["buy"], terms.version) for move in moves]
    least = max(costs) - _MOST_GOLD_UNSPENT
    full = [move for move, cost in zip(moves, costs, strict=True) if cost >= least]
    return sorted(full, key=appeal, reverse=True)[:_MOST_BASKETS]


def guess_basket(
    terms: Terms, seat: int, chance: Random, has: tuple[str, ...], lacks: tuple[str, ...]
) -> Basket:
    """A basket that, with the commander's gifts, has `has` and none of `lacks`, if any does."""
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
        exp(worth_of(basket, perk) / _WHIM) * (1 + _HABIT * habits.count(basket))
        for basket in fitting
    )
    return fitting, list(accumulate(weights))
