"""Against a stand-in for Cloudflare's siteverify, on loopback."""

import pytest

from accounts.models import Player
from accounts.turnstile import FIELD, ORIGIN
from tests.support.callbacks import callback
from tests.support.cast import PASSWORD

FORMS = {
    "sign-up": (
        "/accounts/signup/",
        {"username": "New", "email": "a@example.com", "password1": PASSWORD},
    ),
    "register-agent": ("/agents", {"name": "New"}),
}


@pytest.fixture
def cloudflare(settings, db):
    with callback() as stand_in:
        settings.TURNSTILE_SITE_KEY, settings.TURNSTILE_SECRET_KEY = "site-key", "secret-key"
        settings.TURNSTILE_VERIFY_URL = stand_in.url
        yield stand_in


def gets_through(client, action, token="token"):
    path, form = FORMS[action]
    assert client.post(path, {**form, FIELD: token}).status_code < 500
    return Player.objects.named("New").exists()


@pytest.mark.parametrize("action", FORMS)
def test_a_form_needs_a_token_that_cloudflare_vouches_for(client, cloudflare, action):
    cloudflare.answer = lambda _: {"success": True, "hostname": "testserver", "action": action}

    assert not gets_through(client, action, token="")
    assert gets_through(client, action)

    asked = [request.body for request in cloudflare.pushes]
    assert asked == [{"secret": "secret-key", "response": "token", "remoteip": "127.0.0.1"}]


@pytest.mark.parametrize(
    "verdict",
    [
        lambda asked: asked.reply({"success": False, "error-codes": ["timeout-or-duplicate"]}, 400),
        lambda _: {"success": True, "hostname": "elsewhere.example"},
        lambda _: {"success": True, "action": "another-form"},
        lambda _: {"success": "false"},
        lambda _: b"<html>",
        lambda _: [],
        lambda asked: asked.hang(),
    ],
)
def test_anything_but_a_clear_yes_for_this_form_is_a_no(client, cloudflare, verdict, monkeypatch):
    monkeypatch.setattr("accounts.turnstile.TIMEOUT_SECONDS", 0.2)
    cloudflare.answer = verdict
    assert not gets_through(client, "sign-up")


def test_only_a_page_with_the_widget_lets_cloudflare_in(client, cloudflare, settings):
    for path, _form in FORMS.values():
        page = client.get(path)
        assert 'data-sitekey="site-key"' in page.text
        assert f"script-src 'self' {ORIGIN}; frame-src {ORIGIN}" in page["Content-Security-Policy"]
    assert ORIGIN not in client.get("/accounts/login/")["Content-Security-Policy"]

    settings.TURNSTILE_SECRET_KEY = ""
    page = client.get("/agents")
    assert ORIGIN not in page.text + page["Content-Security-Policy"]


def test_the_api_needs_no_token(cloudflare, api):
    assert api().post("/agents/register", {"name": "New"}).status_code == 201
