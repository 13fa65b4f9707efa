"""AdMob vouches for rewarded ads."""

from django.conf import settings
from django.http import HttpRequest

from wallet.providers.admob import events, keys, simulating
from wallet.providers.admob.callbacks import callback_in, verified_text
from wallet.store.incoming.messages import Act, Envelope, Unusable
from wallet.store.provider import Provider, Simulation


class AdMob(Provider):
    name = keys.NAME
    label = keys.LABEL
    webhook_method = "GET"
    reports_purchases = False
    names_ad_slots = True

    def is_on(self) -> bool:
        return bool(settings.ADMOB_AD_UNITS)

    def verify(self, request: HttpRequest, body: bytes) -> Envelope:
        text = verified_text(request.META.get("QUERY_STRING", ""))
        try:
            return Envelope(text, callback_in(text).transaction_id, "reward")
        except Unusable:
            return Envelope(text, kind="reward")

    def plan(self, body: bytes) -> Act:
        return events.plan(body)

    def simulate(self, wanted: Simulation) -> list[Envelope]:
        return [simulating.callback_for(wanted)] if wanted.what == "ad" else []

    def for_staff(self, body: bytes) -> bytes:
        return body.replace(b"&", b"\n")

    def keep_ready(self) -> None:
        keys.fetch_keys()
