"""A view as a standalone SVG. It uses presentation attributes alone, so any page may embed it."""

from collections.abc import Iterator

from engine.cells import column_name
from engine.svg import GROUND, PANEL
from engine.svg import SEATS as SEAT_COLOURS
from engine.ultimate.names import SEATS
from engine.values import Json, View

_WALL, _LABEL, _BRIGHT = "#59618a", "#8f97bd", "#f4f6ff"
_DANGER, _STATIC = "#ff3d6e", "#60a5fa"
_COLOURS = (*SEAT_COLOURS, "#fbbf24", "#a78bfa")
_SHAPES = (
    "M-9-9L9 9M9-9L-9 9",
    "M-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0Z",
    "M0-10L11 9H-11Z",
    "M-9-9H9V9H-9Z",
)
"""Cross, ring, triangle and square, each about its own centre."""

_SIZE, _PITCH, _GUTTER, _MARGIN, _RIM = 36, 39, 10, 32, 16
_MACRO = 2 * _PITCH + _SIZE


def picture(view: View) -> str:
    extent = _offset(view["width"] - 1) + _SIZE + _RIM
    score = ", ".join(f"{SEATS[seat]} {points}" for seat, points in enumerate(view["scores"]))
    layers = (_labels(view), _cells(view), _sealed(view), _last_move(view), _conditions(view))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {extent} {extent}" '
        f'width="{extent}" height="{extent}" role="img" fill="none" stroke-linecap="round" '
        'stroke-linejoin="round" font-family="system-ui, sans-serif" text-anchor="middle">'
        f"<title>Gridlock Ultimate, turn {view['turn']}. Score: {score}.</title>"
        f'<rect width="{extent}" height="{extent}" rx="14" fill="{GROUND}"/>'
        f"{''.join(part for layer in layers for part in layer)}</svg>"
    )


def _labels(view: View) -> Iterator[str]:
    yield f'<g fill="{_LABEL}" font-size="12">'
    for index in range(view["width"]):
        middle = _offset(index) + _SIZE // 2
        yield f'<text x="{middle}" y="20">{column_name(index)}</text>'
        yield f'<text x="15" y="{middle + 4}">{index + 1}</text>'
    yield "</g>"


def _cells(view: View) -> Iterator[str]:
    corners = [_corner(cell, view["width"]) for cell in range(len(view["cells"]))]
    yield f'<g fill="{PANEL}">'
    yield from (_square(x, y, _SIZE, 6) for x, y in corners)
    yield "</g>"
    for (x, y), seen in zip(corners, view["cells"], strict=True):
        if seen is not None:
            yield f'<g transform="translate({x + _SIZE // 2} {y + _SIZE // 2})">{_piece(seen)}</g>'


def _piece(seen: Json) -> str:
    """Drawn about the origin."""
    if seen.get("wall"):
        bricks = "M-18-6H18M-18 6H18M0-18V-6M-9-6V6M9-6V6M0 6V18"
        return _square(-18, -18, _SIZE, 6, fill=_WALL) + _tag(
            "path", d=bricks, stroke=GROUND, stroke_width=2
        )
    seat = seen["seat"]
    colour = _COLOURS[seat]
    if seen.get("anchored"):
        return _square(-16, -16, 32, 6, fill=colour) + _shape(seat, stroke=GROUND)
    if seen.get("suspect") or seen.get("decoy"):
        ghost = _shape(seat, stroke_width=3, stroke_dasharray="1 5")
        return ghost + (_badge("?", colour) if seen.get("suspect") else "")
    return _shape(seat) + (_badge("!", colour) if seen.get("bait") else "")


def _sealed(view: View) -> Iterator[str]:
    for macro, standing in enumerate(view["macros"]):
        if standing is None:
            continue
        yield _frame(view, macro, 0, fill=GROUND, fill_opacity=0.62)
        if isinstance(standing, int):
            yield _frame(view, macro, 0, fill=_COLOURS[standing], fill_opacity=0.16)
            x, y = _middle(view, macro)
            yield _shape(standing, stroke_width=2.6, transform=f"translate({x} {y}) scale(3.6)")
    for line in view["lines"]:
        (x1, y1), (x2, y2) = _middle(view, line["macros"][0]), _middle(view, line["macros"][-1])
        path = f"M{x1} {y1}L{x2} {y2}"
        yield _tag("path", d=path, stroke=_COLOURS[line["seat"]], stroke_width=14, opacity=0.45)
        yield _tag("path", d=path, stroke=_BRIGHT, stroke_width=3, opacity=0.9)


