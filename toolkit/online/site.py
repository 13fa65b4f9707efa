"""The server, asked again and again until it answers."""

import asyncio
import random
import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import Any

from toolkit.client import Problem, Server
from toolkit.terminal import one_line, printable_lines

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 0.25, 4.0


def say(words: str) -> None:
    print(time.strftime("%H:%M:%S"), printable_lines(words), flush=True)


class Site:
    def __init__(self, server: Server, key: str) -> None:
        self.server = server
        self.key = key
        self.outages = 0
        self._is_down = False

    async def call(self, method: str, route: str, body: object = None, **query: object) -> Any:
        """Only for requests that are safe to repeat. A refusal raises Problem."""
        pause = FIRST_PAUSE_SECONDS
        while True:
            try:
                reply = await _in_thread(
                    lambda: self.server.json(method, route, self.key, body, **query)
                )
            except Problem as problem:
                if _is_final(problem):
                    raise
                self._note_failure(problem)
                # The chance keeps a site's agents from all coming back at one instant.
                await asyncio.sleep(problem.retry_after + pause * random.uniform(0.5, 1))
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
            else:
                if self._is_down:
                    self._is_down = False
                    say("The server is back.")
                return reply

    def _note_failure(self, problem: Problem) -> None:
        if problem.status != 429 and not self._is_down:
            self._is_down = True
            self.outages += 1
            say(f"The server is away. Trying until it is back. ({one_line(problem)})")


def _is_final(problem: Problem) -> bool:
    if problem.status == 429:
        # That wait may be a day long.
        return problem.error.get("code") == "too_many_exam_games"
    return bool(problem.error) and problem.status < 500


async def _in_thread(call: Callable[[], Any]) -> Any:
    """Not in a pool's thread, since quitting would wait for its long poll."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)
