"""Every number in the rules."""

from collections.abc import Mapping
from typing import NamedTuple


class Size(NamedTuple):
    macros_per_side: int
    decoys: int
    sentence_macros: int


class Tier(NamedTuple):
    name: str
    cooldown: int
    specials: tuple[str, ...]


SIZES: Mapping[int, Size] = {
    2: Size(3, decoys=2, sentence_macros=1),
    3: Size(6, decoys=6, sentence_macros=2),
    4: Size(9, decoys=9, sentence_macros=3),
}
"""Each board's size and numbers, by the number of players."""

FREE_USES: Mapping[int, Mapping[int, tuple[int, ...]]] = {
    1: {2: (2, 2, 1), 3: (4, 4, 2), 4: (6, 6, 3)},
    2: {2: (2, 6, 1), 3: (6, 8, 2), 4: (8, 10, 3)},
}
"""Each tier's free uses in the order of `TIERS`, by version and number of players."""

SENTENCE_TURNS: Mapping[int, Mapping[int, int]] = {1: {2: 1, 3: 2, 4: 2}, 2: {2: 1, 3: 1, 4: 1}}
"""A sentence's length, by version and players. Versions differ only in this and the free uses."""

TIERS = (
    Tier("utility", cooldown=1, specials=("anchor", "dictator", "placement", "emp")),
    Tier("tactical", cooldown=1, specials=("push", "overwrite", "sandwich", "bait", "mirror")),
    Tier("spectacle", cooldown=2, specials=("nuke", "gravity")),
)

MACRO_POINTS = 1
LINE_POINTS = 3
CLASSIC_PLAYERS = 2
MOST_USES = 99

TIER_NAMES = tuple(tier.name for tier in TIERS)
TIER_OF = {special: index for index, tier in enumerate(TIERS) for special in tier.specials}
"""Each special's place in `TIERS`."""
