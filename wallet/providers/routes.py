"""The routes that providers call, in the API's description. The store serves them."""

from typing import Annotated, Any

from typing_extensions import TypedDict

from common.api.routes import JSON, Refused, Section, Terms
from engine.shapes import About
from wallet.shapes import StoredEvent

PROVIDERS = Section("Providers")


class ProviderMessage(TypedDict):
    id: Annotated[str, About(example="evt_1Nq8")]
    type: Annotated[str, About(example="checkout.session.completed")]


class StripeMessage(ProviderMessage):
    data: Annotated[dict[str, Any], About("As Stripe sends it.")]


class RevenueCatMessage(TypedDict):
    event: Annotated[ProviderMessage, About(example={"id": "5c1e9d02", "type": "RENEWAL"})]


_ABOUT = "Whatever is authentic gets a 200, and an event that is sent twice is acted on once."
_HMAC = "An HMAC of the body, at most 300 seconds old."
_WEBHOOK: Terms = {"prefix": "/webhooks", "replies": {JSON: StoredEvent}}
_REFUSALS = [
    Refused(400, "bad_signature", "The signature is missing, wrong or too old."),
    Refused(409, "provider_off", "That provider is not connected to this site."),
]

PROVIDERS.describe(
    "POST /stripe",
    "stripeWebhook",
    f"An event from Stripe.\n\n{_ABOUT}",
    headers={"Stripe-Signature": About(_HMAC, required=True, example="t=1806588060,v1=5257a869")},
    body=StripeMessage,
    refusals=_REFUSALS,
    like=_WEBHOOK,
)
PROVIDERS.describe(
    "POST /revenuecat",
    "revenueCatWebhook",
    "An event from RevenueCat.\n\n"
    f"It needs the host's `Authorization` value, a signature, or both. {_ABOUT}",
    headers={"X-RevenueCat-Webhook-Signature": About(_HMAC)},
    body=RevenueCatMessage,
    refusals=[*_REFUSALS, Refused(401, "unauthenticated", "The Authorization header is wrong.")],
    like=_WEBHOOK,
)
PROVIDERS.describe(
    "GET /admob",
    "adMobCallback",
    "AdMob's word that a rewarded ad was watched.\n\n"
    f"The signature covers the query before it, in AdMob's own order. {_ABOUT}",
    query={
        "ad_unit": About(required=True, example="1234567890"),
        "custom_data": About("The ad slot's token."),
        "transaction_id": About(required=True, example="18fa792de1bca816"),
        "user_id": About("The wallet's `appUserId`."),
        "signature": About(required=True, example="MEUCIQCLJS"),
        "key_id": About(required=True, example="1234567890"),
    },
    refusals=[*_REFUSALS, Refused(503, "provider_unavailable", "AdMob's keys are out of reach.")],
    like=_WEBHOOK,
)
