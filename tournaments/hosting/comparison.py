"""An event in which a host compares their own agents rates its entrants by its games alone."""

from collections.abc import Iterator

from matches.models import Game
from tournaments.models import Entry, Pairing
from tournaments.record import Record
from tournaments.rules.strengths import Strength, strengths
from tournaments.shared_record import once_for

_SCORE_BY_RESULT = {"1-0": 1.0, "0-1": 0.0, "draw": 0.5}
_SCORE_BY_WINNER = {0: 1.0, 1: 0.0, None: 0.5}


def ratings_in(record: Record) -> dict[int, Strength]:
    """By entry. It is empty unless two or more of the host's agents have entered."""
    event = record.tournament
    owners = [entry.player.owner_id for entry in record.entries.values()]
    if not event.is_hosted or owners.count(event.organiser_id) < 2:
        return {}
    return once_for(record, _fitted)


def best_first(record: Record) -> list[tuple[Entry, Strength]]:
    rated = [(record.entries[key], each) for key, each in ratings_in(record).items()]
    return sorted(rated, key=lambda row: -row[1].rating)


def _fitted(record: Record) -> dict[int, Strength]:
    return strengths(_games_in(record))


def _games_in(record: Record) -> Iterator[tuple[int, int, float]]:
    """Byes and no-shows say nothing of strength. A corrected match counts as one game."""
    by_series: dict[str | None, tuple[int, int]] = {}
    matches: Iterator[Pairing] = (each for rows in record.pairings.values() for each in rows)
    for each in matches:
        if each.b_id is None or not each.played or each.result not in _SCORE_BY_RESULT:
            continue
        if each.corrected:
            yield each.a_id, each.b_id, _SCORE_BY_RESULT[each.result]
        else:
            by_series[each.series_id] = (each.a_id, each.b_id)
    finished = Game.objects.filter(
        series__pairing__round__tournament=record.tournament, status=Game.Status.FINISHED
    )
    for series_id, winner in finished.order_by("pk").values_list("series", "winning_side"):
        if sides := by_series.get(series_id):
            yield *sides, _SCORE_BY_WINNER[winner]
