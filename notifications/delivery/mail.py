"""Mail about slow games. Each message is written as it is sent, and tells of all that wait.

It goes round the outbox, where it would grow stale, and hold up a password reset.
"""

import threading
from datetime import datetime

from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models import QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import ngettext

from accounts.models import Player
from common.background.due import lease
from common.background.mail import is_worth_retrying, mail_server, time_of_next_try
from notifications import limits
from notifications.delivery.failures import or_give_up
from notifications.delivery.news import News, held_until, news_of, time_left
from notifications.models import BEFORE_ANY_TURN, MAIL_KINDS, Kind, Notification, Preferences
from notifications.preferences import mail_address_of
from notifications.unsubscribing import unsubscribe_url

PLAYERS_AT_ONCE = 500

_sending = threading.Lock()


def send_due_mail() -> None:
    # A silent mail server gets one thread of a worker.
    if not _sending.acquire(blocking=False):
        return
    try:
        due = _pending().filter(due_at__lte=timezone.now()).order_by("tries", "due_at")
        for player_id in dict.fromkeys(due.values_list("player", flat=True)[:PLAYERS_AT_ONCE]):
            with or_give_up(f"mail for {player_id}", due.filter(player=player_id)):
                _in_turn(player_id)
    finally:
        _sending.release()


def _pending() -> QuerySet[Notification]:
    return Notification.objects.filter(kind__in=MAIL_KINDS, due_at__isnull=False)


def _in_turn(player_id: str) -> None:
    Preferences.objects.get_or_create(pk=player_id, defaults={"mail_lease": timezone.now()})
    row = Preferences.objects.filter(pk=player_id)
    with lease(row, "mail_lease") as ours:
        if ours and (preferences := row.select_related("player").first()):
            with translation.override(preferences.language or settings.LANGUAGE_CODE):
                _write_to(preferences)


def _write_to(preferences: Preferences) -> None:
    address = mail_address_of(preferences.player)
    told = _worth_telling(preferences, has_address=bool(address))
    if not (address and told):
        return
    message = _message(preferences.player, address, told)
    try:
        message.send()
    except Exception as error:
        if is_worth_retrying(error):
            for each in told:
                again = max(time_of_next_try(each.tries), told[each].due_at)
                each.if_pending.update(due_at=again, tries=each.tries + 1)
            return
    now = timezone.now()
    for each in told:
        each.if_pending.update(due_at=None, told_at=now)
    Preferences.objects.filter(pk=preferences.pk).update(mailed_at=now)


def _worth_telling(preferences: Preferences, *, has_address: bool) -> dict[Notification, News]:
    """Empty unless something is due. Then what would soon follow comes along."""
    now, is_due, worth = timezone.now(), False, {}
    for each in _pending().filter(player=preferences.pk).select_related("player"):
        has_come = each.due_at is not None and each.due_at <= now
        if each.kind in preferences.switched_off or not has_address:
            if has_come:
                each.if_pending.update(due_at=None)
        elif (news := news_of(each)) is None:
            each.if_pending.update(due_at=None)
        else:
            if has_come and (later := held_until(each, news) or _too_soon(each, preferences)):
                each.if_pending.update(due_at=later)
            elif has_come:
                is_due = True
            if _may_come_along(each, news, now):
                worth[each] = news
    return worth if is_due else {}


def _too_soon(notification: Notification, preferences: Preferences) -> datetime | None:
    if notification.kind != Kind.TURN_MAIL or preferences.mailed_at is None:
        return None
    allowed_at = preferences.mailed_at + limits.TURN_MAILS_APART
    return allowed_at if allowed_at > timezone.now() else None


def _may_come_along(notification: Notification, news: News, now: datetime) -> bool:
    """A warning may be early by a quarter of the notice that it gives."""
    is_near = news.due_at - now <= (news.expires_at - news.due_at) / 4
    return news.expires_at > now and (notification.kind == Kind.TURN_MAIL or is_near)


def _message(player: Player, address: str, told: dict[Notification, News]) -> EmailMessage:
    games = sorted({news.path: news for news in told.values()}.values(), key=lambda n: n.expires_at)
    count = len({each.about for each in told if each.kind == Kind.DEADLINE_MAIL})
    are_turns = all(each.occasion != BEFORE_ANY_TURN for each in told)
    if count:
        subject = ngettext(
            "Your time is running out in %d game", "Your time is running out in %d games", count
        )
    elif are_turns:
        count = len(games)
        subject = ngettext("It is your move in %d game", "It is your move in %d games", count)
    else:
        count = len(games)
        subject = ngettext("%d game is waiting for you", "%d games are waiting for you", count)
    site, leaving = settings.GRIDLOCK_URL, unsubscribe_url(player)
    context = {
        "player": player,
        "are_turns": are_turns,
        "games": [(news.body, time_left(news.expires_at), site + news.path) for news in games],
        "choices_url": site + reverse("notifications"),
        "unsubscribe_url": leaving,
    }
    return EmailMessage(
        settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + subject % count,
        render_to_string("notifications/mail.txt", context),
        to=[address],
        headers={
            "List-Unsubscribe": f"<{leaving}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
        connection=mail_server(),
    )
