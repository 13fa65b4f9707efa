"""A payer's part of the sums, worked out afresh from all their purchases."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from fractions import Fraction

from portal.figures.lines import Line, Measure, Sums, day_of, replace_shares
from wallet.models import Fact, Purchase, Wallet
from wallet.models.store import CURRENCY
from wallet.store import reckoning
from wallet.store.passes.periods import RENEWED_AHEAD

UNPRICED = ""
Parts = tuple[Fraction, Fraction]
"""How much of a price stands refunded, and how much more is held or lost in a dispute."""


def sum_payers(player_ids: set[str]) -> None:
    wallets = Wallet.objects.filter(pk__in=player_ids).values_list("pk", "merged_into")
    # A merged wallet's share is emptied, and its purchases count as its holder's.
    ids = {pk for pair in wallets for pk in pair if pk}
    merged = Wallet.objects.filter(merged_into__in=ids).values_list("pk", "merged_into")
    holders = {pk: holder for pk, holder in [*wallets, *merged] if holder}
    purchases = Purchase.objects.filter(wallet__in=ids | set(holders)).order_by("bought_at", "lot")
    owned = defaultdict(list)
    for purchase in purchases.prefetch_related("payment__facts"):
        holder = holders.get(purchase.wallet_id, purchase.wallet_id)
        owned[holder, purchase.is_sandbox].append(purchase)
    shares = {f"payer:{pk}": Sums() for pk in ids}
    for (holder, is_test), theirs in owned.items():
        # One that was merged while we read has left a change, and is summed with that.
        share = shares.get(f"payer:{holder}", Sums())
        for sums in (*map(_money, theirs), _paying_days(theirs, is_test), _passes(theirs, is_test)):
            share.update(sums)
    replace_shares(shares)


def _money(purchase: Purchase) -> Sums:
    """A sale counts on its own day, and money that goes back on the day that it went."""
    paid, currency = _price(purchase)
    tax = Fraction(purchase.tax_cents, purchase.cents or 1)
    sums = Sums()

    def standing(refunded: Fraction, disputed: Fraction) -> dict[Measure, int]:
        given_back = round(paid * refunded)
        kept = paid - round(paid * (refunded + disputed))
        return {
            Measure.SOLD: 1,
            Measure.PAID: paid,
            Measure.REFUNDS: int(refunded > 0),
            Measure.REFUNDED: given_back,
            Measure.DISPUTES: int(disputed > 0),
            Measure.DISPUTED: paid - given_back - kept,
            Measure.TAX: round(kept * tax),
            Measure.NET: kept - round(kept * tax),
        }

    about = purchase.store, purchase.is_sandbox, purchase.product_id, currency
    before: dict[Measure, int] = {}
    for day, parts in _story(purchase):
        for measure, value in standing(*parts).items():
            sums[Line(measure, day, *about)] += value - before.get(measure, 0)
            before[measure] = value
    return sums


def _price(purchase: Purchase) -> tuple[int, str]:
    if purchase.paid_amount is not None:
        return purchase.paid_amount, purchase.currency
    return purchase.cents, CURRENCY if purchase.cents else UNPRICED


def _story(purchase: Purchase) -> Iterator[tuple[date, Parts]]:
    """How it stood at the end of its first day, and of each later day that had news of it."""
    facts, first = list(purchase.payment.facts.all()), day_of(purchase.bought_at)
    for day in sorted({first, *(max(first, _day_of_news(fact)) for fact in facts)}):
        yield day, _parts(purchase, [fact for fact in facts if _day_of_news(fact) <= day])


def _day_of_news(fact: Fact) -> date:
    """A failed refund's `at` is when it was made, and its `until` is when it failed."""
    return day_of((fact.kind == Fact.Kind.REFUND_FAILED and fact.until) or fact.at)


def _parts(purchase: Purchase, facts: list[Fact]) -> Parts:
    if reckoning.is_revoked(facts, is_pass=purchase.paid_until is not None):
        return Fraction(1), Fraction(0)
    refunded = min(purchase.cents, reckoning.refunded_cents(facts))
    disputed = min(purchase.cents - refunded, reckoning.disputed_cents(facts))
    return Fraction(refunded, purchase.cents or 1), Fraction(disputed, purchase.cents or 1)


def _paying_days(purchases: list[Purchase], is_test: bool) -> Sums:
    days = sorted({day_of(each.bought_at) for each in purchases if each.paid_amount != 0})
    earlier = ["", *(day.isoformat() for day in days)]
    return Sums(
        Line(Measure.PAYERS, day, last, is_test) for day, last in zip(days, earlier, strict=False)
    )


def _passes(purchases: list[Purchase], is_test: bool) -> Sums:
    """A player holds a pass while any period that stands paid for is running."""
    sums, held_until = Sums(), date.min
    earlier: list[Purchase] = []
    for period in purchases:
        if period.paid_until is None:
            continue
        start, end = day_of(period.bought_at), day_of(period.paid_until)
        is_renewal = any(_renews(period, each) for each in reversed(earlier))
        measure = Measure.RENEWALS if is_renewal else Measure.NEW_PASSES
        sums[Line(measure, start, is_test=is_test)] += 1
        earlier.append(period)
        for day, parts in reversed(list(_story(period))):
            if sum(parts) < 1:
                break
            end = min(end, day)
        if (start := max(start, held_until)) < end:
            sums[Line(Measure.PASS_HOLDERS, start, is_test=is_test)] += 1
            sums[Line(Measure.PASS_HOLDERS, end, is_test=is_test)] -= 1
            held_until = end
    return sums


def _renews(period: Purchase, earlier: Purchase) -> bool:
    if period.is_sold_here:
        return period.subscription_id == earlier.subscription_id
    if period.chain and earlier.chain:
        return period.chain == earlier.chain
    # An app store's period has no chain if we learnt of it by asking.
    is_alike = (period.store, period.product_id) == (earlier.store, earlier.product_id)
    end = earlier.paid_until
    return is_alike and end is not None and abs(period.bought_at - end) <= RENEWED_AHEAD
