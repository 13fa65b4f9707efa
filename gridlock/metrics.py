"""GET /metrics, for Prometheus. Requests are this process's; the rest is the whole site's."""

import logging
import time
from collections.abc import Iterator
from hmac import compare_digest

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Gauge, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from common.api import API_PREFIX
from common.models import Heartbeat, Letter
from common.staff import work_queue
from common.web import asgi
from matches.models import Game, GameEnded, MatchEnded, Seat
from notifications.models import Notification, Push

request_log = logging.getLogger("gridlock.requests")

MOST_QUEUE_ROWS_COUNTED = 100

RESPONSE_SECONDS = Histogram(
    "gridlock_response_seconds",
    "Time until a response began",
    ["kind", "status"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 30),
)
OPEN_REQUESTS = Gauge("gridlock_open_requests", "Requests under way, streams included", ["kind"])

_KIND_BY_LAST_SEGMENT = {"move": "move", "buy": "move", "stream": "stream", "turns": "poll"}


def kind_of(path: str) -> str:
    """A label with few values, whatever addresses people make up."""
    if path.startswith(API_PREFIX):
        return _KIND_BY_LAST_SEGMENT.get(path.rstrip("/").rpartition("/")[2], "api")
    first = path.partition("/")[2].partition("/")[0]
    return first if first in ("admin", "static", "webhooks") else "page"


def measured(scope: asgi.Scope, send: asgi.Send, kind: str) -> asgi.Send:
    began = time.perf_counter()

    async def send_and_measure(message: asgi.Message) -> None:
        if message["type"] == "http.response.start":
            seconds, status = time.perf_counter() - began, message["status"]
            RESPONSE_SECONDS.labels(kind, f"{status // 100}xx").observe(seconds)
            request_log.info("%s %s %d %.3f", scope["method"], scope["path"], status, seconds)
        await send(message)

    return send_and_measure


class SiteCollector(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            families = list(self._read())
        except DatabaseError:
            families = []
        yield GaugeMetricFamily("gridlock_database_up", "Whether it answered", bool(families))
        yield from families

    def _read(self) -> Iterator[GaugeMetricFamily]:
        now = timezone.now()
        playing = Game.objects.filter(status=Game.Status.ACTIVE).count()
        yield GaugeMetricFamily("gridlock_games_in_play", "Games in play", playing)
        yield _family(
            "gridlock_heartbeat_age_seconds",
            "Since each kind of process was last heard from",
            {beat.name: (now - beat.at).total_seconds() for beat in Heartbeat.objects.all()},
        )
        yield _family(
            "gridlock_due_rows",
            "Work that is due and not yet done",
            {
                "timeouts": Game.objects.filter(deadline__lte=now).count(),
                "bot_turns": Seat.objects.filter(bot_due_at__lte=now).count(),
                "endings": GameEnded.objects.count() + MatchEnded.objects.count(),
                "mail": Letter.objects.count(),
                "notifications": Notification.objects.filter(due_at__lte=now).count(),
                "device_pushes": Push.objects.count(),
            },
        )
        yield _family(
            "gridlock_work_queue_rows",
            f"What awaits staff, up to {MOST_QUEUE_ROWS_COUNTED} of each",
            {
                name: len(list(section.rows(MOST_QUEUE_ROWS_COUNTED)))
                for name, section in work_queue.sections.items()
            },
        )


def _family(name: str, meaning: str, values: dict[str, float]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(name, meaning, labels=["kind"])
    for kind, value in values.items():
        family.add_metric([kind], value)
    return family


def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.GRIDLOCK_METRICS_TOKEN:
        return HttpResponse("Set GRIDLOCK_METRICS_TOKEN.\n", "text/plain", status=404)
    given = request.headers.get("Authorization", "").encode()
    if not compare_digest(given, f"Bearer {settings.GRIDLOCK_METRICS_TOKEN}".encode()):
        challenge = {"WWW-Authenticate": "Bearer"}
        return HttpResponse("Send the metrics token.\n", "text/plain", 401, headers=challenge)
    body = generate_latest(REGISTRY) + generate_latest(SiteCollector())
    return HttpResponse(body, CONTENT_TYPE_LATEST, headers={"Cache-Control": "no-store"})
