"""What awaits a player: its turns as they stand, and the notices that it hasn't had."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import BigIntegerField, Max, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Notice, Player
from common.db.locks import locked
from gateway import limits
from gateway.events import PING, Event, event_as_text, event_for
from gateway.polling.cursors import Cursor, turn_mark
from matches.models import Seat
from matches.play.snapshots import Snapshot
from matches.play.turn_forms import TurnForm
from matches.play.turns import Turn, turn_for
from toolkit.turn_forms import turn_as_text

_NOT_YET_READ = 2**62


@dataclass(frozen=True)
class News:
    seats: list[tuple[Snapshot, Seat]]
    notices: list[Notice]
    cursor: Cursor

    def turns(self) -> list[Turn]:
        return [turn_for(snapshot, seat) for snapshot, seat in self.seats]

    def events(self) -> list[Event]:
        return [event_for(notice) for notice in self.notices]

    def as_json(self, form: TurnForm) -> dict[str, Any]:
        turns = [form.as_json(turn) for turn in self.turns()]
        return {"turns": turns, "events": self.events(), "cursor": str(self.cursor)}

    def as_text(self) -> str:
        events = [event_as_text(event_for(notice), notice.player_id) for notice in self.notices]
        parts = [*events, *map(turn_as_text, self.turns())]
        body = "\n---\n\n".join(parts) or "Nothing awaits you.\n"
        return f"{body}\nCursor: {self.cursor}\n"


def news_for(player: Player, after: Cursor) -> News:
    notices = _notices_after(player, after.serial)
    seats = _awaited_seats(player)
    serial = max([after.serial, *(notice.serial or 0 for notice in notices)])
    marks = frozenset(turn_mark(seat.pk, seat.nonce) for _snapshot, seat in seats)
    return News(seats, notices, Cursor(serial, marks))


def standing_of(player_ids: Collection[str]) -> dict[str, Cursor]:
    """In one query, the cursor that each of these players would get if it polled now."""
    awaited = Seat.objects.filter(player__in=player_ids, awaited_since__isnull=False)
    latest = Max(Coalesce("serial", _NOT_YET_READ, output_field=BigIntegerField()))
    noticed = _polled_notices().filter(player__in=player_ids).values("player")
    rows = (
        awaited.order_by()
        .values_list("player", "pk", "nonce")
        .union(noticed.values_list("player", Value(0)).annotate(latest=latest), all=True)
    )
    serials: dict[str, int] = {}
    marks: dict[str, set[str]] = defaultdict(set)
    for player_id, seat_id, number in rows:
        if seat_id:
            marks[player_id].add(turn_mark(seat_id, number))
        else:
            serials[player_id] = number
    return {each: Cursor(serials.get(each, 0), frozenset(marks[each])) for each in player_ids}


def _awaited_seats(player: Player) -> list[tuple[Snapshot, Seat]]:
    """Longest waiting first. It is one statement, so no turn is older than its nonce."""
    awaited = player.seats.filter(awaited_since__isnull=False).order_by("awaited_since")
    games = awaited.values("game")[: limits.MOST_TURNS_PER_POLL]
    by_game: dict[str, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(game__in=games).select_related("player", "game__series"):
        by_game[seat.game_id].append(seat)
    snapshots = [Snapshot(seats[0].game, seats) for seats in by_game.values()]
    own = [(each, seat) for each in snapshots for seat in each.seats_of(player)]
    waiting = [(each, seat) for each, seat in own if seat.awaited_since]
    return sorted(waiting, key=lambda pair: (pair[1].awaited_since, pair[1].number))


def _polled_notices() -> QuerySet[Notice]:
    since = timezone.now() - limits.EVENTS_POLLED_FOR
    return Notice.objects.filter(created_at__gt=since).exclude(event=PING)


def _notices_after(player: Player, serial: int) -> list[Notice]:
    own = _polled_notices().filter(player=player)
    if own.filter(serial=None).exists():
        _give_serials(player, own)
    return list(own.filter(serial__gt=serial).order_by("serial")[: limits.MOST_EVENTS_PER_POLL])


@transaction.atomic
def _give_serials(player: Player, own: QuerySet[Notice]) -> None:
    """Under the lock, so that a lower serial never commits after a higher one."""
    locked(Player.objects.filter(pk=player.pk)).values("pk").get()
    # The clock keeps serials rising after older notices have been cleared away.
    by_clock = int(timezone.now().timestamp() * 1e6)
    last = max(by_clock, player.notices.aggregate(last=Max("serial", default=0))["last"])
    unread = list(own.filter(serial=None).order_by("pk").only("pk"))
    for serial, notice in enumerate(unread, start=last + 1):
        notice.serial = serial
    Notice.objects.bulk_update(unread, ["serial"], batch_size=200)
