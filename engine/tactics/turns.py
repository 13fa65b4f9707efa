"""From one position to the next: every action, timeout and resignation, and the one finish."""

from engine.errors import IllegalMove
from engine.phrases import Phrase as _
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
    read_action,
)
from engine.tactics.board import BIT, NAMES, SQUARE
from engine.tactics.constants import ANCHOR, NEXUS, PIECE_INDEX, PIECES
from engine.tactics.events import Event
from engine.tactics.shapes import TacticsBuyEvent, TacticsSeatEvent
from engine.tactics.state import Basket, Mark, Noted, State, Terms, mover, score, with_side
from engine.tuples import build
from engine.values import Ending, Move, Step

_ALL_BUT_ONE = len(PIECES) - 1


def start(terms: Terms) -> State:
    first, second = terms.perks
    return State(terms, (shop.starting_side(0, first), shop.starting_side(1, second)))


def act(state: State, seat: int, action: Action) -> Step[State]:
    if isinstance(action, Buy):
        if state.turn:
            raise IllegalMove("wrong_phase", _("The shop is closed: the game has begun."))
        shop.check_basket(action.basket, state.terms, seat)
        return _buy(
            state, seat, action.basket, {"type": "buy", "seat": seat, "items": list(action.basket)}
        )
    if not state.turn:
        raise IllegalMove("wrong_phase", _('Buy first. To buy nothing, send {"buy": []}.'))
    if isinstance(action, MovePiece):
        return _move(state, seat, action)
    if isinstance(action, LayMine):
        return _lay_mine(state, seat, action)
    return _order(state, seat, action, {"type": action.name, "seat": seat})


def advance(state: State, seat: int, move: Move) -> State:
    """`act` for a move that is known to be valid, without its events or its marks on the board."""
    if "to" in move and "action" not in move and "buy" not in move:
        piece, to = PIECE_INDEX[move["piece"]], SQUARE[move["to"]]
        return _settled(_moved(state, combat.resolve_move(state, seat, piece, to)))
    action = read_action(move)
    if isinstance(action, LayMine):
        return _settled(_mined(state, seat, action))
    if isinstance(action, Order):
        return _settled(_ordered(state, seat, action))
    return act(state, seat, action).state


def skip(state: State, seat: int) -> Step[State]:
    if not state.turn:
        return _buy(state, seat, (), {"type": "buy", "seat": seat, "items": [], "timeout": True})
    return _order(state, seat, PASS, {"type": "timeout", "seat": seat})


def resign(state: State, seat: int) -> Step[State]:
    ending = Ending("resignation", 1 - seat)
    told: list[Event] = [{"type": "resign", "seat": seat}, {"type": "end", **ending.as_json()}]
    return Step(_ended(state, ending), told)


def _buy(state: State, seat: int, basket: Basket, own: TacticsBuyEvent) -> Step[State]:
    state = with_side(state, seat, state.sides[seat]._replace(purchases=basket))
    told = [events.secret(seat, own, {"type": "buy", "seat": seat})]
    if any(side.purchases is None for side in state.sides):
        return Step(state, told)
    first, second = (
        shop.equipped(side, seat, state.terms.perks[seat]) for seat, side in enumerate(state.sides)
    )
    begun = State(state.terms, (first, second), turn=1, actions=constants.FIRST_TURN_ACTIONS)
    return Step(begun, [*told, {"type": "start"}])


def _move(state: State, seat: int, action: MovePiece) -> Step[State]:
    legality.check_move(state, action)
    advance = combat.resolve_move(state, seat, *action)
    after = _moved(state, advance)
    noted = events.note_move(state, after.sides, advance)
    return _finish(state, after, noted, events.of_move(state, advance, noted.told))


def _moved(state: State, advance: combat.Advance) -> State:
    terms, sides, turn, actions, acted, overclocked, _, _ = state
    sides, acted = combat.apply_move(sides, advance), acted | 1 << advance.piece
    return build(State, (terms, sides, turn, actions - 1, acted, overclocked, (), None))


