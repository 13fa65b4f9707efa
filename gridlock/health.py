"""GET /healthz. A part is true, false, or null when another's failure hides how it is."""

from django.db import Error as DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from redis import RedisError

from common.background import heartbeats
from common.background.redis_client import shared_redis
from common.db import disk

NEED_REDIS = (heartbeats.SWEEP, heartbeats.BOTS)
WORKERS = (*NEED_REDIS, heartbeats.COURIER)


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    parts = _parts()
    healthy = all(parts.values())
    return JsonResponse({"ok": healthy, **parts}, status=200 if healthy else 503)


def _parts() -> dict[str, bool | None]:
    parts: dict[str, bool | None] = dict.fromkeys(("database", "disk", "redis", *WORKERS))
    parts["redis"] = _redis_answers()
    try:
        alive = {name: heartbeats.is_alive(name) for name in WORKERS}
        if not all(alive.values()):
            heartbeats.beat(heartbeats.PROBE)  # They may be alive, and unable to write.
    except DatabaseError as error:
        disk.note(error)
        return parts | ({"disk": False} if disk.failed_lately() else {"database": False})
    parts |= {"database": True, "disk": not disk.failed_lately()}
    excused = WORKERS if not parts["disk"] else () if parts["redis"] else NEED_REDIS
    return parts | {name: alive[name] or (None if name in excused else False) for name in WORKERS}


def _redis_answers() -> bool:
    try:
        return (redis := shared_redis()) is None or bool(redis.ping())
    except RedisError:
        return False
