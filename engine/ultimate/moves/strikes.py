"""Nuke and EMP: the two specials that are aimed at a whole macro."""

from engine.errors import IllegalMove
from engine.phrases import Phrase as _
from engine.ultimate.effect import Effect
from engine.ultimate.events import Event, action, decoys_vanished
from engine.ultimate.pieces import laid_bare
from engine.ultimate.reach import reachable_macros
from engine.ultimate.shapes import UltimateMove
from engine.ultimate.state import DeadZone, Nuke, State
from engine.values import Move


def resolve_nuke(state: State, seat: int, move: Move) -> Effect:
    cell, macro = move["cell"], _target(state, move)
    if state.nuke is not None:
        raise IllegalMove("nuke_pending", _("A nuke is already armed. Only one can be at a time."))
    told = action(state.terms.grid, "nuke", seat, cell=cell, cells=[cell], macro=macro)
    return Effect({}, [cell], [told], nuke=Nuke(seat, macro, state.turn, cell))


def resolve_emp(state: State, seat: int, move: Move) -> Effect:
    macro = _target(state, move)
    cells = state.terms.grid.cells_of[macro]
    events: list[Event] = [
        action(state.terms.grid, "emp", seat, cell=move["cell"], cells=list(cells), macro=macro),
        *decoys_vanished(state.cells, cells),
    ]
    defused = state.nuke if state.nuke is not None and state.nuke.macro == macro else None
    if defused is not None:
        events.append({"type": "defused", "seat": defused.seat, "macro": macro})
    return Effect(
        {cell: laid_bare(state.cells[cell]) for cell in cells},
        cells,
        events,
        dead_zone=DeadZone(macro, expiry=state.turn + state.terms.players),
        defuses=defused is not None,
    )


def nuke_choices(state: State, seat: int) -> list[UltimateMove]:
    return _centres(state, seat, "nuke") if state.nuke is None else []


def emp_choices(state: State, seat: int) -> list[UltimateMove]:
    return _centres(state, seat, "emp")


def _target(state: State, move: Move) -> int:
    macro: int = state.terms.grid.macro_of[move["cell"]]
    if move.get("macro", macro) != macro:
        raise IllegalMove("target_mismatch", _("That cell is not in the macro that you named."))
    return macro


def _centres(state: State, seat: int, kind: str) -> list[UltimateMove]:
    return [
        {"type": kind, "cell": state.terms.grid.centre_of[macro], "macro": macro}
        for macro in reachable_macros(state, seat, kind)
    ]
