"""Devices and switches, through sessions and through an account's life."""

import json
from datetime import timedelta

import pytest
from django.test import Client

from accounts.guests import clear_lost_guests
from accounts.models import Player
from notifications import limits
from notifications.lifecycle import PERSONAL, clear_old_rows
from notifications.models import Device, Push
from portal.account.deletion import delete_account
from portal.account.merge import merge_accounts
from tests.support.api import refusal
from tests.support.cast import PASSWORD, register
from tests.support.notifications import Browser

AUTH = "/_allauth/app/v1"
UNCALLED = "http://127.0.0.1:1024/never-called"


def in_a_browser(phone):
    client = Client()
    client.cookies["sessionid"] = phone.api.client.defaults["HTTP_X_SESSION_TOKEN"]
    return client


@pytest.mark.parametrize(
    "change",
    [
        {"endpoint": "http://push.example.com/1"},
        {"endpoint": "https://user@push.example.com/1"},
        {"endpoint": UNCALLED},
        {"keys": {"p256dh": "B" + "A" * 86, "auth": "A" * 22}},
        {"keys": {"p256dh": "é", "auth": "!"}},
        {"keys": "none"},
        {"token": "740f4707"},
    ],
)
def test_a_bad_subscription_is_refused(alice, api, settings, change):
    settings.GRIDLOCK_IS_LOCAL = False
    good = Browser("https://push.example.com/1").subscription
    assert refusal(api(alice).post("/me/devices", good | change)) == (400, "malformed")
    assert not Device.objects.exists()


def test_a_session_has_one_device_and_an_address_one_player(alice, bob, api, phone, clock):
    first = phone(alice, **{"User-Agent": "Mozilla/5.0 (Linux; Android 14) Chrome/130 Safari/537"})
    assert first.api.post("/me/devices", first.subscription).json()["deviceId"] == first.id
    clock.now += timedelta(seconds=1)
    later = Browser(UNCALLED).subscription
    first.api.post("/me/devices", later)
    assert list(Device.objects.values_list("player", "address")) == [(alice.pk, UNCALLED)]
    api(bob).post("/me/devices", later)
    assert list(Device.objects.values_list("player", "address")) == [(bob.pk, UNCALLED)]


def test_the_oldest_device_makes_room(alice, phone, clock, monkeypatch):
    monkeypatch.setattr(limits, "MOST_DEVICES", 2)
    for _device in range(3):
        clock.now += timedelta(seconds=1)
        last = phone(
            alice, **{"User-Agent": "Mozilla/5.0 (Linux; Android 14) Chrome/130 Safari/537"}
        )
    listed = last.api.get("/me/notifications").json()["devices"]
    assert [(each["name"], each["isThisOne"]) for each in listed] == [
        ("Chrome, Android", False),
        ("Chrome, Android", True),
    ]


def test_signing_out_ends_the_pushes_of_that_session_alone(alice, bob, phone, game, wait):
    browser, app, other = phone(alice), phone(alice), phone(alice)
    in_a_browser(browser).post("/accounts/logout/")
    app.api.client.delete(f"{AUTH}/auth/session")
    assert [device.pk for device in Device.objects.all()] == [other.id]
    game(alice, bob)
    wait(seconds=3)
    assert [each.titles() for each in (browser, app, other)] == [[], [], ["Your move"]]


def test_a_new_password_ends_the_pushes_of_every_other_session(alice, bob, phone, game, wait):
    mine, thiefs = phone(alice), phone(alice)
    change = {"oldpassword": PASSWORD, "password1": "a-new-one-42", "password2": "a-new-one-42"}
    in_a_browser(mine).post("/accounts/password/change/", change)
    game(alice, bob)
    wait(seconds=3)
    assert (mine.titles(), thiefs.titles()) == (["Your move"], [])
    assert Device.objects.count() == 1


