"""Each seat's chance of claiming one macro, and how one more marker would change it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from engine.memo import Memo
from engine.ultimate.blocks import (
    ALL_PLACES,
    PLACES_IN,
    block_of,
    decoys,
    empty,
    occupied,
    only,
    protected,
    suspects,
    walls,
    with_marker,
)
from engine.ultimate.pieces import DECOYS_AT, PROTECTED_AT
from engine.ultimate.state import State

Odds: TypeAlias = tuple[float, ...]
"""Each seat's chance of claiming a macro."""
Pull: TypeAlias = tuple[float, float]
"""The points that a macro would bring the mover, and those that it would bring its rivals."""
Change: TypeAlias = tuple[float, float, int]
"""The odds that a seat gains and that its rivals lose, by a marker in a place; and the place."""

_SEAT_MASKS = (1 << PROTECTED_AT) - 1


class Readings:
    """What one seat's marker would do to a macro. Each table goes by block."""

    def __init__(self, odds: Mapping[int, Odds], seat: int) -> None:
        self._odds, self._seat = odds, seat
        self.free: Memo[int, list[Change]] = Memo(
            lambda block: self._best_first(block, empty(block) | decoys(block, seat))
        )
        """The places where the seat may put a marker, best first."""
        self.thefts: Memo[int, list[Change]] = Memo(
            lambda block: self._best_first(block, _prey(block, seat))
        )
        """Where it may overwrite with no risk of a trap, best first."""
        self.at: Memo[tuple[int, int], Change] = Memo(self._change, most=40_000)
        """By block and place."""

    def _best_first(self, block: int, places: int) -> list[Change]:
        bare = _bare(block)
        changes = [self.at[bare, place] for place in PLACES_IN[places]]
        changes.sort(key=lambda change: -change[0] - change[1])
        return changes

    def _change(self, key: tuple[int, int]) -> Change:
        (block, place), seat = key, self._seat
        before, after = self._odds[block], self._odds[with_marker(block, seat, place)]
        gain = after[seat] - before[seat]
        return gain, sum(before) - sum(after) + gain, place


class Scene(NamedTuple):
    """What a marker of one seat would gain, all over the board."""

    pulls: Sequence[Pull] | Mapping[int, Pull]
    order: list[int]
    """The open macros, from the one in which its marker would gain most."""
    odds: Mapping[int, Odds]
    """By block."""
    readings: Readings


class MacroOdds:
    """Every block's odds, from `of_plain`, which knows only blocks of plain markers and walls."""

    def __init__(
        self, players: int, of_plain: Callable[[int], Sequence[float]], decoy_share: float
    ) -> None:
        self._of_plain = of_plain
        self._decoy_share = decoy_share
        self.of: Memo[int, Odds] = Memo(self._odds, most=60_000)
        self.readings = [Readings(self.of, seat) for seat in range(players)]

    def _odds(self, block: int) -> Odds:
        plain = (
            block if block <= _SEAT_MASKS else block & _SEAT_MASKS | walls(block) << PROTECTED_AT
        )
        if held := block >> DECOYS_AT:
            # A decoy keeps its cell for its seat, and so does part of a marker's work.
            without, as_markers = self.of[only(plain, ALL_PLACES & ~held)], self.of[plain]
            share = self._decoy_share
            pairs = zip(without, as_markers, strict=True)
            return _rounded([low + share * (high - low) for low, high in pairs])
        return _rounded(self._of_plain(block)) if block == plain else self.of[plain]


def _bare(block: int) -> int:
    """The block with anchors and baits as plain markers: the same odds, and fewer to remember."""
    return block & _SEAT_MASKS | walls(block) << PROTECTED_AT | block >> DECOYS_AT << DECOYS_AT


def _prey(block: int, seat: int) -> int:
    return occupied(block) & ~(block >> 9 * seat | protected(block) | suspects(block))


def blocks_after_blast(state: State) -> tuple[int, ...]:
    """The blocks, less what a pending nuke will destroy."""
    if state.nuke is None:
        return state.blocks
    macro = state.nuke.macro
    block = block_of(state.terms.grid.pick_macro[macro](state.cells))
    return (*state.blocks[:macro], only(block, protected(block)), *state.blocks[macro + 1 :])


def _rounded(chances: Sequence[float]) -> Odds:
    """Rounds to 14 bits, so that sums of products of three are exact in any order."""
    return tuple([(chance * 2**14 + 0.5) // 1 / 2**14 for chance in chances])
