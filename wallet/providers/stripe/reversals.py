"""Refunds and disputes. Each event leaves a fact, and the credits follow from all of them."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from wallet.models import Fact, Payment, Wallet
from wallet.providers.messages import Act, Fields, Outcome, Unusable, nothing_to_do
from wallet.providers.stripe import api
from wallet.store.purchases import lock_payment, note_fact, settle
from wallet.store.refund_requests import follow_refund

OPEN_DISPUTES = ("needs_response", "under_review")
LOST_DISPUTES = ("lost", "appeal_needs_response", "appeal_under_review")


def plan_total(event: Fields) -> Act:
    return _plan_fact(
        event, Fact.Kind.TOTAL_REFUNDED, cents=event["data"]["object"]["amount_refunded"].count
    )


def plan_dispute(event: Fields) -> Act:
    dispute, kind = event["data"]["object"], event["type"].text
    status = dispute["status"].text
    if kind.endswith("funds_reinstated") or status == "won":
        fact = Fact.Kind.DISPUTE_WON
    elif status in LOST_DISPUTES:
        fact = Fact.Kind.DISPUTE_LOST
    elif kind.endswith("funds_withdrawn") or status in OPEN_DISPUTES:
        fact = Fact.Kind.DISPUTED
    else:
        return nothing_to_do(_("An inquiry, which moves no money."))
    return _plan_fact(event, fact, subject=dispute["id"].text, cents=dispute["amount"].count)


def plan_refund(event: Fields) -> Act:
    refund = event["data"]["object"]
    reference = _payment_behind(refund)
    return lambda: _outcome(record_refund(lock_payment(reference), refund, event["created"]))


def record_refund(payment: Payment, refund: Fields, heard_at: Fields) -> Wallet | None:
    """From an event, or from Stripe's answer to our own call."""
    made_at = refund["created"].time or heard_at.time or timezone.now()
    details = {"subject": refund["id"].text, "cents": refund["amount"].count}
    has_failed = refund["status"].text in ("failed", "canceled")
    if has_failed:
        note_fact(
            payment,
            Fact.Kind.REFUND_FAILED,
            made_at,
            until=heard_at.time or timezone.now(),
            **details,
        )
    else:
        note_fact(payment, Fact.Kind.REFUND, made_at, **details)
    failure = (refund["failure_reason"].text or refund["status"].text) if has_failed else ""
    follow_refund(payment, refund["metadata"]["request"].text, failure)
    return settle(payment)


def _plan_fact(event: Fields, kind: Fact.Kind, **details: Any) -> Act:
    reference = _payment_behind(event["data"]["object"])

    def act() -> Outcome:
        payment = lock_payment(reference)
        note_fact(payment, kind, event["created"].time or timezone.now(), **details)
        return _outcome(settle(payment))

    return act


def _payment_behind(subject: Fields) -> str:
    """A charge doesn't name its invoice, so for one that we can't place we ask Stripe."""
    if not (intent := subject["payment_intent"].id):
        raise Unusable(_("It names no payment intent."))
    known = Payment.objects.filter(intent=intent).values_list("reference", flat=True).first()
    return known or api.invoice_paid_by(intent) or intent


def _outcome(wallet: Wallet | None) -> Outcome:
    return Outcome(
        _("Applied.") if wallet else _("Noted. No credits were granted for it so far."), wallet
    )
