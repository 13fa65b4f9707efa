"""django-allauth's real OpenID Connect client, against a provider of our own on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from allauth.socialaccount.models import SocialApp
from django.test import Client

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
    client.post(form, {"username": "Dora", "email": "dora@example.com"})
    assert client.get("/api/v1/me").json()["name"] == "Dora"
    assert client.get("/api/v1/wallet").json()["balance"] == 50


def test_a_linked_login_signs_in_to_the_same_account(client, alice):
    client.force_login(alice)
    come_back_from_provider(client, process="connect")
    elsewhere = Client()
    come_back_from_provider(elsewhere)
    assert elsewhere.get("/api/v1/me").json()["playerId"] == alice.pk
