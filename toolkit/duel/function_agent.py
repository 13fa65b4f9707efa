"""A Python function as an agent. It has a process of its own, so that a hang can be ended."""

import asyncio
import json
import os
import signal
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from pathlib import Path

from engine.values import Json, Move
from toolkit.duel.contestant import CannotPlay, Contestant, NoMove
from toolkit.replies import MOST_REPLY_BYTES, move_in

LOADING_SECONDS = 300
_HOST = Path(__file__).with_name("function_host.py")


class FunctionContestant(Contestant):
    """`name` is `path/to/file.py:function` or `module:function`."""

    process: Process | None = None

    async def get_ready(self) -> None:
        if self.process:
            return
        # -P keeps the host's own folder out of the agent's imports.
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", str(_HOST), self.name),
            stdin=PIPE,
            stdout=PIPE,
            limit=MOST_REPLY_BYTES,
            start_new_session=True,
        )
        try:
            async with asyncio.timeout(LOADING_SECONDS):
                await self._answer(self.process)
        except NoMove as failure:
            raise CannotPlay(f"Can't load {self.name}: {failure}") from None
        except TimeoutError:
            raise CannotPlay(f"{self.name} took over {LOADING_SECONDS} s to load.") from None

    async def choose(self, turn: Json) -> Move:
        assert self.process
        assert self.process.stdin
        self.process.stdin.write(json.dumps(turn).encode() + b"\n")
        value = await self._answer(self.process)
        move = move_in(value) if isinstance(value, str) else value
        if not isinstance(move, dict):
            raise NoMove(f"it returned {value!r:.200}, which is not an entry of validMoves")
        return move

    async def close(self) -> None:
        process, self.process = self.process, None
        if process:
            _end(process)
            await process.communicate()

    async def _answer(self, process: Process) -> object:
        assert process.stdout
        try:
            line = await process.stdout.readline()
        except asyncio.CancelledError:
            await self.close()
            raise
        except ValueError:
            await self.close()
            raise NoMove(f"it returned over {MOST_REPLY_BYTES // 1024} KiB") from None
        if not line:
            status = await process.wait()
            await self.close()
            raise NoMove(f"its process ended with status {status}")
        answer = json.loads(line)
        if "failure" in answer:
            raise NoMove(answer["failure"])
        return answer["value"]


def _end(process: Process) -> None:
    """With any that the agent started."""
    with suppress(ProcessLookupError, PermissionError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
