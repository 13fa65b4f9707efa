import time
from unittest.mock import patch

import pytest
from django.test import Client

from tests.support.cast import PASSWORD
from tests.support.sign_in import confirm_address, headless, just_signed_in, reset_password

pytestmark = pytest.mark.django_db


def try_password(login, password, host="testserver", address="203.0.113.1"):
    form = {"login": login, "password": password}
    return Client().post("/accounts/login/", form, headers={"Host": host}, REMOTE_ADDR=address)


def lock_out(login):
    for _ in range(5):
        assert "Too many" not in try_password(login, "wrong", address="203.0.113.2").text


@pytest.mark.parametrize("host", ["testserver", "testserver:443", "TESTSERVER.", "localhost"])
def test_five_wrong_passwords_lock_an_account_on_every_host(alice, bob, host):
    lock_out("Alice")
    assert "Too many" in try_password("Alice", PASSWORD, host).text
    assert try_password("Bob", PASSWORD, host).status_code == 302


def test_no_other_name_or_address_of_the_account_gets_more_guesses(alice):
    confirm_address(alice, "spare@example.com")
    lock_out("Alice")
    for login in ("ＡＬＩＣＥ", "alice@example.com", "Spare@example.com"):
        assert try_password(login, PASSWORD).status_code == 200
    assert headless("auth/login", username=alice.email, password=PASSWORD).status_code == 400


def test_a_lockout_does_not_tell_whose_an_address_is(alice):
    lock_out("Alice")
    hers, nobodys = (
        headless("auth/login", email=email, password=PASSWORD).json()
        for email in (alice.email, "nobody@example.com")
    )
    assert hers == nobodys


def test_a_right_password_is_not_counted(alice):
    assert {try_password("Alice", PASSWORD).status_code for _ in range(7)} == {302}


def test_a_new_password_ends_the_lockout(alice, mailoutbox):
    lock_out("Alice")
    reset_password(alice.email, mailoutbox, "another-long-phrase")
    assert try_password("Alice", "another-long-phrase").status_code == 302


def test_changing_the_password_is_no_quicker_way_to_guess_it(alice):
    browser, statuses = just_signed_in(alice), []
    for minute in range(3):
        with patch("time.time", return_value=time.time() + 61 * minute):
            statuses += [browser.post("/accounts/password/change/").status_code for _ in range(5)]
    assert statuses == [200] * 10 + [429] * 5


def test_the_admin_has_no_password_forms_of_its_own(client, staff, charlie):
    charlie.is_staff = True
    charlie.save()
    client.force_login(staff)
    client.post("/admin/login/", {"username": "Charlie", "password": PASSWORD})
    assert client.get("/api/v1/me").json()["name"] == staff.name
    assert client.get("/admin/login/?next=/admin/auth/").url == "/admin/auth/"
    assert client.get("/admin/login/?next=//elsewhere.example").url == "/admin/"
    assert client.get("/admin/password_change/").url == "/accounts/password/change/"


def test_too_many_requests_get_a_page_of_ours(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    _first, second = (client.post("/accounts/signup/") for _ in range(2))
    assert (second.status_code, "site-header" in second.text) == (429, True)
