"""A position as JSON, and back. Everyone gets the same view: all but the seed.

| key | |
| --- | --- |
| `turn`, `turnLimit` | |
| `toMove` | whose turn it is; null after the end |
| `cells` | the seat of each cat; in a preview, null where the colour is yet to be drawn |
| `scores`, `target` | |
| `finalPhase` | whether Spin Cycle is on |
| `spinCycleAt` | the score that begins it; null in the short game |
| `figures` | those that score now: `name`, `points`, and each form's cells as `shapes` |
| `scorelessTurnsLeft`, `scorelessLimit` | until a new load; in version 1, until the end |
| `newLoadIn` | from version 2: scoreless turns left before a new load, from 6 down to 1 |
| `barred` | from version 2: the cell that the seat to move may not play, or null |
| `lastMove` | `seat`, `cell` and `touched`; null after a pass or a timeout |
| `lastFigures` | those that the last turn accepted: `name`, `cells` and `points` |
| `ending` | null, or its `reason` and `winner`, who is null in a draw |
"""

from engine.laundry import constants, turns
from engine.laundry.state import Ending, State, mover
from engine.laundry.wall import CELLS, TOUCHED, cells_in, figure, mask_of, seats_in
from engine.values import Json, View, events_in_full


def view_of(state: State) -> View:
    scoreless_left = state.edition.scoreless_limit - state.scoreless
    view = {
        "turn": state.turn,
        "target": state.target,
        "cells": seats_in(state.colours),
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
        "ending": state.ending._asdict() if state.ending else None,
    }
    if state.edition.keeps_moving:
        view |= {"barred": state.barred, "newLoadIn": scoreless_left}
    return view


def _shapes(name: str) -> list[list[int]]:
    return [
        [row * constants.SIZE + column for row, column in shape] for shape in constants.SHAPES[name]
    ]


def _last_move(seat: int, cell: int) -> Json:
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


def preview(view: View, cell: int | None) -> View:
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
