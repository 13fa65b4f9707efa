import pytest
from django.db import transaction

from accounts.models import Player
from common.errors import Refusal
from tests.support.api import refusal
from tests.support.ledger import history
from tests.support.providers.fixtures import samples
from tests.support.providers.revenuecat import ms
from tests.wallet.doing import last_event, standing
from wallet import tasks
from wallet.ledger.audit import LedgerBroken, audit_wallets
from wallet.models import AdSlot, ProviderEvent, Tariff
from wallet.providers.admob.callbacks import verified_text
from wallet.rewards.ads import release_slot, reserve_slot


def watch(admob, player, times=1):
    for _ in range(times):
        admob.deliver(admob.callback(reserve_slot(player).token))


def test_googles_real_callbacks_verify_and_fail_with_any_signed_field_changed(admob):
    admob.published = samples("admob/keys.json")
    for sample in samples("admob/callbacks.json"):
        assert verified_text(sample["query"]).decode() == sample["signed_text"]
        admob.deliver(sample["query"])
        pairs = sample["query"].split("&")
        for index in range(len(pairs) - 2):
            changed = [*pairs[:index], pairs[index] + "0", *pairs[index + 1 :]]
            with pytest.raises(Refusal, match="signature"):
                verified_text("&".join(changed))


def test_a_slot_is_reserved_and_then_paid_our_amount_once(api, dana, admob):
    app = api(dana)
    response = app.post("/wallet/ad-slots")
    token = response.json()["token"]
    assert (response.status_code, response.json()["expiresAt"]) == (201, "2030-03-01T12:15:00Z")
    assert app.get("/wallet").json()["adSlots"]["reserved"] == 1
    callback = admob.callback(token, user_id=str(dana.wallet.app_user_id), reward_item="Gold coins")
    admob.deliver(callback, callback, admob.callback(token))
    assert app.delete(f"/wallet/ad-slots/{token}").status_code == 204
    assert app.get(f"/wallet/ad-slots/{token}").json()["status"] == "granted"
    assert history(dana) == [("ad", 5)]


def test_json_in_custom_data_verifies_and_names_nobody(dana, admob):
    players = Player.objects.count()
    admob.deliver(admob.callback('{"a": "b+c=d & 100%"}', reward_item="Gold coins"))
    assert (last_event().status, history(dana), Player.objects.count()) == ("waiting", [], players)


def test_the_days_last_ad_says_how_long_to_wait(api, dana, admob, clock):
    watch(admob, dana, 6)
    refused = api(dana).post("/wallet/ad-slots")
    hours = int(refused["Retry-After"]) // 3600
    assert f"There are more in {hours}\xa0hours" in refused.json()["error"]["message"]


def test_the_seventh_slot_is_refused_until_one_is_released_or_lapses(api, dana, admob, clock):
    app = api(dana)
    watch(admob, dana, 4)
    first, second = (app.post("/wallet/ad-slots").json()["token"] for _ in range(2))
    refused = app.post("/wallet/ad-slots")
    assert (refusal(refused), refused["Retry-After"]) == ((429, "ad_cap_reached"), "900")
    app.delete(f"/wallet/ad-slots/{first}")
    watch(admob, dana)
    clock.advance(minutes=15)
    assert [app.get(f"/wallet/ad-slots/{t}").json()["status"] for t in (first, second)] == [
        "released",
        "lapsed",
    ]
    watch(admob, dana)
    admob.deliver(admob.callback(first), admob.callback(second))
    assert standing(dana) == (30, 0)
    clock.advance(hours=12)
    assert app.post("/wallet/ad-slots").status_code == 201


