"""The CPU of a move, with fifty classic games at once over HTTP, against boardgame.io's.

    python -m benchmarks.move_cost [--peer FOLDER]

FOLDER is a copy of the boardgame.io harness with its packages installed. Both servers use one
PostgreSQL, which this starts. Each plays a round to warm up, and then a timed one.
"""

import argparse
import asyncio
import json
import os
import subprocess
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random

import aiohttp
import psycopg

import engine
from benchmarks.stack import Process, Stack, production_stack
from benchmarks.tables import Table, call, client_for, new_table, turns_from

TABLES = 50

Play = Callable[[aiohttp.ClientSession, Table, Random], Awaitable[int]]


async def play_by_posts(client: aiohttp.ClientSession, table: Table, chance: Random) -> int:
    """Nothing is hidden in classic, so the client follows the game on an engine of its own."""
    game, moves = engine.new_game("ultimate", variant="classic"), 0
    while game.to_move:
        seat = game.to_move[0]
        move = game.play(seat, chance.choice(game.valid_moves(seat)))
        body = {**move, "nonce": 1 + moves // 2}
        await call(client, f"POST games/{table.game_id}/move", table.keys[seat], json=body)
        moves += 1
    return moves


async def play_by_streams(client: aiohttp.ClientSession, table: Table, chance: Random) -> int:
    async def play_seat(key: str) -> int:
        moves, path = 0, f"games/{table.game_id}"
        async with client.get(f"{path}/stream", headers={"Authorization": f"Bearer {key}"}) as feed:
            async for turn in turns_from(feed):
                if turn["event"] == "your_turn":
                    body = {**chance.choice(turn["validMoves"]), "nonce": turn["nonce"]}
                    await call(client, f"POST {path}/move", key, json=body)
                    moves += 1
        return moves

    return sum(await asyncio.gather(*map(play_seat, table.keys)))


async def milliseconds_per_move(stack: Stack, web: Process, play: Play) -> dict[str, float]:
    parts = {"server": web, "PostgreSQL": stack.postgres, "Redis": stack.redis}
    async with client_for(web.port) as client:
        for _round in ("warm-up", "timed"):
            tables = [await new_table(client) for _table in range(TABLES)]
            before = {name: part.cpu_seconds() for name, part in parts.items()}
            games = (play(client, table, Random(seed)) for seed, table in enumerate(tables))
            moves = sum(await asyncio.gather(*games))
    return {name: 1000 * (parts[name].cpu_seconds() - before[name]) / moves for name in parts}


def peer_milliseconds(stack: Stack, folder: Path) -> dict[str, float]:
    with psycopg.connect(stack.database_url("postgres"), autocommit=True) as postgres:
        postgres.execute("CREATE DATABASE peer")
    env = {"BENCH_PG": stack.database_url("peer"), "BENCH_PG_PID": str(stack.postgres.running.pid)}
    printed = subprocess.check_output(["node", "load.js", "1"], cwd=folder, env=os.environ | env)
    figures = json.loads(printed.splitlines()[-1])
    return {"server": figures["node_ms"], "PostgreSQL": figures["pg_ms"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--peer", type=Path)
    peer = parser.parse_args().peer
    plays = {"Gridlock": play_by_posts, "Gridlock, both seats streaming": play_by_streams}
    with production_stack() as stack:
        web = stack.web()
        costs = {
            name: asyncio.run(milliseconds_per_move(stack, web, play))
            for name, play in plays.items()
        }
        web.stop()
        if peer:
            costs["boardgame.io"] = peer_milliseconds(stack, peer)
    for name, cost in costs.items():
        parts = ", ".join(f"{part} {spent:.2f}" for part, spent in cost.items())
        total = sum(cost.values())
        ratio = ""
        # The peer's seats always listen, so only that way of playing compares with it.
        if peer and plays.get(name) is play_by_streams:
            ratio = f"; {total / sum(costs['boardgame.io'].values()):.2f} of the peer"
        print(f"{name}: {total:.2f} ms a move ({parts}){ratio}")


if __name__ == "__main__":
    main()