def _last_move(view: View) -> Iterator[str]:
    if last := view["lastMove"]:
        yield f'<g stroke="{_BRIGHT}" stroke-width="1.5" stroke-opacity="0.8">'
        yield from (_square(*_corner(cell, view["width"]), _SIZE, 6) for cell in last["cells"])
        yield "</g>"


def _conditions(view: View) -> Iterator[str]:
    for macro in sorted(map(int, view["deadZones"])):
        yield _frame(view, macro, 2, fill=_STATIC, fill_opacity=0.16, stroke=_STATIC)
        x, y = _middle(view, macro)
        bolt = f"M{x + 10} {y - 42}l-32 48h19l-7 36l32-48h-19Z"
        yield _tag("path", d=bolt, stroke=_STATIC, stroke_width=2.5, opacity=0.75)
    for seat, sentence in sorted(view["sentences"].items()):
        colour = _COLOURS[int(seat)]
        for macro in sentence["macros"]:
            x, y = _middle(view, macro)
            # Each seat's bars stand a little apart, so that two sentences can share a macro.
            left = x - 50 + 3 * int(seat)
            bars = "".join(f"M{left + 19 * bar} {y - _MACRO // 2}v{_MACRO}" for bar in range(6))
            yield _tag("path", d=bars, stroke=colour, stroke_width=2, opacity=0.4)
            yield _frame(view, macro, 1, stroke=colour, stroke_width=2)
    relay = view["relay"]
    if relay and view["toMove"] is not None and view["macros"][relay["macro"]] is None:
        colour = _COLOURS[view["toMove"]]
        yield _frame(view, relay["macro"], 4, stroke=colour, stroke_width=9, stroke_opacity=0.2)
        yield _frame(view, relay["macro"], 4, stroke=colour, stroke_width=3)
    if nuke := view["pendingNuke"]:
        dashed: Json = {"stroke": _DANGER, "stroke_width": 3, "stroke_dasharray": "9 8"}
        yield _frame(view, nuke["macro"], 2, fill=_DANGER, fill_opacity=0.14, **dashed)
        x, y = _middle(view, nuke["macro"])
        sights = f"M{x - 48} {y}h22m52 0h22M{x} {y - 48}v22m0 52v22"
        yield _tag("circle", cx=x, cy=y, r=37, stroke=_DANGER, stroke_width=2.5)
        yield _tag("path", d=sights, stroke=_DANGER, stroke_width=2.5)


def _offset(index: int) -> int:
    """Where a row or a column begins."""
    return _MARGIN + index * _PITCH + index // 3 * _GUTTER


def _corner(cell: int, width: int) -> tuple[int, int]:
    row, col = divmod(cell, width)
    return _offset(col), _offset(row)


def _middle(view: View, macro: int) -> tuple[int, int]:
    top, left = divmod(macro, view["width"] // 3)
    return _offset(3 * left) + _MACRO // 2, _offset(3 * top) + _MACRO // 2


def _frame(view: View, macro: int, outset: int, **paint: object) -> str:
    x, y = _middle(view, macro)
    half = _MACRO // 2 + outset
    return _square(x - half, y - half, 2 * half, 6 + outset, **paint)


def _square(x: int, y: int, size: int, rounding: int, **paint: object) -> str:
    return _tag("rect", x=x, y=y, width=size, height=size, rx=rounding, **paint)


def _shape(seat: int, **paint: object) -> str:
    return _tag("path", d=_SHAPES[seat], **{"stroke": _COLOURS[seat], "stroke_width": 4, **paint})


def _badge(sign: str, colour: str) -> str:
    disc = _tag("circle", cx=11, cy=-11, r=7.5, fill=colour, stroke=GROUND, stroke_width=1.5)
    label = f'<text x="11" y="-7" font-size="11" font-weight="700" fill="{GROUND}">{sign}</text>'
    return disc + label


def _tag(name: str, **attributes: object) -> str:
    pairs = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name} {pairs}/>"
