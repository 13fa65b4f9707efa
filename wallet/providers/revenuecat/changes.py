"""News of a purchase after it was made, as facts about its payment."""

from datetime import timedelta

from wallet.models import Fact, Payment, Subscription, Wallet
from wallet.providers.revenuecat.objects import Transaction
from wallet.store.incoming.messages import Outcome, applied_to
from wallet.store.passes.periods import refresh_periods
from wallet.store.purchases import lock_payment, note_fact, settle

Kind = Fact.Kind
FACTS = {
    "CANCELLATION": Kind.CANCELLED,
    "UNCANCELLATION": Kind.UNCANCELLED,
    "REFUND_REVERSED": Kind.REINSTATED,
    "BILLING_ISSUE": Kind.BILLING_ISSUE,
    "SUBSCRIPTION_EXTENDED": Kind.EXTENDED,
    "EXPIRATION": Kind.EXPIRED,
}
# Apple retries a failed charge for 60 days, and Google's hold is no longer.
RETRIED_FOR = timedelta(days=60)
LONGEST_PAUSE = timedelta(days=93)
APPLE = ("APP_STORE", "MAC_APP_STORE")


def note_change(event: Transaction) -> Outcome:
    payment = lock_payment(event.reference_of(event.transaction_id))
    kind, at, end = _kind_of(event), event.event_timestamp_ms, event.expiration_at_ms
    reason = event.expiration_reason if kind == Kind.EXPIRED else None
    is_overdue = kind == Kind.BILLING_ISSUE or reason == "BILLING_ERROR"
    is_paused = reason == "SUBSCRIPTION_PAUSED"
    if is_overdue:
        until = (end or at) + RETRIED_FOR
        note_fact(payment, Kind.SUSPENDED, at, subject=Subscription.Status.PAST_DUE, until=until)
    if is_paused:
        until = event.auto_resume_at_ms or (end or at) + LONGEST_PAUSE
        note_fact(payment, Kind.SUSPENDED, at, subject=Subscription.Status.PAUSED, until=until)
    if kind == Kind.EXPIRED:
        # Apple's refund ends the period and leaves renewal on. Google's revoking ends both.
        goes_on = is_overdue or is_paused or (reason == "CUSTOMER_SUPPORT" and event.store in APPLE)
        note_fact(payment, kind, at, until=min(end or at, at), subject=reason if goes_on else "")
    else:
        ends = {Kind.BILLING_ISSUE: event.grace_period_expiration_at_ms, Kind.EXTENDED: end}
        note_fact(payment, kind, at, until=ends.get(kind))
    return applied_to(bring_in_step(payment))


def _kind_of(event: Transaction) -> Kind:
    if event.type != "CANCELLATION":
        return FACTS[event.type]
    if event.cancel_reason == "CUSTOMER_SUPPORT" or (event.price or 0) < 0:
        return Kind.REVOKED
    # The player has not cancelled, and the store goes on trying to charge them.
    is_overdue = event.cancel_reason == "BILLING_ERROR" and event.expiration_at_ms
    return Kind.BILLING_ISSUE if is_overdue else Kind.CANCELLED


def bring_in_step(payment: Payment) -> Wallet | None:
    for period in payment.purchases.exclude(paid_until=None):
        refresh_periods(period)
    return settle(payment)
