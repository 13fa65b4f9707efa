"""A warning moves no credit. Staff decide whether to refund before it becomes a dispute."""

from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from wallet.models import FraudWarning, Payment, Purchase, Shop, Wallet
from wallet.store.incoming.messages import Outcome


def note_warning(
    payment: Payment, reference: str, reason: str, at: datetime, *, is_actionable: bool
) -> Outcome:
    """The payment is locked. It may have no purchase yet, and no later news reopens a warning."""
    details = {"payment": payment, "reason": reason, "at": at}
    warning = FraudWarning.objects.get_or_create(reference=reference, defaults=details)[0]
    buyer = Wallet.objects.filter(purchases__payment=payment).first()
    if is_actionable and Shop.current().queues_fraud_warnings:
        return Outcome(_("A fraud warning, for the work queue."), buyer)
    dismiss(warning)
    return Outcome(_("A fraud warning, kept out of the work queue."), buyer)


def dismiss(warning: FraudWarning) -> None:
    FraudWarning.objects.filter(pk=warning.pk).update(is_open=False)


def awaiting_staff() -> QuerySet[FraudWarning]:
    """A whole refund or a dispute leaves nothing to decide. If that refund fails, it is back."""
    settled = Purchase.objects.filter(
        payment=OuterRef("payment"),
        status__in=[Purchase.Status.REFUNDED, Purchase.Status.DISPUTED],
    )
    return FraudWarning.objects.filter(~Exists(settled), is_open=True).order_by("at")


def purchase_behind(warning: FraudWarning) -> Purchase | None:
    return warning.payment.purchases.select_related("product", "wallet__player").first()
