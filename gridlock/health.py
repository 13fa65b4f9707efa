from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from common import heartbeats


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        parts = {"database": True, "sweep": heartbeats.is_alive(heartbeats.SWEEP)}
    except DatabaseError:
        parts = {"database": False, "sweep": False}
    healthy = all(parts.values())
    return JsonResponse({"ok": healthy, **parts}, status=200 if healthy else 503)
