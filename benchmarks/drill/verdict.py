"""What must be true after the drill, and of its backup."""

import subprocess
from collections.abc import Iterator
from itertools import pairwise

import psycopg

from benchmarks.drill.faults import OUTAGE_SECONDS
from benchmarks.drill.users import BANK_SECONDS, INCREMENT_SECONDS, PACK_CREDITS, Users
from benchmarks.stack import Stack, postgres_program
from matches.models import Action, Game, Seat
from tournaments.models import Pairing, Tournament
from wallet.ledger.balances import buckets_of

AUDITS = ("audit_games", "audit_wallets", "audit_ratings")
# A stall too short to count as an outage is charged, as is the time that an agent takes to poll.
MOST_CHARGED_SECONDS = OUTAGE_SECONDS / 2
COMPARED_TABLES = ("accounts_player", "matches_action", "wallet_entry", "tournaments_pairing")


def findings(stack: Stack, users: Users) -> dict[str, bool]:
    """A failed audit ends the drill, with its own message."""
    print(*map(stack.manage, AUDITS), sep="", end="")
    logged = {(row.game_id, row.number): row.move for row in Action.objects.all()}
    moves, purchases = users.acknowledged_moves, users.acknowledged_purchases
    games = Game.objects.count()
    statuses = list(Tournament.objects.values_list("status", flat=True))
    return {
        f"All {len(moves)} acknowledged moves are in the log": all(
            logged.get((game_id, number)) == move for game_id, number, move in moves
        ),
        f"{users.pushes_answered} pushed turns were answered": users.pushes_answered > 0,
        f"{purchases} acknowledged purchases were each granted once": purchases > 0
        and buckets_of(users.buyer)["purchased"] == purchases * PACK_CREDITS,
        "Nobody was timed out": not Action.objects.exclude(kind=Action.Kind.MOVE).exists(),
        **_banks_were_spared(),
        f"Both events and their {games} games finished": statuses == ["finished"] * 2
        and Game.objects.filter(status="finished").count() == games,
        "The arena counted just the games that ended in time": _arena_counts_truly(users),
        "Nobody in the arena had two games at once": _arena_never_overlapped(users),
        "A backup restores whole, migrates and passes the audits": _backup_restores(stack),
    }


def _banks_were_spared() -> dict[str, bool]:
    charges = list(_bank_charges())
    interrupted = sum(taken >= OUTAGE_SECONDS for taken, _charged in charges)
    most = max((charged for _taken, charged in charges), default=0)
    dearest = f"No outage was charged: the dearest of {len(charges)} moves cost {most:.1f} s"
    return {
        f"{interrupted} banks were running through an outage": interrupted > 0,
        dearest: 0 < most < MOST_CHARGED_SECONDS,
    }


def _bank_charges() -> Iterator[tuple[float, float]]:
    """For each move with a bank: the seconds that it took, and those that it cost."""
    held: dict[tuple[str, int], float] = {}
    for move in Action.objects.filter(kind=Action.Kind.MOVE).order_by("number"):
        if move.bank is not None:
            before = held.get((move.game_id, move.seat), BANK_SECONDS)
            held[move.game_id, move.seat] = move.bank
            yield move.seconds or 0, before + INCREMENT_SECONDS - move.bank


def _arena_counts_truly(users: Users) -> bool:
    users.arena.refresh_from_db()
    matches = Pairing.objects.filter(round__tournament=users.arena)
    in_time = matches.filter(series__games__ended_at__lte=users.arena.ends_at)
    return set(in_time) == set(matches.exclude(result=""))


def _arena_never_overlapped(users: Users) -> bool:
    seats = Seat.objects.filter(game__series__pairing__round__tournament=users.arena)
    in_turn = seats.select_related("game").order_by("player", "game__created_at")
    return all(
        seat.game.ended_at and seat.game.ended_at <= later.game.created_at
        for seat, later in pairwise(in_turn)
        if seat.player_id == later.player_id
    )


def _backup_restores(stack: Stack) -> bool:
    live, copy = stack.database_url("postgres"), stack.database_url("restored")
    backup = str(stack.folder / "gridlock.dump")
    subprocess.run([postgres_program("pg_dump"), "-Fc", "--file", backup, live], check=True)
    with psycopg.connect(live, autocommit=True) as postgres:
        postgres.execute("CREATE DATABASE restored")
    restore = [postgres_program("pg_restore"), "--no-owner", "--dbname", copy, backup]
    subprocess.run(restore, check=True)
    for command in ("migrate", *AUDITS):
        stack.manage(command, DATABASE_URL=copy)
    return _contents(live) == _contents(copy)


def _contents(url: str) -> list[object]:
    with psycopg.connect(url) as postgres:
        return [
            postgres.execute(f"SELECT * FROM {table} ORDER BY id").fetchall()
            for table in COMPARED_TABLES
        ]
