"""A view as SVG. Seat 0's cats have pointed ears and stripes; seat 1's, round ears and a patch."""

from engine.cells import cell_name
from engine.laundry.constants import SIZE
from engine.laundry.wall import CELLS
from engine.svg import GOLD, GROUND, LIGHT, MUTED, PANEL, SEATS, document
from engine.values import View

CELL = 112
MARGIN = 20
HEADER = 64
WIDTH = SIZE * CELL + 2 * MARGIN
HEIGHT = WIDTH + HEADER

TRIM = "#3b4370"
SHADES = ("#b83a36", "#0f8577")
SPIN = "#e879f9"

# A cat is drawn about the middle of its machine's door.
_HEADS = (
    f'<path d="M-22-3L-21-27L-5-16H5L21-27L22-3Z" fill="{SEATS[0]}" stroke="{SEATS[0]}" '
    'stroke-width="2" stroke-linejoin="round"/>'
    f'<path d="M-18-12V-21L-11-16ZM18-12V-21L11-16Z" fill="{SHADES[0]}"/>'
    f'<ellipse cy="2" rx="24" ry="20" fill="{SEATS[0]}"/>'
    f'<path d="M0-16V-9M-6-15V-11M6-15V-11" stroke="{SHADES[0]}" stroke-width="2.5" '
    'stroke-linecap="round"/>'
    f'<path d="M-12 0a3 4 0 1 0 6 0a3 4 0 1 0-6 0M6 0a3 4 0 1 0 6 0a3 4 0 1 0-6 0" '
    f'fill="{GROUND}"/>',
    f'<path d="M-23 0Q-27-27-15-23Q-8-20-5-14H5Q8-20 15-23Q27-27 23 0Z" fill="{SEATS[1]}"/>'
    f'<rect x="-24" y="-16" width="48" height="37" rx="15" fill="{SEATS[1]}"/>'
    f'<ellipse cx="10" cy="-2" rx="9" ry="9.5" fill="{LIGHT}" opacity=".75"/>'
    f'<path d="M-14 1Q-10-5-6 1M6 1Q10-5 14 1" fill="none" stroke="{GROUND}" stroke-width="2.5" '
    'stroke-linecap="round"/>',
)
_MUZZLE = (
    f'<path d="M-3 6H3L0 9.5Z" fill="{GROUND}"/><g fill="none" stroke-linecap="round">'
    f'<path d="M-6 12Q-3 15 0 10Q3 15 6 12" stroke="{GROUND}" stroke-width="1.5"/>'
    f'<path d="M-15 8L-29 5M-15 11L-28 14M15 8L29 5M15 11L28 14" stroke="{LIGHT}"/></g>'
)
_PADLOCK = (
    f'<g transform="translate(-36 36)"><circle r="14" fill="{LIGHT}"/>'
    f'<path d="M-4-1V-4A4 4 0 0 1 4-4V-1" fill="none" stroke="{GROUND}" stroke-width="2.4"/>'
    f'<rect x="-7" y="-2" width="14" height="10" rx="2" fill="{GROUND}"/></g>'
)
_SUDS = (
    f'<g fill="{LIGHT}" opacity=".5"><circle cx="-9" cy="6" r="12"/><circle cx="12" cy="10" r="8"/>'
    '<circle cx="6" cy="-12" r="9"/></g>'
)


def draw(view: View) -> str:
    parts = [_header(view), *(_machine(view, cell) for cell in CELLS)]
    return document(f"Cat Laundry, turn {view['turn']}", WIDTH, HEIGHT, parts)


def _cat(seat: int | None) -> str:
    return _SUDS if seat is None else _HEADS[seat] + _MUZZLE


def _header(view: View) -> str:
    parts = []
    for seat, (inward, anchor) in enumerate(((1, "start"), (-1, "end"))):
        x = WIDTH * seat + inward * (MARGIN + 26)
        parts.append(
            f'<g transform="translate({x} 44) scale(.72)">{_cat(seat)}</g>'
            f'<text x="{x + inward * 32}" y="54" text-anchor="{anchor}" font-size="30" '
            f'font-weight="700" fill="{SEATS[seat]}">{view["scores"][seat]}</text>'
        )
    label, colour = ("Spin Cycle", SPIN) if view["finalPhase"] else ("Cat Laundry", LIGHT)
    parts.append(
        f'<g text-anchor="middle"><text x="{WIDTH // 2}" y="40" font-size="18" font-weight="700" '
        f'fill="{colour}">{label}</text><text x="{WIDTH // 2}" y="60" font-size="13" '
        f'fill="{MUTED}">First to {view["target"]}</text></g>'
    )
    return "".join(parts)


def _machine(view: View, cell: int) -> str:
    row, column = divmod(cell, SIZE)
    x, y = MARGIN + column * CELL + CELL // 2, HEADER + MARGIN + row * CELL + CELL // 2
    seat, move = view["cells"][cell], view["lastMove"]
    outline = ""
    if any(cell in figure["cells"] for figure in view["lastFigures"]):
        outline = f' stroke="{GOLD}" stroke-width="3"'
    elif move and cell == move["cell"]:
        outline = f' stroke="{LIGHT}" stroke-width="2" stroke-dasharray="6 5"'
    rim = SEATS[move["seat"]] if move and cell in move["touched"] else TRIM
    glass = MUTED if seat is None else SEATS[seat]
    lamp = SPIN if view["finalPhase"] else glass
    tilt = (cell * 7 % 5 - 2) * (24 if view["finalPhase"] else 6)
    return (
        f'<g transform="translate({x} {y})">'
        f'<rect x="-52" y="-52" width="104" height="104" rx="14" fill="{PANEL}"{outline}/>'
        f'<text x="-43" y="-36" font-size="12" font-weight="600" fill="{MUTED}">'
        f"{cell_name(cell, SIZE)}</text>"
        f'<circle cx="40" cy="-40" r="3.5" fill="{lamp}"/>'
        f'<circle cx="29" cy="-40" r="3.5" fill="{TRIM}"/><g transform="translate(0 6)">'
        f'<circle r="38" fill="{GROUND}" stroke="{rim}" stroke-width="5"/>'
        f'<path d="M-34 10Q-17 2 0 10T34 10A35.5 35.5 0 0 1-34 10Z" fill="{glass}" opacity=".25"/>'
        f'<g transform="rotate({tilt}) scale(.95)">{_cat(seat)}</g></g>'
        f"{_PADLOCK if cell == view.get('barred') else ''}</g>"
    )
