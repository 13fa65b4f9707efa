"""From a view back to a position: taken at face value, or with guesses at what is hidden."""

from collections.abc import Iterable
from random import Random

from engine.tactics import constants, events, fog, legality, shop
from engine.tactics.board import (
    ADJACENT,
    BIT,
    JUMPS,
    NODES,
    NOWHERE,
    SQUARE,
    TERRAIN,
    WHOLE_BOARD,
    home,
    mask_of,
    squares_in,
)
from engine.tactics.constants import EXTRA_BLADE, PHANTOM, PIECE_INDEX, PIECES
from engine.tactics.state import (
    Basket,
    Ending,
    Mark,
    Noted,
    Side,
    State,
    Terms,
    occupied,
    replaced,
    with_side,
)
from engine.tactics.view import node_owners, pieces_by_seat
from engine.values import Json, View

_TURNS_TO_LAY_A_MINE = 8
"""A guess: by this turn an enemy has laid half of its mines."""


def at_face_value(view: View) -> State:
    """Only what the view shows. An unseen phantom lives, but is on no square."""
    terms = Terms(
        view["map"],
        tuple(view["commanders"]),
        tuple(view["gold"]),
        tuple(tuple(map(tuple, baskets)) for baskets in view["earlierPurchases"]),
    )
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


def imagine(view: View, seat: int, chance: Random) -> State:
    state = at_face_value(view)
    state = with_side(state, 1 - seat, _with_phantom(state, 1 - seat, chance))
    if view["bought"][1 - seat]:
        state = with_side(state, 1 - seat, _with_items(state, 1 - seat, chance))
    return state


def _with_phantom(state: State, seat: int, chance: Random) -> Side:
    side, watcher = state.sides[seat], state.sides[1 - seat]
    if not side.hp[PHANTOM] or side.squares[PHANTOM] != NOWHERE:
        return side
    terrain = TERRAIN[state.terms.map]
    dark = WHOLE_BOARD & ~(fog.watched(watcher) | occupied(watcher) | occupied(side))
    dark &= ~(terrain.walls | watcher.nodes | NODES & ~side.nodes)
    likely = _phantom_trail(state, seat) & dark or _phantom_range(state, seat) & dark or dark
    square = chance.choice(squares_in(likely) or [NOWHERE])
    return side._replace(
        squares=replaced(side.squares, PHANTOM, square),
        shields=side.shields | bool(BIT[square] & terrain.high_ground) << PHANTOM,
    )


def _phantom_trail(state: State, seat: int) -> int:
    """Where the latest actions place this seat's phantom, if they do."""
    trail = 0
    for _, mark in state.recent:
        if mark.seat != seat:
            if mark.hit != NOWHERE and mark.end == mark.origin:
                trail |= BIT[mark.hit]
        elif mark.piece == PHANTOM:
            trail = BIT[mark.end] or BIT[mark.hit] or JUMPS[mark.origin]
        elif mark.action == "hidden" and mark.hit != NOWHERE:
            repelled = mark.hit in state.sides[1 - seat].squares
            trail = JUMPS[mark.hit] if repelled else BIT[mark.hit]
    return trail


def _phantom_range(state: State, seat: int) -> int:
    """Where a jump in each of its side's turns could have brought it."""
    reach = BIT[home(seat, PHANTOM)]
    for _ in range(min((state.turn - seat) // 2, constants.SIZE // constants.PHANTOM_JUMP)):
        for square in squares_in(reach):
            reach |= JUMPS[square]
    return reach


def _with_items(state: State, seat: int, chance: Random) -> Side:
    side = state.sides[seat]
    scouted = state.sides[1 - seat].scout
    basket = (side.purchases or ()) if scouted else _guess_basket(state, seat, chance)
    if not state.turn:
        return side._replace(purchases=basket)
    items = shop.items_of(basket, state.terms.commanders[seat])
    fortified, hp = shop.fortified_by(items), side.hp
    shown = fog.seen(side, state.sides[1 - seat])
    if fortified is not None and hp[fortified]:
        true_hp_shows = scouted and BIT[side.squares[fortified]] & shown
        hp = replaced(hp, fortified, hp[fortified] + (0 if true_hp_shows else constants.FORTIFY_HP))

    used = state.turn / (state.turn + _TURNS_TO_LAY_A_MINE)
    laid = sum(chance.random() < used for _ in range(items.count("mine"))) if state.turn > 2 else 0
    charges = items.count("overclock") - _overclocks_seen(state, seat)
    return side._replace(
        hp=hp,
        mines=_guess_mines(state, seat, laid, chance),
        mines_left=items.count("mine") - laid,
        charges=sum(chance.random() >= used for _ in range(charges)),
        fortified=fortified,
        scout="scout" in items,
        purchases=basket,
    )


def _overclocks_seen(state: State, seat: int) -> int:
    return sum(told.seat == seat and told.action == "overclock" for _, told in state.recent)


def _guess_basket(state: State, seat: int, chance: Random) -> Basket:
    """One that fits what is on the board. Players spend most of their gold, and keep habits."""
    side = state.sides[seat]
    baskets = shop.affordable(state.terms.gold[seat])
    if state.turn:
        has_blade = bool(side.hp[EXTRA_BLADE] or side.lost >> EXTRA_BLADE & 1)
        baskets = tuple(b for b in baskets if ("extra_blade" in b) == has_blade) or baskets
    if _overclocks_seen(state, seat):
        commander = state.terms.commanders[seat]
        baskets = tuple(b for b in baskets if "overclock" in shop.items_of(b, commander)) or baskets
    habits = state.terms.earlier[seat]
    weights = [(1 + shop.cost(b)) ** 2 * (1 + 10 * habits.count(b)) for b in baskets]
    return chance.choices(baskets, weights)[0]


def _guess_mines(state: State, seat: int, count: int, chance: Random) -> int:
    """Mines tend to lie on the way to a node."""
    if not count:
        return 0
    minable = legality.mine_squares(legality.sight_of(state, seat))
    by_nodes = sum(ADJACENT[node] for node in squares_in(NODES))
    squares = squares_in(minable & by_nodes or minable)
    return sum(BIT[square] for square in chance.sample(squares, min(count, len(squares))))
