"""What a step tells its watchers: the action, and then its consequences, in their order."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias, Unpack

from engine.ultimate.grid import Grid
from engine.ultimate.pieces import Piece
from engine.ultimate.shapes import (
    ActionDetails,
    UltimateActionEvent,
    UltimateCellsEvent,
    UltimateEvent,
)
from engine.values import Secret

Event: TypeAlias = UltimateEvent | Secret


def action(
    grid: Grid, kind: str, seat: int, **details: Unpack[ActionDetails]
) -> UltimateActionEvent:
    return {"type": kind, "seat": seat, "width": grid.width, **details}


def decoys_vanished(board: Sequence[Piece], cells: Iterable[int]) -> list[UltimateCellsEvent]:
    """An event for each seat that has decoys among these cells."""
    by_seat: dict[int, list[int]] = {}
    for cell in sorted(cells):
        if board[cell].is_decoy and (seat := board[cell].seat) is not None:
            by_seat.setdefault(seat, []).append(cell)
    return [
        {"type": "decoy_vanished", "seat": seat, "cells": gone} for seat, gone in by_seat.items()
    ]
