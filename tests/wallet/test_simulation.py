"""Random operations on two wallets, against a model that is only lists and sums."""

from contextlib import nullcontext
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from common.errors import Refusal
from tests.wallet.doing import give, pay, remaining
from wallet.ledger.audit import audit_wallets
from wallet.ledger.balances import buckets_of
from wallet.ledger.expiry import expire_lots
from wallet.ledger.spending import return_spending
from wallet.rewards.daily import claim_daily

ORDER = ["subscription", "earned", "purchased"]
references = st.sampled_from(["game:1", "game:2"])


@dataclass
class ModelLot:
    bucket: str
    credits: int
    ends: datetime | None


def refused_if(condition, match):
    return pytest.raises(Refusal, match=match) if condition else nullcontext()


def test_the_ledger_agrees_with_a_simple_model(alice, bob, clock):
    start = clock.now
    players = st.sampled_from([alice, bob])

    class Wallets(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.savepoint = transaction.savepoint()
            clock.now = start
            self.lots = {player: [self.lot("earned", 50, 90)] for player in (alice, bob)}
            self.claims: dict[object, set[date]] = {alice: set(), bob: set()}
            self.taken = {"game:1": [], "game:2": []}
            self.paid = {}

        def teardown(self):
            transaction.savepoint_rollback(self.savepoint)

        def lot(self, bucket, amount, days):
            return ModelLot(bucket, amount, clock.now + timedelta(days=days) if days else None)

        def live(self, player, buckets):
            lots = [
                lot
                for lot in self.lots[player]
                if lot.bucket in buckets and (lot.ends is None or lot.ends > clock.now)
            ]
            return sorted(lots, key=lambda lot: (ORDER.index(lot.bucket), lot.ends or start))

        def holds(self, player, buckets):
            return sum(lot.credits for lot in self.live(player, buckets))

        def take(self, player, amount, buckets):
            shares = []
            for lot in self.live(player, buckets):
                share = min(amount, lot.credits)
                lot.credits -= share
                amount -= share
                shares.append((lot, share))
            return shares

        @initialize()
        def start_with_lots_out_of_order_and_spends_to_return(self):
            for bucket, days in [("purchased", None), ("earned", 2), ("subscription", 1)]:
                self.grant(alice, 4, bucket, days)
            self.spend(alice, 6, "game:1", key=0)
            self.spend(bob, 6, "game:2", key=1)

        @rule(
            player=players,
            amount=st.integers(1, 30),
            bucket=st.sampled_from(ORDER),
            days=st.sampled_from([1, 2, 30]),
        )
        def grant(self, player, amount, bucket, days):
            days = None if bucket == "purchased" else days
            give(player, amount, bucket, days)
            self.lots[player].append(self.lot(bucket, amount, days))

        @rule(player=players, amount=st.integers(1, 20), bucket=st.sampled_from(ORDER))
        def deduct(self, player, amount, bucket):
            with refused_if(self.holds(player, [bucket]) < amount, "would take"):
                give(player, -amount, bucket)
                self.take(player, amount, [bucket])

        @rule(
            player=players, amount=st.integers(1, 60), reference=references, key=st.integers(0, 9)
        )
        def spend(self, player, amount, reference, key):
            terms = (player, amount, reference)
            if key in self.paid:
                with refused_if(self.paid[key] != terms, "already used"):
                    pay(player, amount, f"k{key}", reference)
                return
            with refused_if(self.holds(player, ORDER) < amount, "That costs"):
                pay(player, amount, f"k{key}", reference)
                self.taken[reference] += self.take(player, amount, ORDER)
                self.paid[key] = terms

        @rule(reference=references)
        def give_back(self, reference):
            return_spending(reference, label="Aborted")
            while self.taken[reference]:
                lot, share = self.taken[reference].pop()
                lot.credits += share

        @rule(player=players)
        def claim(self, player):
            today, streak = clock.now.date(), 0
            while today - timedelta(days=streak + 1) in self.claims[player]:
                streak += 1
            with refused_if(today in self.claims[player], "have claimed"):
                claim_daily(player)
                self.claims[player].add(today)
                self.lots[player].append(self.lot("earned", min(10 + 2 * streak, 20), 90))

        @rule(days=st.sampled_from([1, 1, 29, 60]), job_runs=st.booleans())
        def wait(self, days, job_runs):
            clock.advance(days=days)
            if job_runs:
                expire_lots()
                for player in self.lots:
                    assert sum(remaining(player)) == self.holds(player, ORDER)

        @invariant()
        def agrees(self):
            audit_wallets()
            for player in self.lots:
                assert buckets_of(player) == {name: self.holds(player, [name]) for name in ORDER}
                for lot, held in zip(self.lots[player], remaining(player), strict=True):
                    assert held == lot.credits or (held == 0 and lot.ends <= clock.now)

    quick = settings(
        max_examples=5,
        phases=[Phase.generate],
        stateful_step_count=25,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Wallets, settings=quick)
