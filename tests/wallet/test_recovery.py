"""Crashes, lost webhooks, and the queue of events."""

from contextlib import suppress
from itertools import count

import pytest
from django.core.management import CommandError
from django.db import connection

from accounts.models import Player
from tests.support.api import refusal
from tests.support.ledger import history
from tests.support.providers.revenuecat import ms
from tests.wallet.doing import buy, check_out, last_event, reconcile, signed_in, standing
from wallet.models import Order, ProviderEvent
from wallet.rewards.ads import reserve_slot

ADMIN = "/admin/wallet"


class Crash(Exception):
    pass


def crashing_before_write(number):
    writes = count(1)

    def run(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE")) and next(writes) == number:
            raise Crash
        return execute(sql, *rest)

    return connection.execute_wrapper(run)


@pytest.mark.parametrize("what", ["pack", "pass", "app-store pass", "ad"])
def test_a_crash_between_any_two_writes_leaves_the_retry_able_to_grant(
    stripe, revenuecat, admob, what, caplog
):
    caplog.set_level("CRITICAL", logger="django.request")
    for number in count(1):
        player = Player.objects.create_user(f"Buyer{number}")
        provider, amount, make = {
            "pack": (stripe, 100, lambda p: stripe.pay(check_out(stripe, p))[0]),
            "pass": (stripe, 600, lambda p: stripe.pay(check_out(stripe, p, "pass_monthly"))[2]),
            "app-store pass": (
                revenuecat,
                600,
                lambda p: revenuecat.period("RENEWAL", p, p.pk, original_transaction_id=p.pk),
            ),
            "ad": (admob, 5, lambda p: admob.callback(reserve_slot(p).token)),
        }[what]
        event, survived = make(player), False
        with crashing_before_write(number), suppress(Crash):
            survived = provider.send(event).status_code == 200
        assert standing(player) == (amount if survived else 0, 0)
        provider.deliver(event)
        assert (len(history(player)), standing(player), last_event().status) == (
            1,
            (amount, 0),
            "done",
        )
        if survived:
            break
    assert number > 7


def test_reconciling_settles_open_orders_and_the_late_webhooks_grant_nothing_more(
    dana, stripe, monkeypatch
):
    # Each would otherwise close the one before.
    monkeypatch.setattr("wallet.store.buying.checkout.close_older_checkouts", lambda order: None)
    paid, subscribed, abandoned, bounced, _waiting = (
        check_out(stripe, dana, code)
        for code in ["credits_100", "pass_monthly", *["credits_550"] * 3]
    )
    stripe.pay(paid), stripe.pay(subscribed), stripe.expire(abandoned)
    stripe.pay(bounced, delayed=True), stripe.clear(bounced, succeeds=False)
    assert reconcile() == "Checked 8; 0 failed.\n"
    assert sorted(Order.objects.values_list("status", flat=True)) == [
        "expired",
        "failed",
        "open",
        "paid",
        "paid",
    ]
    stripe.deliver(*stripe.events)
    assert standing(dana) == (700, 0)


def test_reconciling_finds_a_missed_renewal_and_reports_a_failure(dana, stripe, clock):
    buy(stripe, dana, "pass_monthly")
    clock.advance(days=31)
    stripe.renew(stripe.all("subscription")[0]["id"])
    stripe.api.is_down = True
    with pytest.raises(CommandError, match="could not be reached"):
        reconcile()
    stripe.api.is_down = False
    reconcile()
    assert (standing(dana), reconcile()) == ((600, 0), "Checked 3; 0 failed.\n")


def test_reconciling_finishes_an_event_whose_provider_gave_up(dana, revenuecat, clock):
    with crashing_before_write(3), suppress(Crash):
        revenuecat.send(revenuecat.event("NON_RENEWING_PURCHASE", dana))
    clock.advance(minutes=2)
    reconcile()
    assert standing(dana) == (100, 0)


def bought(transaction, **fields):
    return {
        "id": "theirs",
        "store": "app_store",
        "is_sandbox": False,
        "store_transaction_id": transaction,
        "purchase_date": "2030-03-01T12:00:00Z",
        **fields,
    }


def test_syncing_grants_what_is_missing_and_never_twice(api, dana, revenuecat):
    revenuecat.deliver(revenuecat.event("NON_RENEWING_PURCHASE", dana, "known"))
    revenuecat.subscribers[str(dana.wallet.app_user_id)] = {
        "non_subscriptions": {
            "credits_100": [
                bought("known"),
                bought("missed"),
                bought(None),
                bought("test", is_sandbox=True),
            ]
        },
        "subscriptions": {"pass_monthly": bought("t1", expires_date="2030-03-31T12:00:00Z")},
    }
    assert [api(dana).post("/wallet/sync").json()["balance"] for _ in range(2)] == [800, 800]
    assert ProviderEvent.objects.stuck().count() == 1
    revenuecat.deliver(
        revenuecat.period("INITIAL_PURCHASE", dana),
        revenuecat.event("NON_RENEWING_PURCHASE", dana, "missed", quantity=3),
    )
    assert standing(dana) == (1000, 0)
    revenuecat.deliver(revenuecat.event("CANCELLATION", dana, "missed"))
    assert standing(dana) == (700, 0)
    revenuecat.is_down = True
    assert refusal(api(dana).post("/wallet/sync")) == (503, "provider_unavailable")


def test_reconciling_asks_about_a_pass_that_should_have_renewed_or_a_named_player(
    dana, revenuecat, clock
):
    revenuecat.deliver(revenuecat.period("INITIAL_PURCHASE", dana))
    clock.advance(days=31)
    renewed = bought(
        "t2", purchase_date="2030-03-31T12:00:00Z", expires_date="2030-04-30T12:00:00Z"
    )
    revenuecat.subscribers[str(dana.wallet.app_user_id)] = {
        "subscriptions": {"pass_monthly": renewed}
    }
    reconcile()
    assert standing(dana) == (600, 0)
    renewed["refunded_at"] = "2030-04-01T11:00:00Z"
    reconcile("--player", "dana")
    assert standing(dana) == (0, 0)


def test_support_replays_a_sandbox_purchase_once_its_buyer_is_a_tester(dana, revenuecat, support):
    attributes = {"$email": {"value": "private@example.com", "updated_at_ms": ms()}}
    revenuecat.deliver(
        revenuecat.event(
            "NON_RENEWING_PURCHASE", dana, environment="SANDBOX", subscriber_attributes=attributes
        )
    )
    page = f"{ADMIN}/providerevent/{last_event().pk}"
    assert "Dana is not a tester" in support.get("/admin/").text
    assert "private@example.com" not in support.get(f"{page}/change/").text
    support.post(f"{page}/dismiss/", {"reason": "Not ours"})
    assert "Dana is not a tester" not in support.get("/admin/").text
    support.post(f"{ADMIN}/wallet/{dana.pk}/tester/", {"is_tester": "on", "reason": "App Review"})
    assert support.post(f"{page}/replay/", {"reason": " "}).context["form"].errors
    for _ in range(2):
        support.post(f"{page}/replay/", {"reason": "Now a tester"})
    assert history(dana) == [("purchase", 100)]


def test_staff_outside_support_see_no_queue_and_can_do_nothing_with_money(dana, revenuecat):
    revenuecat.deliver(revenuecat.event("SOMETHING_NEW"))
    other = signed_in(Player.objects.create_user("Olga", is_staff=True))
    assert "Stuck provider events" not in other.get("/admin/").text
    for path in (
        f"{ADMIN}/providerevent/{last_event().pk}/replay/",
        f"{ADMIN}/wallet/{dana.pk}/tester/",
        f"{ADMIN}/refundrequest/x/change/",
        f"/admin/merge/{dana.pk}/",
    ):
        assert other.post(path, {"reason": "x"}).status_code == 403
