"""What we owe the outside world: refunds to send, passes and checkouts to stop, customers to erase.

Each is a mark on a row. It is tried at once, and beat tries again until the mark is gone.
"""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from common.errors import Refusal
from wallet.ledger.former_addresses import carry_later_debts
from wallet.models import RefundRequest
from wallet.registry import seller_named
from wallet.store.buying.old_checkouts import close_checkouts
from wallet.store.calls import ProviderRefused
from wallet.store.closed_accounts import erase_customers, mark_what_is_left
from wallet.store.passes.cancellations import stop_passes
from wallet.store.passes.doubled import catch_second_passes
from wallet.store.purchases import lock_payment
from wallet.store.refund_requests import follow_refund, record_refund

# Until then, whoever approved it may still be waiting for the seller.
RESEND_AFTER = timedelta(minutes=1)


def run_errands() -> None:
    unsent = RefundRequest.objects.filter(status=RefundRequest.Status.SENDING)
    for request in unsent.filter(decided_at__lte=timezone.now() - RESEND_AFTER):
        with suppress(Refusal):
            send_refund(request)
    mark_what_is_left()
    catch_second_passes()
    stop_passes()
    close_checkouts()
    erase_customers()
    carry_later_debts()


def carry_out(request: RefundRequest) -> None:
    """All that follows from a decision, without waiting for beat."""
    send_refund(request)
    stop_passes(Q(purchases=request.purchase_id))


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
