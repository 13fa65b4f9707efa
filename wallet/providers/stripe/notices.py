"""Events that move no money, but that somebody should hear of."""

from django.utils.translation import gettext as _

from wallet.models import Subscription
from wallet.providers.stripe.objects import EarlyFraudWarning, Event, UpcomingInvoice
from wallet.providers.stripe.reversals import payment_behind
from wallet.store.fraud_warnings import note_warning
from wallet.store.incoming.messages import Act, Outcome, nothing_to_do
from wallet.store.passes.price_changes import tell_of_renewal_price
from wallet.store.purchases import lock_payment


def plan_fraud_warning(body: bytes) -> Act:
    warning = Event[EarlyFraudWarning].parse(body).data.object
    reference, reason = payment_behind(warning.payment_intent), warning.fraud_type.replace("_", " ")
    return lambda: note_warning(
        lock_payment(reference),
        warning.id,
        reason,
        warning.created,
        is_actionable=warning.actionable,
    )


def plan_upcoming_invoice(body: bytes) -> Act:
    invoice = Event[UpcomingInvoice].parse(body).data.object
    details = invoice.parent.subscription_details if invoice.parent else None
    held = Subscription.objects.filter(reference=details.subscription).first() if details else None
    if held is None:
        return nothing_to_do(_("The invoice is not for a pass."))

    def tell() -> Outcome:
        was_told = tell_of_renewal_price(held, invoice.amount_due)
        note = _("Mailed the new price.") if was_told else _("For information only.")
        return Outcome(note, held.wallet)

    return tell
