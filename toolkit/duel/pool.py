"""Where fixtures are played: in this process, or in a worker for each core."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from subprocess import PIPE, Popen, TimeoutExpired
from threading import Thread
from typing import Any, TypeAlias

from toolkit.duel.contestant import CannotPlay
from toolkit.duel.fixtures import Fixture
from toolkit.duel.playing import Contestants, News, close_all, play
from toolkit.duel.worker import received, send
from toolkit.shapes import Replay

Listener: TypeAlias = Callable[[Fixture, News], None]
Inbox: TypeAlias = SimpleQueue[tuple["Workers", Popen[bytes], Any]]

CLOSING_SECONDS = 5
# A worker imports what this process does. With -P, no file of the author's can take its place.
_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from toolkit.duel.worker import main; main()"


class ThisProcess:
    def __init__(self, contestants: Contestants, listener: Listener) -> None:
        self._contestants = contestants
        self._listener = listener
        self._runner = asyncio.Runner()

    def start(self, fixture: Fixture) -> None:
        self._fixture = fixture

    def next_finished(self) -> tuple[Fixture, Replay]:
        tell = partial(self._listener, self._fixture)
        return self._fixture, self._runner.run(play(self._fixture, self._contestants, tell))

    def close(self) -> None:
        with self._runner:
            self._runner.run(close_all(self._contestants))


class Workers:
    """One is started whenever a fixture finds none idle.

    Pools that play side by side share an inbox, whose reader hands each message to its pool.
    """

    def __init__(
        self, contestants: Contestants, listener: Listener, inbox: Inbox | None = None
    ) -> None:
        self._contestants = contestants
        self._listener = listener
        self._playing: dict[Popen[bytes], Fixture | None] = {}
        self._inbox: Inbox = inbox or SimpleQueue()

    @property
    def in_play(self) -> list[Fixture]:
        return [fixture for fixture in self._playing.values() if fixture]

    def start(self, fixture: Fixture) -> None:
        idle = (worker for worker, game in self._playing.items() if game is None)
        worker = next(idle, None) or self._new_worker()
        assert worker.stdin
        self._playing[worker] = fixture
        send(worker.stdin, fixture)

    def next_finished(self) -> tuple[Fixture, Replay]:
        while True:
            _pool, worker, message = self._inbox.get()
            if finished := self.take(worker, message):
                return finished

    def take(self, worker: Popen[bytes], message: Any) -> tuple[Fixture, Replay] | None:
        """The game that the message ends, if it ends one. After CannotPlay, start no more."""
        fixture = self._playing[worker]
        if isinstance(message, CannotPlay):
            self._playing[worker] = None
            raise message
        assert fixture
        if isinstance(message, dict):
            self._playing[worker] = None
            replay: Any = message
            return fixture, replay
        self._listener(fixture, message)
        return None

    def close(self) -> None:
        for worker in self._playing:
            assert worker.stdin
            with suppress(BrokenPipeError):
                worker.stdin.close()
        for worker in self._playing:
            try:
                worker.wait(CLOSING_SECONDS)
            except TimeoutExpired:
                worker.kill()
                worker.wait()

    def _new_worker(self) -> Popen[bytes]:
        # In a session of its own, it doesn't hear Ctrl-C, and is stopped in good order from here.
        command = [sys.executable, "-P", "-c", _BOOT, *sys.path]
        worker = Popen(command, stdin=PIPE, stdout=PIPE, start_new_session=True)
        assert worker.stdin
        self._playing[worker] = None
        Thread(target=self._listen_to, args=[worker], daemon=True).start()
        send(worker.stdin, self._contestants)
        return worker

    def _listen_to(self, worker: Popen[bytes]) -> None:
        assert worker.stdout
        with worker.stdout:
            for message in received(worker.stdout):
                self._inbox.put((self, worker, message))
        self._inbox.put((self, worker, CannotPlay("A process that was playing games has died.")))
