"""The check list, the hosts' own test, and early fraud warnings."""

import time
from contextlib import nullcontext
from types import SimpleNamespace

from django.utils import timezone

from accounts.models import Player
from portal.models import SitePage
from tests.wallet import against_stripe
from tests.wallet.doing import buy, check_out, reconcile, signed_in, standing
from wallet.models import FraudWarning, Shop
from wallet.store.check_list import PAGES, check_list

HEADING, WARNING = "Before you open the store", "made with stolen card"


def left():
    return [line.title for line in check_list() if not line.is_done]


def test_the_check_list_is_shown_until_the_store_is_ready(dana, stripe, settings, support):
    admin = signed_in(Player.objects.create_superuser("Root"))
    assert left() == [
        *("Payments", "A first purchase", "Mail", "Legal pages"),
        *("Seller", "Tax", "Consent at checkout"),
    ]
    assert HEADING not in support.get("/admin/").text
    settings.DEFAULT_FROM_EMAIL = "Shop <shop@example.com>"
    Shop.objects.create(seller_name="Noughts", seller_address="1 Grid Street", tax="none")
    for slug in PAGES:
        SitePage.objects.create(slug=slug, text="Ours.", edited_at=timezone.now())
    stripe.api.has_terms_url = False
    buy(stripe, dana)
    assert left() == ["Payments", "Consent at checkout"]
    stripe.api.has_terms_url = True
    buy(stripe, dana)
    assert HEADING in admin.get("/admin/").text
    settings.STRIPE_SECRET_KEY = stripe.go_live()
    assert HEADING not in admin.get("/admin/").text


def test_the_test_that_hosts_run_against_stripe_passes_against_the_fake(
    dana, stripe, settings, mailoutbox, monkeypatch
):
    def pay_meanwhile(_seconds):
        stripe.pay(stripe.all("checkout.session")[0])

    buyer = SimpleNamespace(monotonic=time.monotonic, sleep=pay_meanwhile)
    monkeypatch.setattr(against_stripe, "time", buyer)
    monkeypatch.setenv("STRIPE_TEST_KEY", settings.STRIPE_SECRET_KEY)
    quiet = SimpleNamespace(disabled=nullcontext)
    against_stripe.test_a_purchase_and_a_refund(dana, settings, quiet, mailoutbox)
    assert [refund["amount"] for refund in stripe.all("refund")] == [499]


def test_a_fraud_warning_waits_until_the_purchase_is_wholly_refunded(dana, stripe, support):
    intent = buy(stripe, dana)
    stripe.deliver(stripe.warn_of_fraud(intent), *stripe.refund(intent, 10))
    assert WARNING in support.get("/admin/").text
    assert standing(dana) == (90, 0)
    stripe.deliver(*stripe.refund(intent, 89))
    assert WARNING not in support.get("/admin/").text


def test_a_warning_may_come_first_and_stays_dismissed(dana, stripe, support):
    session = check_out(stripe, dana)
    paid = stripe.pay(session)
    warned = stripe.warn_of_fraud(session["payment_intent"])
    stripe.deliver(warned, *paid)
    assert "Dana: 100 credits" in support.get("/admin/").text
    page = f"/admin/wallet/fraudwarning/{FraudWarning.objects.get().pk}"
    assert "Refund all of it" in support.get(f"{page}/change/").text
    support.post(f"{page}/dismiss/", {"reason": "We know her."})
    stripe.deliver(stripe.event("radar.early_fraud_warning.updated", warned["data"]["object"]))
    assert WARNING not in support.get("/admin/").text
    assert standing(dana) == (100, 0)


def test_the_host_can_keep_warnings_out_of_the_queue(dana, stripe, support):
    Shop.objects.create(queues_fraud_warnings=False)
    stripe.deliver(stripe.warn_of_fraud(buy(stripe, dana)))
    assert WARNING not in support.get("/admin/").text
    assert FraudWarning.objects.exists()


def test_reconciling_finds_a_warning_whose_webhook_was_lost(dana, stripe, support, clock):
    intent = buy(stripe, dana)
    reconcile()
    clock.advance(minutes=30)
    stripe.warn_of_fraud(intent)
    clock.advance(days=5)
    reconcile(), reconcile()
    assert support.get("/admin/").text.count(WARNING) == 1
