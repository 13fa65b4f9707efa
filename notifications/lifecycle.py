"""What becomes of notifications when accounts merge, leave or are exported, and with time."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from accounts.models import Player
from common.background.host_clock import bring_forward
from matches.models import Seat
from notifications import devices, limits
from notifications.delivery.finding import catch_up
from notifications.models import Device, Glance, Notification, Preferences, Push
from notifications.preferences import SWITCHES, preferences_of, set_switches, switches_of
from notifications.shapes import ExportedNotifications

PERSONAL = (Device, Glance, Notification, Preferences)


def merge_notifications(source: Player, target: Player, **_signal: Any) -> None:
    """What either had switched off stays off, and what either was told is not told again."""
    if off := preferences_of(source).switched_off:
        changes = {
            channel: {name: False for name, kind in kinds.items() if kind in off}
            for channel, kinds in SWITCHES.items()
        }
        set_switches(target, changes)
    source.devices.update(player=target)
    devices.keep_newest(target)
    for model, key in ((Notification, ("about", "kind")), (Glance, ("game_id",))):
        twin = model.objects.filter(player=target, **{name: OuterRef(name) for name in key})
        model.objects.filter(~Exists(twin), player=source).update(player=target)
    erase_notifications([source])
    transaction.on_commit(partial(catch_up, target), robust=True)


def erase_notifications(players: Sequence[Player], **_signal: Any) -> None:
    for model in PERSONAL:
        model.objects.filter(player__in=players).delete()


def export_notifications(player: Player) -> ExportedNotifications | None:
    if not player.is_human:
        return None
    told = Notification.objects.filter(player=player, told_at__isnull=False).order_by("told_at")
    switches = switches_of(player)
    return {
        "push": switches["push"],
        "mail": switches["mail"],
        "mailLanguage": preferences_of(player).language or None,
        # Whoever had a device's address and keys could push to it.
        "devices": [
            {
                "name": each.name,
                "service": devices.service_of(each),
                "language": each.language,
                "addedAt": each.added_at,
            }
            for each in player.devices.order_by("added_at")
        ],
        "told": [{"kind": each.kind, "about": each.about, "at": each.told_at} for each in told],
        "lastLooked": [
            {"gameId": each.game_id or None, "at": each.seen_at}
            for each in Glance.objects.filter(player=player)
        ],
    }


def catch_up_with_address(email_address: Any, **_signal: Any) -> None:
    transaction.on_commit(partial(catch_up, email_address.user), robust=True)


def clear_old_rows() -> None:
    long_ago = timezone.now() - limits.ROWS_KEPT_FOR
    # With a large bank a turn can last longer than that, and it must not be told of twice.
    awaited = Seat.objects.filter(player=OuterRef("player"), awaited_since__isnull=False)
    glances = Glance.objects.filter(seen_at__lt=long_ago)
    glances.exclude(Exists(awaited.filter(game=OuterRef("game_id")))).delete()
    done = Notification.objects.filter(due_at=None, began_at__lt=long_ago, pushes=None)
    done.exclude(Exists(awaited.filter(game=OuterRef("about")))).delete()
    devices.clear_signed_out_devices()


def follow_clock_back(gap: timedelta, now: datetime, **_signal: Any) -> None:
    if gap < timedelta(0):
        for model, fields in (
            (Preferences, ("mailed_at", "mail_lease")),
            (Notification, ("began_at", "due_at")),
            (Glance, ("seen_at", "until")),
            (Push, ("due_at",)),
        ):
            for field in fields:
                bring_forward(model.objects.all(), field, gap, now)
