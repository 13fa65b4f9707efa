"""What awaits a player: its turns as they stand, and the notices that it hasn't had."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import cast

from django.db import transaction
from django.db.models import BigIntegerField, Max, QuerySet, Value
from django.db.models.functions import Coalesce
from django.utils import timezone
from orjson import Fragment

from accounts.models import Notice, Player
from common.api.json import write_json
from common.background.shared_work import with_rests
from common.db.locks import locked
from gateway import limits
from gateway.events import PING, event_as_text, event_for
from gateway.polling.cursors import Cursor, turn_mark
from gateway.shapes import TurnsAndEvents
from matches.models import Seat
from matches.play.attendance import attend
from matches.play.snapshots import Snapshot
from matches.play.turn_forms import TurnForm
from matches.play.turns import turn_for
from toolkit.shapes import Turn

_NOT_YET_READ = 2**62
_NEVER = datetime.max.replace(tzinfo=UTC)
_GAMES_READ_AT_ONCE = 10


@dataclass(frozen=True)
class News:
    form: TurnForm
    turns: list[bytes]
    notices: list[Notice]
    cursor: Cursor

    def body(self) -> bytes:
        if not self.form.text:
            turns = cast("list[Turn]", [*map(Fragment, self.turns)])  # They are JSON already.
            events = [event_for(each, self.form.language) for each in self.notices]
            return write_json(TurnsAndEvents(turns=turns, events=events, cursor=str(self.cursor)))
        told = [event_as_text(event_for(each), each.player_id).encode() for each in self.notices]
        body = b"\n---\n\n".join([*told, *self.turns]) or b"Nothing awaits you.\n"
        return body + f"\nCursor: {self.cursor}\n".encode()


def news_for(player: Player, after: Cursor, form: TurnForm) -> News:
    """Turns that don't fit are left out of the cursor too, so the next poll gives them at once."""
    notices = _notices_after(player, after.serial)
    awaited = _most_urgent_first(player, after)
    marks = set(after.turns & awaited.keys())
    turns: list[bytes] = []
    for read, awaited_seat in with_rests(_as_they_stand(list(awaited.values()))):
        snapshot = attend(read, player)
        seat = snapshot.seats[awaited_seat.number]
        turns.append(form.bytes_of(turn_for(snapshot, seat)))
        marks.add(turn_mark(seat.pk, seat.nonce))
        if sum(map(len, turns)) >= limits.FULL_POLL_BYTES:
            break
    serial = max([after.serial, *(notice.serial or 0 for notice in notices)])
    return News(form, turns, notices, Cursor(serial, frozenset(marks)))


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


def _most_urgent_first(player: Player, after: Cursor) -> dict[str, tuple[str, int]]:
    """Each awaited turn's game and seat, by its mark. Turns that the poller has had come last."""
    rows = (
        player.seats.filter(awaited_since__isnull=False)
        .order_by("awaited_since", "number")
        .values_list("pk", "nonce", "game", "number", "game__deadline")
    )
    turns = [(turn_mark(pk, nonce), game, seat, due) for pk, nonce, game, seat, due in rows]
    # The new turn that has waited longest always leads, so that short clocks starve no other.
    oldest = next((mark for mark, *_rest in turns if mark not in after.turns), None)
    turns.sort(key=lambda turn: (turn[0] in after.turns, turn[0] != oldest, turn[-1] or _NEVER))
    return {mark: (game_id, number) for mark, game_id, number, _deadline in turns}


def _as_they_stand(places: list[tuple[str, int]]) -> Iterator[tuple[Snapshot, Seat]]:
    """A few games are read at a time, in one statement, so no turn is older than its nonce."""
    while batch := places[:_GAMES_READ_AT_ONCE]:
        places, by_game = places[len(batch) :], defaultdict[str, list[Seat]](list)
        seats = Seat.objects.filter(game__in=[game_id for game_id, _number in batch])
        for seat in seats.select_related("player", "game__series"):
            by_game[seat.game_id].append(seat)
        for game_id, number in batch:
            if (seat := by_game[game_id][number]).awaited_since:
                yield Snapshot(seat.game, by_game[game_id]), seat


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
