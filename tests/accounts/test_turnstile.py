"""Against a stand-in for Cloudflare's siteverify, on loopback."""

import pytest

from accounts.models import Player
from accounts.signing_in.turnstile import FIELD, ORIGIN
from common.web.outward import OutsideService
from gateway.agents import claim_url
from tests.support.callbacks import callback
from tests.support.cast import PASSWORD, register
from tests.support.sign_in import headless

FORMS = {
    "sign-up": (
        "/accounts/signup/",
        {"username": "New", "email": "a@example.com", "password1": PASSWORD, "agrees": "on"},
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
    monkeypatch.setattr(
        "accounts.signing_in.turnstile.SERVICE", OutsideService("It", timeout_seconds=0.2)
    )
    cloudflare.answer = verdict
    assert not gets_through(client, "sign-up")


def test_cloudflare_is_left_alone_once_it_has_timed_out(client, cloudflare, monkeypatch):
    monkeypatch.setattr(
        "accounts.signing_in.turnstile.SERVICE", OutsideService("It", timeout_seconds=0.2)
    )
    cloudflare.answer = lambda asked: asked.hang()
    assert not gets_through(client, "sign-up")
    cloudflare.answer = lambda _: {"success": True}
    assert not gets_through(client, "sign-up")


def test_only_a_page_with_the_widget_lets_cloudflare_in(client, cloudflare, settings):
    for path, _form in FORMS.values():
        page = client.get(path)
        assert 'data-sitekey="site-key"' in page.text
        policy = set(page["Content-Security-Policy"].split("; "))
        assert {f"script-src 'self' {ORIGIN}", f"frame-src {ORIGIN}", "base-uri 'none'"} < policy
    assert ORIGIN not in client.get("/accounts/login/")["Content-Security-Policy"]

    settings.TURNSTILE_SECRET_KEY = ""
    page = client.get("/agents")
    assert ORIGIN not in page.text + page["Content-Security-Policy"]


def app_signs_up(password=PASSWORD, **token):
    return headless(
        "auth/signup", username="New", email="a@example.com", password=password, **token
    )


@pytest.mark.parametrize("token", [{}, {FIELD: "refused"}, {FIELD: 7}, {FIELD: "\ud800"}])
def test_an_app_meets_the_same_check(cloudflare, token):
    cloudflare.answer = lambda _: {"success": False}
    (error,) = app_signs_up(**token).json()["errors"]
    assert (error["code"], Player.objects.named("New").exists()) == ("turnstile_failed", False)


def test_an_app_passes_with_a_token_from_the_page_made_for_it(client, cloudflare):
    assert 'data-action="sign-up"' in client.get("/accounts/turnstile/").text
    cloudflare.answer = lambda _: {"success": True, "hostname": "testserver", "action": "sign-up"}
    assert app_signs_up("short", **{FIELD: "token"}).status_code == 400
    assert cloudflare.pushes == []
    assert app_signs_up(**{FIELD: "token"}).status_code == 200


def test_a_browser_has_no_second_way_to_sign_up(client, db):
    body = {"username": "New", "email": "a@example.com", "password": PASSWORD}
    answer = client.post("/_allauth/browser/v1/auth/signup", body, "application/json")
    assert answer.status_code == 404


def test_claiming_an_agent_meets_the_check_that_registering_one_does(client, cloudflare, alice):
    cloudflare.answer = lambda _: {"success": True, "action": "register-agent"}
    link = claim_url(register("Stray").agent)
    client.force_login(alice)
    refused = client.post(link)
    assert not alice.agents.exists()
    assert "didn&#x27;t pass" in refused.text
    assert 'data-action="register-agent"' in refused.text
    client.post(link, {FIELD: "token"})
    assert alice.agents.exists()


def test_an_agent_that_registers_itself_needs_no_token(cloudflare, api):
    assert api().post("/agents/register", {"name": "New"}).status_code == 201
