"""How long does a free player wait in an arena of 256? From one game's end to the next's start.

    python -m benchmarks.arena_pairing [--entrants 256] [--seconds 40]

It starts its own services and two workers, and exits with 1 if anybody waits over two seconds.
The arena is rated, and already has 20 results for each entrant. Four games end each second, two
at a time, so that whoever is free has somebody other than their last opponent to play.
"""

import argparse
import os
import random
import statistics
import time
from datetime import timedelta
from itertools import pairwise
from typing import TYPE_CHECKING

import django

from benchmarks.stack import production_stack, wait_for

if TYPE_CHECKING:
    from tournaments.models import Tournament

MOST_SECONDS = 2.0
RESULTS_EACH = 20
SECONDS_BETWEEN_ENDINGS = 0.5


def open_arena(entrants: int) -> "Tournament":
    from django.utils import timezone

    from accounts.models import Player
    from tournaments.entering.imports import enter_free_of_charge
    from tournaments.planning.plans import create_tournament
    from tournaments.running.controls import start_round_now

    event = create_tournament(
        None,
        name="Benchmark",
        format="arena",
        minutes=60,
        game_name="ultimate",
        best_of=1,
        turn_seconds=600,
        capacity=entrants,
        starts_at=timezone.now() + timedelta(hours=1),
    )
    players = [Player.objects.create_user(f"Player{number}") for number in range(entrants)]
    enter_free_of_charge(event.pk, players, None)
    start_round_now(event.pk, None, 1)
    return event


def add_history(event: "Tournament") -> None:
    """Results with no games behind them, on boards below those that are in play."""
    from django.db.models import F

    from tournaments.changes import changing
    from tournaments.models import Pairing

    keys = list(event.entries.values_list("pk", flat=True))
    count = len(keys) * RESULTS_EACH // 2
    with changing(event.pk):
        only = event.rounds.get()
        only.pairings.update(board=F("board") + count)
        Pairing.objects.bulk_create(
            Pairing(round=only, board=board, a_id=a, b_id=b, result="1-0", played=True)
            for board, (a, b) in enumerate((random.sample(keys, 2) for _ in range(count)), 1)
        )


def measure(entrants: int, seconds: int) -> list[float]:
    from matches.models import Game, Seat
    from matches.play.moves import resign

    live = Game.objects.filter(status=Game.Status.ACTIVE)
    event, began = open_arena(entrants), time.monotonic()
    wait_for(lambda: live.count() == entrants // 2, "the first games")
    print(f"The first {entrants // 2} games had begun in {time.monotonic() - began:.1f} s")
    add_history(event)
    began = time.monotonic()
    for tick in range(int(seconds / SECONDS_BETWEEN_ENDINGS)):
        time.sleep(max(began + tick * SECONDS_BETWEEN_ENDINGS - time.monotonic(), 0))
        for game in live.order_by("?")[:2]:
            resign(random.choice(game.seats.all()).player, game.pk)
    wait_for(lambda: live.count() >= entrants // 2 - 1, "the last games", seconds=30)
    seats = Seat.objects.order_by("player", "game__created_at")
    spells = seats.values_list("player", "game__created_at", "game__ended_at")
    return [
        (next_began - ended).total_seconds()
        for (player, _began, ended), (next_player, next_began, _ended) in pairwise(spells)
        if player == next_player and ended
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=256)
    parser.add_argument("--seconds", type=int, default=40)
    asked = parser.parse_args()
    with production_stack() as stack:
        os.environ.update(stack.env, DJANGO_SETTINGS_MODULE="gridlock.settings")
        django.setup()
        from common.background import heartbeats

        for _worker in range(2):
            stack.background("worker", "--concurrency", "1")
        stack.background("beat")
        wait_for(lambda: heartbeats.is_alive(heartbeats.SWEEP), "the sweep")
        waits = measure(asked.entrants, asked.seconds)
    middle, longest = statistics.median(waits), max(waits)
    print(f"{len(waits)} waits: median {middle:.2f} s, longest {longest:.2f} s", end=" ")
    print(f"(at most {MOST_SECONDS:.0f})")
    raise SystemExit(longest > MOST_SECONDS)


if __name__ == "__main__":
    main()
