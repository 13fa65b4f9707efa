"""Slots that would otherwise be stuck: with a lost token, a nameless reward, or the site down."""

from tests.support.api import refusal
from tests.support.ledger import history
from tests.wallet.doing import be_down, standing
from wallet.models import Outage
from wallet.rewards.ads import release_slot, reserve_slot


def test_no_slot_is_reserved_while_ads_are_off(api, dana):
    assert refusal(api(dana).post("/wallet/ad-slots")) == (409, "provider_off")


def test_through_revenuecat_a_player_holds_one_live_slot(api, dana, revenuecat, settings):
    settings.AD_REWARDS_VIA = "revenuecat"
    app, key = api(dana), {"Idempotency-Key": "k"}
    token = app.post("/wallet/ad-slots", headers=key).json()["token"]
    assert app.post("/wallet/ad-slots", headers=key).json()["token"] == token
    second = app.post("/wallet/ad-slots")
    assert (refusal(second), second["Retry-After"]) == ((429, "ad_cap_reached"), "900")
    revenuecat.deliver(revenuecat.ad_reward(dana, "a"))
    assert app.get(f"/wallet/ad-slots/{token}").json()["status"] == "granted"
    assert app.post("/wallet/ad-slots").status_code == 201


def test_a_late_reward_pays_the_slot_that_was_live_at_its_time(dana, revenuecat, settings, clock):
    settings.AD_REWARDS_VIA = "revenuecat"
    reserve_slot(dana)
    reward = revenuecat.ad_reward(dana, "a")
    clock.advance(minutes=35)
    reserve_slot(dana)
    revenuecat.deliver(reward)
    assert [slot.status for slot in dana.wallet.ad_slots.order_by("id")] == ["granted", "reserved"]


def test_staff_pay_the_slots_that_were_live_through_an_outage_once(dana, admob, support, clock):
    reserve_slot(dana)
    clock.advance(minutes=15)
    lost, released, paid = (reserve_slot(dana) for _ in range(3))
    release_slot(dana, released.token)
    admob.deliver(admob.callback(paid.token))
    be_down(clock, hours=2)
    clock.advance(minutes=1)
    reserve_slot(dana)
    page = f"/admin/wallet/wallet/outages/{Outage.objects.get().pk}/"
    assert page in support.get("/admin/").text
    assert "Dana" in support.get(page).text
    for _ in range(2):
        support.post(page, {"reason": "We were down"})
    admob.deliver(admob.callback(lost.token))
    assert (history(dana), page in support.get("/admin/").text) == ([("ad", 5)] * 2, False)


def test_staff_can_dismiss_an_outage_and_a_short_one_is_not_listed(dana, admob, support, clock):
    reserve_slot(dana)
    be_down(clock, seconds=4)
    be_down(clock, seconds=30)
    page = f"/admin/wallet/wallet/outages/{Outage.objects.get().pk}/"
    support.post(page, {"reason": "Only the worker was down", "dismiss": "1"})
    assert (standing(dana), page in support.get("/admin/").text) == ((0, 0), False)


def test_an_app_lists_its_live_slots_and_so_can_release_one(api, dana, bob, admob, clock):
    reserve_slot(dana), reserve_slot(bob)
    clock.advance(minutes=15)
    live, app = reserve_slot(dana), api(dana)
    (listed,) = app.get("/wallet/ad-slots").json()["adSlots"]
    assert (listed["token"], listed["status"]) == (live.token, "reserved")
    app.delete(f"/wallet/ad-slots/{listed['token']}")
    assert app.get("/wallet/ad-slots").json() == {"adSlots": []}
