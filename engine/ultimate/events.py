"""What a step tells its watchers, in the order in which it happened.

The first event is the action. It has `seat`, and the board's `width`, by which cells are named.

- A move has its own `type` and `cells`, the cells worth marking. Most have `cell`, the one chosen.
  - `standard`, `placement`, `overwrite`: `intercepted` is true if the target was a suspect.
  - `push`, `gravity`: `direction`, and `moved`, a list of `[from, to]`. Lift all, then land all.
  - `dictator`: `sentences`, as in the move.
  - `mirror`: `ascension` is true at the centre.
  - `bait`: `cells` are the new suspects, sorted. Only its own seat is told `cell`.
  - `nuke`, `emp`: `macro`.
- `timeout` and `resignation` have nothing more.

Then come its consequences:

- `paid` (`seat`, `tier`, `special`, its `name`): the move took a paid use.
- `flip` (`seat`, `cells`): enemy markers became this seat's.
- `snap_back` (`seat`, `cell`, `cells`): the bait of `seat` on `cell` took `cells`.
- `decoy_vanished` (`seat`, `cells`): these suspects of `seat` were decoys, and are gone.
- `defused` (`seat`, `macro`): an EMP stopped the nuke of `seat`.
- `claim` (`seat`, `macro`) and `closed` (`macro`).
- `line` (`seat`, `macros`): three macros now score as a line.
- `passed` (`seat`): the turn of a seat that is out went by.
- `detonation` (`seat`, `macro`, `cells`, `lostBy`): the nuke of `seat` emptied `cells`. `lostBy` is
  the seat whose claim it undid, or null.
"""

from collections.abc import Iterable, Sequence

from engine.ultimate.grid import Grid
from engine.ultimate.pieces import Piece
from engine.values import Json


def action(grid: Grid, kind: str, seat: int, **details: object) -> Json:
    return {"type": kind, "seat": seat, "width": grid.width, **details}


def decoys_vanished(board: Sequence[Piece], cells: Iterable[int]) -> list[Json]:
    """An event for each seat that has decoys among these cells."""
    by_seat: dict[int | None, list[int]] = {}
    for cell in sorted(cells):
        if board[cell].is_decoy:
            by_seat.setdefault(board[cell].seat, []).append(cell)
    return [
        {"type": "decoy_vanished", "seat": seat, "cells": gone} for seat, gone in by_seat.items()
    ]
