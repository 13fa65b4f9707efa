"""Plays fixtures on every core, and resumes. Duels and the bots' benchmarks all come here."""

import os
import sys
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from toolkit.duel.fixtures import Fixture
from toolkit.duel.game_log import GameLog
from toolkit.duel.playing import Contestants
from toolkit.duel.pool import Listener, ThisProcess, Workers
from toolkit.shapes import Replay

MOST_AHEAD_PER_JOB = 16
"""How many games may end and wait their turn behind a long one."""


class Played(NamedTuple):
    fixture: Fixture
    replay: Replay


def usual_jobs(contestants: Contestants) -> int:
    if asked := [each.games_at_once for each in contestants.values() if each.games_at_once]:
        return min(asked)
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run(
    fixtures: Iterable[Fixture],
    contestants: Contestants,
    *,
    jobs: int | None = None,
    log: Path | None = None,
    listener: Listener = lambda fixture, news: None,
) -> Generator[Played, None, None]:
    """The games in the fixtures' order, so that a run cut short doesn't favour quick endings.

    Each fixture needs a number of its own. One is drawn only when it can begin, so it may depend on
    the results so far. Those in the log aren't played again. May raise CannotPlay. Close the
    generator to stop the games in play.
    """
    jobs = jobs or usual_jobs(contestants)
    logged = GameLog(log, contestants) if log else None
    upcoming, playing = iter(fixtures), 0
    begun: deque[Fixture] = deque()
    ended: dict[int, Replay] = {}
    pool = (Workers if jobs > 1 else ThisProcess)(contestants, listener)
    with closing(pool):
        while True:
            has_room = playing < jobs and len(begun) < jobs * MOST_AHEAD_PER_JOB
            if begun and begun[0].number in ended:
                yield Played(begun[0], ended.pop(begun.popleft().number))
            elif has_room and (fixture := next(upcoming, None)):
                begun.append(fixture)
                if logged and (known := logged.find(fixture)):
                    ended[fixture.number] = known
                else:
                    pool.start(fixture)
                    playing += 1
            elif playing:
                finished, replay = pool.next_finished()
                ended[finished.number] = replay
                playing -= 1
                if logged:
                    logged.add(finished, replay)
            else:
                return
