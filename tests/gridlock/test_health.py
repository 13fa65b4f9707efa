from datetime import timedelta

import pytest
from django.utils import timezone

from common import heartbeats
from common.models import Heartbeat


@pytest.mark.parametrize("silent", ["sweep", "courier"])
def test_health_fails_when_the_sweep_or_the_courier_falls_silent(client, db, silent):
    heartbeats.beat(heartbeats.COURIER)
    heartbeats.beat(heartbeats.SWEEP)
    assert client.get("/healthz").status_code == 200

    Heartbeat.objects.filter(name=silent).update(at=timezone.now() - timedelta(minutes=1))

    response = client.get("/healthz")
    assert response.status_code == 503
    assert [part for part, alive in response.json().items() if not alive] == ["ok", silent]
