import pytest
from allauth.account.models import EmailAddress

from accounts.models import Player
from common.errors import Refusal
from portal.account.merge import merge_accounts
from tests.support.api import refusal
from tests.support.cast import PASSWORD
from tests.support.games import challenge, practice
from tests.support.ledger import audited_ledger, history  # noqa: F401
from tests.wallet.doing import give, pay, signed_in, standing
from wallet.ledger.balances import buckets_of, expiring_lots
from wallet.ledger.spending import return_spending
from wallet.rewards.ads import reserve_slot
from wallet.rewards.daily import claim_daily

BOUGHT = "NON_RENEWING_PURCHASE"


def test_lots_keep_their_bucket_and_expiry_and_one_bonus_is_kept(alice, bob, charlie):
    ends = give(bob, 30, "subscription", days=5).lots.get().expires_at
    give(bob, 100)
    merge_accounts(charlie, bob)
    merge_accounts(bob, alice)
    assert buckets_of(alice) == {"subscription": 30, "earned": 50, "purchased": 100}
    assert expiring_lots(alice)[0].expires_at == ends
    assert [sum(amount for _kind, amount in history(each)) for each in (alice, bob, charlie)] == [
        180,
        0,
        0,
    ]


def test_a_second_bonus_that_was_spent_makes_no_debt(alice, bob):
    pay(alice, 40), pay(bob, 50), give(alice, 100)
    merge_accounts(bob, alice)
    assert standing(alice) == (100, 0)


def test_debt_follows_and_old_ids_returns_and_refunds_still_find_their_lots(alice, bob, revenuecat):
    revenuecat.deliver(revenuecat.event(BOUGHT, bob))
    pay(bob, 130)
    revenuecat.deliver(revenuecat.event("CANCELLATION", bob))
    give(alice, 200)
    merge_accounts(bob, alice)
    assert standing(alice) == (120, 0)
    return_spending("game:1", label="Aborted")
    revenuecat.deliver(
        revenuecat.event("REFUND_REVERSED", bob),
        revenuecat.event(BOUGHT, bob, "t2", aliases=[str(alice.wallet.app_user_id)]),
    )
    assert (standing(alice), standing(bob)) == ((450, 0), (0, 0))
    assert signed_in(alice).get("/wallet").text.count("Ask for a refund") == 2


def test_the_days_ads_and_daily_reward_count_together(api, alice, bob, admob):
    slots = [reserve_slot(player) for player in (alice, bob) for _ in range(4)]
    claim_daily(bob)
    merge_accounts(bob, alice)
    assert refusal(api(alice).post("/wallet/daily")) == (409, "already_claimed")
    assert refusal(api(alice).post("/wallet/ad-slots")) == (429, "ad_cap_reached")
    admob.deliver(*(admob.callback(slot.token) for slot in slots))
    assert history(alice).count(("ad", 5)) == 6


def test_games_agents_and_logins_follow_and_the_old_sessions_end(api, client, alice, bob):
    game, bobs_app = practice(bob), api(bob)
    agent = Player.objects.create_user("BobsBot", kind="agent", owner=bob)
    EmailAddress.objects.create(user=bob, email=bob.email, primary=True, verified=True)
    merge_accounts(bob, alice)
    assert (game.players[0], list(alice.agents.all())) == (alice, [agent])
    assert bobs_app.get("/me").status_code == 401
    client.post("/accounts/login/", {"login": bob.email, "password": PASSWORD})
    assert client.get("/api/v1/me").json()["name"] == "Alice"


def test_a_refused_merge_changes_nothing(alice, bob, guest, staff):
    challenge(alice, bob)
    for target, why in [
        (alice, "in a game together"),
        (bob, "same"),
        (guest, "not a person"),
        (staff, "is staff"),
    ]:
        with pytest.raises(Refusal, match=why):
            merge_accounts(bob, target)
    assert (standing(bob), Player.objects.get(pk=bob.pk).is_active) == ((50, 0), True)


def test_staff_are_shown_both_accounts_before_they_merge(alice, bob, staff):
    admin, path, form = (
        signed_in(staff),
        f"/admin/merge/{bob.pk}/",
        {"keep": "ALICE", "reason": "Asked by mail"},
    )
    assert "exactly one player" in admin.post(path, form | {"keep": "Ali"}).text
    assert "keep Alice (alice@example.com, 50 credits" in admin.post(path, form).text
    assert standing(bob) == (50, 0)
    assert "Merged in" in admin.post(path, form | {"confirmed": alice.pk}, follow=True).text
