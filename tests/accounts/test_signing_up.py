import re

import pytest
from django.test import Client

from accounts.models import Player
from accounts.signing_in.sign_in_links import local_admin, sign_in_path
from tests.support.api import refusal
from tests.support.cast import PASSWORD
from tests.support.games import challenge, practice

pytestmark = pytest.mark.django_db


def headless(route, token=None, **body):
    headers = {"X-Session-Token": token} if token else {}
    client = Client(enforce_csrf_checks=True, headers=headers)
    return client.post(f"/_allauth/app/v1/auth/{route}", body, "application/json")


def sign_up(name, token=None):
    return headless("signup", token, username=name, email="new@example.com", password=PASSWORD)


def token_in(response):
    return response.json()["meta"]["session_token"]


def test_an_app_signs_up_and_uses_its_token_without_csrf(api):
    app = api(token=token_in(sign_up("Zoë🐈")))
    me = app.get("/me").json()
    assert (me["name"], me["kind"], me["email"]) == ("Zoë🐈", "person", "new@example.com")
    assert app.get("/wallet").json()["balance"] == 50
    assert app.post("/sandbox/create").status_code == 201


@pytest.mark.parametrize(
    ("name", "suggestion"),
    [
        ("ＡＬＩＣＥ", "ＡＬＩＣＥ2"),
        ("al ice", "alice2"),
        ("new_name", "newname"),
        ("randombot", "randombot2"),
    ],
)
def test_a_refused_name_suggests_one_that_would_do(alice, name, suggestion):
    (error,) = sign_up(name).json()["errors"]
    assert (error["param"], f"“{suggestion}”" in error["message"]) == ("username", True)
    assert sign_up(suggestion).status_code == 200


def test_a_name_signs_in_whatever_its_case_or_form():
    sign_up("Zoë")
    assert headless("login", username="ZOE\u0308", password=PASSWORD).status_code == 200
    assert headless("login", email="new@example.com", password=PASSWORD).status_code == 200
    assert headless("login", username="Zoë", password="wrong").status_code == 400


def test_an_app_resets_a_password_by_the_mailed_key(alice, mailoutbox):
    headless("password/request", email=alice.email)
    key = re.search(r"/reset/key/([^/\s]+)/", mailoutbox[0].body)[1]
    headless("password/reset", key=key, password="another-long-phrase")
    assert headless("login", username="Alice", password="another-long-phrase").status_code == 200


def test_a_stranger_or_a_stale_token_gets_a_401(api):
    for token in (None, "nosuchtoken", "no such\x7f"):
        assert refusal(api(token=token).get("/me")) == (401, "unauthenticated")


def test_a_cookie_needs_its_csrf_token(alice):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(alice)
    assert refusal(browser.post("/api/v1/sandbox/create")) == (403, "csrf_failed")
    browser.cookies["csrftoken"] = "a" * 32
    sent = browser.generic("POST", "/api/v1/sandbox/create", headers={"X-CSRFToken": "a" * 32})
    assert sent.status_code == 201


def test_a_deactivated_player_is_signed_out(alice, guest, api):
    for player in (alice, guest):
        caller = api(player)
        Player.objects.filter(pk=player.pk).update(is_active=False)
        assert caller.get("/me").status_code == 401


@pytest.fixture
def app_guest(api):
    made = api().post("/guests")
    assert made.status_code == 201
    return Player.objects.get(pk=made.json()["playerId"]), made.json()["sessionToken"]


def test_a_guest_has_a_name_and_no_wallet(app_guest, api):
    app = api(token=app_guest[1])
    assert app.get("/me").json()["kind"] == "guest"
    assert refusal(app.get("/wallet")) == (403, "account_required")


def test_a_guest_who_signs_up_keeps_their_games(app_guest, api):
    guest, token = app_guest
    game = practice(guest)

    app = api(token=token_in(sign_up("Dora", token)))

    assert app.get(f"{game.path}/state").json()["event"] == "your_turn"
    assert game.players[0].name == "Dora"
    assert api(token=token).get("/me").status_code == 401


def test_a_guest_who_signs_in_keeps_their_games(app_guest, alice):
    guest, token = app_guest
    game = practice(guest)
    headless("login", token, username="Alice", password=PASSWORD)
    assert game.players[0] == alice


def test_a_guest_is_not_joined_to_their_own_opponent(app_guest, alice):
    guest, token = app_guest
    game = challenge(guest, alice)
    assert headless("login", token, username="Alice", password=PASSWORD).status_code == 200
    assert set(game.players) == {guest, alice}


def test_new_guests_are_limited_by_address_but_not_on_loopback(api, rate_limits):
    def statuses(address):
        return {api().post("/guests", REMOTE_ADDR=address).status_code for _ in range(62)}

    assert statuses("203.0.113.9") == {201, 429}
    assert statuses("127.0.0.1") == {201}


def test_a_sign_in_link_works_once(client):
    link = sign_in_path(local_admin())
    assert client.get(link).url == "/admin/"
    assert client.get("/admin/").status_code == 200
    assert Client().get(link).status_code == 403
