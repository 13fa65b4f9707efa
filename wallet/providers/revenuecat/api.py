"""Every call to RevenueCat."""

from collections.abc import Iterator
from http import HTTPStatus
from urllib.parse import urlencode

import requests
from django.conf import settings

from common.web.outward import OutsideService
from wallet.providers.revenuecat.objects import ListedPack, PackPage, Subscriber, SubscriberReply
from wallet.store.calls import ProviderDown, calling

NAME = "revenuecat"
LABEL = "RevenueCat"
TIMEOUT_SECONDS = 10
SERVICE = OutsideService(LABEL, timeout_seconds=TIMEOUT_SECONDS)


def subscriber(app_user_id: str) -> Subscriber:
    with calling(NAME, SERVICE, "read a subscriber"):
        response = _send("GET", f"/v1/subscribers/{app_user_id}", settings.REVENUECAT_API_KEY)
        return SubscriberReply.parse(response.content).subscriber


def delete_subscriber(app_user_id: str) -> None:
    path = f"/v1/subscribers/{app_user_id}"
    with calling(NAME, SERVICE, "delete a subscriber"):
        _send("DELETE", path, settings.REVENUECAT_API_KEY, may_be_unknown=True)


def packs_of(app_user_id: str) -> Iterator[ListedPack]:
    """From version 2 of the API, which has keys of its own."""
    project = settings.REVENUECAT_PROJECT_ID
    path: str | None = f"/v2/projects/{project}/customers/{app_user_id}/purchases"
    while path:
        with calling(NAME, SERVICE, "list a customer's packs"):
            page = PackPage.parse(_send("GET", path, settings.REVENUECAT_V2_API_KEY).content)
        yield from page.items
        after = page.items[-1].id if page.next_page and page.items else None
        path = after and f"{path.partition('?')[0]}?{urlencode({'starting_after': after})}"


def _send(method: str, path: str, key: str, *, may_be_unknown: bool = False) -> requests.Response:
    try:
        response = requests.request(
            method,
            f"{settings.REVENUECAT_API_BASE}{path}",
            headers={"Authorization": f"Bearer {key}"},
            timeout=TIMEOUT_SECONDS,
        )
    except requests.RequestException as error:
        raise ProviderDown(LABEL, type(error).__name__) from None
    if not (response.ok or (may_be_unknown and response.status_code == HTTPStatus.NOT_FOUND)):
        raise ProviderDown(LABEL, f"{response.status_code}: {response.text}")
    return response
