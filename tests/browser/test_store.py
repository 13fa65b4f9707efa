import httpx
import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_accessibility_faults
from tests.support.providers.loopback import serving
from tests.support.providers.stripe import FakeStripe
from tests.support.server import running_server, wait_until

pytestmark = pytest.mark.browser

HIRE = (
    "from django.contrib.auth.models import Group; from accounts.models import Player;"
    "sam = Player.objects.filter(username__startswith='Sam'); sam.update(is_staff=True);"
    "sam.get().groups.add(Group.objects.get(name='Support'))"
)


@pytest.fixture(scope="module")
def stripe_site(tmp_path_factory):
    def post(path, body, headers):
        return httpx.post(
            site.url + path, content=body, headers=headers, trust_env=False, timeout=30
        )

    with serving() as loopback:
        stripe = FakeStripe(loopback, post)
        folder = tmp_path_factory.mktemp("store")
        with running_server(folder, "--no-demo", no_proxy="127.0.0.1", **stripe.settings) as site:
            yield stripe, site


@pytest.fixture
def server(stripe_site):
    return stripe_site[1]


def test_a_player_buys_a_pack_and_support_refunds_it(visit, stripe_site):
    stripe, site = stripe_site
    alice, sam = site.sign_up("Alice"), site.sign_up("Sam")
    site.manage("shell", "--no-imports", "-c", HIRE)

    page = visit("/wallet", alice)
    page.get_by_role("button", name="Buy for $4.99").click()
    page.get_by_role("button", name="Pay").click()
    expect(page.get_by_text("Your 550 credits have arrived")).to_be_visible()
    expect(page.locator(".wallet-balance strong")).to_have_text("600")
    assert serious_accessibility_faults(page) == []
    page.get_by_role("link", name="Receipt").click()
    expect(page.get_by_text("Receipt from Stripe")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="Ask for a refund").click()
    page.get_by_label("What went wrong?").fill("I wanted the pass.")
    page.get_by_role("button", name="Ask for a refund").click()
    expect(page.get_by_text("Under review.")).to_be_visible()

    admin = visit("/admin/", sam)
    admin.get_by_role("link", name="550 credits, $4.99").click()
    admin.get_by_label("Reason, which the player is sent").fill("Enjoy the pass.")
    admin.get_by_role("button", name="Refund", exact=True).click()
    expect(admin.get_by_text("The request is refunded.")).to_be_visible()
    stripe.deliver(*stripe.events)

    page.reload()
    expect(page.get_by_text("Refunded: $4.99.")).to_be_visible()
    assert alice.get("/wallet").json()["balance"] == 50
    assert [refund["amount"] for refund in stripe.all("refund")] == [499]
    wait_until(lambda: "Enjoy the pass." in site.output)


def test_support_refunds_unasked_and_a_player_cancels_a_pass_on_a_phone(visit, stripe_site):
    stripe, site = stripe_site
    bob, twin, sue = site.sign_up("Bob"), site.sign_up("Twin"), site.sign_up("Sue")
    site.manage("shell", "--no-imports", "-c", HIRE.replace("Sam", "Sue"))
    for buyer, product in [(bob, "pass_monthly"), (twin, "pass_monthly"), (twin, "credits_550")]:
        url = buyer.post("/wallet/checkout", json={"product": product}).json()["url"]
        stripe.deliver(*stripe.pay(stripe.session_at(url)))
    kept, closed = (each.get("/me").json() for each in (bob, twin))

    admin = visit(f"/admin/wallet/wallet/?q={closed['email']}", sue)
    admin.get_by_role("link", name=closed["name"]).click()
    admin.get_by_role("link", name="Merge", exact=True).click()
    admin.get_by_label("Account to keep").fill(kept["name"])
    admin.get_by_label("Reason").fill("One person.")
    admin.get_by_role("button", name="Merge").click()
    admin.get_by_role("button", name="Confirm the merge").click()
    site.manage("reconcile_payments")
    admin.goto("/admin/")
    admin.get_by_role("link", name="Monthly pass, Stripe").click()
    expect(admin.get_by_text("The player may have paid twice")).to_be_visible()
    admin.goto(f"/admin/wallet/wallet/?q={closed['email']}")
    admin.get_by_role("link", name=kept["name"]).click()
    admin.get_by_role("row", name="550 credits, Stripe").get_by_role("link", name="Refund").click()
    admin.get_by_label("Reason, which the player is sent").fill("Bought by mistake.")
    admin.get_by_role("button", name="Refund", exact=True).click()
    expect(admin.get_by_text("The request is refunded.")).to_be_visible()

    page = visit("/wallet#store", bob, phone=True)
    expect(page.get_by_text("It is a second pass.")).to_be_visible()
    page.get_by_role("link", name="Cancel this pass").click()
    page.get_by_role("button", name="Cancel this pass").click()
    expect(page.locator("#store .notice", has_text="will not renew")).to_have_count(2)
