"""The pages and mails that django-allauth would otherwise word itself."""

import pytest

from tests.support.cast import PASSWORD
from tests.support.sign_in import confirm_address, link_in

pytestmark = pytest.mark.django_db


def test_mails_speak_as_gridlock_and_link_to_it_whatever_the_host(
    client, alice, settings, mailoutbox
):
    settings.GRIDLOCK_URL, settings.ACCOUNT_EMAIL_VERIFICATION = "https://play.example", "mandatory"
    confirm_address(alice)
    host = {"Host": "testserver:8080"}
    for name, email in [("Dora", "dora@example.com"), ("Erin", alice.email)]:
        form = {"username": name, "email": email, "password1": PASSWORD, "agrees": "on"}
        client.post("/accounts/signup/", form, headers=host)
    for email in (alice.email, "nobody@example.com"):
        client.post("/accounts/password/reset/", {"email": email}, headers=host)

    assert len(mailoutbox) == 4
    for message in mailoutbox:
        assert message.body.startswith("Hello from Gridlock")
        assert "https://play.example/accounts/" in message.body
        assert "testserver" not in message.body


def test_a_used_reset_link_says_so_and_offers_another(client, alice, mailoutbox):
    client.post("/accounts/password/reset/", {"email": alice.email})
    link, new = link_in(mailoutbox[0]), "another-long-phrase"
    done = client.post(client.get(link).url, {"password1": new, "password2": new}, follow=True)
    assert 'class="button primary large" href="/accounts/login/"' in done.text

    used = client.get(link).text
    assert "<h1>This link no longer works</h1>" in used
    assert 'href="/accounts/password/reset/"' in used


def test_a_used_confirmation_link_leads_to_signing_in(client, settings, mailoutbox):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"
    form = {"username": "Dora", "email": "dora@example.com", "password1": PASSWORD, "agrees": "on"}
    client.post("/accounts/signup/", form)
    client.post(link_in(mailoutbox[0]))
    assert "<h1>This link no longer works</h1>" in client.get(link_in(mailoutbox[0])).text
