"""The positions on the rules page, each played out from the start so that it can't be untrue."""

from collections.abc import Sequence

from engine.options import read_options
from engine.tactics import constants, turns
from engine.tactics.actions import Buy, read_action
from engine.tactics.notation import short_moves
from engine.tactics.options import OPTIONS, terms_of
from engine.tactics.state import State, mover
from engine.tactics.view import view_of
from engine.values import View


def views(version: int) -> dict[str, View]:
    opening = _opening(version)
    facing = _after(opening, "anchor D3", "anchor D6, pass", "anchor D4, pass", "anchor D5, pass")
    blade_near = _after(opening, "anchor D3", "blade-2 C5, pass", "anchor D4, pass", "pass")
    mined = _after(
        _opening(version, buys=["mine"]), "blade-1 C3", "blade-1 F6, pass", "mine E3, pass"
    )
    mined = _after(mined, "blade-1 E6, pass", "pass", "blade-1 E5, pass", "pass")
    lurking = _after(opening, "blade-1 C3", "phantom D6, pass", "pass")
    at_the_gate = _after(_opening(version, "rift"), "blade-1 C3", "pass")
    holding = _after(
        opening, "blade-1 C3", "blade-1 F6, pass", "blade-2 F3, blade-1 C6", "anchor E6, pass"
    )
    positions = {
        "start": opening,
        "attack-before": facing,
        "attack-after": _after(facing, "anchor D5"),
        "fog-before": lurking,
        "fog-after": _after(lurking, "phantom D4"),
        "mine-before": mined,
        "mine-after": _after(mined, "blade-1 E2"),
        "lockdown-before": blade_near,
        "lockdown-after": _after(blade_near, "lockdown"),
        "teleport-before": at_the_gate,
        "teleport-after": _after(at_the_gate, "blade-1 A3"),
        "domination": holding,
    }
    return {key: view_of(state, 0) for key, state in positions.items()} | {
        f"map-{name}": view_of(_opening(version, name), None) for name in constants.MAPS
    }


def _opening(
    version: int, map_name: str = constants.DEFAULT_MAP, buys: Sequence[str] = ()
) -> State:
    state = turns.start(terms_of(read_options(OPTIONS, {"map": map_name}, players=2), version))
    state = turns.act(state, 0, Buy(tuple(buys))).state
    return turns.act(state, 1, Buy(())).state


def _after(state: State, *played: str) -> State:
    for move in short_moves(*played):
        state = turns.act(state, mover(state), read_action(move)).state
    return state
