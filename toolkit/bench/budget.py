"""`--max-cost`: no answer is asked for once it is spent, and no game begins that would pass it."""

from collections.abc import Iterable, Sequence

from toolkit.bench.standing import Standing


class Budget:
    def __init__(self, standings: Sequence[Standing], most: float | None) -> None:
        self.most = most
        self.has_held_back = False
        self._standings = {standing.name: standing for standing in standings}

    @property
    def spent(self) -> float:
        """By this run's entrants, in earlier runs too."""
        return sum(standing.cost or 0 for standing in self._standings.values())

    def unpriced(self, sides: Iterable[str]) -> str | None:
        """Why the cap can't be kept if these sides go on, if it can't."""
        for standing in self._spenders(sides):
            if standing.cost is None:
                return (
                    f"--max-cost can't be kept, as the cost of {standing.name} is unknown. It needs"
                    " answers that count tokens, and input_price and output_price in a TOML file."
                )
        return None

    def bars(self, sides: Iterable[str]) -> bool:
        """Whether these sides must stop at once. Those that cost nothing never do."""
        is_barred = (
            self.most is not None and bool(self._spenders(sides)) and self.spent >= self.most
        )
        self.has_held_back |= is_barred
        return is_barred

    def covers(self, sides: Sequence[str], in_play: Sequence[str]) -> bool:
        """Whether their next game may begin. `in_play` has each side once for each of its games.

        A game that is cut short is paid for and counts for nothing, so each has its likely cost set
        aside. An entrant plays one at a time until that is known.
        """
        spenders = self._spenders(sides)
        if self.most is None or not spenders:
            return True
        if self.bars(sides) or any(not each.games and each.name in in_play for each in spenders):
            return False
        needed = sum(each.cost_per_game or 0 for each in self._spenders([*in_play, *sides]))
        is_covered = self.spent + needed <= self.most
        self.has_held_back |= not (is_covered or in_play)
        return is_covered

    def _spenders(self, sides: Iterable[str]) -> list[Standing]:
        if self.most is None:
            return []
        entrants = [self._standings[side] for side in sides if side in self._standings]
        return [each for each in entrants if each.cost != 0 or _may_yet_cost(each)]


def _may_yet_cost(standing: Standing) -> bool:
    if standing.prices:
        return any(standing.prices)
    return standing.is_model and not standing.usage
