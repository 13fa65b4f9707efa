from datetime import timedelta

from django.utils import timezone

from common import heartbeats
from common.models import Heartbeat


def test_health_fails_when_the_sweep_falls_silent(client, db):
    heartbeats.beat(heartbeats.SWEEP)
    assert client.get("/healthz").status_code == 200

    Heartbeat.objects.update(at=timezone.now() - timedelta(minutes=1))

    response = client.get("/healthz")
    assert response.status_code == 503
    assert (response.json()["database"], response.json()["sweep"]) == (True, False)
