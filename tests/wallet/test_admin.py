from uuid import uuid4

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.urls import reverse

from accounts.models import Player
from tests.support.ledger import history
from tests.wallet.doing import pay
from wallet.ledger.balances import buckets_of
from wallet.models import Lot, Transfer, Wallet
from wallet.prices import special_prices

TARIFF = {
    "utility_price": 6,
    "tactical_price": 10,
    "spectacle_price": 20,
    "sign_up_bonus": 50,
    "daily_base": 10,
    "daily_step": 2,
    "daily_most": 20,
    "ad_reward": 5,
    "ads_per_day": 6,
    "earned_lifetime_days": 90,
}


@pytest.fixture
def admin(client, staff):
    client.force_login(staff)
    return client


def url(name, *args):
    return reverse(f"admin:wallet_{name}", args=args)


def adjust(client, player, **fields):
    usual = {"token": uuid4(), "amount": 25, "bucket": "earned", "reason": "Lost to an outage"}
    return client.post(url("wallet_adjust", player.pk), usual | fields)


def listed(client, model, **query):
    return list(client.get(url(f"{model}_changelist"), query).context["cl"].result_list)


def test_wallets_are_found_by_id_name_or_email(admin, alice, bob):
    for term in (alice.pk, "ALI", "alice@example.com"):
        assert listed(admin, "wallet", q=term) == [alice.wallet]


def test_transfers_and_lots_are_found_by_player_and_transfers_by_reference(admin, alice, bob):
    pay(alice, 5, reference="game:7")
    assert [row.amount for row in listed(admin, "transfer", q="alice")] == [-5, 50]
    assert [row.amount for row in listed(admin, "transfer", q="game:7")] == [-5]
    assert [lot.remaining for lot in listed(admin, "lot", q="bob")] == [50]
    assert [lot.remaining for lot in listed(admin, "lot", wallet=alice.pk)] == [45]


def test_a_wallets_page_shows_its_buckets_lots_and_history(admin, alice):
    pay(alice, 5, label="<b>Nuke</b>", link="/games/abc")
    page = admin.get(url("wallet_change", alice.pk)).text
    assert "<strong>45</strong>" in page
    assert url("lot_change", Lot.objects.get().pk) in page
    assert '<a href="/games/abc">&lt;b&gt;Nuke&lt;/b&gt;</a>' in page
    assert url("wallet_adjust", alice.pk) in page


@pytest.mark.parametrize("model", [Wallet, Transfer, Lot])
def test_not_even_a_superuser_edits_money(admin, alice, model):
    name, row = model._meta.model_name, model.objects.first()
    assert admin.get(url(f"{name}_change", row.pk)).status_code == 200
    for address in (
        url(f"{name}_change", row.pk),
        url(f"{name}_delete", row.pk),
        url(f"{name}_add"),
    ):
        assert admin.post(address, {"post": "yes"}).status_code == 403


def test_a_double_click_is_one_adjustment_and_one_line_in_the_log(admin, staff, alice):
    token = admin.get(url("wallet_adjust", alice.pk)).context["form"]["token"].value()
    for _ in range(2):
        response = adjust(admin, alice, token=token)
        assert response.url == url("wallet_change", alice.pk)
    made, logged = Transfer.objects.get(kind="adjustment"), LogEntry.objects.get()
    assert (made.amount, made.actor, made.label) == (25, staff, "Adjustment: Lost to an outage")
    assert (logged.user, logged.object_id) == (staff, alice.pk)
    assert logged.change_message == "+25 Adjustment: Lost to an outage (earned)"


def test_a_used_form_with_new_figures_must_be_sent_again(admin, alice):
    token = uuid4()
    adjust(admin, alice, token=token)
    form = adjust(admin, alice, token=token, amount=7).context["form"]
    assert "already made one adjustment" in str(form.errors)
    assert buckets_of(alice)["earned"] == 75
    adjust(admin, alice, token=form["token"].value(), amount=7)
    assert buckets_of(alice)["earned"] == 82


def test_staff_add_to_any_bucket_and_take_away(admin, alice):
    adjust(admin, alice, bucket="subscription", expires_at="2030-04-01T09:30")
    adjust(admin, alice, bucket="purchased", amount=3)
    adjust(admin, alice, amount=-20)
    assert buckets_of(alice) == {"subscription": 25, "earned": 30, "purchased": 3}
    assert str(Lot.objects.get(bucket="subscription").expires_at) == "2030-04-01 09:30:00+00:00"


@pytest.mark.parametrize(
    ("fields", "sentence"),
    [
        ({"reason": " "}, "is required"),
        ({"amount": 0}, "would change nothing"),
        ({"amount": 10**7}, "less than or equal"),
        ({"amount": -51}, "holds 50"),
        ({"bucket": "subscription"}, "need an expiry"),
        ({"bucket": "purchased", "expires_at": "2031-01-01T00:00"}, "never expire"),
        ({"amount": -1, "expires_at": "2031-01-01T00:00"}, "only when adding"),
        ({"expires_at": "2020-01-01T00:00"}, "already passed"),
        ({"expires_at": "9999-12-31T23:59-10:00"}, "within ten years"),
    ],
)
def test_a_bad_adjustment_is_explained_and_changes_nothing(admin, alice, fields, sentence):
    assert sentence in str(adjust(admin, alice, **fields).context["form"].errors)
    assert history(alice) == [("sign_up", 50)]
    assert not LogEntry.objects.exists()


def test_adjusting_has_a_permission_of_its_own(client, alice):
    clerk = Player.objects.create_user("Charlie", is_staff=True)
    clerk.user_permissions.add(Permission.objects.get(codename="view_wallet"))
    client.force_login(clerk)
    assert url("wallet_adjust", alice.pk) not in client.get(url("wallet_change", alice.pk)).text
    assert adjust(client, alice).status_code == 403
    assert client.get(url("tariff_changelist")).status_code == 403
    clerk.user_permissions.add(Permission.objects.get(codename="adjust_wallet"))
    assert adjust(client, alice).status_code == 302


def test_staff_edit_prices_within_bounds_and_the_log_has_both_figures(admin):
    form = admin.get(url("tariff_changelist")).url
    for wrong in ({"utility_price": 0}, {"daily_most": 9}, {"earned_lifetime_days": 10**6}):
        assert admin.post(form, TARIFF | wrong).context["errors"]
    assert special_prices()["utility"] == 5
    admin.post(form, TARIFF)
    assert special_prices()["utility"] == 6
    assert LogEntry.objects.get().change_message == "Utility special: 5 → 6"
