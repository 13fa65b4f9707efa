import re

import pytest
from django.conf import settings
from django.template import Context, Template
from django.utils.functional import SimpleLazyObject

from tests.support.api import session_token
from tests.wallet.doing import buy, give, pay
from wallet.ledger.balances import balance_of
from wallet.models import Purchase
from wallet.rewards.daily import claim_daily
from wallet.store.pages import PURCHASES_SHOWN


@pytest.fixture
def browser(client):
    def as_player(player):
        client.cookies[settings.SESSION_COOKIE_NAME] = session_token(player)
        return client

    return as_player


def pager_of(page, section):
    """Each link's address, by its words."""
    links = re.findall(rf'href="([^"#]*)#{section}">(Newest|Older)<', page.text)
    return {words: address for address, words in links}


def test_a_stranger_and_a_guest_are_invited_to_sign_up(client, browser, guest):
    for page in (client.get("/wallet"), browser(guest).get("/wallet")):
        assert "<strong>50</strong> free credits" in page.text
        assert "/accounts/signup/?next=/wallet" in page.text


def test_a_claim_without_an_account_leads_to_the_invitation(client, browser, guest):
    assert client.post("/wallet/daily").url == "/wallet"
    assert "Credits need an account" in browser(guest).post("/wallet/daily", follow=True).text


def test_the_page_shows_the_balance_what_expires_and_each_line_as_text(browser, alice):
    give(alice, 1200)
    pay(alice, 5, label="<i>Nuke</i>", link="/games/abc")
    page = browser(alice).get("/wallet").text
    assert "<strong>1,245</strong> credits" in page
    assert "30 May 2030" in page
    assert '<a href="/games/abc">&lt;i&gt;Nuke&lt;/i&gt;</a>' in page
    assert "<td>−5</td>" in page


def test_an_empty_wallet_says_what_to_do_next(browser, dana):
    page = browser(dana).get("/wallet").text
    assert "Claim your daily reward to get started" in page
    assert "Claim 10 credits" in page


def test_the_button_claims_the_daily_reward_once(browser, alice):
    client = browser(alice)
    assert "You claimed 10 credits" in client.post("/wallet/daily", follow=True).text
    assert "You have claimed today" in client.post("/wallet/daily", follow=True).text
    assert client.get("/wallet/daily").status_code == 405
    assert balance_of(alice) == 60


def test_a_long_streak_keeps_today_in_view_and_adds_up_the_later_expiries(browser, dana, clock):
    for _ in range(8):
        claim_daily(dana)
        clock.advance(days=1)
    shown = browser(dana).get("/wallet").context
    days = [(day["number"], day["is_claimed"], day["is_today"]) for day in shown["streak_days"]]
    assert days[-3:] == [(8, True, False), (9, False, True), (10, False, False)]
    assert [lot.remaining for lot in shown["expiring"]] == [10, 12, 14, 16, 18]
    assert shown["expiring_later"] == 60


def test_history_goes_back_a_page_at_a_time(browser, dana):
    for amount in range(1, 22):
        give(dana, amount)
    client = browser(dana)
    older = client.get(pager_of(client.get("/wallet"), "history")["Older"])
    assert [line.amount for line in older.context["history"].rows] == [1]
    assert pager_of(older, "history") == {"Newest": "/wallet"}
    assert client.get("/wallet", {"cursor": "nonsense"}).status_code == 400


def test_purchases_go_back_a_page_at_a_time(browser, dana, stripe):
    for _ in range(PURCHASES_SHOWN + 1):
        buy(stripe, dana)
    client = browser(dana)
    newest = client.get("/wallet")
    older = client.get(pager_of(newest, "purchases")["Older"])
    (left_over,) = set(Purchase.objects.all()) - set(newest.context["purchases"].rows)
    assert older.context["purchases"].rows == [left_over]
    assert pager_of(older, "purchases") == {"Newest": "/wallet"}
    assert pager_of(older, "history") == {}


def test_the_headers_balance_takes_one_query_and_none_without_a_wallet(
    alice, guest, django_assert_num_queries
):
    header = Template("{% load wallet_tags %}{% wallet_balance me as balance %}{{ balance }}")

    def shown(player):
        return header.render(Context({"me": SimpleLazyObject(lambda: player)}))

    with django_assert_num_queries(1):
        assert [shown(player) for player in (alice, guest, None)] == ["50", "None", "None"]