def _lay_mine(state: State, seat: int, action: LayMine) -> Step[State]:
    legality.check_mine(state, action)
    mark = Mark(state.turn, seat, "mine", end=action.square)
    noted = events.noted(mark, origin_seen=False, end_seen=False)
    laid: TacticsSeatEvent = {"type": "mine", "seat": seat, "square": NAMES[action.square]}
    told = [events.secret(seat, laid, events.hidden(seat))]
    return _finish(state, _mined(state, seat, action), noted, told)


def _mined(state: State, seat: int, action: LayMine) -> State:
    own = state.sides[seat]
    own = own._replace(mines=own.mines | BIT[action.square], mines_left=own.mines_left - 1)
    sides = with_side(state, seat, own).sides
    return State(state.terms, sides, state.turn, state.actions - 1, state.acted, state.overclocked)


def _order(state: State, seat: int, order: Order, event: TacticsSeatEvent) -> Step[State]:
    legality.check_order(state, order)
    if order == LOCKDOWN:
        event = {**event, "square": NAMES[state.sides[seat].squares[ANCHOR]]}
    mark = Mark(state.turn, seat, order.name)
    return _finish(state, _ordered(state, seat, order), Noted(mark, mark), [event])


def _ordered(state: State, seat: int, order: Order) -> State:
    terms, sides, turn, actions, acted, overclocked, _, _ = state
    own = sides[seat]
    if order == LOCKDOWN:
        sides = with_side(state, seat, own._replace(lockdown_turn=turn)).sides
        return State(terms, sides, turn, actions - 1, acted | 1 << ANCHOR, overclocked)
    if order == OVERCLOCK:
        sides = with_side(state, seat, own._replace(charges=own.charges - 1)).sides
        return State(terms, sides, turn, actions + 1, acted, overclocked=True)
    return State(terms, sides, turn, 0, acted, overclocked)


def _settled(state: State) -> State:
    """Whatever follows an action or a timeout: the end of the turn or of the game."""
    terms, sides, turn, actions, _, _, _, _ = state
    enemy_seat = turn % 2
    # The mover can't lose by its own action, because a mine spares a vital piece.
    enemy = sides[enemy_seat]
    if not enemy.hp[NEXUS]:
        return _ended(state, Ending("checkmate", 1 - enemy_seat))
    if enemy.hp.count(0) == _ALL_BUT_ONE:
        return _ended(state, Ending("attrition", 1 - enemy_seat))
    if actions:
        return state
    if turn >= constants.TURN_LIMIT:
        return _ended(state, Ending.at_the_limit(*map(score, sides)))

    count = enemy.domination + 1 if enemy.nodes.bit_count() >= constants.DOMINATION_NODES else 0
    if count != enemy.domination:
        sides = with_side(state, enemy_seat, enemy._replace(domination=count)).sides
    begun = build(State, (terms, sides, turn + 1, constants.TURN_ACTIONS, 0, False, (), None))
    if count >= constants.DOMINATION_TURNS:
        return _ended(begun, Ending("domination", enemy_seat))
    return begun


def _ended(state: State, ending: Ending) -> State:
    return State(state.terms, state.sides, state.turn, recent=state.recent, ending=ending)


def _finish(before: State, acted: State, noted: Noted, told: list[Event]) -> Step[State]:
    """The settled position with its marks, and the events of all that followed the action."""
    after = _settled(acted)
    recent = tuple(each for each in (*before.recent, noted) if each.own.turn >= after.turn - 1)
    seat = mover(after)
    if (count := after.sides[seat].domination) != before.sides[seat].domination:
        told = [*told, {"type": "domination", "seat": seat, "count": count}]
    if after.ending:
        told = [*told, {"type": "end", **after.ending.as_json()}]
    return Step(after._replace(recent=recent), told)
