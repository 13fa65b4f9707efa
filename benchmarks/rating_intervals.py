"""How often a leaderboard's interval holds a simulated player's true strength.

python -m benchmarks.rating_intervals
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from statistics import fmean, median

from ratings.scoring import elo, intervals

PLAYERS = 1000
SHOWN_AFTER = (10, 50, 200)
RUNGS = range(900, 2301, 200)


@dataclass
class Simulated:
    strength: float
    rating: float = elo.START
    weight: float = 0
    lead: float = 0
    is_level: bool = False

    @property
    def estimate(self) -> intervals.Estimate:
        if self.is_level:
            return intervals.Estimate(self.rating, 0)
        return intervals.estimate_from(self.weight, self.lead)

    @property
    def interval(self) -> intervals.Interval:
        return intervals.interval_around(self.rating, self.estimate)

    @property
    def is_within_interval(self) -> bool:
        return self.interval.low <= self.strength <= self.interval.high


Pairing = Callable[[list[Simulated], Random], Iterator[tuple[Simulated, Simulated]]]


def with_levels(players: list[Simulated], _: Random) -> Iterator[tuple[Simulated, Simulated]]:
    for player in players:
        rung = min(RUNGS, key=lambda rung: abs(rung - player.rating))
        yield player, Simulated(rung, rung, is_level=True)


def with_neighbours(
    players: list[Simulated], chance: Random
) -> Iterator[tuple[Simulated, Simulated]]:
    queue = sorted(players, key=lambda player: player.rating + chance.gauss(0, 100))
    return zip(queue[::2], queue[1::2], strict=True)


def with_both(players: list[Simulated], chance: Random) -> Iterator[tuple[Simulated, Simulated]]:
    return chance.choice((with_levels, with_neighbours))(players, chance)


def simulate(pairing: Pairing, count: int, matches: int) -> Iterator[list[Simulated]]:
    """The players after each round of one match each."""
    chance = Random(1)
    players = [
        Simulated(chance.gauss(elo.START, intervals.SPREAD_OF_NEWCOMERS)) for _ in range(count)
    ]
    for played in range(matches):
        k = elo.k_factor(played)
        for pair in pairing(players, chance):
            first_wins = chance.random() < elo.expectation(pair[0].strength, pair[1].strength)
            ranks, before = [1, 2] if first_wins else [2, 1], [each.estimate for each in pair]
            changes = elo.changes([each.rating for each in pair], ranks, [k, k])
            for side, player in enumerate(pair):
                player.rating += changes[side]
                evidence = intervals.evidence_of(before, ranks, side)
                player.weight += evidence.weight
                player.lead += evidence.lead
        yield players


def main() -> None:
    for pairing in (with_levels, with_both, with_neighbours):
        print(pairing.__name__.replace("_", " "))
        for played, players in enumerate(simulate(pairing, PLAYERS, max(SHOWN_AFTER)), 1):
            if played in SHOWN_AFTER:
                width = median(each.interval.high - each.interval.low for each in players)
                held = fmean(player.is_within_interval for player in players)
                print(f"  after {played:>3} matches: {width:.0f} wide, and holds {held:.0%}")


if __name__ == "__main__":
    main()
