"""How a push travels, and what a push service's answer leads to."""

import runpy
import threading
from datetime import timedelta
from types import SimpleNamespace

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.core.exceptions import ImproperlyConfigured
from django.utils.http import urlsafe_base64_decode
from standardwebhooks import Webhook

from accounts.models import Player
from notifications import limits
from notifications.delivery import finding
from notifications.delivery import sweep as sweeping
from notifications.delivery.sweep import sweep
from notifications.models import Device, Push
from notifications.pushing import claims
from tests.support.api import refusal
from tests.support.events import people
from tests.support.games import challenge
from tests.support.loopback import answering_posts
from tests.support.notifications import notify
from tests.support.races import race
from tests.support.server import ROOT
from toolkit.signing import new_secret

HOUR = 3600


def test_a_push_is_signed_with_the_key_that_browsers_are_given(
    alice, bob, phone, service, game, wait
):
    mine, _match = phone(alice), game(alice, bob, turn_seconds=600)
    wait(seconds=3)
    ((_path, headers, body),) = service.requests
    key = mine.api.get("/me/notifications").json()["webPushKey"]
    token, named_key = headers["Authorization"].removeprefix("vapid t=").split(",k=")
    public = ec.EllipticCurvePublicKey.from_encoded_point(
        ec.SECP256R1(), urlsafe_base64_decode(key)
    )
    assert jwt.decode(token, public, ["ES256"], audience=service.url)["sub"].startswith("mailto:")
    assert (named_key, headers["TTL"], headers["Content-Encoding"]) == (key, "597", "aes128gcm")
    assert b"Bob" not in body


def test_the_longest_names_fit_a_push(alice, phone, service, wait):
    mine, others = phone(alice), people(3)
    for other in others:
        Player.objects.filter(pk=other.pk).update(nickname=other.pk + "😀\u0301" * 94)
    match = challenge(alice, *others, turn_seconds=600)
    while match.players[(seat := match.turn(None)["toMove"][0])] != alice:
        match.play(seat)
    wait(seconds=3)
    assert len(service.requests[0][2]) <= 4096
    assert mine.titles() == ["Your move"]


def test_a_failing_service_is_tried_again_when_it_asks(alice, bob, phone, service, game, wait):
    mine, _match = phone(alice), game(alice, bob, turn_seconds=HOUR)
    service.answers = [(503, b""), (429, b"", {"Retry-After": "120"})]
    tries = []
    for seconds in (3, 1, 2, 100, 21, 600):
        wait(seconds=seconds)
        tries.append(len(mine.pushes()))
    assert tries == [1, 0, 1, 0, 1, 0]
    assert not Push.objects.exists()


def test_a_push_that_went_stale_while_it_waited_is_dropped(alice, bob, phone, service, game, wait):
    mine, match = phone(alice), game(alice, bob, turn_seconds=HOUR)
    service.answers = [(503, b"")]
    wait(seconds=3)
    mine.pushes()
    match.play_on(2)
    wait(seconds=5)
    assert mine.titles() == ["Your move"]  # Of the new turn alone.
    assert not Push.objects.exists()


@pytest.mark.parametrize(("status", "devices"), [(404, 0), (410, 0), (403, 1), (307, 1)])
def test_a_refusal_ends_the_push_and_no_redirect_is_followed(
    alice, bob, phone, service, game, wait, status, devices
):
    mine, _match = phone(alice), game(alice, bob, turn_seconds=HOUR)
    service.answers = [(status, b"", {"Location": f"{service.url}/elsewhere"})]
    wait(seconds=3)
    wait(seconds=60)
    assert [path for path, *_rest in service.requests] == [mine.path]
    assert (Device.objects.count(), Push.objects.count()) == (devices, 0)


@pytest.mark.parametrize("looks_public", [False, True])
def test_the_address_rule_holds_when_sending(
    alice, bob, phone, service, game, wait, settings, monkeypatch, looks_public
):
    phone(alice)
    game(alice, bob, turn_seconds=HOUR)
    settings.GRIDLOCK_IS_LOCAL = False
    # As with a name, which shows where it leads only when it is connected to.
    if looks_public:
        monkeypatch.setattr("notifications.pushing.parcels.may_push_to", lambda _address: True)
    wait(seconds=3)
    assert service.requests == []
    assert list(Push.objects.values_list("tries", flat=True)) == [1] * looks_public


