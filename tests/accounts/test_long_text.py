"""Normalising a run of accents takes time by the square of its length, so none is normalised."""

import unicodedata
from urllib.parse import quote

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher

from accounts.models import Player
from tests.support.api import refusal
from tests.support.cast import PASSWORD
from tests.support.sign_in import headless

pytestmark = pytest.mark.django_db

ACCENTS = "a" + "\u0301\u0316" * 16_000


@pytest.fixture(autouse=True)
def nothing_long_is_normalised(monkeypatch):
    normalize, lengths = unicodedata.normalize, [0]

    def measured(form, text):
        lengths.append(len(text))
        return normalize(form, text[:2000])

    monkeypatch.setattr(unicodedata, "normalize", measured)
    yield
    assert max(lengths) < 2000


def test_signing_in_refuses_it_before_any_password_is_hashed(client, monkeypatch):
    monkeypatch.delattr(MD5PasswordHasher, "encode")
    page = client.post("/accounts/login/", {"login": ACCENTS, "password": PASSWORD})
    (error,) = headless("auth/login", username=ACCENTS, password=PASSWORD).json()["errors"]
    assert "1 to 24 characters" in page.text
    assert "1 to 24 characters" in error["message"]


def test_no_registration_takes_it(client, api):
    before, person = Player.objects.count(), {"username": ACCENTS, "email": "a@example.com"}
    assert headless("auth/signup", **person, password=PASSWORD).status_code == 400
    assert "errorlist" in client.post("/accounts/signup/", person | {"password1": PASSWORD}).text
    assert client.post("/agents", {"name": ACCENTS}).status_code == 400
    body = f'{{"name": "{ACCENTS}"}}'.encode()
    assert refusal(api().post("/agents/register", body)) == (400, "malformed")
    assert Player.objects.count() == before


def test_looking_for_it_finds_nobody(client, staff):
    client.force_login(staff)
    assert client.get(f"/players/{quote(ACCENTS)}").status_code == 404
    found = client.get("/admin/accounts/player/", {"q": ACCENTS[:8000]})
    assert found.context["cl"].result_count == 0


@pytest.mark.parametrize("address", [f"//{ACCENTS}", "//[", "//a\u2100b"], ids=range(3))
def test_it_is_no_page_to_go_on_to(client, alice, address):
    form = {"login": "Alice", "password": PASSWORD, "next": address}
    assert client.post("/accounts/login/", form).url == "/play"


def test_an_address_too_long_to_store_is_refused():
    email = f"{'a' * 250}@example.com"
    (error,) = headless("auth/signup", username="Dora", email=email, password=PASSWORD).json()[
        "errors"
    ]
    assert (error["param"], "254" in error["message"]) == ("email", True)
