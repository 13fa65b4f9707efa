"""A purchase and a refund in Stripe's own test mode. docs/payments.md says how to run it.

Its file's name is not a test's, so pytest collects it only when it is named.
"""

import os
import time

import pytest

from tests.wallet.doing import standing
from wallet.models import Order, Purchase, RefundRequest
from wallet.store import errands
from wallet.store.buying.checkout import start_checkout
from wallet.store.incoming.reconciling import check_order
from wallet.store.refund_requests import approve, ask_for_refund

PATIENCE_SECONDS = 600


@pytest.fixture(autouse=True)
def clock():
    """Stripe dates things by the real time, so this replaces the clock that stands still."""


def test_a_purchase_and_a_refund(dana, settings, capsys, mailoutbox):
    key = os.environ.get("STRIPE_TEST_KEY", "")
    if not key.startswith(("sk_test_", "rk_test_")):
        pytest.fail("Set STRIPE_TEST_KEY to a test key. A live key is refused.", pytrace=False)
    # Stripe can't reach this test with a webhook, so the test asks, as reconciling does.
    settings.STRIPE_SECRET_KEY, settings.STRIPE_WEBHOOK_SECRET = key, "unused"
    url = start_checkout(dana, "credits_550")
    with capsys.disabled():
        print(f"\nPay with the card 4242 4242 4242 4242, any future date and any CVC:\n{url}")
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not Purchase.objects.exists():
        assert time.monotonic() < deadline, "Nobody paid in ten minutes."
        time.sleep(3)
        check_order(Order.objects.get())
    assert standing(dana) == (550, 0)
    assert "Total: $4.99" in mailoutbox[0].body

    request = ask_for_refund(dana, Purchase.objects.get().pk, "A test.")
    approve(request, 499, staff=None, note="A test.", cancel_pass=False)
    errands.carry_out(request)
    request.refresh_from_db()
    assert request.status == RefundRequest.Status.REFUNDED, request.fault
    assert standing(dana) == (0, 0)
