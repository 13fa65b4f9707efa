"""Every call to RevenueCat."""

from http import HTTPStatus

import requests
from django.conf import settings

from common.web.outward import OutsideService
from wallet.providers.revenuecat.objects import Subscriber, SubscriberReply
from wallet.store.calls import ProviderDown, calling

NAME = "revenuecat"
LABEL = "RevenueCat"
TIMEOUT_SECONDS = 10
SERVICE = OutsideService(LABEL, timeout_seconds=TIMEOUT_SECONDS)


def subscriber(app_user_id: str) -> Subscriber:
    with calling(NAME, SERVICE, "read a subscriber"):
        return SubscriberReply.parse(_send("GET", app_user_id).content).subscriber


def delete_subscriber(app_user_id: str) -> None:
    with calling(NAME, SERVICE, "delete a subscriber"):
        _send("DELETE", app_user_id)


def _send(method: str, app_user_id: str) -> requests.Response:
    try:
        response = requests.request(
            method,
            f"{settings.REVENUECAT_API_BASE}/v1/subscribers/{app_user_id}",
            headers={"Authorization": f"Bearer {settings.REVENUECAT_API_KEY}"},
            timeout=TIMEOUT_SECONDS,
        )
    except requests.RequestException as error:
        raise ProviderDown(LABEL, type(error).__name__) from None
    is_gone_already = method == "DELETE" and response.status_code == HTTPStatus.NOT_FOUND
    if not (response.ok or is_gone_already):
        raise ProviderDown(LABEL, f"{response.status_code}: {response.text}")
    return response
