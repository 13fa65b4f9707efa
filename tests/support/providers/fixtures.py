"""Asking for a provider's fixture connects its fake. Without one, it is off."""

import json
from urllib.parse import urlsplit

import pytest
import requests
from django.db import connection
from django.test import Client

from tests.support.providers.admob import FakeAdMob
from tests.support.providers.loopback import serving
from tests.support.providers.revenuecat import V2_SETTINGS, FakeRevenueCat
from tests.support.providers.stripe import FakeStripe
from tests.support.server import ROOT

SAMPLES = ROOT.parent / "shared" / "data"


def samples(path):
    if not SAMPLES.exists():
        pytest.skip("needs the providers' samples in ../shared/data")
    return json.loads((SAMPLES / path).read_text())


def post(path, body, headers):
    client = Client(enforce_csrf_checks=True)
    return client.generic("POST", path, body, "application/json", headers=headers)


@pytest.fixture(scope="session")
def loopbacks():
    with serving() as first, serving() as second, serving() as third:
        yield first, second, third


@pytest.fixture
def connect(settings, monkeypatch):
    """Also fails a test whose code calls out from inside a transaction, or beyond loopback."""
    send, faults = requests.Session.send, []

    def checked_send(session, request, **options):
        if not all(block._from_testcase for block in connection.atomic_blocks):
            faults.append(f"{request.url} was called inside a transaction")
        if urlsplit(request.url).hostname != "127.0.0.1":
            faults.append(f"{request.url} is not on loopback")
            raise requests.ConnectionError
        return send(session, request, **options)

    def use(fake):
        for name, value in fake.settings.items():
            setattr(settings, name, value)
        return fake

    monkeypatch.setattr(requests.Session, "send", checked_send)
    for module in ("admob.keys", "revenuecat.api", "stripe.api"):
        monkeypatch.setattr(f"wallet.providers.{module}.TIMEOUT_SECONDS", 60)  # For a busy machine.
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield use
    assert not faults


@pytest.fixture
def stripe(loopbacks, connect, monkeypatch):
    monkeypatch.setattr("wallet.providers.stripe.api.RETRIES", 0)  # Each waits half a second.
    return connect(FakeStripe(loopbacks[0], post))


@pytest.fixture
def revenuecat(loopbacks, connect):
    return connect(FakeRevenueCat(loopbacks[1], post))


@pytest.fixture
def revenuecat_v2(revenuecat, settings):
    for name, value in V2_SETTINGS.items():
        setattr(settings, name, value)
    return revenuecat


@pytest.fixture
def admob(loopbacks, connect):
    return connect(FakeAdMob(loopbacks[2]))
