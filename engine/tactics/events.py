"""What an action tells to whom. A seat's secrets reach neither its enemy nor a spectator.

An event's `seat` is the side whose piece, mine or node it is. An action's events come in the order
in which to animate them.
"""

from typing import TypeAlias

from engine.tactics import fog
from engine.tactics.board import BIT, NAMES, NOWHERE, name_of
from engine.tactics.combat import Advance, Hit
from engine.tactics.constants import PHANTOM, PIECES
from engine.tactics.shapes import (
    TacticsEvent,
    TacticsMoveEvent,
    TacticsPieceEvent,
    TacticsSeatEvent,
)
from engine.tactics.state import Mark, Noted, Side, State
from engine.values import Secret

Event: TypeAlias = TacticsEvent | Secret


def secret(seat: int, own: TacticsEvent, told: TacticsEvent | None) -> Event:
    return Secret(told, {seat: own})


def hidden(seat: int) -> TacticsSeatEvent:
    return {"type": "hidden", "seat": seat}


def noted(own: Mark, *, origin_seen: bool, end_seen: bool) -> Noted:
    """Others are told only the ends that they saw. If they saw neither, the action is hidden."""
    if not (origin_seen or end_seen):
        return Noted(own, Mark(own.turn, own.seat, "hidden", hit=own.hit))
    told = own._replace(
        origin=own.origin if origin_seen else NOWHERE, end=own.end if end_seen else NOWHERE
    )
    return Noted(own, told)


def note_move(before: State, after: tuple[Side, Side], advance: Advance) -> Noted:
    """The one place that decides which ends of a move are told."""
    seat = advance.seat
    hit = advance.reached if advance.attack or advance.blast else NOWHERE
    own = Mark(before.turn, seat, "move", advance.piece, advance.origin, advance.end, hit)
    if advance.piece != PHANTOM:
        return Noted(own, own)
    # A dead phantom is on no square, and so is unseen. Otherwise spectators could learn that the
    # enemy's phantom is beside the place where it died, which its own side never saw.
    left_on = after[seat].squares[PHANTOM]
    return noted(
        own,
        origin_seen=bool(BIT[own.origin] & fog.watched(before.sides[1 - seat])),
        end_seen=bool(BIT[left_on] & fog.watched(after[1 - seat])),
    )


def of_move(before: State, advance: Advance, told: Mark) -> list[Event]:
    seat, square = advance.seat, NAMES[advance.reached]
    piece = PIECES[advance.piece].id
    events = [_the_move(advance, told)]
    if advance.attack:
        victim_seen = fog.seen(before.sides[1 - seat], before.sides[seat]) & BIT[advance.reached]
        events += _of_hit(1 - seat, advance.attack, square, seen=bool(victim_seen))
    if advance.blast:
        events.append({"type": "explosion", "seat": 1 - seat, "square": square})
        events += _of_hit(seat, advance.blast, square, seen=True)
    if advance.claims:
        events.append({"type": "claim", "seat": seat, "square": square})
    if advance.gains_shield:
        shield: TacticsEvent = {"type": "shield", "seat": seat, "piece": piece, "square": square}
        events.append(shield if told.end != NOWHERE else secret(seat, shield, None))
    if advance.end != advance.reached and not advance.repelled:
        end = NAMES[advance.end]
        teleport: TacticsEvent = {
            "type": "teleport",
            "seat": seat,
            "piece": piece,
            "from": square,
            "to": end,
        }
        events.append(teleport if advance.piece != PHANTOM else secret(seat, teleport, None))
    return events


def _the_move(advance: Advance, told: Mark) -> Event:
    seat = advance.seat
    move: TacticsMoveEvent = {
        "type": "move",
        "seat": seat,
        "piece": PIECES[advance.piece].id,
        "from": NAMES[advance.origin],
        "to": NAMES[advance.end],
        "reached": NAMES[advance.reached],
    }
    if told.action == "hidden":
        return secret(seat, move, hidden(seat))
    if advance.piece == PHANTOM:
        origin, end = name_of(told.origin), name_of(told.end)
        return secret(seat, move, {**move, "from": origin, "to": end, "reached": None})
    if advance.aimed != advance.reached:
        return secret(seat, {**move, "aimed": NAMES[advance.aimed]}, move)
    return move


def _of_hit(seat: int, hit: Hit, square: str, *, seen: bool) -> list[Event]:
    piece = PIECES[hit.piece].id
    victim: TacticsPieceEvent = {"type": "death", "seat": seat, "piece": piece, "square": square}
    struck: TacticsPieceEvent = {**victim, "type": "hit", "takes": hit.takes}
    if hit.kills:
        return [struck, victim]
    return [struck if seen else secret(seat, struck, {**struck, "takes": None})]
