import re
import time
from unittest.mock import patch

import pytest

from accounts.signing_in.sign_in_links import sign_in_path
from tests.support.api import refusal
from tests.support.cast import PASSWORD, register
from tests.support.sign_in import (
    an_hour_passes,
    confirm_address,
    headless,
    just_signed_in,
)

NEW, SPARE = "new@example.com", "spare@example.com"
ACTS = [("add", "POST", NEW), ("primary", "PATCH", SPARE), ("remove", "DELETE", SPARE)]


@pytest.fixture
def browser(alice):
    confirm_address(alice)
    return just_signed_in(alice)


@pytest.fixture
def stale(browser):
    an_hour_passes(browser.session.session_key)
    return browser


def addresses(player):
    return dict(player.emailaddress_set.values_list("email", "primary"))


def change(browser, act, email):
    return browser.post("/accounts/email/", {f"action_{act}": "", "email": email}, follow=True)


def confirm(browser, asked):
    """Gives the password on the page that asked for it."""
    return browser.post(asked, {"password": PASSWORD}, follow=True)


@pytest.mark.parametrize(("act", "method", "email"), ACTS)
def test_an_old_session_changes_no_address_until_the_password_is_given(
    alice, stale, act, method, email
):
    confirm_address(alice, SPARE)
    before, token = addresses(alice), stale.session.session_key
    assert headless("account/email", token, method, email=email, primary=True).status_code == 401
    asked = change(stale, act, email).redirect_chain[-1][0]
    assert addresses(alice) == before

    confirm(stale, asked)
    assert addresses(alice) != before


def test_the_old_address_is_told_of_each_step(alice, browser, mailoutbox):
    change(browser, "add", NEW)
    alice.emailaddress_set.update(verified=True)
    change(browser, "primary", NEW)
    change(browser, "remove", "alice@example.com")

    assert addresses(alice) == {NEW: True}
    told = [message.body for message in mailoutbox if message.to == ["alice@example.com"]]
    for words, body in zip([f"{NEW} was added", f"to {NEW}", "removed"], told, strict=True):
        assert words in body


@pytest.mark.parametrize("is_primary", [True, False])
def test_the_last_address_stays(alice, browser, is_primary):
    alice.emailaddress_set.update(primary=is_primary)
    assert "keeps its primary address" in change(browser, "remove", alice.email).text
    token = browser.session.session_key
    assert headless("account/email", token, "DELETE", email=alice.email).status_code == 400
    assert list(addresses(alice)) == [alice.email]


def test_the_last_confirmed_address_stays(alice, browser):
    alice.emailaddress_set.update(verified=False)
    confirm_address(alice, SPARE)
    change(browser, "remove", SPARE)
    assert SPARE in addresses(alice)


def test_the_page_exports_only_after_the_password(stale):
    asked = stale.get("/account/export").url
    assert 'content="0; url=/account/export"' in confirm(stale, asked).text
    assert "attachment" in stale.get("/account/export")["Content-Disposition"]


def test_the_page_deletes_only_after_the_password(alice, stale):
    assert "/reauthenticate/" in stale.get("/account/delete").url
    asked = stale.post("/account/delete", {"name": "Alice"}).url
    alice.refresh_from_db()
    assert alice.is_active
    assert "Your account is deleted" in confirm(stale, asked).text


def test_the_api_exports_and_deletes_only_after_the_password(api, stale):
    token = stale.session.session_key
    app = api(token=token)
    for answer in (app.get("/me/export"), app.delete("/me"), stale.get("/api/v1/me/export")):
        assert refusal(answer) == (403, "reauthentication_required")

    assert headless("auth/reauthenticate", token, password=PASSWORD).status_code == 200
    assert (app.get("/me/export").status_code, app.delete("/me").status_code) == (200, 204)


def test_a_fresh_cookie_of_ones_own_does_not_vouch_for_anothers_token(bob, stale):
    headers = {"X-Session-Token": stale.session.session_key}
    answer = just_signed_in(bob).delete("/api/v1/me", headers=headers)
    assert refusal(answer) == (403, "reauthentication_required")


def test_an_agent_is_not_asked(api):
    agent = api(register("Loner"))
    assert (agent.get("/me/export").status_code, agent.delete("/me").status_code) == (200, 204)


def test_with_no_password_a_mailed_code_does(client, alice, api, mailoutbox):
    confirm_address(alice)
    alice.set_unusable_password()
    alice.save()

    def code():
        return re.search(r"^[A-Z0-9-]{6,}$", mailoutbox[-1].body, re.MULTILINE)[0]

    client.force_login(alice)
    asked = client.get("/account/delete").url
    assert alice.email in client.get(asked).text
    entering = client.post(asked, {"recipient": alice.email}).url
    assert client.post(entering, {"code": code()}).url == "/account/delete"
    assert client.get("/account/delete").status_code == 200

    app = api(alice)
    token = app.client.defaults["HTTP_X_SESSION_TOKEN"]
    headless("auth/reauthenticate/code/request", token, email=alice.email)
    assert app.get("/me/export").status_code == 403
    headless("auth/reauthenticate/code/confirm", token, code=code())
    assert app.get("/me/export").status_code == 200


def test_a_sign_in_link_is_a_sign_in(client, staff):
    client.get(sign_in_path(staff))
    assert client.get("/account/export").status_code == 200


def test_a_mistyped_second_address_cannot_reset_the_password(alice, browser, mailoutbox):
    change(browser, "add", "typo@example.com")
    headless("auth/password/request", email="typo@example.com")
    assert "/reset/key/" not in mailoutbox[-1].body
    headless("auth/password/request", email=alice.email)
    assert "/reset/key/" in mailoutbox[-1].body


@pytest.mark.django_db
def test_signing_up_is_a_sign_in(api, client):
    answer = headless("auth/signup", username="Dora", email="dora@example.com", password=PASSWORD)
    assert api(token=answer.json()["meta"]["session_token"]).delete("/me").status_code == 204

    client.post(
        "/accounts/signup/",
        {"username": "Erin", "email": NEW, "password1": PASSWORD, "agrees": "on"},
    )
    assert client.get("/account/export").status_code == 200


def test_setting_the_hosts_clock_back_keeps_no_sign_in_recent(browser):
    with patch("accounts.signing_in.recent_sign_in.time") as clock:
        clock.time.return_value = time.time() - 3000
        assert refusal(browser.get("/api/v1/me/export")) == (403, "reauthentication_required")


def test_an_old_session_cannot_set_a_first_password_to_confirm_itself_with(client, alice, api):
    alice.set_unusable_password()
    alice.save()
    client.force_login(alice)
    token = api(alice).client.defaults["HTTP_X_SESSION_TOKEN"]

    asked = client.post("/accounts/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    refused = headless("account/password/change", token, new_password=PASSWORD)

    alice.refresh_from_db()
    assert (asked.status_code, refused.status_code) == (302, 401)
    assert not alice.has_usable_password()
