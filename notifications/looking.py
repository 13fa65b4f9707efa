"""Who is looking. Pages and apps say so, since a stream stays open in a hidden tab or a pocket."""

from datetime import datetime, timedelta

from django.db.models import Max
from django.utils import timezone

from accounts.models import Player
from common.web import rate_limits
from matches.play.time_control import TimeControl
from notifications import limits
from notifications.models import Glance, Kind, Notification
from notifications.preferences import check_is_human, mail_address_of

GLANCE_LASTS = timedelta(seconds=15)
NEXT_PAGE_OPENS_IN = timedelta(seconds=3)
# Every page shows a challenge, or an event's start, at its next poll of the inbox.
INBOX_SHOWS_IN = timedelta(seconds=5)

_ON_EVERY_PAGE = (Kind.CHALLENGE, Kind.EVENT_START)
_WARNINGS = (Kind.LOW_CLOCK, Kind.DEADLINE_MAIL)
TIME_CONTROL = tuple(f"game__series__{name}" for name in TimeControl._fields)


def note_looking(player: Player, game_id: str, *, is_looking: bool) -> bool:
    """False, and nothing is kept, if nothing could be sent to them anyway."""
    check_is_human(player)
    rate_limits.limit(f"glances:{player.pk}", limits.GLANCES)
    playing = dict(_clocks_of(player))
    has_slow_game = any(clock.is_slow for clock in playing.values())
    if not (player.devices.exists() or (has_slow_game and mail_address_of(player))):
        return False
    now = timezone.now()
    until = now + (GLANCE_LASTS if is_looking else NEXT_PAGE_OPENS_IN)
    own_game = game_id if game_id in playing else ""
    Glance.objects.bulk_create(
        [Glance(player=player, game_id=own_game, seen_at=now, until=until)],
        update_conflicts=True,
        unique_fields=["player", "game_id"],
        update_fields=["seen_at", "until"],
    )
    if not is_looking:
        held = Notification.objects.filter(player=player, due_at__range=(until, now + GLANCE_LASTS))
        held.update(due_at=until)
    return True


def has_seen(notification: Notification) -> bool:
    """A warning is of time passing, so having seen the turn is no reason to spare it."""
    if notification.kind in _WARNINGS:
        return False
    glances, since = Glance.objects.filter(player=notification.player_id), notification.began_at
    if notification.kind in _ON_EVERY_PAGE:
        return glances.filter(seen_at__gte=since + INBOX_SHOWS_IN).exists()
    return glances.filter(game_id=notification.about, seen_at__gte=since).exists()


def looking_until(notification: Notification) -> datetime | None:
    """Any page holds a notification back. Only a game's own page shows its clock, though."""
    glances = Glance.objects.filter(player=notification.player_id)
    if notification.kind in _WARNINGS:
        glances = glances.filter(game_id=notification.about)
    until: datetime | None = glances.aggregate(last=Max("until"))["last"]
    return until if until and until > timezone.now() else None


def _clocks_of(player: Player) -> list[tuple[str, TimeControl]]:
    rows = player.seats.in_play().order_by().values_list("game", *TIME_CONTROL)
    return [(game_id, TimeControl(*clock)) for game_id, *clock in rows]
