"""What Overwrites are likely to do among three or four, and so what an Anchor keeps safe."""

from collections.abc import Iterator, Sequence
from operator import mul
from typing import NamedTuple

from engine.memo import Memo
from engine.ultimate.blocks import with_marker
from engine.ultimate.strategy.odds import MacroOdds


class Theft(NamedTuple):
    """A seat's best Overwrite in a macro. Its numbers go by seat."""

    thief: int
    changes: list[float]
    """How it changes the odds, beyond what the thief's best standard move there would do."""
    likings: list[float]
    """The same changes, each as the thief values it."""


class Thefts:
    def __init__(self, odds: MacroOdds, spite: float) -> None:
        self._odds, self._spite = odds, spite
        self.of: Memo[int, list[Theft]] = Memo(lambda block: [*self._best(block)], most=40_000)
        """By block."""
        self.tempts = [self._tempts(seat) for seat in range(len(odds.readings))]
        """By seat and then by block, whether it has a theft there."""

    def expected(
        self, block: int, pulls: Sequence[float], prices: Sequence[float]
    ) -> Iterator[tuple[int, float]]:
        """Seats, and the points that they stand to gain or lose in a macro with these pulls.

        A thief's price is the worth of the use that it spends.
        """
        for thief, changes, likings in self.of[block]:
            worth = sum(map(mul, likings, pulls))
            if worth > prices[thief]:
                chance = min(1.0, (worth - prices[thief]) / _SURE_PROFIT)
                yield thief, -chance * prices[thief]
                for seat, change in enumerate(changes):
                    yield seat, chance * change * pulls[seat]

    def _tempts(self, seat: int) -> Memo[int, bool]:
        return Memo(lambda block: any(theft.thief == seat for theft in self.of[block]))

    def _best(self, block: int) -> Iterator[Theft]:
        odds = self._odds.of
        if 1.0 in odds[block]:
            return
        for thief, readings in enumerate(self._odds.readings):
            for _, _, place in readings.thefts[block][:1]:
                free = readings.free[block]
                usual = odds[with_marker(block, thief, free[0][2]) if free else block]
                stolen = odds[with_marker(block, thief, place)]
                changes = [after - before for before, after in zip(usual, stolen, strict=True)]
                likings = [-self._spite * change for change in changes]
                likings[thief] = changes[thief]
                if sum(likings) > _LEAST_LIKING:
                    yield Theft(thief, changes, likings)


_SURE_PROFIT = 0.5
"""A theft is sure if it gains this many points beyond its price, and less likely below that."""
_LEAST_LIKING = 0.25
"""A smaller swing of the odds seldom repays a use, and weighing them all would slow the search."""
