"""What the daily sums count, and adding to them."""

from collections import Counter
from collections.abc import Mapping
from datetime import UTC, date, datetime
from enum import StrEnum, auto
from typing import Any, NamedTuple

from portal.models import DailySum, Share


class Measure(StrEnum):
    # By store, product and currency. Money is in the currency's minor unit.
    SOLD = auto()
    PAID = auto()
    REFUNDS = auto()
    REFUNDED = auto()
    DISPUTES = auto()
    DISPUTED = auto()
    TAX = auto()
    NET = auto()
    # By the day on which each last paid before, so that any dates count a payer once.
    PAYERS = auto()
    NEW_PASSES = auto()
    RENEWALS = auto()
    # The change in the number of players who hold a pass.
    PASS_HOLDERS = auto()
    # By whether they are people or agents. RETURNED is on the day of their first move.
    ACTIVE = auto()
    STARTED = auto()
    RETURNED = auto()
    # By what became of the slot, on the day that it was reserved.
    ADS = auto()
    # By the kind of transfer; and the change in each bucket, and in debt.
    CREDITS_IN = auto()
    CREDITS_OUT = auto()
    HELD = auto()


class Line(NamedTuple):
    measure: str
    day: date
    subject: str = ""
    is_test: bool = False
    product: int = 0
    currency: str = ""


Sums = Counter[Line]


def day_of(moment: datetime) -> date:
    return moment.astimezone(UTC).date()


def add(sums: Sums) -> None:
    """The caller holds the summing lock."""
    totals = {line: value for line, value in sums.items() if value}
    stored = DailySum.objects.filter(
        measure__in={line.measure for line in totals}, day__in={line.day for line in totals}
    )
    for row in stored.values_list(*Line._fields, "value"):
        if (line := Line(*row[:-1])) in totals:
            totals[line] += row[-1]
    DailySum.objects.bulk_create(
        (DailySum(**line._asdict(), value=value) for line, value in totals.items()),
        update_conflicts=True,
        unique_fields=Line._fields,
        update_fields=["value"],
    )


def replace_shares(shares: Mapping[str, Sums]) -> None:
    """Takes out what each source put in before, and puts in what it comes to now."""
    difference, before = Sums(), Share.objects.filter(source__in=shares)
    for share in before:
        for value, measure, day, *rest in share.lines:
            difference[Line(measure, date.fromisoformat(day), *rest)] -= value
    for sums in shares.values():
        difference.update(sums)
    add(difference)
    before.delete()
    Share.objects.bulk_create(
        Share(source=source, lines=_as_json(sums)) for source, sums in shares.items() if sums
    )


def _as_json(sums: Sums) -> list[list[Any]]:
    return [
        [value, line.measure, line.day.isoformat(), *line[2:]]
        for line, value in sums.items()
        if value
    ]
