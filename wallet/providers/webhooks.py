"""Where providers call. A signature stands in for CSRF, and covers the body's very bytes."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import re_path
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_POST

from common.api.refusals import refusal_response
from common.errors import Refusal, too_large
from wallet.models import Provider, ProviderEvent
from wallet.providers import inbox, switches
from wallet.providers.admob.callbacks import fields_of, verified_text
from wallet.providers.messages import Fields
from wallet.providers.signatures import check_timed_hmac, same_secret

MOST_BODY_BYTES = 1024 * 1024


def webhook(view: Callable[[HttpRequest], ProviderEvent]) -> Callable[[HttpRequest], HttpResponse]:
    @csrf_exempt
    @never_cache
    @wraps(view)
    def answer(request: HttpRequest) -> HttpResponse:
        try:
            return JsonResponse({"status": view(request).status})
        except Refusal as refused:
            return refusal_response(refused)

    return answer


def _body_of(request: HttpRequest) -> bytes:
    body = request.read(MOST_BODY_BYTES + 1)
    if len(body) > MOST_BODY_BYTES:
        raise too_large(MOST_BODY_BYTES)
    return body


@require_POST
@webhook
def stripe(request: HttpRequest) -> ProviderEvent:
    if not (secret := settings.STRIPE_WEBHOOK_SECRET):
        raise switches.provider_off(Provider.STRIPE)
    body = _body_of(request)
    check_timed_hmac(request.headers.get("Stripe-Signature", ""), body, secret)
    event = Fields.parse(body)
    return inbox.receive(Provider.STRIPE, body, event_id=event["id"].text, kind=event["type"].text)


@require_POST
@webhook
def revenuecat(request: HttpRequest) -> ProviderEvent:
    if not switches.revenuecat_is_on():
        raise switches.provider_off(Provider.REVENUECAT)
    expected = settings.REVENUECAT_WEBHOOK_AUTH
    if expected and not same_secret(request.headers.get("Authorization", ""), expected):
        raise Refusal(401, "unauthenticated", _("The Authorization header is missing or wrong."))
    body = _body_of(request)
    if secret := settings.REVENUECAT_WEBHOOK_SECRET:
        check_timed_hmac(request.headers.get("X-RevenueCat-Webhook-Signature", ""), body, secret)
    event = Fields.parse(body)["event"]
    return inbox.receive(
        Provider.REVENUECAT, body, event_id=event["id"].text, kind=event["type"].text
    )


@require_GET
@webhook
def admob(request: HttpRequest) -> ProviderEvent:
    if not switches.admob_is_on():
        raise switches.provider_off(Provider.ADMOB)
    text = verified_text(request.META.get("QUERY_STRING", ""))
    return inbox.receive(
        Provider.ADMOB, text, event_id=fields_of(text)["transaction_id"].text, kind="reward"
    )


urlpatterns = [
    re_path(r"^webhooks/stripe/?\Z", stripe),
    re_path(r"^webhooks/revenuecat/?\Z", revenuecat),
    re_path(r"^webhooks/admob/?\Z", admob),
]
