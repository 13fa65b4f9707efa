"""A view as SVG. Seat 0's pieces are round and seat 1's square; a seat's own side is nearest."""

from math import hypot

from engine.svg import GOLD, GROUND, LIGHT, MUTED, PANEL, SEATS, document
from engine.tactics.board import FILES, NAMES, SQUARE
from engine.tactics.constants import SIZE
from engine.tactics.view import node_owners, pieces_by_seat
from engine.values import Json, View

CELL = 60
MARGIN = 28
WIDTH = SIZE * CELL + 2 * MARGIN
CELLS = (PANEL, "#282e4c")


def _tile(paint: str) -> str:
    return f'<rect x="-28" y="-28" width="56" height="56" rx="6" {paint}/>'


# Every shape is drawn about the middle of its square.
_GLYPHS = {
    "nexus": '<path d="M-11 8L-13-7L-6-1L0-12L6-1L13-7L11 8Z"/>',
    "anchor": '<g fill="none" stroke-width="3" stroke-linecap="round">'
    '<circle cy="-9" r="3"/><path d="M0-6V12M-5-2H5M-11 3Q-9 12 0 12Q9 12 11 3"/></g>',
    "phantom": '<path fill-rule="evenodd" d="M-10 12V-2A10 10 0 0 1 10-2V12L5 8L0 12L-5 8Z'
    'M-7-2a3 3 0 1 0 6 0a3 3 0 1 0-6 0M1-2a3 3 0 1 0 6 0a3 3 0 1 0-6 0"/>',
    "blade": '<path transform="rotate(45)" d="M0-16L4-10V4H8V7H2V14H-2V7H-8V4H-4V-10Z"/>',
}
_WALL = _tile('fill="#4a5178"') + (
    '<path d="M-28-9H28M-28 10H28M0-28V-9M-14-9V10M14-9V10M0 10V28" stroke="#2b3050" '
    'stroke-width="2.5"/>'
)
_HILL = _tile('fill="#454063"') + (
    '<path d="M-22 17L-7-15L3 4L10-6L22 17Z" fill="#776d9c"/>'
    '<path d="M-7-15L-12-4L-7-7L-2-5Z" fill="#d9d3f5"/>'
)
_TELEPORTER_COLOURS = ("#b18cff", "#6cb6ff")


def draw(view: View) -> str:
    flipped = view.get("seat") == 1
    layers = [*_ground(view), *_terrain(view), *_zones(view), *_mines(view)]
    pieces = [
        (piece["pos"], _piece(piece, seat))
        for seat, shown in enumerate(pieces_by_seat(view))
        for piece in shown
    ]
    parts = [
        _coordinates(flipped),
        *(_placed(name, shape, flipped) for name, shape in layers),
        *_last_actions(view, flipped),
        *(_placed(name, shape, flipped) for name, shape in pieces),
    ]
    return document(f"Gridlock Tactics, turn {view['turn']}", WIDTH, WIDTH, parts)


def _middle(name: str, flipped: bool) -> tuple[int, int]:
    file, rank = divmod(SQUARE[name], SIZE)
    column, row = (SIZE - 1 - file, rank) if flipped else (file, SIZE - 1 - rank)
    return MARGIN + column * CELL + CELL // 2, MARGIN + row * CELL + CELL // 2


def _placed(name: str, shape: str, flipped: bool) -> str:
    x, y = _middle(name, flipped)
    return f'<g transform="translate({x} {y})">{shape}</g>'


def _token(seat: int, radius: int, paint: str) -> str:
    if seat == 0:
        return f'<circle r="{radius}" {paint}/>'
    half = radius - 1
    return f'<rect x="{-half}" y="{-half}" width="{2 * half}" height="{2 * half}" rx="7" {paint}/>'


def _coordinates(flipped: bool) -> str:
    labels = []
    for index, file in enumerate(FILES):
        x, y = _middle(f"{file}{index + 1}", flipped)
        labels.append(f'<text x="{x}" y="{WIDTH - 10}">{file}</text>')
        labels.append(f'<text x="{MARGIN // 2}" y="{y + 4}">{index + 1}</text>')
    return f'<g fill="{MUTED}" font-size="12" text-anchor="middle">{"".join(labels)}</g>'


def _ground(view: View) -> list[tuple[str, str]]:
    watched = set(view.get("watched", NAMES))
    tiles = []
    for square, name in enumerate(NAMES):
        fog = "" if name in watched else ' opacity=".42"'
        tiles.append((name, _tile(f'fill="{CELLS[sum(divmod(square, SIZE)) % 2]}"{fog}')))
    return tiles


