"""What we owe the outside world: refunds to send, passes to cancel, decisions to mail.

Each is a mark on a row. It is tried at once, and beat tries again until the mark is gone.
"""

import logging
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from common.errors import Refusal
from wallet.models import RefundRequest, Subscription
from wallet.registry import seller_named, sellers
from wallet.store.calls import ProviderRefused
from wallet.store.purchases import lock_payment
from wallet.store.refund_requests import follow_refund, record_refund

logger = logging.getLogger(__name__)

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
    mail_decisions()


def carry_out(request: RefundRequest) -> None:
    """All that follows from a decision, without waiting for beat."""
    send_refund(request)
    cancel_passes(Q(purchases=request.purchase_id))
    mail_decisions(Q(pk=request.pk))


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


def mail_decisions(which: Q | None = None) -> None:
    for request in RefundRequest.objects.filter(which or Q(), must_mail=True):
        row = RefundRequest.objects.filter(pk=request.pk)
        if not row.filter(must_mail=True).update(must_mail=False):
            continue
        try:
            _mail(request)
        except OSError as error:
            logger.warning("Could not mail a refund's decision: %s", type(error).__name__)
            row.update(must_mail=True)


def _mail(request: RefundRequest) -> None:
    player = request.purchase.lot.wallet.player
    if player.email:
        subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + _("Your refund request")
        context = {"request": request, "player": player, "site": settings.GRIDLOCK_URL}
        send_mail(
            subject, render_to_string("wallet/refund_decision.txt", context), None, [player.email]
        )
