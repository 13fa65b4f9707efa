"""An event as its room sees it. It holds nothing that a spectator may not know."""

from datetime import datetime
from typing import NamedTuple

from django.utils.functional import cached_property

from matches.listings import as_listed
from matches.models import Game, Seat
from tournaments.access import games_of
from tournaments.entering.check_in import present
from tournaments.listings import games_by_series
from tournaments.models import Entry, Pairing, Tournament
from tournaments.pages.bouts import Bout, bout_of
from tournaments.record import Record

MOST_BOARDS = 16
MOST_AWAITED = 3
PODIUM_PLACES = 3
MOST_NAMES_ON_A_STEP = 4


class Row(NamedTuple):
    entry: Entry
    rank: int | None
    points: int


class Step(NamedTuple):
    place: int
    entries: list[Entry]
    more: int


class Room:
    def __init__(self, record: Record) -> None:
        self.record, self.event = record, record.tournament

    @cached_property
    def entrants(self) -> list[Entry]:
        """The latest first, since whoever has just come in is looking for their name."""
        return [entry for entry in reversed(self.record.entries.values()) if entry.is_active]

    @cached_property
    def checked_in(self) -> set[int]:
        if not self.event.check_in_is_open:
            return set()
        return set(present(self.event).values_list("pk", flat=True))

    @cached_property
    def pairings(self) -> list[Pairing]:
        """The latest round's. Where play never stops, only those in play."""
        if self.event.is_over:
            return []
        latest = self.record.pairings.get(self.event.rounds_paired, [])
        return [each for each in latest if not (each.result and self.event.system.is_continuous)]

    @cached_property
    def in_play(self) -> list[Pairing]:
        return [each for each in self.pairings if each.b_id and not each.result]

    @cached_property
    def on_boards(self) -> list[Pairing]:
        """A finished match keeps its place while there is room, so the others don't jump about."""
        if not self.in_play:
            return []
        begun = (each for each in self.pairings if each.series_id)
        shown = sorted(begun, key=lambda each: bool(each.result))[:MOST_BOARDS]
        return sorted(shown, key=lambda each: each.board)

    def boards(self) -> list[Game]:
        series = [each.series_id or "" for each in self.on_boards]
        games = as_listed(games_of(self.event)).filter(series__in=series).order_by("number")
        latest = {game.series_id: game for game in games}
        return [latest[each] for each in series if each in latest]

    def bouts(self, rows: slice) -> list[Bout]:
        shown = self.pairings[rows]
        games = games_by_series(Pairing.objects.filter(pk__in=[each.pk for each in shown]))
        is_playoff = self.event.playoff_has_started
        return [bout_of(each, self.record, games, is_playoff=is_playoff) for each in shown]

    def awaited(self) -> list[Seat]:
        """Who is holding up the round: those who have been on the move for longest."""
        if not self.in_play or self.event.system.is_continuous:
            return []
        seats = Seat.objects.filter(
            awaited_since__isnull=False,
            game__series__pairing__round=self.in_play[0].round_id,
            game__series__pairing__result="",
        )
        return list(seats.select_related("player").order_by("awaited_since")[:MOST_AWAITED])

    @cached_property
    def table(self) -> list[Row]:
        """Once it is over, by final place, which a bracket may have changed."""
        if self.event.is_coming or self.event.status == Tournament.Status.CANCELLED:
            return []
        entries = self.record.entries
        rows = [
            Row(entries[row.key], row.rank, row.points)
            for row in self.record.table
            if entries[row.key].takes_room
        ]
        if not self.event.is_over:
            return rows
        placed = (row._replace(rank=row.entry.place) for row in rows)
        return sorted(placed, key=lambda row: (row.rank is None, row.rank or 0))

    @cached_property
    def podium(self) -> list[Step]:
        if not self.event.is_over:
            return []
        steps = []
        for place in range(1, PODIUM_PLACES + 1):
            if level := [row.entry for row in self.table if row.rank == place]:
                named = level[:MOST_NAMES_ON_A_STEP]
                steps.append(Step(place, named, len(level) - len(named)))
        return steps

    @property
    def round_ends_at(self) -> datetime | None:
        event = self.event
        return event.ends_at if event.system.is_continuous else event.round_ends_at
