"""A provider is one package and one registration, and its trouble is kept for staff."""

import hmac
import json
import re
from types import ModuleType

import pytest

from gridlock import urls
from tests.support.api import refusal
from tests.support.ledger import history
from tests.support.providers.fixtures import post
from tests.support.providers.loopback import Reply
from tests.support.server import ROOT
from tests.wallet.doing import buy, check_out, last_event, signed_in, standing
from wallet.models import Purchase
from wallet.registry import providers
from wallet.store import errands
from wallet.store.incoming.webhooks import webhook_urls
from wallet.store.provider import Provider, Seller
from wallet.store.refund_requests import approve, ask_for_refund

NOON = "2030-03-01T12:00:00Z"


@pytest.fixture
def till(settings, loopbacks, connect):
    """Registers the provider, and gives the calls that it makes."""
    calls, server = [], loopbacks[2]

    def answer(call):
        calls.append((call.path, call.params["cents"]))
        return Reply({"id": f"made{len(calls)}", "url": f"{server.url}/pay", "at": NOON})

    server.answer = answer
    settings.TILL_SECRET, settings.TILL_URL = "secret", server.url
    settings.PAYMENT_PROVIDERS = [*settings.PAYMENT_PROVIDERS, "tests.support.providers.till.Till"]
    # The site's routes were made before the setting changed.
    routes = ModuleType("routes")
    routes.urlpatterns = [*webhook_urls(), *urls.urlpatterns]
    settings.ROOT_URLCONF = routes
    return calls


def tell(secret=b"secret", **message):
    body = json.dumps({"type": "paid", "sale": "made1", "at": NOON, **message})
    signature = hmac.new(secret, body.encode(), "sha256").hexdigest()
    return post("/webhooks/till", body, {"Signature": signature})


def test_one_class_and_one_registration_sell_a_pack_and_refund_it(api, dana, till, support):
    assert api(dana).get("/wallet/products").json()["providers"]["till"]
    assert signed_in(dana).post("/wallet/checkout", {"product": "credits_100"}).url.endswith("/pay")
    assert refusal(tell(b"other", cents=99)) == (400, "bad_signature")
    assert [tell(cents=99, attempt=n).json()["status"] for n in range(2)] == ["done", "done"]
    assert history(dana) == [("purchase", 100)]
    assert "$0.99 · Till" in signed_in(dana).get("/wallet").text
    assert "Till" in support.get(f"/admin/wallet/providerevent/{last_event().pk}/change/").text

    asked = ask_for_refund(dana, Purchase.objects.get().pk, "")
    approve(asked, 99, staff=None, note="", cancel_pass=False)
    errands.carry_out(asked)
    assert (till, standing(dana)) == ([("/sales", "99"), ("/refunds", "99")], (0, 0))


def test_a_purchase_outlives_its_providers_registration(api, dana, till, stripe, settings):
    settings.PAYMENT_PROVIDERS = settings.PAYMENT_PROVIDERS[::-1]
    api(dana).post("/wallet/checkout", {"product": "credits_100"})
    tell(cents=99)
    settings.PAYMENT_PROVIDERS = settings.PAYMENT_PROVIDERS[1:]
    (row,) = api(dana).get("/wallet/purchases").json()["purchases"]
    assert (row["store"], row["canRequestRefund"], stripe.api.calls) == ("till", False, [])


def test_the_store_names_no_provider():
    names = re.compile("|".join(providers()), re.IGNORECASE)
    files = [*ROOT.glob("wallet/store/**/*.py"), *ROOT.glob("wallet/models/*.py")]
    assert files
    assert [path.name for path in files if names.search(path.read_text())] == []


def test_the_guide_names_every_method():
    guide = (ROOT / "docs/adding-a-provider.md").read_text()
    methods = {name for kind in (Provider, Seller) for name in vars(kind) if name[0] != "_"}
    assert {name for name in methods if f"`{name}" not in guide} == {"as_seller"}


@pytest.mark.parametrize("amount", [None, "40", -40, 0.5])
def test_a_refund_with_a_bad_amount_waits_with_the_reason(dana, stripe, amount):
    refund, _total = stripe.refund(buy(stripe, dana), 40)
    refund["data"]["object"]["amount"] = amount
    stripe.deliver(refund)
    assert (last_event().status, standing(dana)) == ("waiting", (100, 0))
    assert "data.object.amount" in last_event().note


def test_a_paid_session_with_no_amount_grants_nothing(dana, stripe):
    (paid,) = stripe.pay(check_out(stripe, dana))
    del paid["data"]["object"]["amount_total"]
    stripe.deliver(paid)
    assert (last_event().status, history(dana)) == ("waiting", [])
    assert "amount_total: Field required" in last_event().note


def test_a_sale_that_names_no_environment_is_not_taken_for_a_real_one(dana, revenuecat):
    revenuecat.deliver(revenuecat.event("NON_RENEWING_PURCHASE", dana, environment=None))
    assert (last_event().status, history(dana)) == ("waiting", [])


def test_a_refusals_reason_reaches_the_host_and_not_the_buyer(api, dana, stripe, support, caplog):
    stripe.api.refuses = f"Set an account name before {dana.email} can use Checkout."
    response = api(dana).post("/wallet/checkout", {"product": "credits_100"})
    assert refusal(response) == (503, "provider_refused")
    assert "account name" not in response.text
    for seen in (caplog.text, support.get("/admin/").text):
        assert "Set an account name before … can use Checkout." in seen
