"""Which of Stripe's events does what."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from common.errors import Refusal
from wallet.providers.stripe import api, notices, reversals, sales, subscriptions
from wallet.providers.stripe.objects import Notice
from wallet.store.calls import ProviderDown, ProviderRefused
from wallet.store.incoming.messages import Act, Unusable, nothing_to_do

PLANNERS: dict[str, Callable[[bytes], Act]] = {
    "checkout.session.completed": sales.plan_session,
    "checkout.session.async_payment_succeeded": sales.plan_session,
    "checkout.session.async_payment_failed": sales.plan_session,
    "checkout.session.expired": sales.plan_session,
    "invoice.paid": sales.plan_invoice,
    "invoice_payment.paid": sales.plan_invoice_payment,
    "invoice.payment_failed": subscriptions.plan_failed_invoice,
    "invoice.voided": subscriptions.plan_failed_invoice,
    "customer.subscription.created": subscriptions.plan_change,
    "customer.subscription.updated": subscriptions.plan_change,
    "customer.subscription.paused": subscriptions.plan_change,
    "customer.subscription.resumed": subscriptions.plan_change,
    "customer.subscription.deleted": subscriptions.plan_change,
    "invoice.upcoming": notices.plan_upcoming_invoice,
    "radar.early_fraud_warning.created": notices.plan_fraud_warning,
    "radar.early_fraud_warning.updated": notices.plan_fraud_warning,
    "customer.deleted": sales.plan_customer_deleted,
    "charge.refunded": reversals.plan_total,
    "refund.created": reversals.plan_refund,
    "refund.updated": reversals.plan_refund,
    "refund.failed": reversals.plan_refund,
    "charge.dispute.created": reversals.plan_dispute,
    "charge.dispute.updated": reversals.plan_dispute,
    "charge.dispute.closed": reversals.plan_dispute,
    "charge.dispute.funds_withdrawn": reversals.plan_dispute,
    "charge.dispute.funds_reinstated": reversals.plan_dispute,
}
# These tell of the same money again, or of none.
RETELLINGS = (
    "charge.",
    "customer.",
    "invoice.",
    "payment_intent.",
    "payment_method.",
    "billing_portal.",
)


def plan(body: bytes) -> Act:
    notice = Notice.parse(body)
    kind = notice.type
    if api.has_live_key() and not notice.livemode:
        raise Unusable(_("It is a test event, and this site has a live key."))
    if kind in PLANNERS:
        return _plan_known(kind, body)
    if kind.startswith(RETELLINGS):
        return nothing_to_do(_("For information only."))
    raise Unusable(_("Gridlock does not know this type of event."))


def _plan_known(kind: str, body: bytes) -> Act:
    """Stripe's retry can outlast an outage, but not a refusal or a missing key."""
    try:
        return PLANNERS[kind](body)
    except ProviderDown:
        raise
    except Refusal as refused:
        why = refused.reason if isinstance(refused, ProviderRefused) else str(refused)
        raise Unusable(_("Stripe could not be asked about it: %s") % why) from None
