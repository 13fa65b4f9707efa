"""django-allauth's real OpenID Connect client, against a provider of our own on loopback."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
import requests
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.models import SocialApp
from django.test import Client

from accounts.models import Player
from accounts.signing_in.turnstile import FIELD
from tests.support.callbacks import callback
from tests.support.sign_in import an_hour_passes, just_signed_in

pytestmark = pytest.mark.django_db


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        base = f"http://127.0.0.1:{self.server.server_port}"
        answers = {
            "/.well-known/openid-configuration": {
                f"{name}_endpoint": f"{base}/{name}"
                for name in ("authorization", "token", "userinfo")
            },
            "/token": {"access_token": "granted"},
            "/userinfo": {"sub": "7", "email": "dora@example.com", "preferred_username": "do.ra"},
        }
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answers[self.path]).encode())

    do_POST = do_GET

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def provider(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        SocialApp.objects.create(
            provider="openid_connect",
            provider_id="club",
            name="Club",
            client_id="gridlock",
            settings={"server_url": f"http://127.0.0.1:{server.server_port}"},
        )
        yield
        server.shutdown()


def come_back_from_provider(client, process="login"):
    sent_to = client.post("/accounts/oidc/club/login/", {"process": process}).url
    state = parse_qs(urlsplit(sent_to).query)["state"][0]
    return client.get("/accounts/oidc/club/login/callback/", {"code": "ok", "state": state})


def test_a_newcomer_picks_a_name_and_gets_the_bonus(client):
    assert "Club" in client.get("/accounts/login/").text
    form = come_back_from_provider(client).url
    client.post(form, {"username": "Dora", "email": "dora@example.com", "agrees": "on"})
    assert client.get("/api/v1/me").json()["name"] == "Dora"
    assert client.get("/api/v1/wallet").json()["balance"] == 50


def test_a_provider_that_has_timed_out_is_not_waited_for_again(client, settings):
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.1
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        SocialApp.objects.update(settings={"server_url": url})
        with pytest.raises(requests.Timeout):
            get_adapter().get_requests_session().get(url)
        page = client.post("/accounts/oidc/club/login/")
    assert (page.status_code, "answering just now" in page.text) == (503, True)


def test_a_linked_login_signs_in_to_the_same_account(alice):
    come_back_from_provider(just_signed_in(alice), process="connect")
    elsewhere = Client()
    come_back_from_provider(elsewhere)
    assert elsewhere.get("/api/v1/me").json()["playerId"] == alice.pk


def test_an_old_session_cannot_link_a_login(client, alice):
    client.force_login(alice)
    assert come_back_from_provider(client, process="connect").url == "/accounts/reauthenticate/"
    assert not alice.socialaccount_set.exists()


def test_a_newcomer_meets_turnstile_too(client, settings):
    form, details = come_back_from_provider(client).url, {"username": "Dora", FIELD: "token"}
    details |= {"email": "dora@example.com", "agrees": "on"}
    with callback() as cloudflare:
        settings.TURNSTILE_SITE_KEY, settings.TURNSTILE_SECRET_KEY = "site-key", "secret-key"
        settings.TURNSTILE_VERIFY_URL = cloudflare.url
        for passes in (False, True):
            assert 'data-action="sign-up"' in client.get(form).text
            cloudflare.answer = lambda _, passes=passes: {"success": passes}
            client.post(form, details)
            assert Player.objects.named("Dora").exists() == passes


def test_with_no_password_or_confirmed_address_one_signs_in_again(client):
    form = come_back_from_provider(client).url
    client.post(form, {"username": "Dora", "email": "dora@example.com", "agrees": "on"})
    an_hour_passes(client.session.session_key)

    asked = client.get("/account/delete", follow=True)
    assert 'name="next" value="/account/delete"' in asked.text
    client.post("/accounts/logout/", {"next": "/account/delete"})
    come_back_from_provider(client)
    assert client.get("/account/delete").status_code == 200
