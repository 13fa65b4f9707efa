"""2,000 spectators of one game on one web process: its memory, threads, connections and delay.

    python -m benchmarks.crowd

It starts its own services, and exits with 1 if a target is missed.
"""

import asyncio
import statistics
import time
from collections import defaultdict

import aiohttp
import psutil
import psycopg

from benchmarks.stack import Process, Stack, production_stack
from benchmarks.tables import Table, call, client_for, new_table
from common.web.sockets import allow_many_sockets

SPECTATORS = 2000
MOVES = 15
MOST_MEGABYTES = 250
MOST_THREADS = 30


class Crowd:
    def __init__(self, client: aiohttp.ClientSession, table: Table) -> None:
        self.client, self.table = client, table
        self.arrivals: dict[int, list[float]] = defaultdict(list)
        self.watchers: list[asyncio.Task[None]] = []

    async def grow_to(self, size: int, action_count: int) -> None:
        self.arrivals[action_count] = [0.0] * len(self.watchers)
        while len(self.watchers) < size:
            more = min(100, size - len(self.watchers))
            self.watchers += [asyncio.create_task(self._watch()) for _ in range(more)]
            await self._all_have(action_count)

    async def play(self, action_count: int) -> float:
        """Seconds from sending the move until the last spectator has it."""
        key, path = self.table.keys[action_count % 2], f"games/{self.table.game_id}"
        turn = await call(self.client, f"GET {path}/state", key)
        sent = time.perf_counter()
        body = {**turn["validMoves"][0], "nonce": turn["nonce"]}
        await call(self.client, f"POST {path}/move", key, json=body)
        await self._all_have(action_count + 1)
        return max(self.arrivals[action_count + 1]) - sent

    async def _watch(self) -> None:
        async with self.client.get(f"games/{self.table.game_id}/stream") as response:
            async for line in response.content:
                if line.startswith(b"id: "):
                    self.arrivals[int(line[4:])].append(time.perf_counter())

    async def _all_have(self, action_count: int) -> None:
        async with asyncio.timeout(60):
            while len(self.arrivals[action_count]) < len(self.watchers):  # noqa: ASYNC110
                await asyncio.sleep(0.01)


def connections(stack: Stack) -> int:
    with psycopg.connect(stack.database_url("postgres")) as postgres:
        others = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend'"
        return len(postgres.execute(others).fetchall()) - 1


async def measure(stack: Stack, web: Process) -> bool:
    server = psutil.Process(web.running.pid)
    async with client_for(web.port) as client:
        crowd = Crowd(client, await new_table(client))
        await crowd.grow_to(SPECTATORS, 0)
        cpu_before = web.cpu_seconds()
        delays = [await crowd.play(count) for count in range(MOVES)]
        cpu = (web.cpu_seconds() - cpu_before) / MOVES
        megabytes, threads = server.memory_info().rss / 1e6, server.num_threads()
        print(f"{SPECTATORS} spectators: {megabytes:.0f} MB, {threads} threads")
        print(f"Database connections: {connections(stack)}")
        print(f"Server CPU a move: {cpu * 1000:.0f} ms, {cpu * 1e6 / SPECTATORS:.0f} µs each")
        median, worst = statistics.median(delays) * 1000, max(delays) * 1000
        print(f"Delay to the last of them: median {median:.0f} ms, worst {worst:.0f} ms")
        for watcher in crowd.watchers:
            watcher.cancel()
    return megabytes < MOST_MEGABYTES and threads < MOST_THREADS


def main() -> None:
    allow_many_sockets()
    with production_stack() as stack:
        raise SystemExit(0 if asyncio.run(measure(stack, stack.web())) else 1)


if __name__ == "__main__":
    main()
