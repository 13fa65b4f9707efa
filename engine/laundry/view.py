"""A position as JSON, and back. Everyone gets the same view: all but the seed."""

from typing import cast

from engine.laundry import constants, turns
from engine.laundry.shapes import LaundryBoard, LaundryLastMove
from engine.laundry.state import State, mover
from engine.laundry.wall import CELLS, TOUCHED, cells_in, figure, mask_of, seats_in
from engine.values import Ending, View, events_in_full


def view_of(state: State) -> LaundryBoard:
    scoreless_left = state.edition.scoreless_limit - state.scoreless
    view: LaundryBoard = {
        "turn": state.turn,
        "target": state.target,
        "cells": cast("list[int | None]", seats_in(state.colours)),
        "scores": list(state.scores),
        "finalPhase": state.final_phase,
        "lastFigures": [turns.shown(accepted) for accepted in state.last_figures],
        "figures": [
            {"name": name, "points": points, "shapes": _shapes(name)}
            for name, points in constants.POINTS[state.final_phase].items()
        ],
        "toMove": None if state.ending else mover(state),
        "lastMove": _last_move(*state.last_move) if state.last_move else None,
        "spinCycleAt": constants.SPIN_CYCLE_AT[state.target],
        "scorelessTurnsLeft": scoreless_left,
        "scorelessLimit": state.edition.scoreless_limit,
        "turnLimit": constants.TURN_LIMIT,
        "ending": state.ending.as_json() if state.ending else None,
    }
    if state.edition.keeps_moving:
        view["barred"], view["newLoadIn"] = state.barred, scoreless_left
    return view


def _shapes(name: str) -> list[list[int]]:
    return [
        [row * constants.SIZE + column for row, column in shape] for shape in constants.SHAPES[name]
    ]


def _last_move(seat: int, cell: int) -> LaundryLastMove:
    return {"seat": seat, "cell": cell, "touched": cells_in(TOUCHED[cell])}


def state_of(view: View, seed: str) -> State:
    first, second = view["scores"]
    last_move = view["lastMove"]
    edition = constants.EDITIONS[2 if "newLoadIn" in view else 1]
    return State(
        edition=edition,
        seed=seed,
        target=view["target"],
        colours=mask_of(cell for cell in CELLS if view["cells"][cell]),
        turn=view["turn"],
        scores=(first, second),
        final_phase=view["finalPhase"],
        scoreless=edition.scoreless_limit - view["scorelessTurnsLeft"],
        last_move=(last_move["seat"], last_move["cell"]) if last_move else None,
        last_figures=tuple(figure(**accepted) for accepted in view["lastFigures"]),
        barred=view.get("barred"),
        ending=Ending(**view["ending"]) if view["ending"] else None,
    )


def preview(view: View, cell: int | None) -> LaundryBoard:
    """Any seed will do, because all that it decides is then blanked out."""
    step = turns.play(state_of(view, seed=""), cell)
    after = view_of(step.state)
    if any(event["type"] == "new_load" for event in events_in_full(step.events)):
        after["cells"] = [None] * len(CELLS)
    for accepted in after["lastFigures"]:
        for recycled in accepted["cells"]:
            after["cells"][recycled] = None
    if "barred" in after and after["cells"].count(after["toMove"]) < 2:
        after["barred"] = None  # The handed cat may yet be the only one.
    return after
