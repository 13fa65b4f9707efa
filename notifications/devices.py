"""The browsers and apps that a player is pushed on. Each belongs to the session that added it."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from yarl import URL

from accounts.credentials.identity import TOKEN_HEADER, player_in_session
from accounts.models import Player
from common.errors import Refusal, malformed, not_found
from common.web import rate_limits
from gateway.address_rule import fault_in_url
from notifications import limits
from notifications.delivery.finding import catch_up
from notifications.keys import checked_browser_keys
from notifications.models import Device
from notifications.preferences import check_is_human, language_of

# A browser also names those that it descends from, so the first match counts.
_BROWSERS = {"Edg": "Edge", "OPR": "Opera", "Firefox": "Firefox", "Chrome": "Chrome"}
_BROWSERS |= {"Safari": "Safari"}
_SYSTEMS = ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")


def add_browser(
    request: HttpRequest, player: Player, endpoint: str, keys: Mapping[str, str]
) -> Device:
    check_is_human(player)
    if not may_push_to(endpoint):
        raise malformed(_("endpoint: a push service has a public HTTPS address."))
    name = _browser_in(request.headers.get("User-Agent", ""))
    return _add(request, player, Device.Type.BROWSER, endpoint, name, checked_browser_keys(keys))


def add_app(request: HttpRequest, player: Player, token: str, platform: str) -> Device:
    check_is_human(player)
    if not settings.GRIDLOCK_APP_PUSH_URL:
        raise Refusal(409, "provider_off", _("This site sends no pushes to apps."))
    return _add(request, player, Device.Type.APP, token, platform, {})


def remove_device(player: Player, device_id: str) -> None:
    check_is_human(player)
    if not player.devices.filter(pk=device_id).delete()[0]:
        raise not_found(_("You have no such device."))


def may_push_to(endpoint: str) -> bool:
    return fault_in_url(endpoint, is_local=settings.GRIDLOCK_IS_LOCAL) is None


def service_of(device: Device) -> str:
    if device.type == Device.Type.APP:
        return Device.Type.APP.value
    return URL(device.address).host_port_subcomponent or ""


def session_key_of(request: HttpRequest) -> str:
    """The key that the request came with, which signing in has by now replaced."""
    return request.headers.get(TOKEN_HEADER) or request.COOKIES.get(
        settings.SESSION_COOKIE_NAME, ""
    )


def is_signed_in(device: Device) -> bool:
    """A session may also end far away: by a new password, a merge, or growing old."""
    player = player_in_session(SessionStore(device.session_key))
    return player is not None and player.pk == device.player_id


def follow_session(request: HttpRequest | None, **_signal: Any) -> None:
    """Signing in, or changing the password, gives a session a new key."""
    if request and (old := session_key_of(request)) and (new := request.session.session_key):
        Device.objects.filter(session_key=old).update(session_key=new)


def end_with_session(request: HttpRequest, **_signal: Any) -> None:
    Device.objects.filter(session_key=request.session.session_key or "").delete()


def clear_signed_out_devices() -> None:
    alive = Session.objects.filter(
        expire_date__gt=timezone.now(), session_key=OuterRef("session_key")
    )
    Device.objects.exclude(Exists(alive)).delete()


def keep_newest(player: Player) -> None:
    oldest = player.devices.order_by("-added_at").values_list("pk", flat=True)
    Device.objects.filter(pk__in=list(oldest[limits.MOST_DEVICES :])).delete()


def _add(
    request: HttpRequest,
    player: Player,
    device_type: Device.Type,
    address: str,
    name: str,
    keys: Mapping[str, str],
) -> Device:
    """A session has one device, and an address belongs to whoever gave it last."""
    rate_limits.limit(f"devices:{player.pk}", limits.NEW_DEVICES)
    session_key = session_key_of(request)
    device, _is_new = Device.objects.update_or_create(
        address_digest=sha256(f"{device_type} {address}".encode()).hexdigest(),
        defaults={
            "player": player,
            "session_key": session_key,
            "type": device_type,
            "name": name,
            "address": address,
            "keys": keys,
            "language": language_of(request),
            "added_at": timezone.now(),
        },
    )
    Device.objects.filter(session_key=session_key, added_at__lt=device.added_at).delete()
    keep_newest(player)
    catch_up(player)
    return device


def _browser_in(user_agent: str) -> str:
    browser = next((name for mark, name in _BROWSERS.items() if mark in user_agent), "")
    system = next((name for name in _SYSTEMS if name in user_agent), "")
    return ", ".join(filter(None, (browser, system)))
