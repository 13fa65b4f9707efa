"""Valid moves as lines of text. Moves that differ in one value share a line."""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.values import Move

BLANK = "?"
_SHORT_LIST = 4
"""A list that is no longer than this is quicker to read again than to look up."""


class MenuLine(NamedTuple):
    name: str
    """What later lines call this one."""
    move: Move
    """`BLANK` stands for any one of `cells`."""
    cells: Sequence[str] = ()
    note: str = ""


def compact(move: Move) -> str:
    return json.dumps(move, separators=(",", ":"), ensure_ascii=False)


def menu_lines(menu: Sequence[MenuLine]) -> Iterator[str]:
    """A long list of cells is given once. Later lines say how theirs differs from it."""
    listed: list[MenuLine] = []
    for line in menu:
        words = compact(line.move)
        if len(line.cells) == 1:
            words = words.replace(BLANK, line.cells[0])
        elif borrowed := _by_reference(line, listed):
            words += f" where {BLANK} is {borrowed}"
        elif line.cells:
            words += f" where {BLANK} is one of {' '.join(line.cells)}"
            listed.append(line)
        yield f"{words} ({line.note})" if line.note else words


def _by_reference(line: MenuLine, listed: Sequence[MenuLine]) -> str | None:
    cells = set(line.cells)
    nearest = min(listed, key=lambda other: len(cells ^ set(other.cells)), default=None)
    if nearest is None:
        return None
    theirs = set(nearest.cells)
    if len(cells) <= _SHORT_LIST + 2 * len(cells ^ theirs):
        return None
    words = f"any cell listed for {nearest.name}"
    if fewer := [cell for cell in nearest.cells if cell not in cells]:
        words += f" except {' '.join(fewer)}"
    if more := [cell for cell in line.cells if cell not in theirs]:
        words += f", or one of {' '.join(more)}"
    return words
