"""The request that carries a push. Each try asks afresh whether it is still true, and wanted."""

import time
from dataclasses import dataclass
from email.utils import parseaddr
from hashlib import sha256

from django.conf import settings
from django.utils import timezone, translation
from django.utils.text import Truncator
from yarl import URL

from common.api.json import write_json
from notifications.delivery.news import News, held_until, news_of
from notifications.devices import is_signed_in, may_push_to
from notifications.keys import site_key
from notifications.models import Device, Push
from notifications.preferences import preferences_of, switch_for
from notifications.pushing.claims import Claim
from notifications.shapes import AppPush, PushedWords
from toolkit.signing import signed_headers

# With these, the longest names in any script fit the 4 KiB that every push service takes.
MOST_TITLE_CHARACTERS, MOST_BODY_CHARACTERS = 200, 400
_URGENT_SECONDS = 3600
_SIGNATURE_SECONDS = 12 * 3600


@dataclass(frozen=True)
class Parcel:
    claim: Claim
    device: Device
    tries: int
    url: URL
    headers: dict[str, str]
    body: bytes


def pack(claim: Claim) -> Parcel | None:
    """None if there is nothing to send now. The push has then been dropped, or put off."""
    push = claim.row.select_related("notification__player", "device").first()
    news = None
    if push and _is_wanted(push):
        with translation.override(push.device.language):
            news = news_of(push.notification)
    if push is None or news is None:
        claim.row.delete()
        return None
    if later := held_until(push.notification, news):
        claim.row.update(holder="", due_at=later)
        return None
    address = _for_app if push.device.type == Device.Type.APP else _for_browser
    return Parcel(claim, push.device, push.tries, *address(push, news))


def _is_wanted(push: Push) -> bool:
    device, notification = push.device, push.notification
    is_app = device.type == Device.Type.APP
    if not (is_signed_in(device) and (is_app or may_push_to(device.address))):
        Device.objects.filter(pk=device.pk, added_at=device.added_at).delete()
        return False
    return (
        push.occasion == notification.occasion
        and device.player_id == notification.player_id
        and switch_for(notification.kind) not in preferences_of(notification.player).switched_off
        and (not is_app or bool(settings.GRIDLOCK_APP_PUSH_URL))
    )


def _words(push: Push, news: News) -> PushedWords:
    return {
        "kind": switch_for(push.notification.kind),
        "title": Truncator(news.title).chars(MOST_TITLE_CHARACTERS),
        "body": Truncator(news.body).chars(MOST_BODY_CHARACTERS),
        "url": settings.GRIDLOCK_URL + news.path,
        "tag": news.path,
        "language": push.device.language,
        "expiresAt": news.expires_at,
    }


def _for_browser(push: Push, news: News) -> tuple[URL, dict[str, str], bytes]:
    # Only a courier needs these. Their own sending would follow redirects, and read any reply.
    from py_vapid import Vapid
    from pywebpush import WebPusher

    url = URL(push.device.address)
    pusher = WebPusher({"endpoint": push.device.address, "keys": push.device.keys})
    claims = {"aud": str(url.origin()), "exp": int(time.time()) + _SIGNATURE_SECONDS}
    seconds = max(int((news.expires_at - timezone.now()).total_seconds()), 0)
    headers = {
        **Vapid(site_key(), conf={"no-strict": True}).sign({**claims, "sub": _contact()}),
        "Content-Type": "application/octet-stream",
        "Content-Encoding": "aes128gcm",
        "TTL": str(seconds),
        "Urgency": "high" if seconds < _URGENT_SECONDS else "normal",
        # While a phone is off, its service keeps only the latest word of each game.
        "Topic": sha256(f"{push.device_id}{news.path}".encode()).hexdigest()[:32],
    }
    return url, headers, pusher.encode(write_json(_words(push, news)))["body"]


def _for_app(push: Push, news: News) -> tuple[URL, dict[str, str], bytes]:
    device = push.device
    message: AppPush = {
        "event": "notification",
        "playerId": device.player_id,
        "device": {"deviceId": device.pk, "token": device.address, "platform": device.name},
        **_words(push, news),
        "gameId": news.game_id,
        "challengeId": news.challenge_id,
        "tournamentId": news.tournament_id,
    }
    body, secret = write_json(message), settings.GRIDLOCK_APP_PUSH_SECRET
    signature = signed_headers(secret, f"notification_{push.pk}", int(time.time()), body)
    headers = {"Content-Type": "application/json", **signature}
    return URL(settings.GRIDLOCK_APP_PUSH_URL), headers, body


def _contact() -> str:
    """Whom a push service's staff can write to about this site."""
    if settings.GRIDLOCK_URL.startswith("https://"):
        return str(settings.GRIDLOCK_URL)
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
