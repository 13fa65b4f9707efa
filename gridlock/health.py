from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from common import heartbeats

WORKERS = (heartbeats.SWEEP, heartbeats.COURIER)


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        parts = {"database": True, **{name: heartbeats.is_alive(name) for name in WORKERS}}
    except DatabaseError:
        parts = {"database": False, **dict.fromkeys(WORKERS, False)}
    healthy = all(parts.values())
    return JsonResponse({"ok": healthy, **parts}, status=200 if healthy else 503)
