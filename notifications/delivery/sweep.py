"""Decides on each notification that is due: it is dropped, put off, or left for the couriers."""

import threading

from django.db import transaction
from django.utils import timezone

from common.background import live
from common.web import rate_limits
from notifications import limits
from notifications.delivery.failures import or_give_up
from notifications.delivery.finding import find_news
from notifications.delivery.news import News, held_until, news_of
from notifications.devices import service_of
from notifications.models import MAIL_KINDS, Notification, Push
from notifications.preferences import preferences_of, switch_for

TOPIC = "notifications"
"""Tells couriers to look now."""
DECIDED_AT_ONCE = 100

_sweeping = threading.Lock()


def sweep() -> bool:
    """True if there is more to do. It takes one thread of a worker, and calls no other server."""
    if not _sweeping.acquire(blocking=False):
        return False
    try:
        has_more = find_news()
        due = Notification.objects.filter(due_at__lte=timezone.now()).exclude(kind__in=MAIL_KINDS)
        batch = due.select_related("player").order_by("due_at", "pk")[:DECIDED_AT_ONCE]
        for notification in batch:
            with or_give_up(str(notification), notification.if_pending):
                _decide(notification)
        return has_more or len(batch) == DECIDED_AT_ONCE
    finally:
        _sweeping.release()


def _decide(notification: Notification) -> None:
    player = notification.player
    devices = list(player.devices.all())
    is_wanted = devices and switch_for(notification.kind) not in preferences_of(player).switched_off
    news = news_of(notification) if is_wanted else None
    later = news and held_until(notification, news)
    if news is None or later or _is_pestering(notification, news):
        notification.if_pending.update(due_at=later)
        return
    with transaction.atomic():
        if notification.if_pending.update(due_at=None, told_at=timezone.now()):
            Push.objects.bulk_create(
                Push(
                    notification=notification,
                    occasion=notification.occasion,
                    device=device,
                    recipient=player.pk,
                    service=service_of(device),
                    due_at=timezone.now(),
                )
                for device in devices
            )
            live.announce(TOPIC)


def _is_pestering(notification: Notification, news: News) -> bool:
    """A challenge that is withdrawn and sent again must not ring a phone all night."""
    if news.sender_id is None:
        return False
    key = f"challenges-pushed:{news.sender_id}:{notification.player_id}"
    if rate_limits.seconds_to_wait(key):
        return True
    rate_limits.count(key, limits.CHALLENGES_PUSHED)
    return False
