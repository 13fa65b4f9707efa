import pytest

from tests.support.providers.stripe_api import ITEM
from tests.support.providers.stripe_buyer import Buyer
from tests.wallet.doing import buy, check_out, last_event, reconcile, standing
from wallet.models import Purchase, Shop, Subscription
from wallet.store import errands
from wallet.store.money import paid_for, share_paid
from wallet.store.refund_requests import approve, ask_for_refund

IN_JAPAN = Buyer(tax_percent=10, tax_id="T1234567890123", currency="jpy", units_per_cent=1.5)


@pytest.fixture
def abroad(stripe, db):
    Shop.objects.create(tax="exclusive", has_local_currencies=True, pass_tax_code="txcd_10201003")
    stripe.buyer = IN_JAPAN
    return stripe


def figures(purchase):
    return purchase.cents, purchase.tax_cents, paid_for(purchase), purchase.buyer_tax_id


def test_at_first_there_is_no_tax_and_no_conversion_whatever_the_dashboard_says(dana, stripe):
    stripe.buyer = IN_JAPAN
    buy(stripe, dana, "credits_1200")
    assert figures(Purchase.objects.get()) == (999, 0, "$9.99", "")


def test_a_pack_records_its_tax_and_yen_also_for_a_returning_customer(dana, abroad):
    for _ in range(2):
        buy(abroad, dana, "credits_1200")
    expected = (1099, 100, "1648 JPY", "T1234567890123")
    assert [*map(figures, Purchase.objects.all())] == [expected] * 2
    assert standing(dana) == (2400, 0)


def test_tax_can_be_part_of_the_price(dana, stripe):
    Shop.objects.create(tax="inclusive", asks_for_tax_ids=False)
    stripe.buyer = Buyer(tax_percent=20, tax_id="FR1")
    buy(stripe, dana, "credits_550")
    assert figures(Purchase.objects.get()) == (499, 83, "$4.99", "")


@pytest.mark.parametrize(
    ("currency", "at_stripe", "shown"),
    [("eur", 92, "0.92 EUR"), ("isk", 13800, "138 ISK"), ("mga", 4500, "4500.00 MGA")],
)
def test_an_amount_is_kept_in_its_currencys_own_minor_unit(
    dana, abroad, currency, at_stripe, shown
):
    abroad.buyer = Buyer(currency=currency, units_per_cent=at_stripe / 99)
    buy(abroad, dana)
    assert paid_for(Purchase.objects.get()) == shown


def test_each_period_of_a_pass_has_its_own_exchange_rate(dana, abroad):
    session = check_out(abroad, dana, "pass_monthly")
    sent = abroad.asked_for[session["id"]]
    assert sent[f"{ITEM}[price_data][product_data][tax_code]"] == "txcd_10201003"
    abroad.deliver(*abroad.pay(session))
    Shop.objects.update(tax="none", has_local_currencies=False)
    abroad.buyer = Buyer(tax_percent=10, currency="jpy", units_per_cent=2)
    abroad.deliver(*abroad.renew(Subscription.objects.get().reference))
    assert [figures(each)[:3] for each in Purchase.objects.order_by("paid_until")] == [
        (549, 50, "824 JPY"),
        (549, 50, "1098 JPY"),
    ]


def test_a_period_is_granted_even_if_stripe_will_not_say_its_local_amount(dana, abroad):
    events = abroad.pay(check_out(abroad, dana, "pass_monthly"))
    abroad.api.refuses = "This key may not read payments."
    abroad.deliver(*[event for event in events if event["type"] == "invoice.paid"])
    assert (standing(dana), Purchase.objects.get().paid_amount) == ((600, 0), None)
    assert share_paid(Purchase.objects.get(), 549) == "$5.49"


def test_refunds_return_the_tax_and_take_credits_by_their_share_of_the_total(dana, abroad):
    intent = buy(abroad, dana, "credits_1200")
    abroad.deliver(*abroad.refund(intent, 550))
    assert standing(dana) == (599, 0)
    request = ask_for_refund(dana, Purchase.objects.get().pk, "")
    approve(request, request.purchase.refundable_cents, staff=None, note="", cancel_pass=False)
    errands.carry_out(request)
    assert [refund["amount"] for refund in abroad.all("refund")] == [550, 549]
    assert (standing(dana), Purchase.objects.get().status) == ((0, 0), "refunded")


def test_a_dispute_in_yen_is_not_read_as_cents(dana, abroad):
    opened = abroad.dispute(buy(abroad, dana, "credits_1200"))[0]
    opened["data"]["object"].update(currency="jpy", amount=412)
    abroad.deliver(opened)
    assert standing(dana) == (900, 0)


def test_an_old_endpoints_total_in_yen_is_not_read_as_cents(dana, abroad):
    (paid,) = abroad.pay(check_out(abroad, dana))
    paid["data"]["object"].update(currency="jpy", amount_total=164)
    abroad.deliver(paid)
    assert (last_event().status, standing(dana)) == ("waiting", (0, 0))


def test_an_old_endpoints_refund_in_yen_is_not_read_as_cents(dana, abroad):
    events = abroad.refund(buy(abroad, dana, "credits_1200"), 550)
    events[0]["data"]["object"].update(currency="jpy", amount=825)
    events[1]["data"]["object"].update(currency="jpy", amount_refunded=825)
    abroad.deliver(*events)
    assert (last_event().status, standing(dana)) == ("waiting", (1200, 0))
    reconcile()
    assert standing(dana) == (599, 0)
