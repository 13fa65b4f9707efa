"""The site's processes, and what is done to them."""

import asyncio
import signal
import time
from collections.abc import Callable

import aiohttp
from aiohttp import web
from django.db import close_old_connections
from redis import Redis

from benchmarks.drill.users import TURN_SECONDS, Users
from benchmarks.stack import Process, Stack, free_port, wait_for
from common.background import heartbeats

BETWEEN_FAULTS_SECONDS = 4
# Longer than a turn, so that every clock would run out if outages weren't added to them.
OUTAGE_SECONDS = TURN_SECONDS + 3


async def run_drill(stack: Stack) -> Users:
    # Only local mode lets a courier call loopback, where the drill's agents are.
    as_local = {"GRIDLOCK_MODE": "local", "GRIDLOCK_DATA_DIR": str(stack.folder)}
    couriers = [stack.background("courier", **as_local) for _ in range(2)]
    workers = [stack.background("worker", "--concurrency", "1") for _ in range(2)]
    stack.background("beat")
    webs = [stack.web() for _ in range(2)]
    callback_port = free_port()
    users = await asyncio.to_thread(Users, [each.port for each in webs], callback_port)

    callbacks = web.Application()
    callbacks.router.add_post("/", users.answer_push)
    runner = web.AppRunner(callbacks, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", callback_port).start()
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=30)) as client:
        players = [asyncio.create_task(users.poll_and_play(client, k)) for k in users.polling_keys]
        buying = asyncio.create_task(users.buy(client))
        await asyncio.to_thread(_inflict, stack, users, webs[0], workers[0], couriers[0])
        users.is_buying = False
        await buying
        for player in players:
            player.cancel()
    await runner.cleanup()
    return users


def _inflict(stack: Stack, users: Users, site: Process, worker: Process, courier: Process) -> None:
    faults: dict[str, Callable[[], object]] = {
        "kill a web process": lambda: _take_down(site, 1),
        "kill a worker": lambda: _take_down(worker, 1),
        "kill a courier": lambda: _take_down(courier, 1),
        "flush Redis": lambda: Redis(host="127.0.0.1", port=stack.redis_port).flushall(),
        "freeze Redis": lambda: _freeze(stack.redis, OUTAGE_SECONDS),
        "restart Redis": lambda: _take_down(stack.redis, OUTAGE_SECONDS),
        # SIGQUIT is a crash to PostgreSQL: it recovers from its log.
        "restart PostgreSQL": lambda: _take_down(stack.postgres, OUTAGE_SECONDS, signal.SIGQUIT),
    }
    wait_for(lambda: heartbeats.is_alive(heartbeats.SWEEP), "the sweep")
    users.start_events()
    for name, fault in faults.items():
        moves = len(users.acknowledged_moves)
        time.sleep(BETWEEN_FAULTS_SECONDS)
        wait_for(lambda: len(users.acknowledged_moves) > moves, f"play, to {name} in")  # noqa: B023
        print(f"{len(users.acknowledged_moves)} moves acknowledged: {name}", flush=True)
        close_old_connections()
        fault()
    stack.wait_for_postgres()
    users.thinking_seconds = 0
    wait_for(users.arena_has_paired_again, "the arena to go on")
    users.call_time()
    wait_for(users.play_is_over, "the events' end", seconds=600)
    close_old_connections()


def _take_down(process: Process, seconds: float, how: signal.Signals = signal.SIGKILL) -> None:
    process.stop(how)
    time.sleep(seconds)
    process.start()


def _freeze(process: Process, seconds: float) -> None:
    """As a broken network would: nothing is refused, and nothing is answered."""
    process.running.send_signal(signal.SIGSTOP)
    time.sleep(seconds)
    process.running.send_signal(signal.SIGCONT)
