"""Does one caller's load delay another? Each case runs against a fresh web process on loopback.

python -m benchmarks.noisy_neighbour [--mode local|production] [CASE ...]
"""

import argparse
import asyncio
import json
import socket
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import psutil

from benchmarks.noisy_neighbour.cases import CASES, be_noisy, client_of, stranger
from benchmarks.noisy_neighbour.quiet_player import QuietPlayer
from benchmarks.stack import Process, Stack, production_stack

MODES = ("local", "production")
MOST_TIMES_QUIET = 3
ALWAYS_FINE_SECONDS = 0.25
MOST_GROWTH_MB = 150
WARM_UP_SECONDS, QUIET_SECONDS = 0.5, 2
# Any other answer means that the neighbour isn't making the noise that it should.
EXPECTED_STATUSES = {200, 429, 502, 503}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--mode", choices=MODES)
    options = parser.parse_args()
    if unknown := set(options.cases) - set(CASES):
        parser.error(f"no such case: {', '.join(sorted(unknown))}")
    names = [name for name in CASES if name in (options.cases or CASES)]
    passed: list[bool] = []
    for mode in [options.mode] if options.mode else MODES:
        # SQLite has no row locks, so local mode meets that case on PostgreSQL.
        on_sqlite = [name for name in names if mode == "local" and name != "locks"]
        passed += run_cases(mode, on_sqlite, on_postgres=False)
        passed += run_cases(mode, [n for n in names if n not in on_sqlite], on_postgres=True)
    sys.exit(0 if all(passed) else f"{passed.count(False)} of {len(passed)} missed a target.")


def run_cases(mode: str, names: list[str], *, on_postgres: bool) -> Iterator[bool]:
    if not names:
        return
    with site(mode, on_postgres) as stack:
        seeds = sorted({CASES[name].seed for name in names})
        code = f"from benchmarks.noisy_neighbour.seeding import *; print_seeded(*{seeds})"
        printed = stack.manage("shell", "--no-imports", "-c", code, GRIDLOCK_RATE_LIMITS="off")
        seeded = json.loads(printed.splitlines()[-1])
        if mode == "production":
            stack.background("worker", "--concurrency", "2")
            stack.background("beat")
            stack.background("courier")
        for name in names:
            web = stack.web("--no-demo")
            label = f"{mode:<10} {name:<9}"
            yield asyncio.run(measure(label, name, stack, web, seeded[CASES[name].seed]))
            web.stop()


@contextmanager
def site(mode: str, on_postgres: bool) -> Iterator[Stack]:
    """Its mail server and its Stripe take connections, and never answer."""
    with (
        socket.create_server(("127.0.0.1", 0), backlog=128) as silent,
        tempfile.TemporaryDirectory(prefix="gridlock-neighbour-") as folder,
    ):
        address = f"127.0.0.1:{silent.getsockname()[1]}"
        settings = {
            "GRIDLOCK_MODE": mode,
            "GRIDLOCK_DATA_DIR": folder,
            "GRIDLOCK_RATE_LIMITS": "on",
            "EMAIL_URL": f"smtp://{address}",
            "STRIPE_API_BASE": f"http://{address}",
            "STRIPE_SECRET_KEY": "sk_test_silent",
            "STRIPE_WEBHOOK_SECRET": "whsec_silent",
            **({"REDIS_URL": ""} if mode == "local" else {}),
        }
        if on_postgres:
            with production_stack(**settings) as stack:
                yield stack
            return
        stack = Stack(Path(folder), settings | {"DATABASE_URL": ""})
        try:
            yield stack
        finally:
            stack.stop()


async def measure(label: str, name: str, stack: Stack, web: Process, seeded: Any) -> bool:
    async def watch_memory() -> None:
        while True:
            sizes.append(psutil.Process(web.running.pid).memory_info().rss / 1e6)
            await asyncio.sleep(0.05)

    port, sizes = web.port or 0, list[float]()
    # The neighbour has a process of its own, so that its work is not counted as the server's.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        elsewhere = partial(asyncio.get_running_loop().run_in_executor, pool)
        await elsewhere(stranger, 0)  # The process starts now, and not while anything is timed.
        async with client_of(port) as client:
            opponent = "casual" if name == "bots" else "self"
            player = QuietPlayer(client, f"https://127.0.0.1:{port}", opponent)
            await player.arrive()
            for _each_page in range(4):
                await player.play_for(WARM_UP_SECONDS / 4)
            quiet = await player.play_for(QUIET_SECONDS)
            watching, cpu_before = asyncio.create_task(watch_memory()), web.cpu_seconds()
            noise = elsewhere(be_noisy, name, port, stack.env["DATABASE_URL"], seeded)
            noisy = await player.play_for(CASES[name].seconds)
            watching.cancel()
        label += f" {web.cpu_seconds() - cpu_before:4.1f} s of CPU,"
        return report(label, quiet, noisy, max(sizes) - sizes[0], await noise)


def report(
    label: str,
    quiet: dict[str, float],
    noisy: dict[str, float],
    growth_mb: float,
    statuses: dict[int, int],
) -> bool:
    passed = (
        quiet.keys() == noisy.keys()
        and all(noisy[k] < max(MOST_TIMES_QUIET * quiet[k], ALWAYS_FINE_SECONDS) for k in noisy)
        and max(quiet.values()) < float("inf")
        and growth_mb < MOST_GROWTH_MB
        and set() < statuses.keys() <= EXPECTED_STATUSES
    )
    waits = ", ".join(
        f"{kind} {1000 * quiet.get(kind, 0):.0f} -> {1000 * wait:.0f} ms"
        for kind, wait in noisy.items()
    )
    verdict = "ok  " if passed else "MISS"
    print(f"{verdict} {label} {waits}, +{growth_mb:.0f} MB; neighbour got {statuses}", flush=True)
    return passed


if __name__ == "__main__":
    main()
