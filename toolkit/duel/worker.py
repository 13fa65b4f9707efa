"""A process that plays one fixture at a time. Pickles come on stdin, and go out on stdout."""

import asyncio
import os
import pickle
import sys
import traceback
from collections.abc import Iterator
from contextlib import suppress
from threading import Thread
from typing import IO, Any

from toolkit.duel.contestant import CannotPlay
from toolkit.duel.fixtures import Fixture
from toolkit.duel.playing import Contestants, close_all, play


def send(pipe: IO[bytes], message: object) -> None:
    """The end of the other process is noticed by whoever reads from it."""
    with suppress(BrokenPipeError):
        pipe.write(pickle.dumps(message))
        pipe.flush()


def received(pipe: IO[bytes]) -> Iterator[Any]:
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(pipe)


def main() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    asyncio.run(_serve(received(sys.stdin.buffer), answers))


async def _serve(asked: Iterator[Any], answers: IO[bytes]) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    contestants: Contestants = next(asked, {})
    fixtures: asyncio.Queue[Fixture] = asyncio.Queue()

    def listen() -> None:
        for fixture in asked:
            loop.call_soon_threadsafe(fixtures.put_nowait, fixture)
        # The pipe closes however the run ends, even if it is killed.
        loop.call_soon_threadsafe(task.cancel)

    Thread(target=listen, daemon=True).start()
    try:
        while True:
            fixture = await fixtures.get()
            try:
                send(answers, await play(fixture, contestants, lambda news: send(answers, news)))
            except CannotPlay as failure:
                send(answers, CannotPlay(str(failure)))
    except Exception:
        traceback.print_exc()
    finally:
        await close_all(contestants)
        os._exit(0)  # A contestant's thread may still be waiting for an answer.
