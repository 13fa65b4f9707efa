"""From one position to the next: every action, timeout and resignation, and the one finish."""

from engine.errors import IllegalMove
from engine.shapes import verdict_of
from engine.tactics import combat, constants, events, legality, shop
from engine.tactics.actions import (
    LOCKDOWN,
    OVERCLOCK,
    PASS,
    Action,
    Buy,
    LayMine,
    MovePiece,
    Order,
)
from engine.tactics.board import BIT, NAMES
from engine.tactics.constants import ANCHOR, NEXUS
from engine.tactics.events import Event
from engine.tactics.shapes import TacticsBuyEvent, TacticsSeatEvent
from engine.tactics.state import (
    Basket,
    Ending,
    Mark,
    Noted,
    State,
    Terms,
    living,
    mover,
    score,
    with_side,
)
from engine.values import Step


def start(terms: Terms) -> State:
    first, second = terms.commanders
    return State(terms, (shop.starting_side(0, first), shop.starting_side(1, second)))


def act(state: State, seat: int, action: Action) -> Step[State]:
    if isinstance(action, Buy):
        if state.turn:
            raise IllegalMove("wrong_phase", "The shop is closed: the game has begun.")
        shop.check_basket(action.basket, state.terms.gold[seat])
        return _buy(
            state, seat, action.basket, {"type": "buy", "seat": seat, "items": list(action.basket)}
        )
    if not state.turn:
        raise IllegalMove("wrong_phase", 'Buy first. To buy nothing, send {"buy": []}.')
    if isinstance(action, MovePiece):
        return _move(state, action)
    if isinstance(action, LayMine):
        return _lay_mine(state, seat, action)
    return _order(state, seat, action)


def advance(state: State, seat: int, action: Action) -> State:
    """`act` for an action that is known to be valid. A piece's move goes untold and unmarked."""
    if not isinstance(action, MovePiece):
        return act(state, seat, action).state
    sides = combat.apply_move(state.sides, combat.resolve_move(state, action))
    acted = state.acted | 1 << action.piece
    after = State(state.terms, sides, state.turn, state.actions - 1, acted, state.overclocked)
    return _finish(after, []).state


def skip(state: State, seat: int) -> Step[State]:
    if not state.turn:
        return _buy(state, seat, (), {"type": "buy", "seat": seat, "items": [], "timeout": True})
    return _finish(_ordered(state, seat, PASS), [{"type": "timeout", "seat": seat}])


def resign(state: State, seat: int) -> Step[State]:
    return _end(state, Ending("resignation", 1 - seat), [{"type": "resign", "seat": seat}])


def _buy(state: State, seat: int, basket: Basket, own: TacticsBuyEvent) -> Step[State]:
    state = with_side(state, seat, state.sides[seat]._replace(purchases=basket))
    return _finish(state, [events.secret(seat, own, {"type": "buy", "seat": seat})])


def _move(state: State, action: MovePiece) -> Step[State]:
    legality.check_move(state, action)
    advance = combat.resolve_move(state, action)
    sides = combat.apply_move(state.sides, advance)
    noted = events.note_move(state, sides, advance)
    after = state._replace(
        sides=sides,
        actions=state.actions - 1,
        acted=state.acted | 1 << action.piece,
        recent=(*state.recent, noted),
    )
    return _finish(after, events.of_move(state, advance, noted.told))


def _lay_mine(state: State, seat: int, action: LayMine) -> Step[State]:
    legality.check_mine(state, action)
    own = state.sides[seat]
    own = own._replace(mines=own.mines | BIT[action.square], mines_left=own.mines_left - 1)
    mark = Mark(state.turn, seat, "mine", end=action.square)
    noted = events.noted(mark, origin_seen=False, end_seen=False)
    after = with_side(state, seat, own)._replace(
        actions=state.actions - 1, recent=(*state.recent, noted)
    )
    laid: TacticsSeatEvent = {"type": "mine", "seat": seat, "square": NAMES[action.square]}
    return _finish(after, [events.secret(seat, laid, events.hidden(seat))])


def _order(state: State, seat: int, order: Order) -> Step[State]:
    legality.check_order(state, order)
    event: TacticsSeatEvent = {"type": order.name, "seat": seat}
    if order == LOCKDOWN:
        event["square"] = NAMES[state.sides[seat].squares[ANCHOR]]
    return _finish(_ordered(state, seat, order), [event])


def _ordered(state: State, seat: int, order: Order) -> State:
    own = state.sides[seat]
    mark = Mark(state.turn, seat, order.name)
    recent = (*state.recent, Noted(mark, mark))
    if order == LOCKDOWN:
        return with_side(state, seat, own._replace(lockdown_turn=state.turn))._replace(
            actions=state.actions - 1, acted=state.acted | 1 << ANCHOR, recent=recent
        )
    if order == OVERCLOCK:
        return with_side(state, seat, own._replace(charges=own.charges - 1))._replace(
            actions=state.actions + 1, overclocked=True, recent=recent
        )
    return state._replace(actions=0, recent=recent)


def _finish(state: State, told: list[Event]) -> Step[State]:
    """Whatever follows an action or a timeout: the end of the shop, the turn or the game."""
    if not state.turn:
        if any(side.purchases is None for side in state.sides):
            return Step(state, told)
        first, second = (
            shop.equipped(side, seat, state.terms.commanders[seat])
            for seat, side in enumerate(state.sides)
        )
        return _begin_turn(state._replace(sides=(first, second)), [*told, {"type": "start"}])
    for seat, side in enumerate(state.sides):
        if not side.hp[NEXUS]:
            return _end(state, Ending("checkmate", 1 - seat), told)
    for seat, side in enumerate(state.sides):
        if living(side) == 1:
            return _end(state, Ending("attrition", 1 - seat), told)
    if state.actions:
        return Step(state, told)
    if state.turn >= constants.TURN_LIMIT:
        lead = score(state.sides[0]) - score(state.sides[1])
        return _end(state, Ending("limit", None if lead == 0 else int(lead < 0)), told)
    return _begin_turn(state, told)


def _begin_turn(ended: State, told: list[Event]) -> Step[State]:
    state = State(
        ended.terms,
        ended.sides,
        turn=ended.turn + 1,
        actions=constants.TURN_ACTIONS if ended.turn else constants.FIRST_TURN_ACTIONS,
        recent=tuple(noted for noted in ended.recent if noted.own.turn == ended.turn),
    )
    seat = mover(state)
    own = state.sides[seat]
    count = own.domination + 1 if own.nodes.bit_count() >= constants.DOMINATION_NODES else 0
    if count != own.domination:
        state = with_side(state, seat, own._replace(domination=count))
        told = [*told, {"type": "domination", "seat": seat, "count": count}]
    if count >= constants.DOMINATION_TURNS:
        return _end(state, Ending("domination", seat), told)
    return Step(state, told)


def _end(state: State, ending: Ending, told: list[Event]) -> Step[State]:
    over = state._replace(ending=ending, actions=0, acted=0, overclocked=False)
    return Step(over, [*told, {"type": "end", **verdict_of(ending)}])
