"""Which lots pay."""

from collections.abc import Iterable

from django.utils import timezone

from wallet.models import Bucket, Lot, Wallet

LOTS_READ_AT_ONCE = 8

Move = tuple[Lot, int]
"""A lot, and what it gains or loses."""


def draw(wallet: Wallet, amount: int, buckets: Iterable[Bucket]) -> tuple[list[Move], int]:
    """What to take from which lots, and how much that comes to: less than `amount` if that is all
    there is. Writes nothing."""
    now = timezone.now()
    moves: list[Move] = []
    owed = amount
    for bucket in buckets:
        lots = Lot.objects.filter(wallet=wallet).spendable(bucket, now)
        start, size = 0, LOTS_READ_AT_ONCE
        while owed:
            batch = list(lots[start : start + size])
            for lot in batch:
                if share := min(owed, lot.remaining):
                    moves.append((lot, -share))
                    owed -= share
            if len(batch) < size:
                break
            start, size = start + size, size * 2
    return moves, amount - owed
