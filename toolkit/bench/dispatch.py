"""Plays many matches side by side, each in its own pool of a duel's workers.

So one that is slow or down holds up no other, and a worker loads only its own match's agents.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from queue import SimpleQueue

from toolkit.bench.budget import Budget
from toolkit.bench.entrants import Entrant
from toolkit.bench.folder import Folder
from toolkit.bench.matches import Match
from toolkit.bench.progress import Progress
from toolkit.duel.contestant import CannotPlay
from toolkit.duel.fixtures import Fixture
from toolkit.duel.playing import Memos, News
from toolkit.duel.pool import Inbox, Workers
from toolkit.duel.referee import Fault, Spent


class Dispatcher:
    def __init__(
        self, folder: Folder, entrants: Sequence[Entrant], budget: Budget, progress: Progress
    ) -> None:
        self._folder = folder
        self._jobs_of = {entrant.name: entrant.jobs for entrant in entrants}
        self._budget = budget
        self._progress = progress
        self._inbox: Inbox = SimpleQueue()
        self._pools: dict[Match, Workers] = {}
        self._memos: dict[tuple[Match, int], Memos] = {}

    def play(self, matches: Sequence[Match], jobs: int) -> None:
        """Until no game can begin. Games in play when it is interrupted leave no result."""
        try:
            while True:
                self._begin_games(matches, jobs)
                if not self._sides_in_play():
                    return
                self._await_change()
        finally:
            for match in [*self._pools]:
                self._pools.pop(match).close()

    def _begin_games(self, matches: Sequence[Match], jobs: int) -> None:
        while sum(len(pool.in_play) for pool in self._pools.values()) < jobs:
            sides = self._sides_in_play()
            for match in sorted(matches, key=self._precedence):
                if number := self._ready_number(match, sides):
                    self._pool_of(match).start(match.fixture(number))
                    break
            else:
                break
        for match in [*self._pools]:
            if not self._in_play(match) and (match.failure or not match.unplayed):
                self._pools.pop(match).close()

    def _precedence(self, match: Match) -> tuple[int, bool, int]:
        """Jobs are shared evenly. Then comes a match whose workers are up, then the one behind."""
        return len(self._in_play(match)), match not in self._pools, len(match.games)

    def _ready_number(self, match: Match, sides: list[str]) -> int | None:
        busy = Counter(sides)
        if any(busy[name] >= self._jobs_of[name] for name in match.names):
            return None
        number = match.next_number([fixture.number for fixture in self._in_play(match)])
        if number and (why := self._budget.unpriced(match.names)):
            self._fail(match, why)
            return None
        return number if number and self._budget.covers(match.names, sides) else None

    def _await_change(self) -> None:
        """Until a game ends, one way or another."""
        while True:
            pool, worker, message = self._inbox.get()
            match = next((match for match, own in self._pools.items() if own is pool), None)
            if isinstance(message, Spent):
                self._folder.note_usage(message.player_id, message.usage)
                self._progress.note_activity()
                if self._stop_spenders():
                    return None
            elif match:
                try:
                    finished = pool.take(worker, message)
                except CannotPlay as failure:
                    return self._fail(match, str(failure))
                if finished:
                    fixture, replay = finished
                    memos = self._memos.pop((match, fixture.number), None)
                    game = match.games.add(fixture.number, replay, memos)
                    return self._progress.note_game(match, game)

    def _stop_spenders(self) -> bool:
        """Whether the budget has stopped any game in play."""
        stopped = []
        for match, pool in self._pools.items():
            if why := self._budget.unpriced(match.names):
                self._fail(match, why)
            if why or (pool.in_play and self._budget.bars(match.names)):
                stopped.append(match)
        for match in stopped:
            self._pools.pop(match).close()
        return bool(stopped)

    def _hear(self, match: Match, fixture: Fixture, news: News) -> None:
        if isinstance(news, Memos):
            self._memos[match, fixture.number] = news
        elif isinstance(news, Fault):
            self._progress.note_fault(fixture, news)
        else:
            self._progress.note_activity()

    def _fail(self, match: Match, why: str) -> None:
        if not match.failure:
            match.failure = why
            self._progress.note_failure(match.title, why)

    def _pool_of(self, match: Match) -> Workers:
        if match not in self._pools:
            self._pools[match] = Workers(match.contestants, partial(self._hear, match), self._inbox)
        return self._pools[match]

    def _in_play(self, match: Match) -> list[Fixture]:
        return self._pools[match].in_play if match in self._pools else []

    def _sides_in_play(self) -> list[str]:
        pools = self._pools.values()
        return [side for pool in pools for fixture in pool.in_play for side in fixture.sides]
