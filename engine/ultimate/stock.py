"""Free uses, paid uses and cooldowns."""

from functools import lru_cache

from engine.errors import IllegalMove
from engine.phrases import Phrase as _
from engine.ultimate.constants import TIER_NAMES, TIER_OF, TIERS
from engine.ultimate.names import special_name
from engine.ultimate.state import State, Stock


def refusal(state: State, seat: int, special: str) -> IllegalMove | None:
    """Why the seat cannot use this special now, wherever it is aimed."""
    if state.terms.classic:
        return IllegalMove("no_uses", _("There are no specials in a classic game."))
    stock, tier = state.stocks[seat], TIER_OF[special]
    if not stock.free[tier] and not stock.paid[tier]:
        name = _(TIER_NAMES[tier])
        return IllegalMove("no_uses", _("You have no %(tier)s specials left.", tier=name))
    if turns := dict(stock.cooldowns).get(special):
        name = _(special_name(special))
        wait = _("1 more turn") if turns == 1 else _("%(turns)s more turns", turns=turns)
        why = _("%(special)s is cooling down for %(wait)s.", special=name, wait=wait)
        return IllegalMove("cooldown", why)
    return None


def paid_tier(stock: Stock, special: str) -> str | None:
    """The tier to be paid for, if no free use is left."""
    tier = TIER_OF[special]
    return None if stock.free[tier] else TIER_NAMES[tier]


@lru_cache(maxsize=4096)
def after_turn(stock: Stock, special: str | None) -> Stock:
    """Earlier cooldowns lose a turn. A special that was played spends a use and starts its own."""
    free, paid = list(stock.free), list(stock.paid)
    cooldowns = [(name, turns - 1) for name, turns in stock.cooldowns if turns > 1]
    if special is not None:
        tier = TIER_OF[special]
        (free if free[tier] else paid)[tier] -= 1
        cooldowns.append((special, TIERS[tier].cooldown))
    return Stock(tuple(free), tuple(paid), tuple(sorted(cooldowns)))


@lru_cache(maxsize=4096)
def ready(stock: Stock) -> frozenset[str]:
    """The specials that can be played now, and for nothing."""
    free = {special for special, tier in TIER_OF.items() if stock.free[tier]}
    return frozenset(free.difference(dict(stock.cooldowns)))
