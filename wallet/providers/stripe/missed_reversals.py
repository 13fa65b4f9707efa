"""Listing Stripe's refunds, disputes and fraud warnings, to find those whose webhooks were lost."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils import timezone

from wallet.models import Fact, FraudWarning, ProviderEvent, Purchase
from wallet.providers.stripe import api
from wallet.providers.stripe.answers import as_event
from wallet.providers.stripe.objects import Dispute, StripeObject
from wallet.providers.stripe.reversals import DISPUTE_FACTS, FAILED_REFUNDS, INQUIRIES
from wallet.store import reckoning
from wallet.store.incoming.reconciling import last_answered, note_answer

# Stripe lists them by when they were made, and each can change for this long afterwards.
REFUNDS_CHANGE_FOR = timedelta(days=35)
DISPUTES_CHANGE_FOR = timedelta(days=365)
# A warning may be listed some time after the moment that it is dated.
WARNINGS_APPEAR_WITHIN = timedelta(days=3)


def check_refunds() -> None:
    began = timezone.now()
    for page in api.refunds_since(_since("refunds") - REFUNDS_CHANGE_FOR):
        known = {(fact.subject, fact.kind) for fact in _facts_about(page)}
        for refund in page:
            has_failed = refund.status in FAILED_REFUNDS
            kind = Fact.Kind.REFUND_FAILED if has_failed else Fact.Kind.REFUND
            if refund.payment_intent and (refund.id, kind) not in known:
                as_event("refund.updated", refund, timezone.now(), kind)
    note_answer(api.NAME, "refunds", began)


def check_disputes() -> None:
    began = timezone.now()
    for page in api.disputes_since(_since("disputes") - DISPUTES_CHANGE_FOR):
        facts = _facts_about(page)
        for dispute in page:
            its = [fact for fact in facts if fact.subject == dispute.id]
            if dispute.payment_intent and _is_news(dispute, its):
                # An appeal can bring a status round again, which must count as news.
                as_event("charge.dispute.updated", dispute, began, f"{len(its)}:{dispute.status}")
    note_answer(api.NAME, "disputes", began)


def check_fraud_warnings() -> None:
    began = timezone.now()
    for page in api.fraud_warnings_since(_since("warnings") - WARNINGS_APPEAR_WITHIN):
        heard = FraudWarning.objects.filter(reference__in=[each.id for each in page])
        known = set(heard.values_list("reference", flat=True))
        for warning in page:
            if warning.actionable and warning.payment_intent and warning.id not in known:
                as_event("radar.early_fraud_warning.created", warning, warning.created)
    note_answer(api.NAME, "warnings", began)


def _is_news(dispute: Dispute, facts: list[Fact]) -> bool:
    if dispute.status in INQUIRIES:
        return False
    match DISPUTE_FACTS.get(dispute.status):
        case Fact.Kind.DISPUTED:
            return not facts
        case Fact.Kind.DISPUTE_LOST:
            return not reckoning.is_lost(facts)
        case Fact.Kind.DISPUTE_WON:
            return reckoning.disputed_cents(facts) > 0 or not facts
    return not _staff_have_seen(dispute)


def _staff_have_seen(dispute: Dispute) -> bool:
    statuses = [ProviderEvent.Status.WAITING, ProviderEvent.Status.DISMISSED]
    held = ProviderEvent.objects.filter(
        provider=api.NAME, status__in=statuses, type__startswith="charge.dispute."
    )
    return any(dispute.id.encode() in bytes(body) for body in held.values_list("body", flat=True))


def _facts_about(page: Iterable[StripeObject]) -> list[Fact]:
    return list(Fact.objects.filter(subject__in=[each.id for each in page]))


def _since(subject: str) -> datetime:
    """The first time, it reaches back to the first sale."""
    sales = Purchase.objects.filter(provider=api.NAME).order_by("bought_at")
    return (
        last_answered(api.NAME, subject)
        or sales.values_list("bought_at", flat=True).first()
        or timezone.now()
    )
