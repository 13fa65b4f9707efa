"""What a payment's facts add up to. Each function reads them as a set, so order can't matter."""

from collections.abc import Collection, Sequence
from datetime import datetime

from wallet.models import Fact

Kind = Fact.Kind


def credits_for(cents: int, *, price: int, granted: int) -> int:
    """The share of a grant that goes with a share of its price, to the nearest credit."""
    return (2 * granted * min(cents, price) + price) // (2 * price) if price else 0


def refunded_cents(facts: Sequence[Fact]) -> int:
    """A seller tells of each refund, and of running totals. Either may be all that we have yet."""
    failed = {fact.subject: fact for fact in facts if fact.kind == Kind.REFUND_FAILED}
    standing = {
        f.subject: f.cents for f in facts if f.kind == Kind.REFUND and f.subject not in failed
    }

    def without_failures(total: Fact) -> int:
        # A total counted a failed refund if it was taken between its making and its failing.
        counted = [f for f in failed.values() if f.at <= total.at <= _failed_at(f.subject, facts)]
        return total.cents - sum(fact.cents for fact in counted)

    totals = [without_failures(fact) for fact in facts if fact.kind == Kind.TOTAL_REFUNDED]
    return max([sum(standing.values()), *totals])


def _failed_at(refund: str, facts: Sequence[Fact]) -> datetime:
    return min(
        f.until or f.at for f in facts if f.kind == Kind.REFUND_FAILED and f.subject == refund
    )


def disputed_cents(facts: Sequence[Fact]) -> int:
    """A win frees the money, unless an appeal follows it. A loss can be appealed too."""
    held = 0
    for dispute in {f.subject for f in facts if f.kind in (Kind.DISPUTED, Kind.DISPUTE_LOST)}:
        its = [fact for fact in facts if fact.subject == dispute]
        is_won = latest(its, [Kind.DISPUTE_WON]) and not stands(
            its, [Kind.DISPUTE_LOST], unless=[Kind.DISPUTE_WON]
        )
        if not is_won:
            held += max(fact.cents for fact in its)
    return held


def is_lost(facts: Sequence[Fact]) -> bool:
    """Whether any dispute stands as lost."""
    return any(
        stands(
            [f for f in facts if f.subject == name], [Kind.DISPUTE_LOST], unless=[Kind.DISPUTE_WON]
        )
        for name in {fact.subject for fact in facts}
    )


def latest(facts: Sequence[Fact], kinds: Collection[str]) -> Fact | None:
    return max((fact for fact in facts if fact.kind in kinds), key=lambda f: f.at, default=None)


def stands(
    facts: Sequence[Fact], kinds: Collection[str], *, unless: Collection[str]
) -> Fact | None:
    """The latest fact of those kinds, if none of the other kinds is as late."""
    fact, undoing = latest(facts, kinds), latest(facts, unless)
    return fact if fact and (undoing is None or undoing.at < fact.at) else None


def is_revoked(facts: Sequence[Fact], *, is_pass: bool) -> bool:
    """An app store refunds all or nothing. A pack has no renewal, so any cancellation is one."""
    refunds = [Kind.REVOKED] if is_pass else [Kind.REVOKED, Kind.CANCELLED]
    return stands(facts, refunds, unless=[Kind.REINSTATED]) is not None


def has_run_out(facts: Sequence[Fact]) -> bool:
    """An expiry that names a reason ends only the period, and its store may charge again."""
    final = [fact for fact in facts if not (fact.kind == Kind.EXPIRED and fact.subject)]
    return stands(final, [Kind.EXPIRED], unless=[Kind.EXTENDED, Kind.REINSTATED]) is not None


def period_end(facts: Sequence[Fact], paid_until: datetime, *, with_grace: bool) -> datetime:
    lengthening = [Kind.EXTENDED, Kind.BILLING_ISSUE] if with_grace else [Kind.EXTENDED]
    end = max([paid_until, *(f.until for f in facts if f.kind in lengthening and f.until)])
    expiry = stands(facts, [Kind.EXPIRED], unless=[Kind.EXTENDED, Kind.REINSTATED])
    return min(end, expiry.until or expiry.at) if expiry else end
