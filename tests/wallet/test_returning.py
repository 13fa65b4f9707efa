"""What deleting an account erases, and what waits for its address to come back."""

import pytest
from allauth.account.models import EmailAddress
from allauth.account.signals import email_confirmed, user_signed_up
from django.contrib.admin.models import CHANGE, LogEntry
from django.test import TestCase

from accounts.models import Player
from portal.account.deletion import delete_account
from tests.portal.test_leaving import just_signed_in
from tests.wallet.doing import buy, check_out, give, last_event, pay, signed_in, standing
from wallet.models import FormerAddress, ProviderEvent, Purchase, Wallet
from wallet.store.errands import run_errands
from wallet.store.incoming import inbox
from wallet.store.refund_requests import ask_for_refund


def come_back(name="Again", address="DANA@example.com"):
    player = Player.objects.create_user(name, address)
    user_signed_up.send(sender=Player, request=None, user=player)
    return player


@pytest.fixture
def intent(dana, stripe):
    """Dana bought 100 credits, and spent 80."""
    intent = buy(stripe, dana)
    pay(dana, 80)
    return intent


def test_only_confirmed_addresses_are_remembered_and_only_as_hashes(dana):
    EmailAddress.objects.create(user=dana, email="hers@example.com", verified=True)
    EmailAddress.objects.create(user=dana, email="stranger@example.com")
    delete_account(dana)
    assert "example" not in str(list(FormerAddress.objects.values()))
    balances = [
        standing(come_back(f"New{name}", f"{name}@example.com"))[0]
        for name in ("dana", "hers", "stranger")
    ]
    assert balances == [0, 0, 50]


@pytest.mark.parametrize("disputed", ["before leaving", "after coming back"])
def test_debt_follows_the_address_and_a_won_dispute_undoes_it(dana, stripe, intent, disputed):
    events = stripe.dispute(intent)
    if disputed == "before leaving":
        stripe.deliver(*events)
    delete_account(dana)
    again = come_back()
    if disputed == "after coming back":
        stripe.deliver(*events)
        run_errands()
    assert (standing(again), standing(dana)) == ((0, 80), (0, 0))
    give(again, 30)
    page = signed_in(again).get("/wallet").text
    assert ("You owe 50" in page, Purchase.objects.get().pk in page) == (True, False)
    stripe.deliver(*stripe.close_dispute("won"))
    assert (standing(again), standing(dana)) == ((30, 0), (20, 0))


def test_debt_outlasts_a_second_deletion_and_follows_an_address_added_later(
    dana, bob, stripe, intent
):
    stripe.deliver(*stripe.dispute(intent))
    delete_account(dana)
    delete_account(come_back())
    added = EmailAddress.objects.create(user=bob, email="dana@example.com", verified=True)
    for _ in range(2):
        email_confirmed.send(sender=EmailAddress, request=None, email_address=added)
    assert standing(bob) == (0, 30)


def test_the_customer_is_deleted_at_each_provider_even_if_one_is_down_at_first(
    dana, stripe, revenuecat, intent
):
    customer = stripe.all("customer")[0]
    customer["email"] = dana.email
    delete_account(dana)
    stripe.api.is_down = True
    run_errands()
    assert (revenuecat.deleted, stripe.all("customer")) == (
        [str(dana.wallet.app_user_id)],
        [customer],
    )
    stripe.api.is_down = False
    run_errands()
    assert (stripe.all("customer"), Wallet.objects.get(pk=dana.pk).must_erase) == ([], False)
    stripe.deliver(stripe.events[-1])
    assert not ProviderEvent.objects.get(type="customer.deleted").body


def test_the_page_warns_of_an_open_refund_request(alice, stripe):
    buy(stripe, alice)
    browser = just_signed_in(alice)
    assert "is still open" not in browser.get("/account/delete").text
    ask_for_refund(alice, Purchase.objects.get().pk, "")
    assert "is still open" in browser.get("/account/delete").text


def test_the_name_and_address_leave_the_admins_log_but_a_namesake_word_stays(
    dana, bob, staff, intent
):
    asked = ask_for_refund(dana, Purchase.objects.get().pk, "")
    for row, words in [
        (asked, "Declined: Sorry, dana."),
        (dana.wallet, "Dana wrote from dana@example.com"),
        (ProviderEvent.objects.get(), "Replay: for Dana"),
        (bob.wallet, "Won the Dana Cup, says dana@example.com"),
    ]:
        LogEntry.objects.log_actions(staff.pk, [row], CHANGE, words)
    delete_account(dana)
    *hers, his = LogEntry.objects.order_by("pk").values_list("object_repr", "change_message")
    assert "dana" not in str(hers).lower()
    assert (hers[1][0], his) == (f"Deleted{dana.pk}", ("Bob", "Won the Dana Cup, says …"))


@pytest.mark.parametrize("deleted", ["before", "after"])
def test_a_dismissed_event_of_a_deleted_account_loses_its_body(dana, stripe, settings, deleted):
    paid = stripe.pay(check_out(stripe, dana))
    settings.GRIDLOCK_IS_LOCAL = False
    stripe.deliver(*paid)
    steps = [lambda: delete_account(dana), lambda: inbox.dismiss(last_event(), "Refunded.")]
    for step in steps if deleted == "before" else steps[::-1]:
        with TestCase.captureOnCommitCallbacks(execute=True):
            step()
    assert not ProviderEvent.objects.get(status="dismissed").body
