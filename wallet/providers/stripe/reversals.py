"""Refunds and disputes. Each event leaves a fact, and the credits follow from all of them."""

from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from wallet.models import Fact, Payment, RefundRequest
from wallet.providers.stripe import api, objects
from wallet.providers.stripe.objects import Charge, Dispute, Event
from wallet.store.calls import ProviderRefused
from wallet.store.messages import Act, Outcome, Unusable, applied_to, nothing_to_do
from wallet.store.provider import Refund
from wallet.store.purchases import lock_payment, note_fact, settle
from wallet.store.refund_requests import record_refund

OPEN_DISPUTES = ("needs_response", "under_review")
LOST_DISPUTES = ("lost", "appeal_needs_response", "appeal_under_review")


def plan_total(body: bytes) -> Act:
    event = Event[Charge].parse(body)
    charge = event.data.object
    return _plan_fact(
        charge.payment_intent, Fact.Kind.TOTAL_REFUNDED, event.created, cents=charge.amount_refunded
    )


def plan_dispute(body: bytes) -> Act:
    event = Event[Dispute].parse(body)
    dispute, kind = event.data.object, event.type
    status = dispute.status
    if kind.endswith("funds_reinstated") or status == "won":
        fact = Fact.Kind.DISPUTE_WON
    elif status in LOST_DISPUTES:
        fact = Fact.Kind.DISPUTE_LOST
    elif kind.endswith("funds_withdrawn") or status in OPEN_DISPUTES:
        fact = Fact.Kind.DISPUTED
    else:
        return nothing_to_do(_("An inquiry, which moves no money."))
    return _plan_fact(
        dispute.payment_intent, fact, event.created, subject=dispute.id, cents=dispute.amount
    )


def plan_refund(body: bytes) -> Act:
    event = Event[objects.Refund].parse(body)
    reference = _payment_behind(event.data.object.payment_intent)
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
    has_failed = refund.status in ("failed", "canceled")
    return Refund(
        refund.id,
        refund.amount,
        refund.created,
        key=(refund.metadata.request or "") if refund.metadata else "",
        failure=(refund.failure_reason or refund.status) if has_failed else "",
    )


def _plan_fact(intent: str | None, kind: Fact.Kind, at: datetime, **details: Any) -> Act:
    reference = _payment_behind(intent)

    def act() -> Outcome:
        payment = lock_payment(reference)
        note_fact(payment, kind, at, **details)
        return applied_to(settle(payment))

    return act


def _payment_behind(intent: str | None) -> str:
    """A charge doesn't name its invoice, so for one that we can't place we ask Stripe."""
    if not intent:
        raise Unusable(_("It names no payment intent."))
    known = Payment.objects.filter(intent=intent).values_list("reference", flat=True).first()
    return known or api.invoice_paid_by(intent) or intent
