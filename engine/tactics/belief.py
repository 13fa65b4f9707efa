"""From a view back to a position, taken at face value."""

from collections.abc import Iterable

from engine.tactics import constants, events, options, shop
from engine.tactics.board import BIT, NOWHERE, SQUARE, mask_of
from engine.tactics.constants import PHANTOM, PIECE_INDEX, PIECES
from engine.tactics.state import Mark, Noted, Side, State
from engine.tactics.view import node_owners, pieces_by_seat
from engine.values import Ending, Json, View


def at_face_value(view: View) -> State:
    """Only what the view shows. An unseen phantom lives, but is on no square."""
    terms = options.terms_of(options.options_seen(view), options.version_seen(view))
    first, second = (_side(view, seat, shown) for seat, shown in enumerate(pieces_by_seat(view)))
    recent = tuple(map(_noted, view["lastActions"]))
    return State(
        terms,
        (first, second),
        turn=view["turn"],
        actions=view["actionsRemaining"],
        acted=_pieces_mask(view.get("acted", ())) or _seen_to_act(view, recent),
        overclocked=view["overclocked"],
        recent=recent,
        ending=Ending(**view["ending"]) if view["ending"] else None,
    )


def _side(view: View, seat: int, shown: list[Json]) -> Side:
    squares, hp = [NOWHERE] * len(PIECES), [0] * len(PIECES)
    lost = _pieces_mask(view["lost"][seat])
    if not lost >> PHANTOM & 1:
        hp[PHANTOM] = PIECES[PHANTOM].hp
    for piece in shown:
        index = PIECE_INDEX[piece["id"]]
        squares[index], hp[index] = SQUARE[piece["pos"]], piece["hp"]
    side = Side(
        tuple(squares),
        tuple(hp),
        shields=_pieces_mask(piece["id"] for piece in shown if piece["shield"]),
        lost=lost,
        nodes=sum(BIT[node] for node, owner in node_owners(view).items() if owner == seat),
        purchases=() if view["bought"][seat] else None,
        lockdown_turn=view["lockdownTurn"][seat],
        domination=view["domination"][seat],
    )
    if view.get("seat") == seat:
        purchases = tuple(view["yourPurchases"])
        return side._replace(
            mines=mask_of(view["yourMines"]),
            mines_left=view["inventory"]["mine"],
            charges=view["inventory"]["overclock"],
            fortified=shop.fortified_by(purchases) if view["turn"] else None,
            scout=view["enemyPurchases"] is not None,
            purchases=purchases if view["bought"][seat] else None,
        )
    if view.get("enemyPurchases") is not None:
        return side._replace(purchases=tuple(view["enemyPurchases"]))
    return side


def _pieces_mask(ids: Iterable[str]) -> int:
    return sum(1 << PIECE_INDEX[piece] for piece in ids)


def _noted(action: Json) -> Noted:
    origin, end, hit = (SQUARE.get(action[key], NOWHERE) for key in ("from", "to", "hit"))
    piece = PIECE_INDEX.get(action["piece"])
    mark = Mark(action["turn"], action["seat"], action["action"], piece, origin, end, hit)
    if not action["concealed"]:
        return Noted(mark, mark)
    origin_seen = origin != NOWHERE and "from" not in action["concealed"]
    return events.noted(mark, origin_seen=origin_seen, end_seen="to" not in action["concealed"])


def _seen_to_act(view: View, recent: tuple[Noted, ...]) -> int:
    acted = 0
    for mark, _ in recent:
        if mark.turn == view["turn"] and not view["ending"]:
            piece = constants.ANCHOR if mark.action == "lockdown" else mark.piece
            acted |= 0 if piece is None else 1 << piece
    return acted