def test_the_same_key_gives_the_same_slot_and_a_slot_is_its_players_alone(api, alice, bob, admob):
    def ask(player, key):
        return api(player).post("/wallet/ad-slots", headers={"Idempotency-Key": key})

    token = ask(alice, "k").json()["token"]
    assert ask(alice, "k").json()["token"] == token != ask(bob, "k").json()["token"]
    assert refusal(ask(alice, "k" * 256)) == (400, "malformed")
    assert refusal(api(bob).delete(f"/wallet/ad-slots/{token}")) == (404, "not_found")


def test_a_late_callback_is_paid_if_signed_within_the_hour_and_its_day_has_room(dana, admob, clock):
    clock.now = clock.now.replace(hour=23, minute=50)
    timely, tardy = reserve_slot(dana), reserve_slot(dana)
    release_slot(dana, timely.token)
    signed = [
        admob.callback(timely.token, timestamp=str(ms(hours=1))),
        admob.callback(tardy.token, timestamp=str(ms(minutes=61))),
    ]
    clock.advance(hours=5)
    watch(admob, dana, 6)
    admob.deliver(*signed)
    assert standing(dana) == (35, 0)


def test_a_late_callback_does_not_take_the_place_of_a_live_slot(dana, admob, clock):
    Tariff.objects.create(ads_per_day=1, ad_reward=7)
    lapsed = reserve_slot(dana)
    clock.advance(minutes=15)
    live = reserve_slot(dana)
    admob.deliver(admob.callback(lapsed.token))
    assert standing(dana) == (0, 0)
    admob.deliver(admob.callback(live.token))
    assert standing(dana) == (7, 0)


def test_a_callback_that_is_not_for_our_ad_and_this_player_is_200_and_pays_nothing(
    dana, bob, admob
):
    token = reserve_slot(dana).token
    admob.deliver(
        admob.callback(token, ad_unit="1"),
        admob.callback(token, user_id=str(bob.wallet.app_user_id)),
        admob.callback(token, ad_unit="1234567890", transaction_id="123456789"),
        admob.callback(f"{token}&ad_unit=6347447696", ad_unit="1"),
    )
    assert (ProviderEvent.objects.count(), history(dana)) == (4, [])


def test_respelling_a_fields_boundary_does_not_make_a_new_callback(dana, admob):
    callback = admob.callback(reserve_slot(dana).token, user_id=str(dana.wallet.app_user_id))
    admob.deliver(callback.replace("&user_id=", "%26user_id%3D"), callback)
    assert (ProviderEvent.objects.count(), history(dana)) == (1, [("ad", 5)])


def test_a_forged_callback_is_refused_and_not_stored(admob):
    good = admob.callback("token")
    for query in (
        "",
        good + "&extra=1",
        good.replace("token", "other"),
        good.replace("&signature=", "&signature=A"),
        good[:-1] + "7",
    ):
        assert refusal(admob.send(query)) == (400, "bad_signature")
    assert not ProviderEvent.objects.exists()


def test_keys_are_cached_for_a_day_and_fetched_again_for_an_unknown_id(dana, admob, clock):
    watch(admob, dana, 2)
    admob.rotate()
    watch(admob, dana)
    assert admob.fetches == 2
    for _ in range(3):
        admob.send(admob.callback("x") + "9")
    assert admob.fetches == 2
    clock.advance(hours=23)
    tasks.keep_providers_ready()
    admob.is_down = True
    clock.advance(hours=23)
    watch(admob, dana)
    clock.advance(hours=1)
    assert refusal(admob.send(admob.callback("x"))) == (503, "provider_unavailable")


def test_the_audit_finds_a_seventh_ad_and_an_ad_with_no_slot(dana, admob, clock):
    watch(admob, dana, 6)
    clock.advance(days=1)
    watch(admob, dana)
    for damage, finding in [
        ({"day": clock.now.date()}, "paid for 7 ads"),
        ({"transfer": None}, "has no slot"),
    ]:
        with transaction.atomic():
            AdSlot.objects.update(**damage)
            with pytest.raises(LedgerBroken, match=finding):
                audit_wallets()
            transaction.set_rollback(True)
