"""Where providers call. A signature stands in for CSRF, and covers the body's very bytes."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import URLPattern, re_path
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from common.api.refusals import refusal_response
from common.errors import Refusal, too_large
from wallet.models import ProviderEvent
from wallet.registry import provider_off, providers
from wallet.shapes import StoredEvent
from wallet.store.incoming import inbox
from wallet.store.provider import Provider

MOST_BODY_BYTES = 1024 * 1024


def _view_for(provider: Provider) -> Callable[[HttpRequest], HttpResponse]:
    @csrf_exempt
    @require_http_methods([provider.webhook_method])
    @never_cache
    def webhook(request: HttpRequest) -> HttpResponse:
        try:
            return JsonResponse(StoredEvent(status=_receive(provider, request).status))
        except Refusal as refused:
            return refusal_response(refused)

    return webhook


def _receive(provider: Provider, request: HttpRequest) -> ProviderEvent:
    if not provider.takes_webhooks():
        raise provider_off(provider.label)
    body = request.read(MOST_BODY_BYTES + 1)
    if len(body) > MOST_BODY_BYTES:
        raise too_large(MOST_BODY_BYTES)
    return inbox.receive(provider.name, provider.verify(request, body))


def webhook_urls() -> list[URLPattern]:
    return [re_path(rf"^webhooks/{name}/?\Z", _view_for(it)) for name, it in providers().items()]


urlpatterns = webhook_urls()
