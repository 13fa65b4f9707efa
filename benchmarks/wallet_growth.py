"""Does a wallet get slower as it grows? Compares one of 100,000 entries with one of 100.

    python benchmarks/wallet_growth.py
    DATABASE_URL=postgres://user@host/name python benchmarks/wallet_growth.py

It makes a throwaway database, and exits with 1 if a ratio is over the target.
"""

import os
import statistics
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

import django
from django.db import connection, transaction
from django.utils import timezone

if TYPE_CHECKING:
    from accounts.models import Player

SMALL, LARGE = 100, 100_000
ROUNDS = 200
TARGET = 1.5
PAGE = 20
LOT_SIZE = 100


@contextmanager
def throwaway_database() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
        os.environ.update(GRIDLOCK_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="gridlock.settings")
        os.environ["GRIDLOCK_MODE"] = "local"
        django.setup()
        name = f"wallet_growth_{uuid4().hex[:8]}"
        is_file = connection.vendor == "sqlite"
        connection.settings_dict["TEST"]["NAME"] = f"{folder}/{name}" if is_file else name
        original = connection.settings_dict["NAME"]
        connection.creation.create_test_db(verbosity=0, serialize=False)
        try:
            yield
        finally:
            connection.creation.destroy_test_db(original, verbosity=0)


@transaction.atomic
def player_with(entries: int) -> "Player":
    """Half of the lots are used up, and half are still live: far more than play would leave.

    The rows are inserted in bulk, for speed. The audit then vouches for them.
    """
    from accounts.models import Player
    from wallet.models import Entry, Lot, Transfer, Wallet

    player = Player.objects.create_user(f"Entries{entries}")
    count = round(entries / 3)  # A grant is two entries, and every other lot has a spend of two.

    def transfers(kind: str, amount: int, how_many: int) -> list[Transfer]:
        return Transfer.objects.bulk_create(
            Transfer(wallet_id=player.pk, key=uuid4().hex, kind=kind, amount=amount, label=kind)
            for _ in range(how_many)
        )

    grants, spends = transfers("daily", LOT_SIZE, count), transfers("spend", -LOT_SIZE, count // 2)
    lots = Lot.objects.bulk_create(
        Lot(
            wallet_id=player.pk,
            source=source,
            bucket="earned",
            granted=LOT_SIZE,
            remaining=0 if number < len(spends) else LOT_SIZE,
            expires_at=timezone.now() + timedelta(days=1, minutes=number),
        )
        for number, source in enumerate(grants)
    )
    Entry.objects.bulk_create(
        entry
        for house, rows in (("rewards", grants), ("spent", spends))
        for transfer, lot in zip(rows, lots, strict=False)
        for entry in (
            Entry(transfer=transfer, account="lot", lot=lot, amount=transfer.amount),
            Entry(transfer=transfer, account=house, amount=-transfer.amount),
        )
    )
    Wallet.objects.filter(pk=player.pk).update(earned=sum(lot.remaining for lot in lots))
    return player


def median_milliseconds(*calls: Callable[[], object]) -> list[float]:
    """The calls take turns, so that a busy machine slows them alike."""
    samples: list[list[float]] = [[] for _ in calls]
    for _ in range(ROUNDS):
        for call, times in zip(calls, samples, strict=True):
            start = time.perf_counter()
            call()
            times.append(1000 * (time.perf_counter() - start))
    return [statistics.median(times) for times in samples]


def audit_peak_kib() -> float:
    from wallet.ledger.audit import audit_wallets

    audit_wallets()  # The first run also builds the queries.
    tracemalloc.start()
    audit_wallets()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1024


def measure() -> dict[str, list[float]]:
    from wallet.ledger.balances import balance_of, history_of
    from wallet.ledger.spending import spend

    def spend_one(player: "Player") -> None:
        spend(player, 1, key=uuid4().hex, label="spend", link="", reference="benchmark")

    small = player_with(SMALL)
    small_peak = audit_peak_kib()
    large = player_with(LARGE)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")  # As autovacuum would have, by this size.
    operations: dict[str, Callable[[Player], object]] = {
        "balance, ms": balance_of,
        "page of history, ms": partial(history_of, cursor=None, size=PAGE),
        "spend, ms": spend_one,
    }
    figures = {
        name: median_milliseconds(partial(operation, small), partial(operation, large))
        for name, operation in operations.items()
    }
    return {**figures, "audit's memory, KiB": [small_peak, audit_peak_kib()]}


def main() -> int:
    with throwaway_database():
        figures = measure()
    print(f"{connection.display_name:<22}{SMALL:>10,}{LARGE:>10,}{'ratio':>8}")
    for name, (small, large) in figures.items():
        print(f"{name:<22}{small:>10.2f}{large:>10.2f}{large / small:>8.2f}")
    return int(any(large / small > TARGET for small, large in figures.values()))


if __name__ == "__main__":
    sys.exit(main())
