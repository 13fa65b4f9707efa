"""What every page has, allauth's and the error pages among them."""

import re

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from common.web.error_pages import server_error
from tests.support.pages import browsing_as

pytestmark = pytest.mark.django_db

PUBLIC = ["/", "/play", "/watch", "/rules", "/rules/ultimate", "/players/Alice", "/nowhere"]
PUBLIC += ["/learn", "/learn/ultimate"]
ENTRANCES = ["login/", "signup/", "password/reset/", "password/reset/done/", "inactive/"]
MANAGING = ["email/", "password/change/", "3rdparty/", "logout/", "reauthenticate/"]
FORBIDDEN_BY_POLICY = re.compile(
    r"""<style|\sstyle=|\son\w+=|<script(?![^>]*(?:\ssrc="/|application/json))|(?:src|href)="http"""
)


def test_every_page_has_the_header_and_nothing_that_the_policy_forbids(alice, client):
    member = browsing_as(alice)
    visits = [(client, path) for path in PUBLIC + [f"/accounts/{each}" for each in ENTRANCES]]
    visits += [(member, path) for path in [*PUBLIC, "/account"]]
    visits += [(member, f"/accounts/{each}") for each in MANAGING]
    for visitor, path in visits:
        page = visitor.get(path).text
        assert 'class="site-header"' in page, path
        assert ("data-inbox" in page) == (visitor is member), path
        assert page.count("<h1") == 1, path
        assert not FORBIDDEN_BY_POLICY.search(page), path


def test_only_a_player_with_a_wallet_sees_a_balance(alice, guest, client):
    assertContains(browsing_as(alice).get("/rules"), "<span data-balance>50</span>")
    assertNotContains(browsing_as(guest).get("/rules"), "data-balance")
    assertNotContains(client.get("/rules"), "data-balance")


def test_a_player_gets_the_csrf_cookie_from_a_page_with_no_form(guest):
    assert "csrftoken" in browsing_as(guest).get("/watch").cookies


def test_sign_up_gives_the_name_rule_and_tells_a_guest_that_their_games_come_along(guest, client):
    assertContains(browsing_as(guest).get("/accounts/signup/"), "Your games come with you")
    page = client.get("/accounts/signup/")
    assertContains(page, "Up to 24 letters, digits or emoji")
    assertNotContains(page, "Your games come with you")


def test_a_refused_name_is_kept_beside_a_suggestion(client):
    sent = {"username": "Al ice", "email": "al@example.com", "password1": "correct-horse-battery"}
    page = client.post("/accounts/signup/", sent)
    assertContains(page, 'value="Al ice"')
    assertContains(page, "How about “Alice”?")


def test_the_account_page_is_for_people_who_are_signed_in(alice, guest):
    assertContains(browsing_as(alice).get("/account"), alice.email)
    assert browsing_as(guest).get("/account").url == "/accounts/login/?next=/account"


def test_the_page_for_a_server_error_needs_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0):
        response = server_error(rf.get("/play"))
    assertContains(response, "Something went wrong on our side", status_code=500)
    assertContains(response, 'class="site-header"', status_code=500)


def test_the_admin_wears_the_wordmark_and_has_one_section_for_signing_in(staff):
    page = browsing_as(staff).get("/admin/")
    assertContains(page, "#wordmark")
    first, *_others, last = page.context["app_list"]
    assert (first["name"], last["name"]) == ("People", "Sign-in and access")
    assert {"Groups", "Email addresses"} <= {str(model["name"]) for model in last["models"]}
