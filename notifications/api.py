from typing import Any

from django.utils.translation import gettext as _
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.serializers import Serializer

from accounts.credentials.authentication import caller
from common.api.bodies import Body, checked_body
from common.api.fields import Boolean, Text
from common.api.routes import Refused, Section
from common.errors import malformed
from gateway.address_rule import MOST_URL_CHARACTERS
from notifications import devices, limits, looking, preferences
from notifications.keys import public_site_key
from notifications.models import Device
from notifications.shapes import Looking, NotificationSettings, PushedDevice

NOTIFICATIONS = Section("Notifications")
_PEOPLE_ONLY = Refused(403, "people_only", "An agent polls, or has a callback.")


class _Switches(Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        """A misspelt switch must not seem to have been switched off."""
        if isinstance(data, dict) and not data.keys() <= self.fields.keys():
            raise ValidationError([_("The switches are %s.") % ", ".join(self.fields)])
        return super().to_internal_value(data)


class PushChanges(_Switches):
    turn = Boolean(required=False)
    lowClock = Boolean(required=False)
    challenge = Boolean(required=False)
    round = Boolean(required=False)
    waiting = Boolean(required=False)


class MailChanges(_Switches):
    turn = Boolean(required=False)
    deadline = Boolean(required=False)


class NotificationsBody(Body):
    push = PushChanges(required=False)
    mail = MailChanges(required=False)
    example = {"mail": {"turn": False}}


class BrowserKeys(Serializer[Any]):
    p256dh = Text(max_length=100)
    auth = Text(max_length=100)


class DeviceBody(Body):
    token = Text(required=False, max_length=limits.MOST_TOKEN_CHARACTERS)
    platform = Text(required=False, max_length=40)
    endpoint = Text(required=False, max_length=MOST_URL_CHARACTERS)
    keys = BrowserKeys(required=False)
    example = {"token": "740f4707bebcf74f9b7c25d48e335894", "platform": "apns"}


class LookingBody(Body):
    looking = Boolean(default=True)
    gameId = Text(required=False, max_length=50)
    example = {"looking": True, "gameId": "k3Jq9xTa"}


@NOTIFICATIONS.route("GET /me/notifications", "getNotifications", refusals=[_PEOPLE_ONLY])
def notification_settings(request: Request) -> NotificationSettings:
    """What the caller is told of, and where."""
    preferences.check_is_human(me := caller(request))
    switches = preferences.switches_of(me)
    return {
        "push": switches["push"],
        "mail": switches["mail"],
        "mailTo": preferences.mail_address_of(me),
        "webPushKey": public_site_key(),
        "devices": [_as_json(each, request) for each in me.devices.order_by("added_at")],
    }


@NOTIFICATIONS.route(
    "PATCH /me/notifications", "setNotifications", body=NotificationsBody, refusals=[_PEOPLE_ONLY]
)
def change_settings(request: Request) -> NotificationSettings:
    """Switch kinds of notification on or off.

    Those that aren't named stay as they are.
    """
    preferences.set_switches(caller(request), checked_body(request, NotificationsBody))
    return notification_settings(request)


@NOTIFICATIONS.route(
    "POST /me/devices",
    "addDevice",
    status=201,
    body=DeviceBody,
    ignores=["expirationTime"],
    refusals=[_PEOPLE_ONLY, Refused(409, "provider_off", "The host has no push service for apps.")],
)
def add_device(request: Request) -> PushedDevice:
    """Get pushes on this device, until its session ends.

    An app sends `token` and `platform`, at each launch. A browser sends its `PushSubscription`,
    which has `endpoint` and `keys`. Pushes are in this request's `Accept-Language`.
    """
    body, me = checked_body(request, DeviceBody), caller(request)
    if body.keys() == {"token", "platform"}:
        return _as_json(devices.add_app(request._request, me, **body), request)
    if body.keys() == {"endpoint", "keys"}:
        return _as_json(devices.add_browser(request._request, me, **body), request)
    raise malformed(_("Send either token and platform, or endpoint and keys."))


@NOTIFICATIONS.route(
    "DELETE /me/devices/{deviceId}",
    "removeDevice",
    refusals=[_PEOPLE_ONLY, Refused(404, "not_found", "You have no such device.")],
)
def remove_device(request: Request, device_id: str) -> None:
    """Stop the pushes to one of the caller's devices."""
    devices.remove_device(caller(request), device_id)


@NOTIFICATIONS.route("PUT /me/looking", "setLooking", body=LookingBody, refusals=[_PEOPLE_ONLY])
def set_looking(request: Request) -> Looking:
    """Say that the player is looking, or has just stopped.

    Repeat it every 10 seconds. Notifications wait meanwhile, and a turn in `gameId` counts as seen.
    """
    body, me = checked_body(request, LookingBody), caller(request)
    if is_heeded := looking.note_looking(me, body.get("gameId", ""), is_looking=body["looking"]):
        preferences.note_language(request._request, me)
    return {"isHeeded": is_heeded}


def _as_json(device: Device, request: Request) -> PushedDevice:
    return {
        "deviceId": device.pk,
        "kind": device.type,
        "name": device.name,
        "language": device.language,
        "addedAt": device.added_at,
        "isThisOne": device.session_key == devices.session_key_of(request._request),
    }
