"""Draws the installed app's icons from the logo. Run it after changing static/img/logo.svg."""

import re
from pathlib import Path

import resvg_py

IMAGES = Path(__file__).resolve().parent.parent / "static" / "img"
LOGO = re.sub(r"</?svg[^>]*>", "", (IMAGES / "logo.svg").read_text())
LOGO_UNITS = 32


def draw(name: str, pixels: int, share: float, corner: float | None, logo: str = LOGO) -> None:
    """The logo takes `share` of the width. With no `corner`, it has no background."""
    side = LOGO_UNITS / share
    start = (LOGO_UNITS - side) / 2
    square = f'x="{start}" y="{start}" width="{side}" height="{side}"'
    ground = "" if corner is None else f'<rect {square} rx="{side * corner}" fill="#0d0f1c"/>'
    box = f"{start} {start} {side} {side}"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{ground}{logo}</svg>'
    picture = resvg_py.svg_to_bytes(svg_string=svg, width=pixels, height=pixels)
    (IMAGES / f"{name}.png").write_bytes(bytes(picture))


if __name__ == "__main__":
    draw("icon-192", 192, 0.68, corner=0.2)
    draw("icon-512", 512, 0.68, corner=0.2)
    # Android may crop this one to a circle of 80%, and iOS rounds its own corners.
    draw("maskable-512", 512, 0.56, corner=0)
    draw("apple-touch-180", 180, 0.66, corner=0)
    # Android's status bar takes only the outline.
    draw("badge-96", 96, 0.84, corner=None, logo=re.sub(r"#\w{6}", "#fff", LOGO))
