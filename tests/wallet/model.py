"""What a wallet should hold, as plain lists and sums. Expired credits just stay in their lot."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count

ORDER = ["subscription", "earned", "purchased"]
_serials = count()


@dataclass(eq=False)
class Lot:
    bucket: str
    credits: int
    ends: datetime | None
    serial: int = field(default_factory=lambda: next(_serials))
    withdrawn: int = 0
    owed: int = 0
    paid_by: dict = field(default_factory=dict)


class Book:
    def __init__(self, clock):
        self.clock, self.lots, self.claims, self.ads = clock, [], set(), Counter()
        self.bonus = self.grant("earned", 50, 90)

    @property
    def debt(self):
        return sum(lot.owed for lot in self.lots)

    def is_live(self, lot):
        return lot.ends is None or lot.ends > self.clock.now

    def live(self, buckets=ORDER):
        lots = [lot for lot in self.lots if lot.bucket in buckets and self.is_live(lot)]
        return sorted(lots, key=lambda lot: (ORDER.index(lot.bucket), lot.ends or 0, lot.serial))

    def holds(self, buckets=ORDER):
        return sum(lot.credits for lot in self.live(buckets))

    def grant(self, bucket, amount, days):
        return self.open(bucket, amount, self.clock.now + timedelta(days=days) if days else None)

    def open(self, bucket, amount, ends):
        self.lots.append(Lot(bucket, amount, ends))
        return self.lots[-1]

    def take(self, amount, lots):
        shares = []
        for lot in lots:
            if share := min(amount, lot.credits):
                lot.credits -= share
                amount -= share
                shares.append((lot, share))
        return shares

    def pay_debt(self):
        for debtor in self.lots:
            for lot, share in self.take(debtor.owed, self.live()):
                debtor.owed -= share
                if lot is not debtor:
                    debtor.paid_by[lot] = debtor.paid_by.pop(lot, 0) + share

    def withdraw(self, lot, total):
        change, lot.withdrawn = total - lot.withdrawn, total
        if change >= 0:
            lot.owed += change - sum(share for _lot, share in self.take(change, [lot]))
            return
        cancelled = min(-change, lot.owed)
        lot.owed, left = lot.owed - cancelled, -change - cancelled
        for payer in reversed(lot.paid_by):
            share = min(left, lot.paid_by[payer])
            lot.paid_by[payer] -= share
            payer.credits += share
            left -= share
        lot.credits += left

    def run_of_claims(self, last):
        """The days in a row that end with `last`."""
        return (
            {last} | self.run_of_claims(last - timedelta(days=1)) if last in self.claims else set()
        )

    def absorb(self, other):
        bonuses = sorted([self.bonus, other.bonus], key=lambda lot: lot.serial)
        self.take(50, [lot for lot in bonuses if self.is_live(lot)])
        self.lots = sorted(self.lots + other.lots, key=lambda lot: lot.serial)
        self.claims = {
            day
            for book in (self, other)
            for day in book.run_of_claims(max(book.claims, default=None))
        }
        self.ads += other.ads
