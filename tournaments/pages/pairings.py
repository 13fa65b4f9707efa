"""Which of an event's matches its page lists."""

from typing import Any

from django.core.paginator import Paginator

from tournaments.listings import games_by_series
from tournaments.models import Pairing, Round
from tournaments.pages import tables, wording
from tournaments.record import Record

BOUTS_ON_A_PAGE = 24


def pairings_of(record: Record, own: set[int], asked: str, number: str | None) -> dict[str, Any]:
    """One page of one round, with the reader's own matches first."""
    rounds = [*record.table_rounds, *record.playoff[: tables.rounds_not_drawn(record)]]
    if not rounds:
        return {}
    shown: Round = next((each for each in rounds if str(each.number) == asked), rounds[-1])
    event, pairings = record.tournament, record.pairings[shown.number]
    maps = wording.map_names(event)
    if event.system.is_continuous:
        # The latest first, and those in play before them.
        pairings = sorted(pairings, key=lambda p: (bool(p.result) or event.is_over, -p.board))
        rounds, maps = [], []
    pairings = sorted(pairings, key=lambda p: own.isdisjoint((p.a_id, p.b_id)))
    page = Paginator(pairings, BOUTS_ON_A_PAGE).get_page(number)
    games = games_by_series(Pairing.objects.filter(pk__in=[each.pk for each in page]))
    return {
        "rounds": rounds,
        "shown": shown,
        "shown_map": not event.map_bans and maps and maps[(shown.number - 1) % len(maps)],
        "bouts": [tables.bout_of(p, record, games, is_playoff=shown.is_playoff) for p in page],
        "bouts_page": page,
    }