def test_a_silent_service_delays_no_other_and_loses_nothing(
    alice, bob, phone, service, game, clock, monkeypatch
):
    monkeypatch.setattr(limits, "MOST_OPEN_PER_SERVICE", 2)
    monkeypatch.setattr(claims, "CLAIMED_AT_ONCE", 2)
    speaks, silent = threading.Event(), SimpleNamespace(requests=[])

    def answer_late(request, body):
        silent.requests.append(request.path)
        speaks.wait(60)
        return 201, b""

    with answering_posts(answer_late) as silent.url:
        for _device in range(5):
            phone(alice, silent)
        his = phone(bob)
        for first, second in ((alice, bob), (bob, alice)):
            game(first, second, turn_seconds=HOUR)
            clock.now += timedelta(seconds=3)
            sweep()
        try:
            notify(until=lambda: service.requests and len(silent.requests) >= 2)
            assert (his.titles(), len(silent.requests)) == (["Your move"], 2)
        finally:
            speaks.set()
        notify()
    assert len(set(silent.requests)) == 5
    assert not Push.objects.exists()


def test_a_dead_couriers_push_falls_due_again(alice, bob, phone, game, wait, clock):
    mine, _match = phone(alice), game(alice, bob, turn_seconds=HOUR)
    clock.now += timedelta(seconds=3)
    sweep()
    assert (len(claims.claim_due([])), claims.claim_due([])) == (1, [])
    wait(seconds=30)
    assert mine.titles() == ["Your move"]


def test_an_apps_push_is_a_signed_webhook(alice, bob, api, service, game, wait, settings):
    app, device = api(alice), {"token": "740f4707", "platform": "apns"}
    assert refusal(app.post("/me/devices", device)) == (409, "provider_off")
    settings.GRIDLOCK_APP_PUSH_URL = service.url
    settings.GRIDLOCK_APP_PUSH_SECRET = new_secret()
    device["deviceId"] = app.post("/me/devices", device).json()["deviceId"]
    match = game(alice, bob, turn_seconds=HOUR)
    # The host's own service may be on a private network, and is tried again whatever it says.
    settings.GRIDLOCK_IS_LOCAL = False
    service.answers = [(404, b""), (200, b""), (410, b"")]
    wait(seconds=3)
    wait(seconds=3)
    (_, refused, _), (_, headers, body) = service.requests
    push = Webhook(settings.GRIDLOCK_APP_PUSH_SECRET).verify(body, dict(headers))
    assert refused["webhook-id"] == headers["webhook-id"]
    assert (push["event"], push["kind"], push["title"]) == ("notification", "turn", "Your move")
    assert (push["playerId"], push["gameId"], push["device"]) == (alice.pk, match.id, device)
    wait(minutes=45)
    assert not Device.objects.exists()


@pytest.mark.parametrize(
    ("url", "secret"),
    [("https://push.example.com", ""), ("", new_secret()), ("push.example.com", new_secret())],
    ids=["no secret", "no address", "no scheme"],
)
def test_half_an_apps_settings_stop_the_start(monkeypatch, url, secret):
    monkeypatch.setenv("GRIDLOCK_APP_PUSH_URL", url)
    monkeypatch.setenv("GRIDLOCK_APP_PUSH_SECRET", secret)
    with pytest.raises(ImproperlyConfigured, match="need both"):
        runpy.run_path(ROOT / "gridlock/settings/notifications.py")


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_sweeps_and_two_couriers_make_one_push(alice, bob, phone, game, clock, monkeypatch):
    def together(work):
        both_are_there = threading.Barrier(2)

        def wait_for_the_other(*args, **options):
            both_are_there.wait(30)
            return work(*args, **options)

        return wait_for_the_other

    phone(alice)
    game(alice, bob, turn_seconds=HOUR)
    clock.now += timedelta(seconds=3)
    monkeypatch.setattr(sweeping, "_sweeping", threading.Semaphore(2))  # As in two processes.
    monkeypatch.setattr(finding, "read_snapshot", together(finding.read_snapshot))
    monkeypatch.setattr(sweeping, "held_until", together(sweeping.held_until))
    race(sweep, sweep)
    assert Push.objects.count() == 1
    monkeypatch.setattr(claims, "locked", together(claims.locked))
    assert sorted(map(len, race(*[lambda: claims.claim_due([])] * 2))) == [0, 1]
