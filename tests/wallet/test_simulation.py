"""Random operations on two wallets, against a model. Providers' events are queued, and then
delivered in any order and any number of times, or lost for good and found by reconciling."""

from collections import Counter
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import timedelta
from random import Random

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from common.errors import Refusal
from portal.account.deletion import delete_account
from portal.account.merge import merge_accounts
from portal.figures.summing import catch_up
from tests.support.figures import check_sums
from tests.support.providers.revenuecat import iso, ms
from tests.wallet.doing import be_down, check_out, give, pay, remaining, standing
from tests.wallet.model import ORDER, Book, Lot
from wallet.ledger.audit import audit_wallets
from wallet.ledger.balances import buckets_of
from wallet.ledger.expiry import expire_lots
from wallet.ledger.spending import return_spending
from wallet.models import Product, Tariff, Wallet
from wallet.rewards.ads import reserve_slot
from wallet.rewards.daily import claim_daily
from wallet.store.incoming.reconciling import reconcile_payments, sync_wallet

ADS_A_DAY = 2
references = st.sampled_from(["game:1", "game:2"])


@dataclass
class Sale:
    """`heard` has what Gridlock has been told of it so far."""

    player: object
    lot: Lot
    heard: set = field(default_factory=set)

    @property
    def withdrawn(self):
        whole = 100 if self.lot.ends is None else 600
        is_lost = "lost" in self.heard and "won" not in self.heard
        return (
            whole if is_lost else max([0, *(news for news in self.heard if isinstance(news, int))])
        )


def refused_if(condition, match):
    return pytest.raises(Refusal, match=match) if condition else nullcontext()


