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
| `scorelessTurnsLeft`, `scorelessLimit` | the game ends when none of them is left |
| `lastMove` | `seat`, `cell` and `touched`; null after a pass or a timeout |
| `lastFigures` | those that the last turn accepted: `name`, `cells` and `points` |
| `ending` | null, or its `reason` and `winner`, who is null in a draw |
"""

from engine.laundry import constants, turns
from engine.laundry.state import Ending, State, mover
from engine.laundry.wall import CELLS, TOUCHED, cells_in, figure, mask_of
from engine.values import Json, View


def view_of(state: State) -> View:
    return {
        "turn": state.turn,
        "target": state.target,
        "cells": [state.colours >> cell & 1 for cell in CELLS],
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
        "scorelessTurnsLeft": constants.SCORELESS_LIMIT - state.scoreless,
        "scorelessLimit": constants.SCORELESS_LIMIT,
        "turnLimit": constants.TURN_LIMIT,
        "ending": state.ending._asdict() if state.ending else None,
    }


def _shapes(name: str) -> list[list[int]]:
    return [
        [row * constants.SIZE + column for row, column in shape] for shape in constants.SHAPES[name]
    ]


def _last_move(seat: int, cell: int) -> Json:
    return {"seat": seat, "cell": cell, "touched": cells_in(TOUCHED[cell])}


def state_of(view: View, seed: str) -> State:
    first, second = view["scores"]
    last_move = view["lastMove"]
    return State(
        seed=seed,
        target=view["target"],
        colours=mask_of(cell for cell in CELLS if view["cells"][cell]),
        turn=view["turn"],
        scores=(first, second),
        final_phase=view["finalPhase"],
        scoreless=constants.SCORELESS_LIMIT - view["scorelessTurnsLeft"],
        last_move=(last_move["seat"], last_move["cell"]) if last_move else None,
        last_figures=tuple(figure(**accepted) for accepted in view["lastFigures"]),
        ending=Ending(**view["ending"]) if view["ending"] else None,
    )


def preview(view: View, cell: int | None) -> View:
    """Any seed will do, because all that it decides is then blanked out."""
    after = view_of(turns.play(state_of(view, seed=""), cell).state)
    for accepted in after["lastFigures"]:
        for recycled in accepted["cells"]:
            after["cells"][recycled] = None
    return after
