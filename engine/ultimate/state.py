"""A position, as immutable values."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.ultimate.blocks import Standing, blocks_of
from engine.ultimate.constants import SENTENCE_TURNS, SIZES, Size
from engine.ultimate.grid import Grid, grid_for
from engine.ultimate.pieces import Piece
from engine.values import Setup


class Terms(NamedTuple):
    """What stays the same all game."""

    players: int
    classic: bool
    size: Size
    grid: Grid
    sentence_turns: int
    seed: str | None
    """None in a preview, which cannot know where decoys would fall."""


def terms_for(players: int, variant: str, sentence_turns: int, seed: str | None) -> Terms:
    size, grid = SIZES[players], grid_for(players)
    return Terms(players, variant == "classic", size, grid, sentence_turns, seed)


def terms_of(setup: Setup) -> Terms:
    turns = SENTENCE_TURNS[setup.rules_version][setup.players]
    return terms_for(setup.players, setup.options["variant"], turns, setup.seed)


class Relay(NamedTuple):
    macro: int
    moves_remaining: int


class Nuke(NamedTuple):
    seat: int
    macro: int
    armed_on: int
    cell: int


class Sentence(NamedTuple):
    macros: tuple[int, ...]
    turns: int


class DeadZone(NamedTuple):
    macro: int
    expiry: int


class Stock(NamedTuple):
    """One seat's specials: the uses left in each tier, and the cooldowns running, by name."""

    free: tuple[int, ...]
    paid: tuple[int, ...]
    cooldowns: tuple[tuple[str, int], ...] = ()


class LastMove(NamedTuple):
    seat: int
    kind: str
    cells: tuple[int, ...]


class State(NamedTuple):
    terms: Terms
    cells: tuple[Piece, ...]
    macros: tuple[Standing, ...]
    blocks: tuple[int, ...]
    """Each macro's block. These follow from `cells` and `macros`, and must be kept in step."""
    stocks: tuple[Stock, ...]
    sentences: tuple[Sentence | None, ...]
    turn: int = 1
    seat: int = 0
    """Whose turn it is. Seats that are out keep their place in the round."""
    out: tuple[int, ...] = ()
    relay: Relay | None = None
    nuke: Nuke | None = None
    dead_zones: tuple[DeadZone, ...] = ()
    last_move: LastMove | None = None
    ending: str | None = None
    """Why the game ended, once it has."""

    def with_board(self, cells: Iterable[Piece], macros: Iterable[Standing]) -> "State":
        pieces, standings = tuple(cells), tuple(macros)
        blocks = blocks_of(self.terms.grid, pieces, standings)
        return self._replace(cells=pieces, macros=standings, blocks=blocks)

    def opponents(self, seat: int) -> list[int]:
        """The other seats that are still in."""
        return [
            other for other in range(self.terms.players) if other != seat and other not in self.out
        ]
