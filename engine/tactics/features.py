"""A seat's view as numbers, for learners: planes of 64 squares from A1, A2 on, then the counts."""

from engine.features import marks, seats_from, share
from engine.tactics import constants
from engine.tactics.board import NAMES
from engine.tactics.options import version_seen
from engine.values import Json, View

_MOST_HP = 4
"""A defensive anchor has this many when it is fortified."""
_PLENTY = {1: 4, 2: 8}
"""By version, the most mines or charges in hand: the shop's limit plus a commander's gift."""


def features(view: View, seat: int) -> list[float]:
    sides = list(zip(seats_from(seat, 2), (view["yourPieces"], view["enemyPieces"]), strict=True))
    terrain, plenty = view["terrain"], _PLENTY[version_seen(view)]
    planes = [
        *(
            [p["pos"] for p in own if p["id"] == i]
            for _, own in sides
            for i in constants.PIECE_INDEX
        ),
        *([n["pos"] for n in view["nodes"] if n["owner"] == o] for o in ("you", "enemy", None)),
        *(view["lockdownZones"][side] for side, _ in sides),
        *(terrain[kind] for kind in ("highGround", "walls", "teleporters")),
        view["yourMines"],
        view["watched"],
    ]
    return [
        *(mark for plane in planes for mark in marks(NAMES, plane)),
        *(number for side, pieces in sides for number in _side(view, side, pieces)),
        *marks(constants.PIECE_INDEX, view["acted"]),
        *(share(view["inventory"][item], plenty) for item in ("mine", "overclock")),
        *marks(constants.ITEMS, view["yourPurchases"]),
        *marks(constants.ITEMS, view["enemyPurchases"] or ()),
        float(view["phase"] == "buy"),
        float(view["overclocked"]),
        float(seat),  # Squares keep their names, as actions do, so the seat says which end is home.
        share(view["actionsRemaining"], constants.TURN_ACTIONS + 1),
        share(view["turn"], view["turnLimit"]),
    ]


def _side(view: View, side: int, pieces: list[Json]) -> list[float]:
    hp = {piece["id"]: piece["hp"] for piece in pieces}
    ready, until = view["lockdownReady"][side], view["lockdownUntil"][side]
    return [
        *(share(hp.get(piece, 0), _MOST_HP) for piece in constants.PIECE_INDEX),
        *marks(constants.PIECE_INDEX, [piece["id"] for piece in pieces if piece["shield"]]),
        *marks(constants.PIECE_INDEX, view["lost"][side]),
        *marks(constants.COMMANDERS, [view["commanders"][side]]),
        share(view["gold"][side], 2 * constants.GOLD),
        share(view["domination"][side], constants.DOMINATION_TURNS),
        1.0 if ready is None else share(ready - view["turn"], constants.LOCKDOWN_READY_AFTER),
        0.0 if until is None else share(until - view["turn"] + 1, constants.LOCKDOWN_LASTS + 1),
        float(view["toMove"] == side),
    ]
