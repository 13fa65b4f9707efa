"""A large event's record is read once for all of a process's readers, who must not change it."""

from datetime import timedelta

from django.utils import timezone

from common.background.shared_work import one_at_a_time
from tournaments.models import Tournament
from tournaments.record import Record

FEWEST_ENTRIES_SHARED = 100
# A player's new name makes no new revision.
KEPT = timedelta(seconds=10)
MOST_LAG = timedelta(seconds=2)

_records: dict[str, Record] = {}


def is_shared(record: Record) -> bool:
    return len(record.entries) >= FEWEST_ENTRIES_SHARED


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
