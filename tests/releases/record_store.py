"""Keeps a database in which a release has sold things, with what its API said of them.

    pytest tests/releases/record_store.py

Run it once per release. It is a test only so that it can use the providers' fakes.
"""

import json
import lzma
from pathlib import Path

import pytest
from django.db import connection

from scripts.version import RELEASE
from tests.wallet.doing import buy, check_out, pay
from wallet.models import Purchase
from wallet.store.refund_requests import ask_for_refund


@pytest.mark.django_db(transaction=True)
def test_record(api, alice, bob, stripe, revenuecat):
    stripe.deliver(*stripe.refund(buy(stripe, alice, "credits_550"), 100))
    stripe.deliver(*stripe.dispute(buy(stripe, alice)))
    buy(stripe, alice, "pass_monthly")
    stripe.deliver(*stripe.pay(check_out(stripe, alice), delayed=True))
    pay(alice, 700)
    ask_for_refund(alice, Purchase.objects.get(status="partly_refunded").pk, "The rest, please.")
    revenuecat.deliver(
        revenuecat.event("NON_RENEWING_PURCHASE", bob, "kept", quantity=2, price=1.98),
        revenuecat.event("NON_RENEWING_PURCHASE", bob, "refunded"),
        revenuecat.event("CANCELLATION", bob, "refunded", cancel_reason="CUSTOMER_SUPPORT"),
        revenuecat.period("INITIAL_PURCHASE", bob),
        revenuecat.event("NON_RENEWING_PURCHASE", bob, "waiting", product_id="unknown"),
    )
    said = {p.username: api(p).get("/wallet/purchases").json()["purchases"] for p in (alice, bob)}
    kept = {"sql": "\n".join(connection.connection.iterdump()), "purchases": said}
    path = Path(__file__).parent / RELEASE / "store.json.xz"
    path.write_bytes(lzma.compress(json.dumps(kept).encode()))