def _terrain(view: View) -> list[tuple[str, str]]:
    terrain = view["terrain"]
    shapes = [(name, _WALL) for name in terrain["walls"]]
    shapes += [(name, _HILL) for name in terrain["highGround"]]
    pairs = sorted(pair for pair in terrain["teleporters"].items() if pair[0] < pair[1])
    for pair, colour in zip(pairs, _TELEPORTER_COLOURS, strict=False):
        rings = (
            f'<g fill="none" stroke="{colour}" stroke-width="2.5" stroke-linecap="round">'
            '<circle r="23" stroke-dasharray="17 7"/><circle r="14" stroke-dasharray="9 5.7"/>'
            f'<circle r="4" fill="{colour}"/></g>'
        )
        shapes += [(name, rings) for name in pair]
    return shapes + [(NAMES[node], _node(owner)) for node, owner in node_owners(view).items()]


def _node(owner: int | None) -> str:
    colour = GOLD if owner is None else SEATS[owner]
    centre = "" if owner is None else _token(owner, 14, f'fill="none" stroke="{colour}"')
    return (
        _tile(f'fill="{colour}" fill-opacity=".16" stroke="{colour}" stroke-width="2"')
        + f'{centre}<path d="M2-11L-6 2H-1L-2 11L6-2H1Z" fill="{colour}"/>'
    )


def _zones(view: View) -> list[tuple[str, str]]:
    return [
        (
            name,
            _tile(f'fill="{colour}" fill-opacity=".17" stroke="{colour}" stroke-dasharray="4 4"'),
        )
        for colour, names in zip(SEATS, view["lockdownZones"], strict=True)
        for name in names
    ]


def _mines(view: View) -> list[tuple[str, str]]:
    colour = SEATS[view.get("seat", 0)]
    mine = (
        f'<g stroke="{colour}" stroke-width="2.5" stroke-linecap="round">'
        '<path d="M0-14V14M-14 0H14M-10-10L10 10M-10 10L10-10"/>'
        f'<circle r="8" fill="{GROUND}"/><circle r="2" fill="{colour}"/></g>'
    )
    return [(name, mine) for name in view.get("yourMines", ())]


def _last_actions(view: View, flipped: bool) -> list[str]:
    marks = []
    for action in view["lastActions"]:
        if action["turn"] != view["lastActions"][-1]["turn"]:
            continue
        colour = SEATS[action["seat"]]
        origin, end, hit = action["from"], action["to"], action["hit"]
        if origin:
            marks.append(_placed(origin, f'<circle r="5" fill="{colour}" opacity=".7"/>', flipped))
            target = hit if end == origin else end
            if target:
                marks.append(_trail(_middle(origin, flipped), _middle(target, flipped), colour))
        if hit:
            burst = (
                '<path d="M0-29L7-17L21-21L17-7L29 0L17 7L21 21L7 17L0 29L-7 17L-21 21L-17 7'
                f'L-29 0L-17-7L-21-21L-7-17Z" fill="{GOLD}" opacity=".75"/>'
            )
            marks.append(_placed(hit, burst, flipped))
    return marks


def _trail(start: tuple[int, int], end: tuple[int, int], colour: str) -> str:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    part = 1 - CELL / 4 / hypot(across, down)
    return (
        f'<path d="M{x} {y}l{across * part:.0f} {down * part:.0f}" stroke="{colour}" opacity=".7" '
        'stroke-width="3" stroke-linecap="round" stroke-dasharray="1 7"/>'
    )


def _piece(piece: Json, seat: int) -> str:
    shapes = [
        _token(seat, 21, 'fill="#000" opacity=".35" transform="translate(0 3)"'),
        _token(seat, 21, f'fill="{SEATS[seat]}"'),
        f'<g fill="{GROUND}" stroke="{GROUND}" stroke-width=".5">{_GLYPHS[piece["type"]]}</g>',
    ]
    if piece["shield"]:
        shapes.append(_token(seat, 25, f'fill="none" stroke="{LIGHT}" stroke-width="2.5"'))
    if piece["type"] == "blade":
        shapes.append(
            f'<text x="9" y="14" font-size="10" font-weight="700" text-anchor="middle" '
            f'fill="{GROUND}">{piece["id"][-1]}</text>'
        )
    if piece["hp"] > 1:
        shapes += [
            f'<circle cx="{10 * pip - 5 * (piece["hp"] - 1)}" cy="22" r="4" fill="{LIGHT}" '
            f'stroke="{GROUND}" stroke-width="1.5"/>'
            for pip in range(piece["hp"])
        ]
    return "".join(shapes)
