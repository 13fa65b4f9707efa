"""What we owe the outside world: refunds to send and passes to cancel.

Each is a mark on a row. It is tried at once, and beat tries again until the mark is gone.
"""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from common.errors import Refusal
from wallet.models import RefundRequest, Subscription
from wallet.registry import seller_named, sellers
from wallet.store.calls import ProviderRefused
from wallet.store.purchases import lock_payment
from wallet.store.refund_requests import follow_refund, record_refund

# Until then, whoever approved it may still be waiting for the seller.
RESEND_AFTER = timedelta(minutes=1)
# News of a pass can come after its account has gone: a seller retries for days.
CLOSED_WALLETS_WATCHED_FOR = timedelta(days=30)


def run_errands() -> None:
    unsent = RefundRequest.objects.filter(status=RefundRequest.Status.SENDING)
    for request in unsent.filter(decided_at__lte=timezone.now() - RESEND_AFTER):
        with suppress(Refusal):
            send_refund(request)
    cancel_passes()


def carry_out(request: RefundRequest) -> None:
    """All that follows from a decision, without waiting for beat."""
    send_refund(request)
    cancel_passes(Q(purchases=request.purchase_id))


def send_refund(request: RefundRequest) -> None:
    """Safe to repeat: a seller makes one refund for each key."""
    request.refresh_from_db()
    if request.status != RefundRequest.Status.SENDING:
        return
    reference = request.purchase.payment.reference
    try:
        refund = seller_named(request.purchase.provider).refund(request)
    except ProviderRefused as refused:
        with transaction.atomic():
            follow_refund(lock_payment(reference), request.key, refused.reason or refused.message)
        return
    with transaction.atomic():
        record_refund(lock_payment(reference), refund, timezone.now())


def cancel_passes(which: Q | None = None) -> None:
    running = Subscription.objects.filter(which or Q()).exclude(status=Subscription.Status.ENDED)
    lately = timezone.now() - CLOSED_WALLETS_WATCHED_FOR
    running.filter(provider__in=list(sellers()), wallet__closed_at__gt=lately).update(
        must_cancel=True
    )
    for subscription in running.filter(must_cancel=True):
        with suppress(Refusal):
            seller_named(subscription.provider).cancel(subscription)
            Subscription.objects.filter(pk=subscription.pk).update(
                status=Subscription.Status.ENDED, renews=False, must_cancel=False
            )
