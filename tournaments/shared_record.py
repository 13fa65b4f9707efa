"""A large event's record is read once for all of a process's readers, who must not change it."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar, cast

from django.utils import timezone

from common.background.shared_work import one_at_a_time
from tournaments.models import Tournament
from tournaments.record import Record

FEWEST_ENTRIES_SHARED, FEWEST_MATCHES_SHARED = 100, 500
# A player's new name makes no new revision.
KEPT = timedelta(seconds=10)
MOST_LAG = timedelta(seconds=2)

Value = TypeVar("Value")

_records: dict[str, Record] = {}


def is_shared(record: Record) -> bool:
    matches = sum(map(len, record.pairings.values()))
    return len(record.entries) >= FEWEST_ENTRIES_SHARED or matches >= FEWEST_MATCHES_SHARED


def shared_record(tournament: Tournament, *, may_lag: bool = False) -> Record:
    """With `may_lag` it can be of the revision before, since results may come many a second."""
    with one_at_a_time(f"record:{tournament.pk}"):
        now = timezone.now()
        for key, each in _records.copy().items():
            if abs(now - each.read_at) > KEPT:
                _records.pop(key, None)
        if (record := _records.get(tournament.pk)) and (
            record.tournament.revision >= tournament.revision
            or (may_lag and now - record.read_at < MOST_LAG)
        ):
            return record
        record = Record(tournament)
        if is_shared(record):
            _ = record.table
            _records[tournament.pk] = record
        return record


def once_for(record: Record, work_out: Callable[[Record], Value], stamp: int = 0) -> Value:
    """Worked out once for the record's readers, and again when `stamp` changes. Don't change it."""
    if not is_shared(record):
        return work_out(record)
    with one_at_a_time(f"{work_out.__name__}:{record.tournament.pk}"):
        known = record.worked_out.get(work_out)
        if known is None or known[0] != stamp:
            known = record.worked_out[work_out] = stamp, work_out(record)
        return cast("Value", known[1])
