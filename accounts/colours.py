"""Each player's own pair of colours."""

import colorsys
import random

_lot = random.SystemRandom()


def random_colours() -> list[str]:
    """A main colour and a lighter accent, at least a quarter of the wheel apart."""
    hue = _lot.random()
    return [_hex(hue, lightness=0.5), _hex(hue + _lot.uniform(0.25, 0.75), lightness=0.68)]


def _hex(hue: float, lightness: float) -> str:
    channels = colorsys.hls_to_rgb(hue % 1, lightness, _lot.uniform(0.6, 0.85))
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
