"""The buy phase: what may be bought, and what arrives when turn 1 begins."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product

from engine.errors import IllegalMove
from engine.phrases import Phrase as _
from engine.tactics import constants
from engine.tactics.board import NOWHERE, home
from engine.tactics.constants import ANCHOR, EXTRA_BLADE, ITEMS, LIMITS, PIECE_INDEX, PIECES, Perk
from engine.tactics.state import Basket, Side, Terms
from engine.tuples import replaced


def kind_of(item: str) -> str:
    return item.partition(":")[0]


def cost(basket: Sequence[str], version: int = constants.LATEST) -> int:
    return sum(constants.EDITIONS[version].prices[item] for item in basket)


def _all_baskets() -> tuple[Basket, ...]:
    ways_by_kind = [
        [
            chosen
            for count in range(most + 1)
            for chosen in combinations_with_replacement(
                [item for item in ITEMS if kind_of(item) == kind], count
            )
        ]
        for kind, most in LIMITS.items()
    ]
    return tuple(
        sorted(
            tuple(sorted(item for chosen in ways for item in chosen))
            for ways in product(*ways_by_kind)
        )
    )


BASKETS = _all_baskets()
"""Every basket within the limits, whatever it costs."""


@lru_cache(maxsize=64)
def affordable(gold: int, version: int) -> tuple[Basket, ...]:
    return tuple(basket for basket in BASKETS if cost(basket, version) <= gold)


def check_items(items: Sequence[str]) -> None:
    if any(item not in ITEMS for item in items):
        sold = _("The shop sells only these: %(items)s.", items=", ".join(ITEMS))
        raise IllegalMove("unknown_item", sold)
    for kind, count in Counter(map(kind_of, items)).items():
        if count > LIMITS[kind]:
            raise IllegalMove(
                "over_limit",
                _(
                    "The limit for %(kind)s is %(most)s, and you asked for %(count)s.",
                    kind=_(kind),
                    most=LIMITS[kind],
                    count=count,
                ),
            )


def check_basket(basket: Basket, terms: Terms, seat: int) -> None:
    check_items(basket)
    price, gold = cost(basket, terms.version), terms.gold[seat]
    if price > gold:
        short = _("That costs %(price)s gold, and you have %(gold)s.", price=price, gold=gold)
        raise IllegalMove("over_budget", short)


def starting_side(seat: int, perk: Perk) -> Side:
    squares = tuple(home(seat, piece) for piece in range(len(PIECES)))
    hp = replaced(tuple(piece.hp for piece in PIECES), ANCHOR, perk.anchor_hp)
    return Side(replaced(squares, EXTRA_BLADE, NOWHERE), replaced(hp, EXTRA_BLADE, 0))


def items_of(purchases: Basket | None, perk: Perk) -> tuple[str, ...]:
    """What was paid for, and what came free."""
    return (*(purchases or ()), *perk.free_items)


def fortified_by(items: Sequence[str]) -> int | None:
    for item in items:
        kind, _, piece = item.partition(":")
        if kind == "fortify":
            return PIECE_INDEX[piece]
    return None


def equipped(side: Side, seat: int, perk: Perk) -> Side:
    items = items_of(side.purchases, perk)
    squares, hp = side.squares, side.hp
    if "extra_blade" in items:
        squares = replaced(squares, EXTRA_BLADE, home(seat, EXTRA_BLADE))
        hp = replaced(hp, EXTRA_BLADE, PIECES[EXTRA_BLADE].hp)
    fortified = fortified_by(items)
    if fortified is not None:
        hp = replaced(hp, fortified, hp[fortified] + constants.FORTIFY_HP)
    return side._replace(
        squares=squares,
        hp=hp,
        mines_left=items.count("mine"),
        charges=items.count("overclock"),
        fortified=fortified,
        scout="scout" in items,
    )
