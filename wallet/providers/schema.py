"""How the API describes the routes that providers call."""

from common.openapi.routes import Refused, Route
from common.openapi.shapes import any_object, choice, record, text
from wallet.models import ProviderEvent

_ABOUT = "Whatever is authentic gets a 200, and an event that is sent twice is acted on once."
_STORED = record(status=choice(ProviderEvent.Status.values).like("done"))
_REFUSALS = [
    Refused(400, "bad_signature", "The signature is missing, wrong or too old."),
    Refused(409, "provider_off", "That provider is not connected to this site."),
]
_TIMED_HMAC = text("t=1806588060,v1=5257a869", "An HMAC of the body, at most 300 seconds old.")

WEBHOOKS = [
    Route(
        "POST /webhooks/stripe",
        "stripeWebhook",
        "An event from Stripe",
        about=_ABOUT,
        prefix="",
        headers={"Stripe-Signature": _TIMED_HMAC},
        body=record(
            id=text("evt_1Nq8"),
            type=text("checkout.session.completed"),
            data=any_object({"object": {"id": "cs_test_a1"}}, "As Stripe sends it."),
        ),
        reply=_STORED,
        refusals=_REFUSALS,
    ),
    Route(
        "POST /webhooks/revenuecat",
        "revenueCatWebhook",
        "An event from RevenueCat",
        about=f"It needs the host's `Authorization` value, a signature, or both. {_ABOUT}",
        prefix="",
        headers={"X-RevenueCat-Webhook-Signature": _TIMED_HMAC.optional},
        body=record(event=record(id=text("5c1e9d02"), type=text("NON_RENEWING_PURCHASE"))),
        reply=_STORED,
        refusals=[
            *_REFUSALS,
            Refused(401, "unauthenticated", "The Authorization header is missing or wrong."),
        ],
    ),
    Route(
        "GET /webhooks/admob",
        "adMobCallback",
        "AdMob's word that a rewarded ad was watched",
        about=f"The signature covers the query before it, in AdMob's own order. {_ABOUT}",
        prefix="",
        query={
            "ad_unit": text("1234567890"),
            "custom_data": text("5f0c9a7be2d14c68", "The ad slot's token.").optional,
            "transaction_id": text("18fa792de1bca816"),
            "user_id": text("9b2f6c1e4d7a", "The wallet's `appUserId`.").optional,
            "signature": text("MEUCIQCLJS"),
            "key_id": text("1234567890"),
        },
        reply=_STORED,
        refusals=[
            *_REFUSALS,
            Refused(503, "provider_unavailable", "AdMob's keys could not be fetched."),
        ],
    ),
]
