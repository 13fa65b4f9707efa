"""How long a live game's bot takes to answer while reviews are being worked out.

    python -m benchmarks.review_delay [--local]

In production the bots' worker is the smallest there can be. It, or the whole local server, is
killed midway, and the reviews must still end as the engine's own do.
"""

import os
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import httpx

import engine
from benchmarks.stack import AS_PROXY, MANAGE, Process, free_port, production_stack, wait_for
from engine.review import findings_in

MOVES = 12
ACTIONS_REVIEWED = 14


@contextmanager
def site(is_local: bool) -> Iterator[tuple[Process, Process]]:
    """Its web process, and the one in which bots think."""
    if not is_local:
        with production_stack() as stack:
            stack.background("beat")
            stack.background("worker", "--queues", "celery", "--concurrency", "1")
            yield stack.web(), stack.background("worker", "--queues", "bots", "--concurrency", "1")
        return
    with tempfile.TemporaryDirectory() as folder:
        env = {"PATH": os.environ["PATH"], "GRIDLOCK_DATA_DIR": folder, "GRIDLOCK_MODE": "local"}
        command = [*MANAGE, "serve", "--no-demo", "--port", str(port := free_port())]
        server = Process(command, Path(folder, "serve.log"), port, env=env)
        try:
            yield server, server
        finally:
            server.stop()


def guest_of(web: Process) -> httpx.Client:
    url = f"http://127.0.0.1:{web.port}/api/v1"
    api = httpx.Client(base_url=url, headers=AS_PROXY, timeout=60, trust_env=False)
    api.headers["X-Session-Token"] = api.post("/guests").json()["sessionToken"]
    return api


def start(api: httpx.Client, game: str, opponent: str) -> str:
    started = api.post("/sandbox/create", json={"game": game, "opponent": opponent})
    return f"/games/{started.raise_for_status().json()['gameId']}"


def move(api: httpx.Client, path: str) -> None:
    turn = api.get(f"{path}/state").json()
    api.post(f"{path}/move", json={**engine.bot("random")(turn), "nonce": turn["nonce"]})


def finished_game(api: httpx.Client, game: str) -> str:
    """Of random moves, so that most need the second, longer look."""
    path = start(api, game, "self")
    for _action in range(ACTIONS_REVIEWED):
        move(api, path)
    api.post(f"{path}/resign")
    return path


def reply_times(api: httpx.Client) -> str:
    """Level 1 doesn't think, so all of its time is waiting."""
    path, waits = start(api, "ultimate", "level-1"), []
    for _move in range(MOVES):
        time.sleep(0.3)
        move(api, path)
        began = time.monotonic()
        while api.get(f"{path}/state").json()["event"] == "waiting":
            time.sleep(0.02)
        waits.append(time.monotonic() - began)
    return f"median {median(waits):.2f} s, longest {max(waits):.2f} s"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--local", action="store_true", help="default: production mode")
    with site(parser.parse_args().local) as (web, bots):
        player, askers = guest_of(web), {game: guest_of(web) for game in engine.games}
        paths = {game: finished_game(api, game) for game, api in askers.items()}

        def unready() -> int:
            reviews = (player.get(f"{path}/review").json() for path in paths.values())
            return sum(review["status"] != "ready" for review in reviews)

        reply_times(player)  # The workers may still be starting.
        print(f"Quiet: {reply_times(player)}")
        for game, api in askers.items():
            api.post(f"{paths[game]}/review").raise_for_status()
        print(f"Reviewing: {reply_times(player)}; {unready()} of {len(paths)} reviews still on")
        bots.stop()
        bots.start()
        wait_for(lambda: time.sleep(1) or not unready(), "the reviews", 600)  # type: ignore[func-returns-value]
        for game, path in paths.items():
            own = [*findings_in(player.get(f"{path}/replay").json())]
            is_same = player.get(f"{path}/review").json()["actions"] == own
            print(f"After the kill, {game} is {'the same as' if is_same else 'NOT'} the engine's")


if __name__ == "__main__":
    main()
