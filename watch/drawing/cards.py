"""The picture that a shared link unfurls with."""

import io
from collections.abc import Iterator
from typing import NamedTuple

from watch.drawing import canvas
from watch.drawing.canvas import box, placed, text

WIDTH, HEIGHT = 1200, 630
MOST_LINES = 4
LEFT, ROOM = 64, 500
BOARD_LEFT, BOARD_TOP, BOARD_SIZE = 628, 55, 520
LINE_PITCH = 66
FIGURE_ROOM = 130
_CROWN = "M0 26-3 4 7 13 15 0 23 13 33 4 30 26Z"


class Line(NamedTuple):
    words: str
    colour: str
    figure: str = ""
    crowned: bool = False


class Card(NamedTuple):
    eyebrow: str
    title: str
    lines: list[Line]
    note: str
    board: str
    """SVG, as is the logo."""
    logo: str
    colours: tuple[str, str] = (canvas.SEATS[0], canvas.SEATS[1])


def card_png(card: Card) -> bytes:
    picture = canvas.painted(WIDTH, HEIGHT, *_backdrop(card), *_words(card))
    file = io.BytesIO()
    picture.convert("RGB").save(file, "PNG")
    return file.getvalue()


def _backdrop(card: Card) -> Iterator[str]:
    yield box(0, 0, WIDTH, HEIGHT, canvas.NIGHT)
    yield f'<path d="M900 0H1200V315L760 315Z" fill="{card.colours[0]}"/>'
    yield f'<path d="M760 315H1200V630H620Z" fill="{card.colours[1]}"/>'
    yield box(BOARD_LEFT - 9, BOARD_TOP - 9, BOARD_SIZE + 18, BOARD_SIZE + 18, canvas.NIGHT, 26)
    yield box(BOARD_LEFT, BOARD_TOP, BOARD_SIZE, BOARD_SIZE, canvas.STAGE, 18)
    yield placed(card.board, BOARD_LEFT, BOARD_TOP, BOARD_SIZE)
    yield placed(card.logo, LEFT, 55, 44)
    yield text("Gridlock", LEFT + 60, 89, 34, canvas.LIGHT, ROOM)


def _words(card: Card) -> Iterator[str]:
    titles = canvas.lines_of(card.title, 58, ROOM)
    lines = card.lines[: MOST_LINES + 1 - len(titles)]
    height = 30 + 66 * len(titles) + (20 + LINE_PITCH * len(lines) if lines else 0)
    y = 335 - height / 2
    yield text(card.eyebrow.upper(), LEFT, y + 10, 24, canvas.BRAND, ROOM)
    y += 12
    for title in titles:
        y += 66
        yield text(title, LEFT, y, 58, canvas.LIGHT, ROOM)
    y += 16
    for line in lines:
        y += LINE_PITCH
        yield from _line(line, y)
    yield text(card.note, LEFT, 575, 26, canvas.MUTED, ROOM)


def _line(line: Line, y: float) -> Iterator[str]:
    room = ROOM - 30 - (FIGURE_ROOM if line.figure else 0) - (46 if line.crowned else 0)
    yield box(LEFT, y - 33, 12, 40, line.colour, 5)
    if line.crowned:
        shift = f"translate({LEFT + 33} {y - 27})"
        yield f'<path transform="{shift}" d="{_CROWN}" fill="{canvas.GOLD}"/>'
    yield text(line.words, LEFT + (76 if line.crowned else 30), y, 38, canvas.LIGHT, room)
    if line.figure:
        yield text(line.figure, LEFT + ROOM, y, 38, canvas.MUTED, FIGURE_ROOM - 14, anchor="end")
