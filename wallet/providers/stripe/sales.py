"""A pack is granted by its Checkout session, and each period of a pass by its invoice."""

from datetime import datetime
from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from common.db.locks import locked
from wallet.ledger.wallets import lock_holder
from wallet.models import Order, Payment, Provider, Subscription
from wallet.providers.messages import Act, Fields, Outcome, Unusable, nothing_to_do
from wallet.providers.stripe import api
from wallet.providers.stripe.subscriptions import lock_subscription, order_behind
from wallet.store.purchases import grant_purchase, lock_payment, settle

Status = Order.Status
PERIOD_REASONS = ("subscription_create", "subscription_cycle")


def plan_session(event: Fields) -> Act:
    session = event["data"]["object"]
    if session["mode"].text not in ("payment", "subscription"):
        return nothing_to_do(_("Nothing was bought in this session."))
    order = Order.objects.filter(session=session["id"].text).first() or (
        # Our own note of the session may have been lost.
        Order.objects.filter(pk=session["metadata"]["order"].text, session="").first()
    )
    if order is None:
        if event["type"].text == "checkout.session.expired":
            return nothing_to_do(_("Nothing was bought in this session."))
        raise Unusable(_("No order has this Checkout session."))
    return partial(_session, event, order)


def _session(event: Fields, order: Order) -> Outcome:
    session, row = event["data"]["object"], Order.objects.filter(pk=order.pk)
    intent = session["payment_intent"].id
    is_paid = session["payment_status"].text in ("paid", "no_payment_required")
    is_sale = is_paid and not order.product.is_pass
    payment = lock_payment(intent or session["id"].text) if is_sale else None
    order = locked(row).get()
    row.update(session=session["id"].text, customer=session["customer"].id or order.customer)
    if order.status == Status.PAID:
        return Outcome(_("Already granted."), order.wallet)
    if payment:
        return _grant_pack(event, order, payment, intent)
    # Each status gives way only to a later one, whichever we hear of first.
    if event["type"].text == "checkout.session.expired":
        row.filter(status=Status.OPEN).update(status=Status.EXPIRED)
    elif event["type"].text == "checkout.session.async_payment_failed":
        row.update(status=Status.FAILED)
    else:
        row.exclude(status=Status.FAILED).update(status=Status.PENDING)
    return Outcome(_("The order's status: %s.") % row.get().get_status_display(), order.wallet)


def _grant_pack(event: Fields, order: Order, payment: Payment, intent: str) -> Outcome:
    total = event["data"]["object"]["amount_total"]
    Payment.objects.filter(pk=payment.pk).update(intent=intent)
    Order.objects.filter(pk=order.pk).update(status=Status.PAID)
    grant_purchase(
        payment,
        lock_holder(order.wallet_id),
        order.product,
        order.credits,
        purchase_id=order.pk,
        provider=Provider.STRIPE,
        store=Provider.STRIPE,
        cents=order.cents if total.value is None else total.count,
        bought_at=event["created"].time,
    )
    return Outcome(_("Granted %(n)d credits.") % {"n": order.credits}, settle(payment))


def plan_invoice(event: Fields) -> Act:
    invoice = event["data"]["object"]
    details = invoice["parent"]["subscription_details"]
    if not (subscription_id := details["subscription"].id):
        if invoice["subscription"].id:
            raise Unusable(_("It has an old API version. Set the endpoint's to the SDK's."))
        return nothing_to_do(_("The invoice is not for a pass."))
    order = order_behind(subscription_id, details["metadata"])
    if invoice["billing_reason"].text not in PERIOD_REASONS:
        raise Unusable(
            _("The invoice is for a change of plan, which grants nothing."), order.wallet
        )
    if invoice["amount_paid"].count == 0 and invoice["subtotal"].count == 0:
        return nothing_to_do(_("Trials and family sharing grant nothing."))
    # The invoice's own period_end is when it closed, which on a renewal is about now.
    ends = [
        end
        for line in invoice["lines"]["data"].each
        if not line["parent"]["subscription_item_details"]["proration"].is_true
        and (end := line["period"]["end"].time)
    ]
    if not ends:
        raise Unusable(_("It is for a pass, but names no period."), order.wallet)
    return partial(_grant_period, event, order, subscription_id, max(ends))


def _grant_period(event: Fields, order: Order, subscription_id: str, end: datetime) -> Outcome:
    invoice = event["data"]["object"]
    payment = lock_payment(invoice["id"].text)
    if payment.purchases.exists():
        return Outcome(_("Already granted."), order.wallet)
    if intent := api.paying_intent(invoice["payments"]):
        Payment.objects.filter(pk=payment.pk).update(intent=intent)
    Order.objects.filter(pk=order.pk).update(
        status=Status.PAID, customer=invoice["customer"].id or order.customer
    )
    subscription = lock_subscription(subscription_id, order)
    if subscription.status == Subscription.Status.PENDING:
        subscription.status = Subscription.Status.ACTIVE
    subscription.ends_at = max(subscription.ends_at, end)
    subscription.save()
    grant_purchase(
        payment,
        lock_holder(order.wallet_id),
        order.product,
        order.credits,
        purchase_id="" if subscription.purchases.exists() else order.pk,
        provider=Provider.STRIPE,
        store=Provider.STRIPE,
        cents=invoice["amount_paid"].count,
        subscription=subscription,
        paid_until=end,
        receipt_url=invoice["hosted_invoice_url"].url,
        bought_at=event["created"].time or timezone.now(),
    )
    return Outcome(_("Granted %(n)d credits.") % {"n": order.credits}, settle(payment))


def plan_invoice_payment(event: Fields) -> Act:
    """It grants nothing, but saves asking Stripe which invoice a refund belongs to."""
    paid = event["data"]["object"]
    invoice, intent = paid["invoice"].id, paid["payment"]["payment_intent"].id
    if not (invoice and intent):
        return nothing_to_do(_("For information only."))

    def link() -> Outcome:
        Payment.objects.filter(pk=lock_payment(invoice).pk).update(intent=intent)
        return Outcome(_("Linked the payment to its invoice."))

    return link


def plan_customer_deleted(event: Fields) -> Act:
    def forget() -> Outcome:
        Order.objects.filter(customer=event["data"]["object"]["id"].text).update(customer="")
        return Outcome(_("The customer is forgotten."))

    return forget
