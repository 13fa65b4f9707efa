"""The before-and-after positions on the rules page, each reached by real moves."""

from typing import NamedTuple

from engine.options import read_options
from engine.ultimate.notation import short_move
from engine.ultimate.options import OPTIONS, start
from engine.ultimate.playing import play
from engine.ultimate.state import State
from engine.ultimate.view import view_of
from engine.values import Setup, View, Viewer


class Scene(NamedTuple):
    """Moves are in the short notation, X's and O's by turns."""

    lead_up: str
    shown: str
    viewer: Viewer = 0
    variant: str = "specials"


_TWO_MACROS = "A1 A7 B2 E4 C3 H5 D4 I9 E5 B8 F6 G2"

SCENES = {
    "claim": Scene("D4 F4 E5 D6", "F6"),
    "line": Scene(f"{_TWO_MACROS} G9 D8 H8 A5", "I7"),
    "anchor": Scene("D4 F4 B2 D6", "anchor:E5"),
    "dictator": Scene("D4 F4 E5 D6 B2 H2", "dictator:C3:B8"),
    "placement": Scene("D4 F4 B2 D6", "placement:F5"),
    "relay": Scene("D4 F4 B2 D6 placement:F5", "H5"),
    "emp": Scene("D4 anchor:F4 E5 nuke:E5", "emp:E5"),
    "push": Scene("C5 D5 B2 E5", "push:C5:right"),
    "overwrite": Scene("D4 E5 B2 F4", "overwrite:E5"),
    "sandwich": Scene("B5 C5 E2 D5 H8 E4 A9 E3", "sandwich:E5"),
    "bait": Scene("D4 F4", "bait:E5"),
    "contact": Scene("H2 D4 bait:C3", "C3", viewer=1),
    "mirror": Scene("D4 F4 E5 D6", "mirror:B3"),
    "nuke": Scene("anchor:D4 F4 B2 E5 nuke:E5", "D6"),
    "gravity": Scene("B2 E1 anchor:E5 H3 C4 B6 G5 E3", "gravity:down"),
    "classic": Scene("E5 D4", "C2", variant="classic"),
}


def illustrations(version: int) -> dict[str, View]:
    views: dict[str, View] = {}
    for key, scene in SCENES.items():
        options = read_options(OPTIONS, {"variant": scene.variant}, players=2)
        first = start(Setup(2, "illustration", options, rules_version=version))
        before = _after(first, scene.lead_up)
        views[f"{key}-before"] = view_of(before, scene.viewer)
        views[f"{key}-after"] = view_of(_after(before, scene.shown), scene.viewer)
    return views


def _after(state: State, script: str) -> State:
    for written in script.split():
        state = play(state, state.seat, short_move(written, state.seat)).state
    return state
