"""The positions on the rules page, found by playing so that they can't be untrue."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count

from engine.laundry import constants, turns
from engine.laundry.state import State, mover, playable_cats
from engine.laundry.view import preview, view_of
from engine.laundry.wall import cells_in
from engine.values import View

_INNER_CELL = 5
"""The cell that the rules page says is played."""


def views(edition: constants.Edition) -> dict[str, View]:
    shown: dict[str, View] = {"start": view_of(turns.start(edition, "0", constants.TARGET))}
    for key, (before, cell) in _examples(edition).items():
        # Without the marks of the move before, which would distract.
        plain = view_of(before._replace(last_move=None, last_figures=(), barred=None))
        if key in ("spin-cycle", "barred"):
            shown[key] = view_of(turns.play(before, cell).state)
        else:
            shown |= {f"{key}-before": plain, f"{key}-after": preview(plain, cell)}
    return shown


@cache
def _examples(edition: constants.Edition) -> dict[str, tuple[State, int]]:
    def makes(*names: str) -> Callable[[State, int, State], bool]:
        return lambda before, cell, after: (
            mover(before) == 0 and tuple(figure.name for figure in after.last_figures) == names
        )

    wanted: dict[str, Callable[[State, int, State], bool]] = {
        "wave": lambda before, cell, after: cell == _INNER_CELL and makes()(before, cell, after),
        "square": makes("square"),
        "diamond": makes("diamond"),
        "cross": makes("cross"),
        "spin-cycle": lambda before, cell, after: after.final_phase,
    }
    if edition.keeps_moving:
        wanted["barred"] = wanted["wave"]
    return {
        key: next((was, cell) for was, cell, after in _moves(edition) if shows(was, cell, after))
        for key, shows in wanted.items()
    }


def _moves(edition: constants.Edition) -> Iterator[tuple[State, int, State]]:
    """Each possible move up to Spin Cycle, in game after game between two greedy players."""
    for seed in count():
        state = turns.start(edition, str(seed), constants.TARGET)
        while not state.ending and not state.final_phase:
            cats = cells_in(playable_cats(state))
            outcomes = [(state, cell, turns.play(state, cell).state) for cell in cats]
            yield from outcomes
            state = max(
                (after for _, _, after in outcomes),
                key=lambda after: sum(after.scores),
                default=turns.skip(state).state,
            )
