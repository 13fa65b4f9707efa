"""The options of Gridlock Tactics, and what one game of a series hands to the next."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from engine.errors import IllegalMove
from engine.options import Choice, Option
from engine.phrases import Phrase as _
from engine.phrases import gettext_noop
from engine.tactics import constants, shop
from engine.tactics.state import State, Terms
from engine.values import Json, View, is_int


def _read_map(value: Any, players: int) -> str:
    if not isinstance(value, str) or value not in constants.MAPS:
        raise ValueError(_("it must be one of %(known)s.", known=", ".join(constants.MAPS)))
    return value


def _by_seat(read_one: Callable[[Any], Any]) -> Callable[[Any, int], list[Any]]:
    def read(value: Any, players: int) -> list[Any]:
        if not isinstance(value, list | tuple) or len(value) != players:
            rule = _("it must be a list with an entry for each of the %(n)s seats.", n=players)
            raise ValueError(rule)
        return [read_one(entry) for entry in value]

    return read


def _read_commander(value: Any) -> str | None:
    if value is None or (isinstance(value, str) and value in constants.COMMANDERS):
        return value
    known = ", ".join(constants.COMMANDERS)
    raise ValueError(_("each must be null or one of %(known)s.", known=known))


def _read_gold(value: Any) -> int:
    if not is_int(value) or not 0 <= value <= constants.MOST_GOLD:
        raise ValueError(
            _("each must be a whole number from 0 to %(most)s.", most=constants.MOST_GOLD)
        )
    return int(value)


def _read_baskets(value: Any) -> list[list[str]]:
    if not isinstance(value, list | tuple) or len(value) > constants.MOST_EARLIER_GAMES:
        most = constants.MOST_EARLIER_GAMES
        raise ValueError(_("each must be a list of at most %(most)s baskets.", most=most))
    for basket in value:
        if not isinstance(basket, list | tuple) or not all(isinstance(i, str) for i in basket):
            raise ValueError(_("each basket must be a list of items."))
        try:
            shop.check_items(basket)
        except IllegalMove as refusal:
            raise ValueError(refusal.phrase) from None
    return [sorted(basket) for basket in value]


def _choice(key: str, entry: constants.Map | constants.Commander) -> Choice:
    return Choice(key, entry.label, lambda players: key, entry.hint)


OPTIONS = (
    Option(
        "map",
        gettext_noop("Map"),
        default=lambda players: constants.DEFAULT_MAP,
        read=_read_map,
        choices=tuple(_choice(key, entry) for key, entry in constants.MAPS.items()),
        allowed_when_rated=True,
    ),
    Option(
        "commanders",
        gettext_noop("Commander"),
        default=lambda players: [None] * players,
        read=_by_seat(_read_commander),
        choices=tuple(_choice(key, entry) for key, entry in constants.COMMANDERS.items()),
        source="profile",
        profile_key="commander",
    ),
    Option(
        "gold",
        gettext_noop("Gold"),
        default=lambda players: [constants.GOLD] * players,
        read=_by_seat(_read_gold),
        source="server",
    ),
    Option(
        "earlier",
        gettext_noop("Earlier purchases"),
        default=lambda players: [[] for _ in range(players)],
        read=_by_seat(_read_baskets),
        source="server",
    ),
)


def terms_of(options: Mapping[str, Any], version: int) -> Terms:
    edition, commanders = constants.EDITIONS[version], tuple(options["commanders"])
    return Terms(
        version=version,
        map=options["map"],
        commanders=commanders,
        gold=tuple(
            gold + edition.perks[commanders[seat]].gold for seat, gold in enumerate(options["gold"])
        ),
        earlier=tuple(tuple(map(tuple, baskets)) for baskets in options["earlier"]),
        perks=tuple(edition.perks[commander] for commander in commanders),
    )


def version_seen(view: View) -> int:
    return 2 if "perks" in view else 1


def options_seen(view: View) -> Json:
    edition, commanders = constants.EDITIONS[version_seen(view)], view["commanders"]
    return {
        "map": view["map"],
        "commanders": commanders,
        "gold": [
            gold - edition.perks[commanders[seat]].gold for seat, gold in enumerate(view["gold"])
        ],
        "earlier": view["earlierPurchases"],
    }


def next_options(state: State, came_from: Sequence[int]) -> Json:
    terms = state.terms
    return {
        "map": terms.map,
        "commanders": [terms.commanders[seat] for seat in came_from],
        "gold": [_next_gold(state, seat) for seat in came_from],
        "earlier": [_baskets_so_far(state, seat) for seat in came_from],
    }


def _next_gold(state: State, seat: int) -> int:
    spent = shop.cost(state.sides[seat].purchases or (), state.terms.version)
    unspent = state.terms.gold[seat] - spent
    lost = state.ending is not None and state.ending.winner == 1 - seat
    return (
        constants.GOLD
        + min(unspent, constants.MOST_GOLD_CARRIED)
        + (constants.LOSERS_GOLD if lost else 0)
    )


def _baskets_so_far(state: State, seat: int) -> list[list[str]]:
    baskets = (*state.terms.earlier[seat], state.sides[seat].purchases or ())
    return [list(basket) for basket in baskets[-constants.MOST_EARLIER_GAMES :]]
