"""A position as one viewer may know it."""

from engine.tactics import constants, fog
from engine.tactics.board import (
    BIT,
    NAMES,
    NODE_SQUARES,
    SQUARE,
    TERRAIN,
    name_of,
    names_in,
    squares_in,
)
from engine.tactics.constants import ANCHOR, PIECES
from engine.tactics.shapes import (
    PublicPart,
    Stage,
    TacticsBoard,
    TacticsLastAction,
    TacticsNode,
    TacticsPerk,
    TacticsPiece,
    TacticsRevealedBoard,
    TacticsSeatBoard,
    TacticsSpectatorBoard,
)
from engine.tactics.state import (
    Noted,
    Side,
    State,
    lockdown_ready_turn,
    mover,
    occupied,
    score,
    to_move,
    zone,
)
from engine.values import Json, View, Viewer


def view_of(state: State, viewer: Viewer) -> TacticsBoard:
    return _for_spectator(state) if viewer is None else _for_seat(state, viewer)


def revealed(state: State) -> TacticsRevealedBoard:
    return {
        **_for_spectator(state),
        "pieces": [
            {**piece, "seat": seat}
            for seat, side in enumerate(state.sides)
            for piece in _pieces(side, occupied(side), scouted=True)
        ],
        "mines": [names_in(side.mines) for side in state.sides],
        "purchases": [list(side.purchases or ()) for side in state.sides],
        "lastActions": [_last_action(noted, noted.own.seat) for noted in state.recent],
    }


def pieces_by_seat(view: View) -> list[list[Json]]:
    """The pieces that a view shows, whoever it is for."""
    if "seat" not in view:
        return [[piece for piece in view["pieces"] if piece["seat"] == seat] for seat in (0, 1)]
    sides = [view["yourPieces"], view["enemyPieces"]]
    return sides[::-1] if view["seat"] else sides


def node_owners(view: View) -> dict[int, int | None]:
    """Each node's square and the seat that owns it, whoever the view is for."""
    seats = {"you": view["seat"], "enemy": 1 - view["seat"]} if "seat" in view else {}
    return {SQUARE[node["pos"]]: seats.get(node["owner"], node["owner"]) for node in view["nodes"]}


def _for_seat(state: State, seat: int) -> TacticsSeatBoard:
    own, enemy = state.sides[seat], state.sides[1 - seat]
    return {
        **_stage(state),
        "seat": seat,
        "yourPieces": _pieces(own, occupied(own), scouted=True),
        "enemyPieces": _pieces(enemy, fog.seen(enemy, own), scouted=own.scout),
        "nodes": _nodes(("you", own), ("enemy", enemy)),
        "yourMines": names_in(own.mines),
        "inventory": {"mine": own.mines_left, "overclock": own.charges},
        "acted": _ids(state.acted) if seat in to_move(state) else [],
        "yourPurchases": list(own.purchases or ()),
        "enemyPurchases": list(enemy.purchases or ()) if own.scout else None,
        "watched": names_in(fog.watched(own) | occupied(own)),
        **_public_part(state, seat),
    }


def _for_spectator(state: State) -> TacticsSpectatorBoard:
    return {
        **_stage(state),
        "pieces": [
            {**piece, "seat": seat}
            for seat, side in enumerate(state.sides)
            for piece in _pieces(side, fog.seen(side, state.sides[1 - seat]), scouted=False)
        ],
        "nodes": _nodes(*enumerate(state.sides)),
        **_public_part(state, None),
    }


def _stage(state: State) -> Stage:
    return {
        "phase": "over" if state.ending else "play" if state.turn else "buy",
        "turn": state.turn,
        "actionsRemaining": state.actions,
        "map": state.terms.map,
    }


def _public_part(state: State, viewer: Viewer) -> PublicPart:
    terms, sides = state.terms, state.sides
    terrain = TERRAIN[terms.map]
    public: PublicPart = {
        "terrain": {
            "highGround": names_in(terrain.high_ground),
            "walls": names_in(terrain.walls),
            "teleporters": {NAMES[a]: NAMES[b] for a, b in sorted(terrain.twins.items())},
        },
        "prices": dict(constants.EDITIONS[terms.version].prices),
        "limits": dict(constants.LIMITS),
        "gold": list(terms.gold),
        "commanders": list(terms.commanders),
        "earlierPurchases": [[list(basket) for basket in baskets] for baskets in terms.earlier],
        "turnLimit": constants.TURN_LIMIT,
        "dominationGoal": {
            "nodes": constants.DOMINATION_NODES,
            "turns": constants.DOMINATION_TURNS,
        },
        "toMove": mover(state) if state.turn and not state.ending else None,
        "bought": [side.purchases is not None for side in sides],
        "overclocked": state.overclocked,
        "lockdownTurn": [side.lockdown_turn for side in sides],
        "lockdownZones": [names_in(zone(side, state.turn)) for side in sides],
        "lockdownUntil": [_lockdown_until(side, state.turn) for side in sides],
        "lockdownReady": [lockdown_ready_turn(side) if side.hp[ANCHOR] else None for side in sides],
        "domination": [side.domination for side in sides],
        "lost": [_ids(side.lost) for side in sides],
        "scores": [score(side) for side in sides],
        "ending": state.ending.as_json() if state.ending else None,
        "lastActions": [_last_action(noted, viewer) for noted in state.recent],
    }
    if terms.version > 1:
        public["perks"] = [_perk(perk) for perk in terms.perks]
    return public


def _perk(perk: constants.Perk) -> TacticsPerk:
    return {
        "bladeReach": perk.blade_reach,
        "anchorHp": perk.anchor_hp,
        "freeItems": list(perk.free_items),
    }


def _lockdown_until(side: Side, turn: int) -> int | None:
    if side.lockdown_turn is None or not zone(side, turn):
        return None
    return side.lockdown_turn + constants.LOCKDOWN_LASTS


def _pieces(side: Side, shown: int, *, scouted: bool) -> list[TacticsPiece]:
    return [
        {
            "id": PIECES[piece].id,
            "type": PIECES[piece].type,
            "pos": NAMES[square],
            "hp": fog.shown_hp(side, piece, scouted=scouted),
            "shield": bool(side.shields >> piece & 1),
        }
        for piece, square in enumerate(side.squares)
        if BIT[square] & shown
    ]


def _nodes(*owners: tuple[str | int, Side]) -> list[TacticsNode]:
    owner_of = {square: owner for owner, side in owners for square in squares_in(side.nodes)}
    return [{"pos": NAMES[square], "owner": owner_of.get(square)} for square in NODE_SQUARES]


def _ids(pieces: int) -> list[str]:
    return [piece.id for index, piece in enumerate(PIECES) if pieces >> index & 1]


def _last_action(noted: Noted, viewer: Viewer) -> TacticsLastAction:
    mark, told = noted.own if noted.own.seat == viewer else noted.told, noted.told
    ends = {"from": mark.origin != told.origin, "to": mark.end != told.end}
    return {
        "turn": mark.turn,
        "seat": mark.seat,
        "action": mark.action,
        "piece": None if mark.piece is None else PIECES[mark.piece].id,
        "from": name_of(mark.origin),
        "to": name_of(mark.end),
        "hit": name_of(mark.hit),
        "concealed": [end for end, concealed in ends.items() if concealed],
    }
