from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Player
from tests.support.figures import check_sums
from tests.wallet.doing import buy, pass_of, pay, signed_in, standing
from wallet.demo import fill_demo_sales
from wallet.models import AdSlot, ProviderEvent, Purchase
from wallet.rewards.ads import reserve_slot
from wallet.store.incoming import inbox
from wallet.store.incoming.messages import Envelope


def simulate(what, *more, player="dana"):
    out = StringIO()
    call_command("simulate", what, "--player", player, *more, stdout=out)
    return out.getvalue()


def test_each_kind_goes_through_the_inbox_as_a_test_with_no_provider_connected(dana):
    assert simulate("purchase").endswith("Granted 100 credits.\nDana has 100 credits.\n")
    simulate("ad")
    simulate("refund")
    simulate("renewal")
    assert standing(dana) == (605, 0)
    assert [*ProviderEvent.objects.values_list("status", flat=True)] == ["done"] * 4
    assert all(each.is_sandbox for each in Purchase.objects.all())
    assert AdSlot.objects.get().is_test
    assert signed_in(dana).get("/wallet").status_code == 200


def test_a_renewal_continues_the_pass_and_a_refund_turns_it_off(dana):
    simulate("purchase", "--product", "pass_monthly", "--store", "play_store")
    assert "RENEWAL" in simulate("renewal")
    first, second = Purchase.objects.order_by("bought_at")
    assert (second.chain, second.store) == (first.chain, "play_store")
    assert (second.paid_until - first.paid_until).days == 30
    assert (pass_of(dana), standing(dana)) == (("active", True), (1200, 0))
    simulate("refund")
    assert (pass_of(dana), standing(dana)) == (None, (600, 0))
    assert "INITIAL_PURCHASE" in simulate("renewal")


def test_refunding_what_was_spent_leaves_a_debt(dana):
    simulate("purchase")
    pay(dana, 30)
    assert "Dana has 0 credits, and owes 30." in simulate("refund")


def test_an_ad_pays_the_slot_that_the_app_holds(dana, admob):
    slot = reserve_slot(dana)
    simulate("ad")
    assert (AdSlot.objects.get(), AdSlot.objects.get().status) == (slot, "granted")
    assert AdSlot.objects.get().is_test


def test_ads_stop_at_the_daily_cap(dana):
    for _ad in range(6):
        simulate("ad")
    with pytest.raises(CommandError, match="all of today's ads"):
        simulate("ad")


@pytest.mark.parametrize(
    ("arguments", "player", "line"),
    [
        (["purchase"], "Dina", "There is no player “Dina”."),
        (["purchase"], "Guest1", "Guest1 has no wallet"),
        (["refund"], "Dana", "Dana has no simulated purchase to refund."),
        (["purchase", "--product", "gold"], "Dana", "The products are: credits_100"),
        (["purchase", "--store", "steam"], "Dana", "The stores are: app_store"),
        (["renewal", "--product", "credits_100"], "Dana", "only a pass renews"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(dana, stripe, arguments, player, line):
    Player.objects.create_user("Guest1", kind="guest")
    buy(stripe, dana)
    with pytest.raises(CommandError, match=line) as raised:
        simulate(*arguments, player=player)
    assert "\n" not in str(raised.value)
    assert standing(dana) == (100, 0)


def test_production_refuses_the_command_and_its_messages(dana, settings):
    simulate("purchase")
    simulate("ad")
    settings.GRIDLOCK_IS_LOCAL = False
    with pytest.raises(CommandError, match="needs local mode"):
        simulate("purchase")
    for event in list(ProviderEvent.objects.all()):
        another = bytes(event.body).replace(b"simulated-", b"simulated-2")
        assert inbox.receive(event.provider, Envelope(another)).status == "waiting"
    assert standing(dana) == (105, 0)


def test_the_demo_sells_once_and_mails_nobody(mailoutbox):
    for _start in range(2):
        fill_demo_sales()
    assert Purchase.objects.filter(is_sandbox=True).count() == Purchase.objects.count() == 11
    assert mailoutbox == []
    check_sums()
