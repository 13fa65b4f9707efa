from datetime import timedelta
from unittest.mock import patch

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.credentials.identity import player_reading
from accounts.models import Player
from matches.play.moves import resign
from tests.support.cast import PASSWORD
from tests.support.games import challenge, do_due_work, practice
from tests.support.races import race
from tests.support.sign_in import (
    confirm_address,
    headless,
    just_signed_in,
    link_in,
    reset_password,
)

pytestmark = pytest.mark.django_db


@pytest.fixture
def token(api):
    return api().post("/guests").json()["sessionToken"]


@pytest.fixture
def guest(token):
    return Player.objects.get(kind="guest")


@pytest.fixture
def phone(token):
    browser = Client()
    browser.cookies["sessionid"] = token
    return browser


@pytest.fixture
def must_confirm(settings):
    settings.ACCOUNT_EMAIL_VERIFICATION = "mandatory"


def days_on(days):
    return patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(days))


def sign_up(browser, name="Dora", email="dora@example.com"):
    browser.post(
        "/accounts/signup/",
        {"username": name, "email": email, "password1": PASSWORD, "agrees": "on"},
    )
    return Player.objects.named(name).first()


def test_use_renews_a_token_and_only_disuse_ends_it(api, token):
    for days, status in [(80, 200), (160, 200), (251, 401)]:
        with days_on(days):
            assert api(token=token).get("/me").status_code == status


@pytest.mark.parametrize("path", ["/play", "/api/v1/me"])
def test_use_renews_a_cookie_even_if_a_stream_came_first(phone, token, path):
    for days in (80, 160):
        with days_on(days):
            assert player_reading({"Cookie": f"sessionid={token}"})
            cookie = phone.get(path).cookies["sessionid"]
            assert (cookie.value, cookie["max-age"]) == (token, 90 * 24 * 3600)


def test_a_session_is_written_once_a_day(api, phone, token):
    with days_on(2), CaptureQueriesContext(connection) as queries:
        for _ in range(3):
            phone.get("/api/v1/me"), api(token=token).get("/me")
    assert sum(str(query["sql"]).startswith("UPDATE") for query in queries) == 1


@pytest.mark.parametrize("by_app", [False, True])
def test_games_follow_to_another_device(must_confirm, guest, phone, token, mailoutbox, by_app):
    game = practice(guest)
    if by_app:
        headless("auth/signup", token, username="Dora", email="d@example.com", password=PASSWORD)
    else:
        sign_up(phone)
    assert phone.get(f"/api/v1{game.path}/state").json()["event"] == "your_turn"

    Client().post(link_in(mailoutbox[0]))
    laptop = just_signed_in(Player.objects.named("Dora").get())

    assert game.players[0].name == "Dora"
    assert laptop.get(f"/api/v1{game.path}/state").json()["event"] == "your_turn"
    assert phone.get("/api/v1/me").status_code == 401


def test_signing_up_with_a_members_address_gives_them_nothing(must_confirm, guest, phone, alice):
    confirm_address(alice)
    game = practice(guest)
    assert sign_up(phone, email=alice.email) is None
    assert just_signed_in(alice).get("/api/v1/me").status_code == 200
    assert game.players[0] == guest


def test_whoever_takes_back_their_address_gets_no_strangers_games(
    must_confirm, guest, phone, mailoutbox
):
    game, account = practice(guest), sign_up(phone)
    Client().post(link_in(mailoutbox[0]))
    reset_password(account.email, mailoutbox, "the-real-owners-phrase")
    answer = headless("auth/login", username="Dora", password="the-real-owners-phrase")
    assert (answer.status_code, game.players[0]) == (200, guest)


def test_a_guest_goes_to_one_account_only(must_confirm, guest, phone, alice, mailoutbox):
    confirm_address(alice)
    game, account = practice(guest), sign_up(phone)
    phone.post("/accounts/login/", {"login": "Alice", "password": PASSWORD})
    Client().post(link_in(mailoutbox[0]))
    just_signed_in(account)
    guest.refresh_from_db()
    assert (game.players[0], guest.merged_into) == (alice, alice)


def test_a_guest_who_was_playing_the_account_follows_when_that_is_over(guest, phone, alice):
    own, shared = practice(guest), challenge(guest, alice)
    phone.post("/accounts/login/", {"login": "Alice", "password": PASSWORD})
    phone.post("/accounts/logout/")
    assert own.players[0] == guest

    resign(alice, shared.id)
    do_due_work()
    just_signed_in(alice)
    assert own.players[0] == alice


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_two_accounts_that_sign_in_at_once_do_not_share_a_guest(must_confirm, guest, phone):
    game = practice(guest)
    accounts = [sign_up(phone, name, f"{name}@example.com") for name in ("dora", "erin")]
    for account in accounts:
        account.emailaddress_set.update(verified=True)

    race(*(lambda account=account: just_signed_in(account) for account in accounts))

    guest.refresh_from_db()
    assert guest.merged_into == game.players[0]
