"""Every number of Gridlock Tactics."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.phrases import gettext_noop

SIZE = 8
NODES = ("C3", "C6", "F3", "F6")

FIRST_TURN_ACTIONS = 1
TURN_ACTIONS = 2
TURN_LIMIT = 40
DOMINATION_NODES = 3
DOMINATION_TURNS = 3

BLADE_REACH = 3
PHANTOM_JUMP = 2
MINE_REACH = 2
LOCKDOWN_LASTS = 3
"""Used on turn t, it holds through turn t + this."""
LOCKDOWN_READY_AFTER = 10
FORTIFY_HP = 1

NODE_POINTS = 3
NEXUS_POINTS = 4
PIECE_POINTS = 2

GOLD = 10
MOST_GOLD_CARRIED = 3
LOSERS_GOLD = 2
MOST_GOLD = 1000
MOST_EARLIER_GAMES = 100


class Piece(NamedTuple):
    id: str
    type: str
    home: str
    """Seat 0's square. Seat 1's is half a circle away."""
    hp: int


# In the order of their ids, which is the order of every list that a view holds.
PIECES = (
    Piece("anchor", "anchor", "D2", 2),
    Piece("blade-1", "blade", "C1", 1),
    Piece("blade-2", "blade", "F1", 1),
    Piece("blade-3", "blade", "E2", 1),
    Piece("nexus", "nexus", "D1", 1),
    Piece("phantom", "phantom", "E1", 1),
)
PIECE_INDEX = {piece.id: index for index, piece in enumerate(PIECES)}
ANCHOR = PIECE_INDEX["anchor"]
EXTRA_BLADE = PIECE_INDEX["blade-3"]
NEXUS = PIECE_INDEX["nexus"]
PHANTOM = PIECE_INDEX["phantom"]

ITEMS = (
    "extra_blade",
    "fortify:anchor",
    "fortify:blade-1",
    "fortify:blade-2",
    "fortify:nexus",
    "fortify:phantom",
    "mine",
    "overclock",
    "scout",
)
LIMITS = {"extra_blade": 1, "fortify": 1, "mine": 3, "overclock": 2, "scout": 1}
"""The most of each kind that a basket may hold. A kind is an item's name up to its colon."""


class Map(NamedTuple):
    label: str
    hint: str
    high_ground: tuple[str, ...] = ()
    walls: tuple[str, ...] = ()
    teleporters: tuple[tuple[str, str], ...] = ()


DEFAULT_MAP = "open"
MAPS = {
    "open": Map(gettext_noop("Open"), gettext_noop("Bare ground, with nowhere to hide.")),
    "highlands": Map(
        gettext_noop("Highlands"),
        gettext_noop("Four hills, each of which shields the piece that climbs it."),
        high_ground=("D4", "E5", "B5", "G4"),
    ),
    "fortress": Map(
        gettext_noop("Fortress"),
        gettext_noop("Walls guard the nodes, and two hills command the middle."),
        high_ground=("D5", "E4"),
        walls=("C4", "F5", "B6", "G3"),
    ),
    "rift": Map(
        gettext_noop("Rift"),
        gettext_noop("Walls split the middle, and teleporters link the flanks."),
        walls=("D4", "E5"),
        teleporters=(("A3", "H6"), ("A6", "H3")),
    ),
}


class Commander(NamedTuple):
    label: str
    hint: str
    """Describes its perk in the latest version."""


COMMANDERS = {
    "aggressive": Commander(
        gettext_noop("Aggressive"),
        gettext_noop("Blades slide up to four squares. You get six overclocks and 2 more gold."),
    ),
    "defensive": Commander(gettext_noop("Defensive"), gettext_noop("Your anchor has 3 HP.")),
    "tactician": Commander(
        gettext_noop("Tactician"), gettext_noop("You get a mine and a scout for nothing.")
    ),
    "economist": Commander(
        gettext_noop("Economist"), gettext_noop("You have 4 more gold to spend.")
    ),
}


class Perk(NamedTuple):
    blade_reach: int = BLADE_REACH
    anchor_hp: int = PIECES[ANCHOR].hp
    free_items: tuple[str, ...] = ()
    gold: int = 0


class Edition(NamedTuple):
    """What differs between versions of the rules."""

    prices: Mapping[str, int]
    perks: Mapping[str | None, Perk]
    """By commander, and under None for a seat that has none."""


EDITIONS = {
    1: Edition(
        prices={
            "extra_blade": 5,
            "fortify:anchor": 5,
            "fortify:blade-1": 3,
            "fortify:blade-2": 3,
            "fortify:nexus": 3,
            "fortify:phantom": 8,
            "mine": 3,
            "overclock": 2,
            "scout": 1,
        },
        perks={
            None: Perk(),
            "aggressive": Perk(blade_reach=4, free_items=("overclock", "overclock")),
            "defensive": Perk(anchor_hp=3),
            "tactician": Perk(free_items=("mine", "scout")),
            "economist": Perk(gold=4),
        },
    ),
    2: Edition(
        prices={
            "extra_blade": 4,
            "fortify:anchor": 4,
            "fortify:blade-1": 3,
            "fortify:blade-2": 3,
            "fortify:nexus": 3,
            "fortify:phantom": 4,
            "mine": 3,
            "overclock": 1,
            "scout": 1,
        },
        perks={
            None: Perk(),
            "aggressive": Perk(blade_reach=4, free_items=("overclock",) * 6, gold=2),
            "defensive": Perk(anchor_hp=3),
            "tactician": Perk(free_items=("mine", "scout")),
            "economist": Perk(gold=4),
        },
    ),
}
LATEST = max(EDITIONS)
