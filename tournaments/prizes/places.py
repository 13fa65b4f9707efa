"""Final places: by how far each went in the playoff, then by the table. Level players share one."""

from itertools import groupby

from django.db.models import F

from tournaments.models import Entry, Pairing, Tournament
from tournaments.record import Record

BOTH_LOST = Pairing.Outcome.BOTH_LOST


def fix_places(tournament: Tournament) -> None:
    record = Record(tournament)
    places = _places(record)
    moved = [entry for entry in record.entries.values() if entry.place != places.get(entry.pk)]
    for entry in moved:
        entry.place = places.get(entry.pk)
    # As an upsert: a bulk update of thousands of rows is one vast CASE.
    Entry.objects.bulk_create(
        moved, update_conflicts=True, unique_fields=["id"], update_fields=["place"]
    )


def vacate_place(entry: Entry) -> None:
    """Those below move up one. Nothing else about the stored places changes."""
    if entry.place is not None:
        below = Entry.objects.filter(tournament=entry.tournament_id, place__gt=entry.place)
        below.update(place=F("place") - 1)
        entry.place = None
        entry.save(update_fields=["place"])


def _places(record: Record) -> dict[int, int]:
    """Only for those who are still in, and have something to be placed by."""
    went, passed_over = _playoff_runs(record)
    has_played = {
        key
        for each in record.swiss
        for pairing in record.pairings[each.number]
        if pairing.played and pairing.result != BOTH_LOST
        for key in (pairing.a_id, pairing.b_id)
    }
    merits = {
        row.key: (-went.get(row.key, 0), row.rank)
        for row in record.table
        if record.entries[row.key].is_active
        and row.key not in passed_over
        and (row.points or row.key in has_played or row.key in went)
    }
    places: dict[int, int] = {}
    for _merit, level in groupby(sorted(merits, key=merits.__getitem__), key=merits.__getitem__):
        places |= dict.fromkeys(level, len(places) + 1)
    return places


def _playoff_runs(record: Record) -> tuple[dict[int, int], set[int]]:
    """The stage that each seed earned, from 1; and those who went out in a match that both lost."""
    last = {
        key: (stage, pairing)
        for stage, each in enumerate(record.playoff, 1)
        for pairing in record.pairings[each.number]
        for key in (pairing.a_id, pairing.b_id)
        if key
    }
    went = {key: stage + (pairing.goes_through == key) for key, (stage, pairing) in last.items()}
    both_lost = {key for key, (_stage, p) in last.items() if p.b_id and p.result == BOTH_LOST}
    return went, both_lost
