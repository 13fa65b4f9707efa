"""The three things that a seat can do: move, run out of time, resign."""

from engine.errors import IllegalMove
from engine.phrases import Phrase as _
from engine.ultimate import stock
from engine.ultimate.constants import TIER_OF
from engine.ultimate.events import Event, action
from engine.ultimate.finish import finish, leave
from engine.ultimate.moves import MOVES
from engine.ultimate.names import special_name
from engine.ultimate.reach import check_reach
from engine.ultimate.reading import read_move
from engine.ultimate.shapes import UltimateMove
from engine.ultimate.state import State
from engine.values import Move, Step


def valid_moves(state: State, seat: int) -> list[UltimateMove]:
    moves = MOVES["standard"].choices(state, seat)
    if state.terms.classic:
        return moves
    for special in TIER_OF:
        if stock.refusal(state, seat, special) is None:
            choices = MOVES[special].choices(state, seat)
            if tier := stock.paid_tier(state.stocks[seat], special):
                for move in choices:
                    move["pay"], move["tier"] = True, tier
            moves += choices
    return moves


def play(state: State, seat: int, sent: Move) -> Step[State]:
    move = read_move(sent, state.terms.grid)
    kind, tier = move["type"], None
    if kind != "standard":
        if refusal := stock.refusal(state, seat, kind):
            raise refusal
        tier = stock.paid_tier(state.stocks[seat], kind)
    if "cell" in move:
        check_reach(state, seat, kind, move["cell"])
    effect = MOVES[kind].resolve(state, seat, move)
    events = list(effect.events)
    # Payment comes last, so that nobody is asked to pay for a move that would then be refused.
    if tier is not None:
        if sent.get("pay") is not True:
            raise IllegalMove(
                "payment_required",
                _(
                    "Your free %(tier)s specials are spent, so this %(special)s costs credits.",
                    tier=_(tier),
                    special=_(special_name(kind)),
                ),
            )
        move["pay"] = True
        name = special_name(kind)
        events.insert(
            1, {"type": "paid", "seat": seat, "tier": tier, "special": kind, "name": name}
        )
    return Step(finish(state, events, kind, effect), events, move)


def advance(state: State, seat: int, move: Move) -> State:
    """`play`, less its checks, for a move that is known to be valid."""
    kind = move["type"]
    return finish(state, [], kind, MOVES[kind].resolve(state, seat, move))


def skip(state: State, seat: int) -> Step[State]:
    events: list[Event] = [action(state.terms.grid, "timeout", seat)]
    return Step(finish(state, events), events)


def resign(state: State, seat: int) -> Step[State]:
    events: list[Event] = [action(state.terms.grid, "resignation", seat)]
    return Step(leave(state, seat, events), events)
