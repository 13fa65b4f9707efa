"""Games between house bots, played at once instead of at their usual pace."""

from typing import Any

from django.db import transaction

from matches.bots.processes import think
from matches.play.snapshots import Snapshot, read_snapshot
from matches.play.table import Table

# Few enough that the lock is held no longer than for a handful of ordinary moves.
MOVES_AT_ONCE = 40


def play_out(game_id: str, stand_in: str = "") -> None:
    """Returns when the game is over. A worker may move for these bots too, and no harm is done.

    `stand_in` is the bot that moves for a demo's agent.
    """
    while not (snapshot := read_snapshot(game_id)).game.is_over:
        moves = _think_ahead(snapshot, stand_in)
        with transaction.atomic():
            table = Table.lock(game_id)
            if table.game.revision == snapshot.game.revision:
                for seat, move in moves:
                    table.play(table.seats[seat], move)
                table.save()
        if table.game.is_over:
            return


def _think_ahead(snapshot: Snapshot, stand_in: str) -> list[tuple[int, dict[str, Any]]]:
    if not all(seat.player.is_bot or (stand_in and seat.player.is_demo) for seat in snapshot.seats):
        raise ValueError(f"Game {snapshot.game.pk} is not between house bots.")
    position = snapshot.position
    moves: list[tuple[int, dict[str, Any]]] = []
    while position.to_move and len(moves) < MOVES_AT_ONCE:
        seat = snapshot.seats[position.to_move[0]]
        move = think(seat.player.bot_level or stand_in, position.turn(seat.number))
        position.play(seat.number, move)
        moves.append((seat.number, move))
    return moves
