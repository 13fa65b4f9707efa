"""Finds what has lately happened to people who can be reached, so that a move need tell nobody.

Each look goes back over the last minute, for what was slow to commit. Finding a thing twice is
harmless.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Notice, Player
from common.background import heartbeats
from matches.models import Game, Seat, Series
from matches.play.snapshots import read_snapshot
from matches.play.time_control import TimeControl
from notifications.delivery.failures import or_give_up
from notifications.delivery.timing import GRACE, falls_due
from notifications.looking import TIME_CONTROL
from notifications.models import BEFORE_ANY_TURN, MAIL_KINDS, Device, Kind, Notification
from notifications.preferences import confirmed_addresses

FOUND_AT_ONCE = 100
LOOKED_UNTIL = "notifications"
_OVERLAP = timedelta(minutes=1)
_NOTED_EVERY = timedelta(seconds=5)
_KIND_OF_NOTICE = {
    "challenge": (Kind.CHALLENGE, "challengeId"),
    "tournament_starting": (Kind.EVENT_START, "tournamentId"),
}

_has_device = Exists(Device.objects.filter(player=OuterRef("player")))
_has_address = Exists(confirmed_addresses().filter(user=OuterRef("player")))
_theirs = Notification.objects.filter(player=OuterRef("player"))


def find_news() -> bool:
    """True if there is more to find."""
    now, noted = timezone.now(), heartbeats.last_beat(LOOKED_UNTIL)
    since = min(noted or now, now) - _OVERLAP
    # A game's start is found before its first turn, which then needs no push of its own.
    if any(find(since) >= FOUND_AT_ONCE for find in (_find_starts, _find_notices, _find_turns)):
        return True
    if noted is None or abs(now - noted) > _NOTED_EVERY:
        heartbeats.beat(LOOKED_UNTIL)
    return False


def catch_up(player: Player) -> None:
    """They have just become reachable. Turns that began earlier are still owed their warnings."""
    for game_id, player_id in _unnoted_turns(Seat.objects.filter(player=player)):
        _note_turn(game_id, player_id, is_news=False)


def _find_starts(since: datetime) -> int:
    begun = Game.objects.filter(status=Game.Status.ACTIVE, created_at__gt=since)
    if not begun.exists():
        return 0
    is_called = Q(game__series__kind=Series.Kind.EVENT, game__number=1) | Q(is_expected=True)
    noted = _theirs.filter(about=OuterRef("game"), kind__in=(Kind.ROUND, Kind.WAITING))
    can_be_reached = Q(_has_device) | Q(_has_address, is_expected=True)
    seats = Seat.objects.filter(is_called, can_be_reached, ~Exists(noted), game__in=begun)
    found = seats.order_by().select_related("game__series")[:FOUND_AT_ONCE]
    for seat in found:
        _note_start(seat)
    return len(found)


@transaction.atomic
def _note_start(seat: Seat) -> None:
    game, began_at = seat.game, seat.game.created_at
    kind = Kind.ROUND if game.series.kind == Series.Kind.EVENT else Kind.WAITING
    _note(seat.player_id, kind, game.pk, 0, began_at, began_at + GRACE)
    if seat.is_expected and game.series.time_control.is_slow:
        due_at = falls_due(Kind.TURN_MAIL, began_at, game.waits_until)
        _note(seat.player_id, Kind.TURN_MAIL, game.pk, BEFORE_ANY_TURN, began_at, due_at)


def _find_notices(since: datetime) -> int:
    notices = Notice.objects.filter(created_at__gt=since, event__in=_KIND_OF_NOTICE)
    if not notices.exists():
        return 0
    kinds = [kind for kind, _key in _KIND_OF_NOTICE.values()]
    noted = _theirs.filter(kind__in=kinds, occasion=OuterRef("pk"))
    found = notices.filter(_has_device, ~Exists(noted)).order_by("-pk")[:FOUND_AT_ONCE]
    new = 0
    for notice in found:
        kind, key = _KIND_OF_NOTICE[notice.event]
        at = notice.created_at
        new += _note(notice.player_id, kind, notice.details[key], notice.pk, at, at + GRACE)
    return new


def _find_turns(since: datetime) -> int:
    seats = Seat.objects.filter(awaited_since__isnull=False, awaited_since__gt=since)
    if not seats.exists():
        return 0
    found = _unnoted_turns(seats)[:FOUND_AT_ONCE]
    for game_id, player_id in found:
        with or_give_up(f"a turn in {game_id}"):
            _note_turn(game_id, player_id)
    return len(found)


def _unnoted_turns(seats: QuerySet[Seat]) -> list[tuple[str, str]]:
    noted = _theirs.filter(
        about=OuterRef("game"), kind=Kind.TURN, awaited_since=OuterRef("awaited_since")
    )
    rows = (
        seats.filter(awaited_since__isnull=False, game__waits_until=None)
        .filter(player__kind__in=Player.HUMAN_KINDS)
        .filter(_has_device | _has_address, ~Exists(noted))
        .exclude(game__series__kind__in=Series.PRACTICE_KINDS)
        .annotate(has_device=_has_device)
        .order_by("awaited_since")
        .values_list("game", "player", "has_device", *TIME_CONTROL)
    )
    return [
        (game_id, player_id)
        for game_id, player_id, has_device, *clock in rows
        if has_device or TimeControl(*clock).is_slow
    ]


def _note_turn(game_id: str, player_id: str, *, is_news: bool = True) -> None:
    snapshot = read_snapshot(game_id)
    seat = next((each for each in snapshot.seats if each.player_id == player_id), None)
    if seat is None or (began_at := seat.awaited_since) is None:
        return
    kinds: Sequence[Kind] = (Kind.TURN, Kind.LOW_CLOCK)
    if snapshot.series.time_control.is_slow:
        kinds = (*kinds, *MAIL_KINDS)
    turn, deadline = snapshot.position.turn_number, snapshot.clock.deadline_of(seat.number)
    with transaction.atomic():
        for kind in kinds:
            due_at = falls_due(kind, began_at, deadline) if is_news or kind != Kind.TURN else None
            _note(player_id, kind, game_id, turn, began_at, due_at)
        marker = Notification.objects.filter(player=player_id, about=game_id, kind=Kind.TURN)
        marker.update(awaited_since=began_at)


def _note(
    player_id: str,
    kind: Kind,
    about: str,
    occasion: int,
    began_at: datetime,
    due_at: datetime | None,
) -> bool:
    """False if this occasion, or a later one, was noted already."""
    fresh = {"occasion": occasion, "began_at": began_at, "due_at": due_at}
    row, is_new = Notification.objects.get_or_create(
        player_id=player_id, about=about, kind=kind, defaults=fresh
    )
    earlier = Notification.objects.filter(pk=row.pk, occasion__lt=occasion)
    return is_new or bool(earlier.update(**fresh, told_at=None, tries=0))
