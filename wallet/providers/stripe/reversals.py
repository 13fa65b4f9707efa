"""Refunds and disputes. Each event leaves a fact, and the credits follow from all of them."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from wallet.models import Fact, Payment, Purchase, RefundRequest, Wallet
from wallet.models.store import CURRENCY
from wallet.providers.stripe import api, objects
from wallet.providers.stripe.amounts import in_iso_units
from wallet.providers.stripe.objects import Charge, Dispute, Event
from wallet.store.calls import ProviderRefused
from wallet.store.incoming.messages import Act, Outcome, Unusable, applied_to, nothing_to_do
from wallet.store.provider import Refund
from wallet.store.purchases import lock_payment, note_fact, settle
from wallet.store.refund_requests import record_refund

FAILED_REFUNDS = ("failed", "canceled")
INQUIRIES = ("warning_needs_response", "warning_under_review", "warning_closed")
DISPUTE_FACTS = {
    "needs_response": Fact.Kind.DISPUTED,
    "under_review": Fact.Kind.DISPUTED,
    "won": Fact.Kind.DISPUTE_WON,
    "lost": Fact.Kind.DISPUTE_LOST,
    "appeal_needs_response": Fact.Kind.DISPUTE_LOST,
    "appeal_under_review": Fact.Kind.DISPUTE_LOST,
}


def plan_total(body: bytes) -> Act:
    event = Event[Charge].parse(body)
    charge = event.data.object
    _check_is_in_dollars(charge.currency)
    return _plan_fact(
        charge.payment_intent, Fact.Kind.TOTAL_REFUNDED, event.created, cents=charge.amount_refunded
    )


def _check_is_in_dollars(currency: str | None) -> None:
    """Old versions give the buyer's currency here. Reconciling asks in the SDK's."""
    if currency not in (None, CURRENCY):
        note = _("It is in %s. Either it is not ours, or the endpoint's API version is old.")
        raise Unusable(note % currency)


def plan_dispute(body: bytes) -> Act:
    """The status decides, not the event: a loss, too, reinstates what had been refunded."""
    event = Event[Dispute].parse(body)
    dispute = event.data.object
    if dispute.status in INQUIRIES:
        return nothing_to_do(_("An inquiry, which moves no money."))
    if dispute.status not in DISPUTE_FACTS:
        note = _("Dispute %(id)s is “%(status)s”. See in Stripe whether the buyer was refunded.")
        buyer = Wallet.objects.filter(
            purchases__payment__reference=payment_behind(dispute.payment_intent)
        )
        raise Unusable(note % {"id": dispute.id, "status": dispute.status}, buyer.first())
    return _plan_fact(
        dispute.payment_intent,
        DISPUTE_FACTS[dispute.status],
        event.created,
        subject=dispute.id,
        cents=_disputed_cents(dispute),
    )


def _disputed_cents(dispute: Dispute) -> int:
    """One in the buyer's currency counts as its share of what they paid."""
    if dispute.currency in (None, CURRENCY):
        return dispute.amount
    paid = Purchase.objects.filter(
        payment__reference=payment_behind(dispute.payment_intent), currency=dispute.currency
    ).first()
    if paid is None or not paid.paid_amount:
        raise Unusable(_("It is in %s, and no purchase here matches it.") % dispute.currency)
    return round(paid.cents * in_iso_units(dispute.amount, paid.currency) / paid.paid_amount)


def plan_refund(body: bytes) -> Act:
    event = Event[objects.Refund].parse(body)
    _check_is_in_dollars(event.data.object.currency)
    reference = payment_behind(event.data.object.payment_intent)
    refund = _in_our_terms(event.data.object)
    return lambda: applied_to(record_refund(lock_payment(reference), refund, event.created))


def refund_once(request: RefundRequest) -> Refund:
    """The key stops a second refund for a day, and the look for ours stops one ever after."""
    payment = request.purchase.payment
    intent = payment.intent or api.intent_that_paid(payment.reference)
    if not intent:
        raise ProviderRefused(api.LABEL, _("The invoice was not paid through Stripe."))
    Payment.objects.filter(pk=payment.pk).update(intent=intent)
    for refund in map(_in_our_terms, api.refunds_of(intent)):
        if refund.key == request.key:
            return refund
    return _in_our_terms(api.create_refund(intent, request.cents, key=request.key))


def _in_our_terms(refund: objects.Refund) -> Refund:
    has_failed = refund.status in FAILED_REFUNDS
    return Refund(
        refund.id,
        refund.amount,
        refund.created,
        key=(refund.metadata.request or "") if refund.metadata else "",
        failure=(refund.failure_reason or refund.status) if has_failed else "",
    )


def _plan_fact(intent: str | None, kind: Fact.Kind, at: datetime, **details: Any) -> Act:
    reference = payment_behind(intent)

    def act() -> Outcome:
        payment = lock_payment(reference)
        note_fact(payment, kind, at, **details)
        return applied_to(settle(payment))

    return act


def payment_behind(intent: str | None) -> str:
    """A charge doesn't name its invoice, so for one that we can't place we ask Stripe."""
    if not intent:
        raise Unusable(_("It names no payment intent."))
    known = Payment.objects.filter(intent=intent).values_list("reference", flat=True).first()
    return known or api.invoice_paid_by(intent) or intent
