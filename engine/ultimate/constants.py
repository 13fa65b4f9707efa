"""Every number in the rules."""

from collections.abc import Mapping
from operator import add
from typing import NamedTuple


class Size(NamedTuple):
    macros_per_side: int
    decoys: int
    sentence_macros: int
    sentence_turns: int


class Edition(NamedTuple):
    """What differs between versions of the rules. Uses are in the order of `TIERS`."""

    free_uses: Mapping[int, tuple[int, ...]]
    """By the number of players."""
    head_start: tuple[int, ...]
    """The free uses that seat 1 has more than seat 0, in a game of two."""

    def uses_of(self, players: int, seat: int) -> tuple[int, ...]:
        usual = self.free_uses[players]
        return tuple(map(add, usual, self.head_start)) if (players, seat) == (2, 1) else usual


class Tier(NamedTuple):
    name: str
    cooldown: int
    specials: tuple[str, ...]


SIZES: Mapping[int, Size] = {
    2: Size(3, decoys=2, sentence_macros=1, sentence_turns=1),
    3: Size(6, decoys=6, sentence_macros=2, sentence_turns=2),
    4: Size(9, decoys=9, sentence_macros=3, sentence_turns=2),
}
"""By the number of players."""

EDITIONS: Mapping[int, Edition] = {
    1: Edition({2: (2, 2, 1), 3: (4, 4, 2), 4: (6, 6, 3)}, head_start=(0, 0, 0)),
    2: Edition({2: (2, 6, 1), 3: (4, 4, 2), 4: (6, 6, 3)}, head_start=(0, 0, 0)),
}
"""By version."""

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
