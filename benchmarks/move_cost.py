"""The CPU of a move, with fifty classic games at once over HTTP, against boardgame.io's.

    python -m benchmarks.move_cost [--peer FOLDER] [--runs 5]

FOLDER is a copy of the boardgame.io harness with its packages installed. The servers take turns on
one PostgreSQL, which this starts. In each run, each is started afresh, and plays a round to warm up
and then a timed one. Both seats always listen. Only agents with no limits are like the peer.
"""

import argparse
import asyncio
import json
import os
import subprocess
from pathlib import Path
from random import Random
from statistics import median

import aiohttp
import psycopg

from benchmarks.stack import Process, Stack, production_stack
from benchmarks.tables import Table, call, client_for, headers_for, new_table, turns_from

TABLES = 50
MOVES_IN_A_BURST = 20
AGENTS, LIMITED, BROWSERS, PEER = "agents", "limits", "browsers", "boardgame.io"

Cost = dict[str, float]
"""Milliseconds for each move, by process."""


async def play_seat(client: aiohttp.ClientSession, table: Table, seat: int, way: str) -> int:
    key, path, moves, answered = table.keys[seat], f"games/{table.game_id}", 0, ""
    chance, query = Random(key), f"?seat={seat}" if way == BROWSERS else ""
    async with client.get(f"{path}/stream", headers=headers_for(key)) as feed:
        async for turn in turns_from(feed):
            # A turn comes again when its deadline moves, as it does after a restart.
            if turn["event"] == "your_turn" and turn["nonce"] != answered:
                answered = turn["nonce"]
                if way == LIMITED and moves >= MOVES_IN_A_BURST:
                    await asyncio.sleep(1)
                body = {**chance.choice(turn["validMoves"]), "nonce": turn["nonce"]}
                await call(client, f"POST {path}/move{query}", key, json=body)
                moves += 1
    return moves


async def new_tables(web: Process, way: str) -> list[Table]:
    async with client_for(web.port) as client:
        return [await new_table(client, guests=way == BROWSERS) for _table in range(2 * TABLES)]


async def cost_of_a_round(stack: Stack, web: Process, tables: list[Table], way: str) -> Cost:
    parts = {"server": web, "PostgreSQL": stack.postgres, "Redis": stack.redis}
    async with client_for(web.port) as client:
        before = {name: part.cpu_seconds() for name, part in parts.items()}
        seats = (play_seat(client, table, seat, way) for table in tables for seat in (0, 1))
        moves = sum(await asyncio.gather(*seats))
    return {name: 1000 * (parts[name].cpu_seconds() - before[name]) / moves for name in parts}


def our_cost(stack: Stack, way: str) -> Cost:
    web = stack.web()
    tables = asyncio.run(new_tables(web, way))
    if way == LIMITED:
        # One address may not sign up so many players, so the limits go on only now.
        web.stop()
        web.popen["env"] = stack.env | {"GRIDLOCK_RATE_LIMITS": "on"}
        web.start()
    asyncio.run(cost_of_a_round(stack, web, tables[:TABLES], way))
    cost = asyncio.run(cost_of_a_round(stack, web, tables[TABLES:], way))
    web.stop()
    return cost


def peer_cost(stack: Stack, folder: Path) -> Cost:
    env = {"BENCH_PG": stack.database_url("peer"), "BENCH_PG_PID": str(stack.postgres.running.pid)}
    printed = subprocess.check_output(["node", "load.js", "1"], cwd=folder, env=os.environ | env)
    figures = json.loads(printed.splitlines()[-1])
    return {"server": figures["node_ms"], "PostgreSQL": figures["pg_ms"]}


def report(name: str, costs: list[Cost], peers: list[Cost]) -> None:
    parts = ", ".join(f"{part} {median(cost[part] for cost in costs):.2f}" for part in costs[0])
    line = f"{name}: {median(sum(cost.values()) for cost in costs):.2f} ms a move ({parts})"
    if peers and name != PEER:
        ratios = [sum(a.values()) / sum(b.values()) for a, b in zip(costs, peers, strict=True)]
        line += f"; {median(ratios):.2f} of the peer ({min(ratios):.2f} to {max(ratios):.2f})"
    print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    ways = [AGENTS, LIMITED, BROWSERS]
    parser.add_argument("--ways", nargs="+", choices=ways, default=ways)
    asked = parser.parse_args()
    costs: dict[str, list[Cost]] = {}
    with production_stack() as stack:
        with psycopg.connect(stack.database_url("postgres"), autocommit=True) as postgres:
            postgres.execute("CREATE DATABASE peer")
        for _run in range(asked.runs):
            if asked.peer:
                costs.setdefault(PEER, []).append(peer_cost(stack, asked.peer))
            for way in asked.ways:
                costs.setdefault(way, []).append(our_cost(stack, way))
    for name, each_run in costs.items():
        report(name, each_run, costs.get(PEER, []))


if __name__ == "__main__":
    main()
