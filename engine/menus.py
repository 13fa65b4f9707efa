"""Valid moves as lines of text. Moves that differ in one value share a line."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.values import Move

BLANK = "?"
_LISTED_FOR = "any cell listed for"
_SHORT_LIST = 4
"""A list that is no longer than this is quicker to read again than to look up."""
_WORTH_SAVING = 30
"""A reference that saves this many cells is used even if its exceptions are many."""


class MenuLine(NamedTuple):
    name: str
    """What later lines call this one."""
    move: Move
    """`BLANK` stands for any one of `cells`."""
    cells: Sequence[str] = ()
    note: str = ""
    drawn: Mapping[str, Sequence[str]] | None = None
    """Large sets of cells that a reader can see in the drawing, by the words for each."""


def compact(move: Move) -> str:
    return json.dumps(move, separators=(",", ":"), ensure_ascii=False)


def menu_lines(menu: Sequence[MenuLine]) -> Iterator[str]:
    """A long list of cells is given once. Later lines say how theirs differs from it."""
    known = {words: cells for line in menu for words, cells in (line.drawn or {}).items()}
    for line in menu:
        words = compact(line.move)
        if len(line.cells) == 1:
            words = words.replace(BLANK, line.cells[0])
        elif line.cells:
            cells = _by_reference(line.cells, known) or f"one of {' '.join(line.cells)}"
            words += f" where {BLANK} is {cells}"
            # A reader is never sent from one line to another, and from there to a third.
            if not cells.startswith(_LISTED_FOR):
                known[f"{_LISTED_FOR} {line.name}"] = line.cells
        yield f"{words} ({line.note})" if line.note else words


def _by_reference(cells: Sequence[str], known: Mapping[str, Sequence[str]]) -> str | None:
    ours = set(cells)
    words = min(known, key=lambda name: len(ours ^ set(known[name])), default=None)
    if words is None:
        return None
    nearest = known[words]
    theirs = set(nearest)
    differing = len(ours ^ theirs)
    if len(ours) <= _SHORT_LIST + 2 * differing and len(ours) - differing < _WORTH_SAVING:
        return None
    if fewer := [cell for cell in nearest if cell not in ours]:
        words += f" except {' '.join(fewer)}"
    if more := [cell for cell in cells if cell not in theirs]:
        words += f", or one of {' '.join(more)}"
    return words
