"""How long the credits last of a pass that is sold here. A seller charges after a period ends."""

from datetime import datetime, timedelta

from django.utils import timezone

from wallet.ledger.expiry import move_expiry
from wallet.ledger.wallets import lock_holder
from wallet.models import Fact, Payment, Purchase, Subscription
from wallet.store import reckoning
from wallet.store.purchases import note_fact

# A bank debit can take this long.
GRACE = timedelta(days=14)
# Reconciling is hourly, so it sees each period in this time before its end.
NEARLY_OVER = timedelta(hours=2)


def credits_until(payment: Payment, start: datetime, end: datetime, paid_at: datetime) -> datetime:
    """Whoever pays long after a period began has its credits for as long as anybody else."""
    if paid_at - start <= GRACE:
        return end
    until = paid_at + (end - start)
    note_fact(payment, Fact.Kind.EXTENDED, paid_at, until=until)
    return until


def bridge_renewal(subscription: Subscription) -> None:
    """Keeps the latest period's credits while its renewal is being charged, and no longer.

    The subscription is locked.
    """
    now = timezone.now()
    recent = subscription.purchases.filter(paid_until__gt=now - GRACE).order_by("-paid_until")
    for index, period in enumerate(recent):
        paid_until = period.paid_until or now
        is_awaited = index == 0 and _is_being_renewed(subscription, paid_until, now)
        facts = list(period.payment.facts.all())
        end = reckoning.period_end(facts, paid_until, with_grace=False)
        _move(period, max(end, paid_until + GRACE) if is_awaited else end)


def _is_being_renewed(subscription: Subscription, paid_until: datetime, now: datetime) -> bool:
    has_moved_on = subscription.ends_at > paid_until
    return (
        subscription.status == Subscription.Status.ACTIVE
        and (subscription.renews or has_moved_on)
        and paid_until < now + NEARLY_OVER
    )


def _move(period: Purchase, end: datetime) -> None:
    if period.lot.expires_at != end:
        move_expiry(lock_holder(period.wallet_id), period.lot, end)
