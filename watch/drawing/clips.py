"""A stretch of a game as an animated GIF."""

from __future__ import annotations

import io
from collections.abc import Iterator
from heapq import nlargest
from math import dist
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import engine
from watch.drawing import canvas
from watch.drawing.canvas import box, placed, text

if TYPE_CHECKING:
    from PIL import Image

SIZE = 540
MARGIN = 18
HEADER, NAME_PITCH = 52, 34
LAST_FRAME_MS = 2500
PALETTE_SAMPLES = 6
COLOURS, EXACT_COLOURS = 255, 24
NEAR = 10


class Clip(NamedTuple):
    opening: engine.Game
    actions: list[dict[str, Any]]
    """From the game's first to the clip's last."""
    first: int
    viewpoint: int | str | None
    """A seat, None for a spectator, or else everything."""
    frame_ms: int
    names: list[str]
    title: str
    logo: str


def clip_gif(clip: Clip) -> bytes:
    from PIL import Image

    surround = _surround(clip)
    boards = list(_boards(clip))
    frames = [
        _frame(surround, board, index / (len(boards) - 1)) for index, board in enumerate(boards)
    ]
    # With one palette nothing flickers, and a frame stores only what changed.
    palette = _palette(frames)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [*[clip.frame_ms] * len(rest), LAST_FRAME_MS]
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _boards(clip: Clip) -> Iterator[str]:
    position, viewpoint = clip.opening, clip.viewpoint

    def drawn() -> str:
        view = position.revealed() if isinstance(viewpoint, str) else position.view(viewpoint)
        return position.rules.picture(view)

    engine.apply_actions(position, clip.actions[: clip.first])
    yield drawn()
    for action in clip.actions[clip.first :]:
        engine.apply_actions(position, [action])
        yield drawn()


def _surround(clip: Clip) -> Image.Image:
    height = HEADER + SIZE + NAME_PITCH * ((len(clip.names) + 1) // 2) + 22
    parts = [
        box(0, 0, SIZE, height, canvas.NIGHT),
        placed(clip.logo, MARGIN, 14, 24),
        text("Gridlock", MARGIN + 34, 33, 20, canvas.LIGHT, SIZE),
        text(clip.title, SIZE - MARGIN, 33, 17, canvas.MUTED, SIZE / 2, anchor="end"),
    ]
    for seat, name in enumerate(clip.names):
        row, column = divmod(seat, 2)
        x, y = MARGIN + column * (SIZE // 2), HEADER + SIZE + NAME_PITCH * (row + 1) + 1
        parts.append(box(x, y - 18, 8, 22, canvas.SEATS[seat], 3))
        parts.append(text(name, x + 16, y, 20, canvas.LIGHT, SIZE / 2 - 2 * MARGIN - 16))
    return canvas.painted(SIZE, height, *parts).convert("RGB")


def _frame(surround: Image.Image, board: str, progress: float) -> Image.Image:
    parts = (
        box(0, 0, SIZE, SIZE, canvas.STAGE),
        placed(board, 4, 0, SIZE - 8),
        box(0, SIZE - 4, SIZE, 4, canvas.EDGE),
        box(0, SIZE - 4, round(SIZE * progress), 4, canvas.BRAND),
    )
    frame = surround.copy()
    frame.paste(canvas.painted(SIZE, SIZE, *parts, has_names=False), (0, HEADER))
    return frame


def _palette(frames: list[Image.Image]) -> Image.Image:
    from PIL import Image

    samples = frames[:: -max(1, len(frames) // PALETTE_SAMPLES)]
    width, height = frames[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, frame in enumerate(samples):
        sheet.paste(frame, (0, height * index))
    # Coverage suits edges and small marks, but by itself it would tint the large flat areas.
    palette = sheet.quantize(COLOURS - EXACT_COLOURS, Image.Quantize.MAXCOVERAGE)
    parts = palette.getpalette() or []
    counted = cast(list[tuple[int, tuple[int, ...]]], sheet.getcolors(width * sheet.height))
    exact = [colour for _count, colour in nlargest(EXACT_COLOURS, counted)]
    # Pillow matches colours roughly, and could take a near neighbour for an exact one.
    others = [
        colour
        for colour in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        if all(dist(colour, each) > NEAR for each in exact)
    ]
    palette.putpalette([part for colour in (*exact, *others) for part in colour])
    return palette
