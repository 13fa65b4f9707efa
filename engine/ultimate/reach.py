"""Who must play where: sealed macros, dead zones, sentences and relays."""

from collections.abc import Sequence

from engine.errors import IllegalMove
from engine.phrases import Phrase
from engine.phrases import Phrase as _
from engine.ultimate.grid import Grid
from engine.ultimate.names import macro_name
from engine.ultimate.pieces import EMPTY
from engine.ultimate.state import Relay, State

BOUND_BY_SENTENCE = frozenset({"standard", "placement", "anchor", "dictator", "sandwich", "mirror"})
BOUND_BY_RELAY = BOUND_BY_SENTENCE | {"push"}


def open_macros(state: State) -> list[int]:
    return [macro for macro, standing in enumerate(state.macros) if standing is None]


def live_macros(state: State) -> Sequence[int]:
    """Open, and outside dead zones: where specials work."""
    return _outside_dead_zones(state, open_macros(state))


def binding_sentence(state: State, seat: int) -> Sequence[int]:
    """The macros that the seat is held to. Empty if it is free."""
    sentence = state.sentences[seat]
    if sentence is None:
        return ()
    return [macro for macro in sentence.macros if state.macros[macro] is None]


def binding_relay(state: State, sentence: Sequence[int]) -> int | None:
    relay = state.relay
    if relay is None or state.macros[relay.macro] is not None:
        return None
    return None if sentence and relay.macro not in sentence else relay.macro


def reachable_macros(state: State, seat: int, kind: str) -> Sequence[int]:
    """The macros in which `check_reach` lets this kind of move choose its cell."""
    sentence = binding_sentence(state, seat)
    relay = binding_relay(state, sentence)
    macros: Sequence[int]
    if relay is not None and kind in BOUND_BY_RELAY:
        macros = (relay,)
    elif sentence and kind in BOUND_BY_SENTENCE:
        macros = sentence
    else:
        macros = open_macros(state)
    return macros if kind == "standard" else _outside_dead_zones(state, macros)


def _outside_dead_zones(state: State, macros: Sequence[int]) -> Sequence[int]:
    if not state.dead_zones:
        return macros
    dead = [zone.macro for zone in state.dead_zones]
    return [macro for macro in macros if macro not in dead]


def reachable_cells(state: State, seat: int, kind: str) -> Sequence[int]:
    return state.terms.grid.cells_in(reachable_macros(state, seat, kind))


def reachable_empty_cells(state: State, seat: int, kind: str) -> list[int]:
    cells = state.cells
    return [cell for cell in reachable_cells(state, seat, kind) if cells[cell] is EMPTY]


def check_reach(state: State, seat: int, kind: str, cell: int, *, chosen: bool = True) -> None:
    """A cell that the move fills without choosing it (Mirror's second) is free of the relay."""
    macro = state.terms.grid.macro_of[cell]
    if state.macros[macro] is not None:
        raise IllegalMove("sealed", _("Macro %(macro)s is sealed.", macro=_named(state, macro)))
    if kind != "standard" and any(zone.macro == macro for zone in state.dead_zones):
        why = _(
            "Macro %(macro)s is a dead zone: no special works there.", macro=_named(state, macro)
        )
        raise IllegalMove("dead_zone", why)
    sentence = binding_sentence(state, seat)
    if sentence and macro not in sentence and kind in BOUND_BY_SENTENCE:
        why = _("You are sentenced to play in macro %(macro)s.", macro=_named(state, *sentence))
        raise IllegalMove("sentenced", why)
    relay = binding_relay(state, sentence)
    if relay is not None and macro != relay and chosen and kind in BOUND_BY_RELAY:
        why = _("The last move sends you to macro %(macro)s.", macro=_named(state, relay))
        raise IllegalMove("routed", why)


def moves_passed_on(state: State) -> int:
    """How many moves the relay has left after one that passes it on."""
    return 0 if state.relay is None else state.relay.moves_remaining - 1


def relay_from(grid: Grid, cell: int, moves_remaining: int) -> Relay | None:
    return Relay(grid.route_of[cell], moves_remaining) if moves_remaining else None


def _named(state: State, macro: int, *others: int) -> Phrase | str:
    name = macro_name(macro, state.terms.grid.width)
    return _("%(one)s or %(others)s", one=name, others=_named(state, *others)) if others else name
