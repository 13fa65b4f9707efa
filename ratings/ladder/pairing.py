"""Who meets whom on the ladder. Pure functions of those who wait."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

FIRST_WINDOW = 100
WIDENING_PER_SECOND = 25
# Two who finish together would otherwise meet for ever, while everybody else is in a game.
REMATCH_DISTANCE = 200
NEIGHBOURS_TRIED = 200


class Seeker(NamedTuple):
    player: str
    owner: str
    queue: str
    rating: float
    waited_seconds: float
    last_opponent: str | None = None

    @property
    def window(self) -> float:
        return FIRST_WINDOW + WIDENING_PER_SECOND * max(self.waited_seconds, 0)


def pair_off(
    seekers: Sequence[Seeker], apart: Collection[frozenset[str]] = ()
) -> Iterator[tuple[Seeker, Seeker]]:
    """Longest wait first, each with the nearest that both windows allow. Nobody comes twice.

    `apart` has the ids of each two who must not meet.
    """
    queues: defaultdict[str, list[Seeker]] = defaultdict(list)
    position = {}
    for seeker in sorted(seekers, key=lambda each: each.rating):
        position[seeker] = len(queues[seeker.queue])
        queues[seeker.queue].append(seeker)
    taken: set[str] = set()
    for seeker in sorted(seekers, key=lambda each: -each.waited_seconds):
        if seeker.player in taken:
            continue
        at = position[seeker]
        nearby = queues[seeker.queue][max(at - NEIGHBOURS_TRIED, 0) : at + NEIGHBOURS_TRIED + 1]
        fitting = [each for each in nearby if each.player not in taken and _may_meet(seeker, each)]
        if apart:
            fitting = [
                each for each in fitting if frozenset((seeker.player, each.player)) not in apart
            ]
        if fitting:
            other = min(fitting, key=lambda each: (_distance(seeker, each), -each.waited_seconds))
            taken |= {seeker.player, other.player}
            yield seeker, other


def _may_meet(one: Seeker, other: Seeker) -> bool:
    return one.owner != other.owner and _distance(one, other) <= min(one.window, other.window)


def _distance(one: Seeker, other: Seeker) -> float:
    again = one.last_opponent == other.player or other.last_opponent == one.player
    return abs(one.rating - other.rating) + REMATCH_DISTANCE * again
