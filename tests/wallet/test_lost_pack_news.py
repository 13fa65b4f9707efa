"""Only version 2 of RevenueCat's API says that a pack was refunded, or how many were bought."""

import pytest

from tests.wallet.doing import reconcile, standing
from wallet.models import ProviderEvent, Purchase
from wallet.store.incoming.reconciling import reconcile_payments

BOUGHT = "NON_RENEWING_PURCHASE"


@pytest.fixture
def revenuecat_packs(dana, revenuecat_v2, clock):
    """Dana bought two packs yesterday, and each is on a page of its own."""
    revenuecat_v2.longest_page = 1
    for transaction, store in [("t1", "PLAY_STORE"), ("t2", "APP_STORE")]:
        sale = revenuecat_v2.event(BOUGHT, dana, transaction, store=store)
        revenuecat_v2.deliver(sale)
        revenuecat_v2.sell(sale)
    clock.advance(days=1)
    return revenuecat_v2


def waiting():
    return list(ProviderEvent.objects.unfinished().values_list("note", flat=True))


def test_a_lost_refund_is_found_and_so_is_its_reversal(dana, revenuecat_packs, clock):
    revenuecat_packs.subscribers[str(dana.wallet.app_user_id)].clear()
    for status, balance in [("refunded", 100), ("owned", 200), ("refunded", 100)]:
        revenuecat_packs.packs["t2"]["status"] = status
        reconcile(), reconcile()
        assert (standing(dana), waiting()) == ((balance, 0), [])
        clock.advance(days=2)


def test_a_list_that_lags_behind_a_refund_gives_nothing_back(dana, revenuecat_packs, clock):
    refund = {"cancel_reason": "CUSTOMER_SUPPORT"}
    revenuecat_packs.deliver(
        revenuecat_packs.event("CANCELLATION", dana, "t1", store="PLAY_STORE", **refund)
    )
    clock.advance(days=2)
    revenuecat_packs.deliver(revenuecat_packs.event("CANCELLATION", dana, "t2", **refund))
    clock.advance(minutes=5)
    reconcile()
    assert standing(dana) == (0, 0)


def test_a_lost_sale_gets_its_quantity_and_its_dollars(api, dana, revenuecat_v2):
    sale = revenuecat_v2.event(BOUGHT, dana, quantity=3, price=2.97)
    revenuecat_v2.sell(sale)
    api(dana).post("/wallet/sync")
    reconcile(), reconcile()
    assert standing(dana) == (300, 0)
    assert sorted(Purchase.objects.values_list("cents", flat=True)) == [99, 198]
    revenuecat_v2.deliver(sale)
    assert standing(dana) == (300, 0)


@pytest.mark.parametrize("change", [{"customer_id": "another"}, {"status": "quarantined"}], ids=str)
def test_a_pack_that_has_moved_or_has_a_new_status_waits_for_staff(dana, revenuecat_packs, change):
    revenuecat_packs.packs["t1"].update(change)
    reconcile()
    assert (standing(dana), len(waiting())) == ((200, 0), 1)


def test_a_wrong_key_is_reported_and_holds_up_no_grant(api, dana, revenuecat_v2, settings):
    settings.REVENUECAT_V2_API_KEY = settings.REVENUECAT_API_KEY
    revenuecat_v2.sell(revenuecat_v2.event(BOUGHT, dana))
    assert api(dana).post("/wallet/sync").json()["balance"] == 100
    (fault,) = reconcile_payments().faults
    assert "401" in fault