def test_the_ledger_agrees_with_a_simple_model(alice, bob, clock, stripe, revenuecat, admob):
    start = clock.now
    players = st.sampled_from([alice, bob])
    Product.objects.update(cents=1000)
    Tariff.objects.create(ads_per_day=ADS_A_DAY)
    kinds_seen = set()

    class Wallets(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.savepoint = transaction.savepoint()
            clock.now = start
            self.books = {alice: Book(clock), bob: Book(clock)}
            self.taken = {"game:1": [], "game:2": []}
            self.paid = {}
            self.mail = []

        def teardown(self):
            if self.mail:
                self.end_with_a_won_dispute_a_merge_and_late_news_of_a_deleted_account()
            kinds_seen.update(Wallet.objects.values_list("transfers__kind", flat=True))
            transaction.savepoint_rollback(self.savepoint)

        def end_with_a_won_dispute_a_merge_and_late_news_of_a_deleted_account(self):
            self.watch_an_ad(alice)
            self.deliver([4])
            self.agrees()
            if self.holder(bob) == bob:
                self.merge()
            self.wait(90, job_runs=True)
            self.agrees()
            delete_account(alice)
            for provider, _sale, _news, event in self.mail[1:3] + self.mail[-3:]:
                provider.deliver(event)
            check_sums()

        def holder(self, player):
            return alice if self.books[player] is self.books[alice] else bob

        @initialize()
        def start_with_lots_out_of_order_spends_to_return_and_a_payment_in_dispute(self):
            for bucket, days in [("purchased", None), ("earned", 2), ("subscription", 1)]:
                self.grant(alice, 4, bucket, days)
            self.spend(alice, 6, "game:1", key=0)
            self.buy_a_pack(bob)
            self.deliver([0])
            self.spend(bob, 120, "game:2", key=1)
            self.deliver([3])
            self.books[bob].pay_debt()

        @rule(
            player=players,
            amount=st.integers(1, 30),
            bucket=st.sampled_from(ORDER),
            days=st.sampled_from([1, 2, 30]),
        )
        def grant(self, player, amount, bucket, days):
            days = None if bucket == "purchased" else days
            give(player, amount, bucket, days)
            self.books[player].grant(bucket, amount, days)

        @rule(player=players, amount=st.integers(1, 20), bucket=st.sampled_from(ORDER))
        def deduct(self, player, amount, bucket):
            book = self.books[player]
            with refused_if(book.holds([bucket]) < amount, "would take"):
                give(player, -amount, bucket)
                book.take(amount, book.live([bucket]))

        @rule(
            player=players, amount=st.integers(1, 150), reference=references, key=st.integers(0, 9)
        )
        def spend(self, player, amount, reference, key):
            book, terms = self.books[player], (self.holder(player), amount, reference)
            if key in self.paid:
                with refused_if(self.paid[key] != terms, "already used"):
                    pay(player, amount, f"k{key}", reference)
                return
            with refused_if(book.holds() < amount, "That costs"):
                pay(player, amount, f"k{key}", reference)
                self.taken[reference].append((player, book.take(amount, book.live())))
                self.paid[key] = terms

        @rule(reference=references)
        def give_back(self, reference):
            return_spending(reference, label="Aborted")
            while self.taken[reference]:
                player, shares = self.taken[reference].pop(0)
                for lot, share in shares:
                    lot.credits += share
                self.books[player].pay_debt()

        @rule(player=players)
        def claim(self, player):
            book, today = self.books[player], clock.now.date()
            with refused_if(today in book.claims, "have claimed"):
                claim_daily(player)
                streak = len(book.run_of_claims(today - timedelta(days=1)))
                book.claims.add(today)
                book.grant("earned", min(10 + 2 * streak, 20), 90)

        @rule(player=players)
        def watch_an_ad(self, player):
            book, today = self.books[player], clock.now.date()
            with refused_if(book.ads[today] >= ADS_A_DAY, "today's ads"):
                callback = admob.callback(reserve_slot(player).token)
                admob.deliver(callback, callback)
                book.ads[today] += 1
                book.grant("earned", 5, 90)

        @rule(player=players)
        def buy_a_pack(self, player):
            # A new checkout would find the player's older ones paid, and grant them.
            self.deliver(
                index
                for index, (provider, sale, news, _event) in enumerate(self.mail)
                if (provider, news) == (stripe, "paid")
                and self.holder(sale.player) == self.holder(player)
            )
            session = check_out(stripe, self.holder(player))
            (paid,), intent = stripe.pay(session), session["payment_intent"]
            news = {
                "paid": paid,
                30: stripe.refund(intent, 300)[1],
                50: stripe.refund(intent, 200)[1],
            }
            news |= {"lost": stripe.dispute(intent)[1], "won": stripe.close_dispute("won")[1]}
            self.post(stripe, Sale(player, Lot("purchased", 100, None)), news)

        @rule(player=players)
        def buy_a_period(self, player):
            def event(kind, **fields):
                name = f"t{len(self.mail)}"
                return revenuecat.period(kind, player, name, original_transaction_id=name, **fields)

            news = {
                "paid": event("RENEWAL"),
                "lost": event("CANCELLATION", cancel_reason="CUSTOMER_SUPPORT"),
                "won": event("REFUND_REVERSED", event_timestamp_ms=ms(hours=1)),
            }
            lot = Lot("subscription", 600, clock.now + timedelta(days=30))
            self.post(revenuecat, Sale(player, lot), news)

        def post(self, provider, sale, news):
            self.mail += [(provider, sale, *each) for each in news.items()]

        @rule(picks=st.lists(st.integers(-5, 4), min_size=1, max_size=4))
        def deliver(self, picks):
            for pick in picks:
                provider, sale, news, event = self.mail[pick]
                provider.deliver(event)
                book = self.books[sale.player]
                if news == "paid" and news not in sale.heard:
                    sale.lot = book.open(sale.lot.bucket, sale.lot.credits, sale.lot.ends)
                    book.pay_debt()
                sale.heard.add(news)
                if "paid" in sale.heard:
                    book.withdraw(sale.lot, sale.withdrawn)
                    book.pay_debt()

        @precondition(lambda self: self.holder(bob) == bob)
        @rule()
        def merge(self):
            catch_up(0)
            merge_accounts(bob, alice)
            self.books[alice].absorb(self.books[bob])
            self.books[bob] = self.books[alice]

        @rule(days=st.sampled_from([1, 1, 29, 60]), job_runs=st.booleans())
        def wait(self, days, job_runs):
            catch_up(0)
            clock.advance(days=days)
            if job_runs:
                expire_lots()
                assert sum(remaining(alice)) == self.books[alice].holds()

        @invariant()
        def agrees(self):
            audit_wallets()
            for player in {alice, self.holder(bob)}:
                book = self.books[player]
                book.pay_debt()
                assert buckets_of(player) == {name: book.holds([name]) for name in ORDER}
                assert Wallet.objects.get(pk=player.pk).debt == book.debt
                for lot, held in zip(book.lots, remaining(player), strict=True):
                    assert held == lot.credits or not book.is_live(lot)

    quick = settings(
        max_examples=4,
        phases=[Phase.generate],
        stateful_step_count=30,
        suppress_health_check=list(HealthCheck),
    )
    # With no seed of its own, any edit to the class would change what is drawn.
    run_state_machine_as_test(seed(5)(Wallets), settings=quick)
    assert {"ad", "debt_payment", "expiry", "merge", "restoration", "take_back"} <= kinds_seen


@pytest.mark.parametrize("seed", range(3))
def test_reconciling_puts_every_balance_right_when_webhooks_are_lost_for_good(
    alice, bob, clock, stripe, revenuecat, revenuecat_v2, seed
):
    """What each player should hold is worked out from the providers' own records alone."""
    dice, spent, worth = Random(seed), Counter(), []
    Product.objects.update(cents=1000)

    def unreliably(provider, events):
        kept = [event for event in events for _ in range(dice.choice([0, 0, 1, 2]))]
        provider.deliver(*dice.sample(kept, len(kept)))
        clock.advance(minutes=1)

    def at_stripe(player, code, amount):
        unreliably(stripe, stripe.pay(check_out(stripe, player, code)))
        intent, charge = stripe.all("payment_intent")[-1]["id"], stripe.all("charge")[-1]
        disputes = []

        def value():
            is_held = any(each["status"] != "won" for each in disputes)
            return 0 if is_held else amount * (1000 - charge["amount_refunded"]) // 1000

        worth.append((player, value))
        yield
        unreliably(stripe, stripe.refund(intent, dice.choice([100, 500])))
        refund = stripe.all("refund")[-1]
        yield
        if dice.random() < 0.5:
            unreliably(stripe, [stripe.fail_refund(refund)])
        else:
            unreliably(stripe, stripe.dispute(intent))
            disputes.append(stripe.all("dispute")[-1])
            yield
            unreliably(stripe, stripe.close_dispute(dice.choice(["won", "lost"]), disputes[0]))

    def in_an_app(player):
        sync_wallet(player)
        pack = revenuecat.event("NON_RENEWING_PURCHASE", player, "pack", quantity=2)
        ids = {"transaction": player.pk, "original_transaction_id": player.pk}
        period = revenuecat.period("INITIAL_PURCHASE", player, **ids)
        revenuecat.sell(pack)
        entry = revenuecat.sell(period)
        listed = revenuecat.packs["pack"]
        worth.append((player, lambda: 0 if entry["refunded_at"] else 600))
        worth.append((player, lambda: 200 if listed["status"] == "owned" else 0))
        unreliably(revenuecat, [pack, period])
        for kind, is_refunded in [("CANCELLATION", True), ("REFUND_REVERSED", False)]:
            yield
            entry["refunded_at"] = iso(ms()) if is_refunded else None
            event = revenuecat.period(kind, player, cancel_reason="CUSTOMER_SUPPORT", **ids)
            unreliably(revenuecat, [event])
        yield
        listed["status"] = "refunded"
        refund = revenuecat.event("CANCELLATION", player, "pack", cancel_reason="CUSTOMER_SUPPORT")
        unreliably(revenuecat, [refund])

    stories = [
        at_stripe(alice, "pass_monthly", 600),
        *(at_stripe(player, "credits_100", 100) for player in (alice, bob, bob)),
        in_an_app(bob),
    ]
    while stories:
        for story in dice.sample(stories, len(stories)):
            if dice.random() < 0.7 and next(story, "over") == "over":
                stories.remove(story)
        be_down(clock, hours=3)
        assert reconcile_payments().faults == []
        catch_up(0)
        clock.advance(minutes=1)
        for player in (alice, bob):
            balance, debt = standing(player)
            bought = sum(value() for buyer, value in worth if buyer == player)
            assert balance - debt == 50 + bought - spent[player]
            if amount := dice.randint(0, balance):
                pay(player, amount)
                spent[player] += amount
    check_sums()
