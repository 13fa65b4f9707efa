"""SVG into pixels, and text that fits its place in any script."""

import io
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from xml.sax.saxutils import escape

import noto_cjk_sans_jp_bold
import pymupdf_fonts
import regex

if TYPE_CHECKING:
    from PIL import Image

NIGHT, STAGE, EDGE = "#0d0f1c", "#171a2b", "#2b3050"
LIGHT, MUTED, BRAND, GOLD = "#eef0fb", "#a2a8c8", "#c4f542", "#fbbf24"
SEATS = ("#ff6b5e", "#2dd4bf", "#fbbf24", "#a78bfa")

FAMILY = "FiraGO"
SMALLEST_SHRINK = 0.6
_PACKED_FONTS = ("figo", "figbo", "symbol2")
_RULER_SIZE = 20
# Control characters, surrogates and noncharacters: XML refuses them.
_UNWRITABLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]")

_font_files: list[str] = []


def unpack_fonts(folder: Path) -> None:
    """Once in each process. The renderer reads fonts only from files."""
    paths = [folder / f"{name}.ttf" for name in _PACKED_FONTS]
    for path in paths:
        path.write_bytes(pymupdf_fonts.myfont(path.stem))
    _font_files[:] = map(str, [*paths, noto_cjk_sans_jp_bold.FONT_PATH])


def painted(width: int, height: int, *parts: str, has_names: bool = True) -> "Image.Image":
    """For names, the host's own fonts fill in whatever ours lack."""
    # A web process only describes pictures, and is spared these.
    import resvg_py
    from PIL import Image

    png = resvg_py.svg_to_bytes(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'font-family="{FAMILY}">{"".join(parts)}</svg>',
        font_files=_font_files,
        sans_serif_family=FAMILY,
        skip_system_fonts=not has_names,
    )
    return Image.open(io.BytesIO(png))


def box(x: float, y: float, width: float, height: float, fill: str, rounding: float = 0) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{rounding}" fill="{fill}"/>'
    )


def placed(picture: str, x: float, y: float, size: float) -> str:
    """Another SVG, whatever its own size, in the middle of a square."""
    opening, rest = picture.split(">", 1)
    opening = regex.sub(r' (width|height)="[^"]*"', "", opening)
    return f'{opening} x="{x}" y="{y}" width="{size}" height="{size}">{rest}'


def text(
    words: str, x: float, y: float, size: float, fill: str, room: float, *, anchor: str = "start"
) -> str:
    """Shrunk to fit `room`, and past a point cut short."""
    words = _UNWRITABLE.sub("", words)
    letters = regex.findall(r"\X", words)
    while len(letters) > 1 and (share := _share_fitting(words, size, room)) < SMALLEST_SHRINK:
        letters = letters[: max(1, int(len(letters) * share / SMALLEST_SHRINK) - 1)]
        words = "".join(letters).rstrip() + "…"
    return _text(words, x, y, size * _share_fitting(words, size, room), fill, anchor)


def lines_of(words: str, size: float, room: float) -> list[str]:
    """One line if it fits; otherwise two, parted at the space nearest the middle."""
    spaces = [index for index, letter in enumerate(words) if letter == " "]
    if not spaces or _share_fitting(_UNWRITABLE.sub("", words), size, room) > 0.85:
        return [words]
    part = min(spaces, key=lambda index: abs(index - len(words) / 2))
    return [words[:part], words[part + 1 :]]


def _text(words: str, x: float, y: float, size: float, fill: str, anchor: str = "start") -> str:
    return (
        f'<text x="{x}" y="{y}" font-size="{size:.1f}" font-weight="700" fill="{fill}" '
        f'text-anchor="{anchor}">{escape(words)}</text>'
    )


def _share_fitting(words: str, size: float, room: float) -> float:
    return min(1, room / (_ems_wide(words) * size))


@lru_cache(maxsize=1024)
def _ems_wide(words: str) -> float:
    """Measured from its ink, since only the renderer knows which font each letter comes from."""
    width = 4 * _RULER_SIZE * (len(words) + 1)
    ink = painted(width, 2 * _RULER_SIZE, _text(words, 0, 1.3 * _RULER_SIZE, _RULER_SIZE, LIGHT))
    _left, _top, right, _bottom = ink.getbbox() or (0, 0, 1, 0)
    return right / _RULER_SIZE
