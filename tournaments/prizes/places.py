"""Final places: by how far each went in a bracket, then by the table. Level players share one."""

from itertools import groupby

from django.db.models import F

from tournaments.formats import elimination
from tournaments.formats.facts import Facts
from tournaments.models import Entry, Tournament
from tournaments.record import Record
from tournaments.rules.standings import Standing


def fix_places(tournament: Tournament) -> None:
    record = Record(tournament)
    places = _places(record.facts, record.table)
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


def _places(facts: Facts, table: list[Standing]) -> dict[int, int]:
    """Only for those who are still in, and have something to be placed by."""
    runs, passed_over = elimination.runs(facts), elimination.passed_over(facts)
    has_played = {
        key
        for match in facts.matches
        if match.played and match.result != elimination.BOTH_LOST
        for key in match.sides
    }
    merits = {
        row.key: (runs.get(row.key, (0, 0)), -row.rank)
        for row in table
        if facts.entrants[row.key].is_in
        and row.key not in passed_over
        and (row.points or row.key in has_played or row.key in runs)
    }
    places: dict[int, int] = {}
    best_first = sorted(merits, key=merits.__getitem__, reverse=True)
    for _merit, level in groupby(best_first, key=merits.__getitem__):
        places |= dict.fromkeys(level, len(places) + 1)
    return places
