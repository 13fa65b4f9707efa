"""Does the export of games need more memory as it grows? Compares 500 games with 5,000.

    python -m benchmarks.export_memory

It makes a throwaway database, and exits with 1 if the ratio is over the target.
"""

import argparse
import gc
import sys
import tracemalloc

from django.db import transaction
from django.test import Client, override_settings

from benchmarks.wallet_growth import throwaway_database

TARGET = 1.2
ACTIONS = 12
REASONING = "It keeps the centre, and leaves no line open. " * 20


def played_game() -> str:
    from gateway.agents import register_agent
    from matches.play.moves import make_move, resign
    from matches.setup.entrants import entrant_for
    from matches.setup.practice import start_practice
    from matches.setup.terms import Proposal

    agent = register_agent("Exported", {"version": "1"}).agent.player
    host = entrant_for(agent)
    snapshot = start_practice(host, [host], Proposal("ultimate", options={"variant": "classic"}))
    for _ in range(ACTIONS):
        seat = snapshot.seats[snapshot.position.to_move[0]]
        move = {**snapshot.position.valid_moves(seat.number)[0], "reasoning": REASONING}
        snapshot = make_move(agent, snapshot.game.pk, move, seat.nonce, seat.number)
    return resign(agent, snapshot.game.pk).game.pk


def copy_game(game_id: str, copies: int) -> None:
    from common.db.ids import new_id
    from matches.models import Action, Game, Remark, Seat

    game = Game.objects.select_related("series").get(pk=game_id)
    series, actions = game.series, list(game.actions.all())
    remarks = list(Remark.objects.filter(seat__game=game).select_related("seat"))
    seats = list(game.seats.all())
    with transaction.atomic():
        for _ in range(copies):
            series.pk = new_id()
            series.save(force_insert=True)
            game.pk, game.series = new_id(), series
            game.save(force_insert=True)
            for seat in seats:
                seat.pk, seat.game = None, game
            for action in actions:
                action.pk, action.game = None, game
            Seat.objects.bulk_create(seats)
            Action.objects.bulk_create(actions)
            for remark in remarks:
                remark.pk, remark.seat = None, seats[remark.seat.number]
            Remark.objects.bulk_create(remarks)


def peak_of_export() -> int:
    client, lines, size = Client(), 0, 0
    gc.collect()  # Both exports then start at the same point of the collector's cycle.
    tracemalloc.start()
    for line in client.get("/api/v1/games/export"):
        lines, size = lines + 1, size + len(line)
    peak = tracemalloc.get_traced_memory()[1]
    gc.collect()
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    print(f"{lines:,} games, {size / 1e6:.1f} MB sent: a peak of {peak / 1e6:.2f} MB")
    print(f"  {kept / 1e6:.2f} MB is left once garbage is collected")
    return peak


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500, help="in the smaller export")
    games = parser.parse_args().games
    with throwaway_database(), override_settings(ALLOWED_HOSTS=["*"], DEBUG=False):
        game_id = played_game()
        Client().get("/api/v1/games/export").getvalue()  # Imports and caches are not its cost.
        copy_game(game_id, games - 1)
        small = peak_of_export()
        copy_game(game_id, 9 * games)
        ratio = peak_of_export() / small
    print(f"Ten times the games take {ratio:.2f} times the memory. The target is {TARGET}.")
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