@pytest.mark.parametrize("by", ["page", "app"])
def test_a_guest_keeps_pushes_and_choices_on_signing_in(guest, alice, bob, phone, game, wait, by):
    mine, match = phone(guest), game(guest, bob, turn_seconds=600)
    mine.api.patch("/me/notifications", {"push": {"lowClock": False}})
    wait(seconds=3)
    if by == "page":
        in_a_browser(mine).post("/accounts/login/", {"login": "Alice", "password": PASSWORD})
    else:
        credentials = {"username": "Alice", "password": PASSWORD}
        mine.api.client.post(f"{AUTH}/auth/login", credentials, "application/json")
    assert alice in match.players
    wait(seconds=3)
    wait(seconds=500)
    assert mine.titles() == ["Your move"]
    match.play_on(2)
    wait(seconds=3)
    assert mine.titles() == ["Your move"]


def test_another_secret_key_ends_a_subscription_and_the_next_one_works(
    alice, bob, phone, game, wait, settings
):
    old = phone(alice)
    old_key = old.api.get("/me/notifications").json()["webPushKey"]
    settings.SECRET_KEY += "changed"
    new = phone(alice)
    game(alice, bob)
    wait(seconds=3)
    assert (old.titles(), new.titles()) == ([], ["Your move"])
    now = new.api.get("/me/notifications").json()
    assert [each["deviceId"] for each in now["devices"]] == [new.id]
    assert now["webPushKey"] != old_key


def test_a_merged_accounts_devices_get_nothing(alice, bob, charlie, phone, game, wait):
    closed, kept = phone(alice), phone(charlie)
    merge_accounts(alice, charlie)
    game(charlie, bob)
    wait(seconds=3)
    assert (closed.titles(), kept.titles()) == ([], ["Your move"])


def test_an_export_has_no_secret_and_a_deletion_leaves_nothing(
    guest, bob, phone, service, game, wait, look
):
    mine, match = phone(guest), game(guest, bob, turn_seconds=600)
    service.answers = [(503, b"")]
    wait(seconds=3)
    look(mine.api, match)
    mine.api.patch("/me/notifications", {"mail": {"turn": False}})
    raw = mine.api.get("/me/export").getvalue().decode()
    part = json.loads(raw)["notifications"]
    assert (part["mail"]["turn"], len(part["devices"])) == (False, 1)
    assert (part["told"][0]["about"], part["lastLooked"][0]["gameId"]) == (match.id, match.id)
    assert mine.path not in raw
    assert mine.subscription["keys"]["auth"] not in raw
    assert all(model.objects.exists() for model in (*PERSONAL, Push))
    delete_account(guest)
    assert not any(model.objects.exists() for model in (*PERSONAL, Push))


def test_old_rows_go_and_keep_no_lost_guest(alice, bob, guest, phone, game, wait, look, clock):
    look(phone(alice).api)
    game(alice, bob).play_on(1)
    phone(guest).api.patch("/me/notifications", {"push": {"turn": False}})
    wait(minutes=1)
    clear_old_rows()
    assert Device.objects.count() == 2
    clock.now += timedelta(days=91)
    clear_lost_guests()
    clear_old_rows()
    assert not Player.objects.filter(pk=guest.pk).exists()
    assert not any(model.objects.exists() for model in PERSONAL)


def test_switches_change_only_as_named(alice, api):
    mine = api(alice)
    for bad in ({"push": {"trun": False}}, {"mail": {"turn": 0}}, {"push": False}):
        assert refusal(mine.patch("/me/notifications", bad)) == (400, "malformed")
    mine.patch("/me/notifications", {"push": {"turn": False, "round": False}})
    changed = mine.patch("/me/notifications", {"push": {"turn": True}}).json()
    assert [name for name, is_on in changed["push"].items() if not is_on] == ["round"]
    assert changed["mailTo"] is None
    assert refusal(api(register("Robot")).get("/me/notifications")) == (403, "people_only")


def test_an_old_page_does_not_undo_an_unsubscribing(alice, api, client):
    client.force_login(alice)
    api(alice).patch("/me/notifications", {"mail": {"turn": False}, "push": {"round": False}})
    client.post("/notifications", {"was_on": ["turnMail", "turn"], "on": ["turnMail", "round"]})
    now = api(alice).get("/me/notifications").json()
    assert (now["mail"]["turn"], now["push"]["turn"], now["push"]["round"]) == (False, False, True)
