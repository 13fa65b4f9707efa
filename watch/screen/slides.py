"""What a room's screen shows when. It goes by the clock, so every screen of an event agrees."""

from collections.abc import Mapping
from math import ceil
from typing import NamedTuple

SECONDS_A_TURN = 10
BOARDS, PAIRINGS, TABLE, ENTRANTS, PODIUM = "boards", "pairings", "table", "entrants", "podium"
ROWS_ON_A_SLIDE = {PAIRINGS: 16, TABLE: 30, ENTRANTS: 36}
MOST_TURNS_AWAY = 3
"""From the boards, or the podium."""


class Slide(NamedTuple):
    kind: str
    page: int = 1
    pages: int = 1


def slides_for(rows: Mapping[str, int], only: str = "") -> list[Slide]:
    """`rows` says how many there are of each kind. The boards and the podium get double turns."""
    if rows.get(only):
        rows = {only: rows[only]}
    leading = [Slide(kind) for kind in (BOARDS, PODIUM) if rows.get(kind)] * 2
    pages = {kind: ceil(rows.get(kind, 0) / most) for kind, most in ROWS_ON_A_SLIDE.items()}
    lists = [Slide(kind, page + 1, count) for kind, count in pages.items() for page in range(count)]
    slides = []
    for at in range(0, max(len(lists), 1), MOST_TURNS_AWAY):
        slides += [*leading, *lists[at : at + MOST_TURNS_AWAY]]
    return slides or [Slide(ENTRANTS)]


def slide_at(seconds: float, slides: list[Slide]) -> Slide:
    return slides[int(seconds // SECONDS_A_TURN) % len(slides)]


def rows_on(slide: Slide, count: int) -> slice:
    """Shared evenly between the pages, so that the last is not left with one."""
    size = ceil(count / slide.pages)
    return slice((slide.page - 1) * size, slide.page * size)
