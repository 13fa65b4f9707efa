import re

import pytest
from django.core.management import call_command
from django.db import connection

from common.models import Letter
from tests.support.providers.stripe_buyer import Buyer
from tests.wallet.doing import buy, check_out, reconcile
from wallet import tasks
from wallet.models import Product, Shop, Subscription

SELLER = "Noughts & Co\n1 Grid Street\n"


@pytest.fixture(autouse=True)
def shop(db):
    Shop.objects.create(seller_name="Noughts & Co", seller_address="1 Grid Street")


@pytest.fixture
def held(dana, stripe, mailoutbox):
    buy(stripe, dana, "pass_monthly")
    mailoutbox.clear()
    return Subscription.objects.get().reference


def test_a_receipt_says_what_was_paid_to_whom_and_goes_once(dana, stripe, settings, mailoutbox):
    settings.STRIPE_SECRET_KEY = stripe.go_live()
    Shop.objects.update(tax="exclusive", has_local_currencies=True)
    stripe.buyer = Buyer(tax_percent=10, tax_id="T123", currency="jpy", units_per_cent=1.5)
    buy(stripe, dana, "credits_1200")
    stripe.deliver(*stripe.events)
    reconcile("--player", "Dana")
    (mail,) = mailoutbox
    assert (mail.to, mail.subject) == ([dana.email], "[Gridlock] Your receipt")
    for words in ["Total: 1648 JPY", "Of which tax: 150 JPY", "T123", "right to withdraw", SELLER]:
        assert words in mail.body


def test_a_receipt_is_queued_with_its_grant_or_not_at_all(dana, stripe, settings, monkeypatch):
    settings.EMAIL_BACKEND = "common.background.mail.Outbox"
    events = stripe.pay(check_out(stripe, dana))
    with monkeypatch.context() as broken:
        broken.setattr("wallet.store.purchases.settle", lambda payment: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            stripe.deliver(*events)
    assert not Letter.objects.exists()
    stripe.deliver(*events)
    assert Letter.objects.get().to == dana.email


def test_a_renewal_and_an_app_store_purchase_get_one_too(
    dana, stripe, revenuecat, held, mailoutbox
):
    stripe.deliver(*stripe.renew(held))
    revenuecat.deliver(revenuecat.event("NON_RENEWING_PURCHASE", dana, product_id="credits_100"))
    renewal, in_app = mailoutbox
    assert "no money was taken" in renewal.body
    assert "Paid until" in renewal.body
    assert "The app store took this payment" in in_app.body
    assert "Total: $0.99" in in_app.body


def test_a_new_list_price_is_mailed_once_and_so_is_its_correction(held, mailoutbox):
    for cents in (499, 599, 599, 499, 499):
        Product.objects.filter(kind="pass").update(cents=cents)
        tasks.tell_of_prices()
    raised, corrected = mailoutbox
    assert "now costs $5.99 a month. That does not change your pass" in raised.body
    assert SELLER in raised.body
    assert "now costs $4.99" in corrected.body


@pytest.mark.django_db(transaction=True)
def test_an_upgrade_remembers_who_was_told_of_a_price(held, mailoutbox):
    Product.objects.filter(kind="pass").update(cents=599)
    call_command("migrate", "wallet", "0010", verbosity=0)
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO wallet_pricenotice (subscription_id, is_own_price, cents) "
            "SELECT id, false, 599 FROM wallet_subscription"
        )
    call_command("migrate", "wallet", verbosity=0)
    tasks.tell_of_prices()
    assert mailoutbox == []


def test_a_renewal_at_another_price_is_announced_once(stripe, held, mailoutbox):
    stripe.deliver(stripe.forecast(held))
    stripe.objects[held]["items"]["data"][0]["price"]["unit_amount"] = 699
    stripe.deliver(stripe.forecast(held), stripe.forecast(held))
    (mail,) = mailoutbox
    assert re.search(r"renews on 31 March 2030, \d\d:\d\d UTC for \$6\.99,", mail.body)
    assert "with any tax. Last time it was $4.99" in mail.body
    assert SELLER in mail.body


def test_whoever_is_leaving_hears_of_no_price_unless_they_stay(stripe, held, mailoutbox):
    stripe.deliver(stripe.change(held, cancel_at_period_end=True))
    Product.objects.update(cents=599)
    tasks.tell_of_prices()
    assert mailoutbox == []
    stripe.deliver(stripe.change(held, cancel_at_period_end=False))
    tasks.tell_of_prices()
    (mail,) = mailoutbox
    assert "now costs $5.99" in mail.body


def test_the_host_can_turn_both_off(stripe, held, mailoutbox):
    Shop.objects.update(mails_receipts=False, mails_price_changes=False)
    Product.objects.update(cents=599)
    stripe.objects[held]["items"]["data"][0]["price"]["unit_amount"] = 699
    stripe.deliver(stripe.forecast(held), *stripe.renew(held))
    tasks.tell_of_prices()
    assert mailoutbox == []
