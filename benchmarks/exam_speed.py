"""Is an exam quick, and fair to others? It runs a site on loopback, with its rate limits on.

python -m benchmarks.exam_speed [--mode local|production] [--only alone|crowd]
"""

import argparse
import asyncio
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from typing import Any

import aiohttp

import engine
from benchmarks.noisy_neighbour.__main__ import site
from benchmarks.noisy_neighbour.cases import API, client_of, stranger
from benchmarks.noisy_neighbour.quiet_player import QuietPlayer
from toolkit.exam import MOST_GAMES, USUAL_GAMES

MOST_SECONDS = 300
MOST_TIMES_QUIET, ALWAYS_FINE_SECONDS = 2, 1.0
WARM_UP_SECONDS, GATHERING_SECONDS = 3, 15


class Candidate:
    """A polling agent, whose moves are a house bot's."""

    def __init__(self, client: aiohttp.ClientSession, number: int, bot: str) -> None:
        self.client, self.name, self.choose = client, f"Candidate{number}", engine.bot(bot, number)
        self.headers = stranger(number)
        self.counts = Counter[str]()
        self.thinking_seconds = 0.0

    async def sit(self, game: str, games: int) -> dict[str, Any]:
        """Gives the exam's report."""
        key = (await self._call("POST", "/agents/register", {"name": self.name}))["apiKey"]
        self.headers |= {"Authorization": f"Bearer {key}"}
        exam = await self._call("POST", "/exams", {"game": game, "games": games})
        query = ""
        while True:
            news = await self._call("GET", f"/agents/me/turns{query}")
            if any(event["event"] == "exam_over" for event in news["events"]):
                return await self._call("GET", f"/exams/{exam['examId']}")
            await asyncio.gather(*map(self._answer, news["turns"]))
            query = f"?after={news['cursor']}"

    async def _answer(self, turn: Any) -> None:
        while turn.get("validMoves"):
            began = time.perf_counter()
            move = {**self.choose(turn), "nonce": turn["nonce"]}
            self.thinking_seconds += time.perf_counter() - began
            turn = await self._call("POST", f"/games/{turn['gameId']}/move", move)
            self.counts["moves"] += 1

    async def _call(self, method: str, path: str, body: Any = None) -> dict[str, Any]:
        while True:
            request = self.client.request(method, API + path, json=body, headers=self.headers)
            async with request as response:
                if response.status != 429:
                    response.raise_for_status()
                    return dict(await response.json())
                self.counts["limited"] += 1
            await asyncio.sleep(int(response.headers["Retry-After"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mode", choices=("local", "production"), default="local")
    parser.add_argument("--only", choices=("alone", "crowd"))
    parser.add_argument("--games", type=int, default=USUAL_GAMES, help="of the exam sat alone")
    parser.add_argument(
        "--alone",
        nargs="+",
        default=["random", "level-8"],
        choices=engine.BOT_NAMES,
        help="who sits it. A strong agent meets the levels that think longest",
    )
    parser.add_argument("--exams", type=int, default=10, help="in the crowd")
    parser.add_argument(
        "--crowd", default="level-5", choices=engine.BOT_NAMES, help="who sits those"
    )
    parser.add_argument("--crowd-game", default="tactics", choices=engine.forms)
    parser.add_argument(
        "--opponent", default="level-8", choices=engine.BOT_NAMES, help="a person's"
    )
    parser.add_argument("--seconds", type=float, default=40, help="for which that person plays")
    asked, passed = parser.parse_args(), list[bool]()
    with site(asked.mode, on_postgres=asked.mode == "production") as stack:
        if asked.mode == "production":
            stack.background("worker", "--concurrency", "2")
            stack.background("beat")
        web = stack.web("--no-demo")
        port = web.port or 0
        if asked.only != "crowd":
            for number, bot in enumerate(asked.alone, asked.exams):
                cpu_before = web.cpu_seconds()
                passed.append(asyncio.run(alone(port, number, bot, asked.games)))
                print(f"     The web process used {web.cpu_seconds() - cpu_before:.0f} s of CPU.")
        if asked.only != "alone":
            passed.append(asyncio.run(beside_a_crowd(port, asked)))
    sys.exit(0 if all(passed) else f"{passed.count(False)} of {len(passed)} missed a target.")


async def alone(port: int, number: int, bot: str, games: int) -> bool:
    async with client_of(port) as client:
        candidate, began = Candidate(client, number, bot), time.monotonic()
        report = await asyncio.wait_for(candidate.sit("laundry", games), 6 * MOST_SECONDS)
    seconds = time.monotonic() - began
    passed = report["status"] == "finished" and seconds < MOST_SECONDS * games / USUAL_GAMES
    print(
        f"{'ok  ' if passed else 'MISS'} {bot} sat {report['played']} games of Cat Laundry in"
        f" {seconds:.0f} s, of which it thought for {candidate.thinking_seconds:.0f}:"
        f" {report['rating']} ({report['low']} to {report['high']}), {dict(candidate.counts)}",
        flush=True,
    )
    return passed


async def beside_a_crowd(port: int, asked: argparse.Namespace) -> bool:
    # The crowd has a process of its own, so that its thinking doesn't delay the stopwatch.
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        async with client_of(port) as client:
            person = QuietPlayer(client, f"https://127.0.0.1:{port}", asked.opponent)
            await person.arrive()
            await person.play_for(WARM_UP_SECONDS)
            quiet = (await person.play_for(asked.seconds))["bot"]
            crowd = asyncio.get_running_loop().run_in_executor(pool, be_a_crowd, port, asked)
            await asyncio.sleep(GATHERING_SECONDS)
            has_gathered = await _agents_in_play(client) == asked.exams
            busy = (await person.play_for(asked.seconds))["bot"]
            was_there = has_gathered and not crowd.done()
        moves = await crowd
    passed = was_there and all(moves) and busy <= max(MOST_TIMES_QUIET * quiet, ALWAYS_FINE_SECONDS)
    print(
        f"{'ok  ' if passed else 'MISS'} {asked.opponent} answered a person in"
        f" {1000 * quiet:.0f} ms alone, and {1000 * busy:.0f} ms beside {asked.exams} exams"
        f" (99th centiles). Their agents made {min(moves)} to {max(moves)} moves each."
        + ("" if was_there else " The crowd was not there throughout."),
        flush=True,
    )
    return passed


def be_a_crowd(port: int, asked: argparse.Namespace) -> list[int]:
    """Gives how many moves each agent made."""

    async def sit_for_a_while() -> list[int]:
        async with client_of(port) as client:
            crowd = [Candidate(client, number, asked.crowd) for number in range(asked.exams)]
            sitting = asyncio.gather(*(each.sit(asked.crowd_game, MOST_GAMES) for each in crowd))
            with suppress(TimeoutError):
                await asyncio.wait_for(sitting, asked.seconds + 2 * GATHERING_SECONDS)
        return [each.counts["moves"] for each in crowd]

    return asyncio.run(sit_for_a_while())


async def _agents_in_play(client: aiohttp.ClientSession) -> int:
    async with client.get(f"{API}/games/active", raise_for_status=True) as response:
        games = (await response.json())["games"]
    return len({p["playerId"] for game in games for p in game["players"] if p["kind"] == "agent"})


if __name__ == "__main__":
    main()
