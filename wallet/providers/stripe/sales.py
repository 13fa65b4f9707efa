"""A pack is granted by its Checkout session, and each period of a pass by its invoice."""

from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from common.db.locks import locked
from wallet.ledger.wallets import lock_holder
from wallet.models import Order, Payment, Subscription
from wallet.models.store import CURRENCY
from wallet.providers.stripe import amounts, api
from wallet.providers.stripe.checkout import note_consent
from wallet.providers.stripe.objects import (
    Event,
    Invoice,
    InvoicePayment,
    Notice,
    Period,
    Session,
    StripeObject,
)
from wallet.providers.stripe.subscriptions import lock_subscription, order_behind
from wallet.store.buying.testers import check_test_payment
from wallet.store.incoming.messages import Act, Outcome, Unusable, granted_to, nothing_to_do
from wallet.store.passes.renewals import bridge_renewal, credits_until
from wallet.store.purchases import grant_order, grant_purchase, lock_payment, settle

Status = Order.Status
PERIOD_REASONS = ("subscription_create", "subscription_cycle")


def plan_session(body: bytes) -> Act:
    event = Event[Session].parse(body)
    session = event.data.object
    if session.mode not in ("payment", "subscription"):
        return nothing_to_do(_("Nothing was bought in this session."))
    ours = Order.objects.filter(provider=api.NAME)
    order = ours.filter(session=session.id).first() or (
        # Our own note of the session may have been lost.
        ours.filter(pk=session.metadata.order if session.metadata else "", session="").first()
    )
    if order is None:
        if event.type == "checkout.session.expired":
            return nothing_to_do(_("Nothing was bought in this session."))
        raise Unusable(_("No order has this Checkout session."))
    return partial(_session, event, order)


def _session(event: Event[Session], order: Order) -> Outcome:
    session, row = event.data.object, Order.objects.filter(pk=order.pk)
    is_paid = session.payment_status in ("paid", "no_payment_required")
    is_sale = is_paid and not order.product.is_pass
    payment = lock_payment(session.payment_intent or session.id) if is_sale else None
    order = locked(row).get()
    row.update(session=session.id, customer=session.customer or order.customer)
    if session.status == "complete":
        note_consent(order, session.metadata, event.created)
    if order.status == Status.PAID:
        return Outcome(_("Already granted."), order.wallet)
    if payment:
        return _grant_pack(event, order, payment)
    # Each status gives way only to a later one, whichever we hear of first.
    if event.type == "checkout.session.expired":
        row.filter(status=Status.OPEN).update(status=Status.EXPIRED)
    elif event.type == "checkout.session.async_payment_failed":
        row.update(status=Status.FAILED)
    else:
        row.exclude(status=Status.FAILED).update(status=Status.PENDING)
    return Outcome(_("The order's status: %s.") % row.get().get_status_display(), order.wallet)


def _grant_pack(event: Event[Session], order: Order, payment: Payment) -> Outcome:
    session = event.data.object
    if session.amount_total is None:
        raise Unusable(_("It is paid, but names no amount."), order.wallet)
    if session.currency not in (None, CURRENCY):
        # Old versions give the buyer's currency here. Reconciling asks in the SDK's, and grants.
        raise Unusable(_("It has an old API version. Set the endpoint's to the SDK's."))
    Payment.objects.filter(pk=payment.pk).update(intent=session.payment_intent or "")
    return grant_order(
        payment,
        order,
        cents=session.amount_total,
        bought_at=event.created,
        **amounts.of_session(session),
        is_sandbox=_is_test(event, order),
    )


def _is_test(event: Notice, order: Order) -> bool:
    if not event.livemode:
        check_test_payment(order.wallet)
    return not event.livemode


def plan_invoice(body: bytes) -> Act:
    event = Event[Invoice].parse(body)
    invoice = event.data.object
    if not (details := invoice.pass_details):
        if invoice.subscription:
            raise Unusable(_("It has an old API version. Set the endpoint's to the SDK's."))
        return nothing_to_do(_("The invoice is not for a pass."))
    order = order_behind(details.subscription, details.metadata)
    if invoice.billing_reason not in PERIOD_REASONS:
        raise Unusable(
            _("The invoice is for a change of plan, which grants nothing."), order.wallet
        )
    if invoice.amount_paid == 0 and invoice.subtotal == 0:
        return nothing_to_do(_("Trials and family sharing grant nothing."))
    # The invoice's own period_end is when it closed, which on a renewal is about now.
    periods = [line.period for line in invoice.lines.data if not line.is_proration]
    if not periods:
        raise Unusable(_("It is for a pass, but names no period."), order.wallet)
    period = max(periods, key=lambda each: each.end)
    return partial(
        _grant_period, event, order, details.subscription, period, amounts.of_invoice(invoice)
    )


def _grant_period(
    event: Event[Invoice], order: Order, subscription_id: str, period: Period, paid: dict[str, Any]
) -> Outcome:
    invoice = event.data.object
    payment = lock_payment(invoice.id)
    if payment.purchases.exists():
        return Outcome(_("Already granted."), order.wallet)
    Order.objects.filter(pk=order.pk).update(
        status=Status.PAID, customer=invoice.customer or order.customer
    )
    subscription = lock_subscription(subscription_id, order)
    if subscription.status == Subscription.Status.PENDING:
        subscription.status = Subscription.Status.ACTIVE
    subscription.ends_at = max(subscription.ends_at, period.end)
    subscription.save()
    paid_at = invoice.status_transitions.paid_at or event.created
    if invoice.billing_reason == "subscription_create" and invoice.pass_details:
        note_consent(order, invoice.pass_details.metadata, invoice.created)
    grant_purchase(
        payment,
        lock_holder(order.wallet_id),
        order.product,
        order.credits,
        purchase_id="" if subscription.purchases.exists() else order.pk,
        name=order.name,
        provider=api.NAME,
        store=api.NAME,
        cents=invoice.amount_paid,
        subscription=subscription,
        paid_until=period.end,
        credits_until=credits_until(payment, period.start, period.end, paid_at),
        bought_at=paid_at,
        **paid,
        is_sandbox=_is_test(event, order),
    )
    bridge_renewal(subscription)
    return granted_to(order.credits, settle(payment))


def plan_invoice_payment(body: bytes) -> Act:
    """It grants nothing, but saves asking Stripe which invoice a refund belongs to."""
    paid = Event[InvoicePayment].parse(body).data.object
    invoice, intent = paid.invoice, paid.payment.payment_intent
    if not intent:
        return nothing_to_do(_("For information only."))

    def link() -> Outcome:
        Payment.objects.filter(pk=lock_payment(invoice).pk).update(intent=intent)
        return Outcome(_("Linked the payment to its invoice."))

    return link


def plan_customer_deleted(body: bytes) -> Act:
    customer = Event[StripeObject].parse(body).data.object

    def forget() -> Outcome:
        Order.objects.filter(customer=customer.id).update(customer="")
        return Outcome(_("The customer is forgotten."), forgets_buyer=True)

    return forget
