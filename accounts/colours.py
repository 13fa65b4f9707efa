"""Each player's own pair of colours."""

import colorsys
import random
import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from common.errors import malformed

_lot = random.SystemRandom()


def random_colours() -> list[str]:
    """A main colour and a lighter accent, at least a quarter of the wheel apart."""
    hue = _lot.random()
    return [_hex(hue, lightness=0.5), _hex(hue + _lot.uniform(0.25, 0.75), lightness=0.68)]


def checked_colours(given: Sequence[str]) -> list[str]:
    if len(given) != 2 or not all(re.fullmatch("#[0-9a-fA-F]{6}", each) for each in given):
        raise malformed(_("colours: give a main colour and an accent, each such as “#1f9e6b”."))
    return [each.lower() for each in given]


def _hex(hue: float, lightness: float) -> str:
    channels = colorsys.hls_to_rgb(hue % 1, lightness, _lot.uniform(0.6, 0.85))
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
