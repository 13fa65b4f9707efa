"""Turning a payment into credits, and keeping the credits in step with what is known of it.

Locks go: event, payment, order, a seller's subscription, wallet.
"""

from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from common.background.due import nudge
from common.db.ids import new_id
from common.db.locks import locked
from wallet import labels
from wallet.ledger.expiry import bring_up_to_date
from wallet.ledger.granting import grant
from wallet.ledger.posting import MOST_CREDITS_AT_ONCE, Memo
from wallet.ledger.taking_back import take_back
from wallet.ledger.wallets import lock_holder
from wallet.models import (
    Account,
    Bucket,
    Fact,
    Order,
    Payment,
    Product,
    Purchase,
    RefundRequest,
    Subscription,
    Transfer,
    Wallet,
)
from wallet.store import reckoning
from wallet.store.buying.receipts import mail_receipt
from wallet.store.incoming.messages import Outcome, Unusable, granted_to


def lock_payment(reference: str) -> Payment:
    Payment.objects.get_or_create(reference=reference)
    return locked(Payment.objects.filter(reference=reference)).get()


def note_fact(payment: Payment, kind: Fact.Kind, at: datetime, **details: Any) -> None:
    if not payment.facts.filter(kind=kind, at=at, **details).exists():
        payment.facts.create(kind=kind, at=at, **details)


def grant_purchase(
    payment: Payment,
    wallet: Wallet,
    product: Product,
    amount: int,
    *,
    purchase_id: str = "",
    paid_until: datetime | None = None,
    credits_until: datetime | None = None,
    **details: Any,
) -> Purchase:
    """The payment and the wallet are locked. `settle` must follow, for news that came first."""
    if wallet.closed_at:
        raise Unusable(_("The account was deleted. Refund this payment at the provider."), wallet)
    if product.is_pass and paid_until is None:
        raise Unusable(_("It is for a pass, but names no period."), wallet)
    if amount > MOST_CREDITS_AT_ONCE:
        raise Unusable(_("It is for more credits than one grant may hold."), wallet)
    details.setdefault("paid_amount", details["cents"])
    details.setdefault("name", product.name)
    purchase = Purchase(
        id=purchase_id or new_id(),
        payment=payment,
        wallet=wallet,
        product=product,
        paid_until=paid_until if product.is_pass else None,
        **details,
    )
    memo = Memo(
        key=f"purchase:{payment.pk}:{payment.purchases.count()}",
        kind=Transfer.Kind.PURCHASE,
        label=labels.BOUGHT % {"product": purchase},
        link=reverse("purchase", args=[purchase.pk]),
        reference=f"purchase:{purchase.pk}",
    )
    bucket = Bucket.SUBSCRIPTION if product.is_pass else Bucket.PURCHASED
    expires_at = credits_until or purchase.paid_until
    grant(wallet, amount, bucket, memo, out_of=Account.SALES, expires_at=expires_at)
    purchase.lot = wallet.lots.get(source__key=memo.key)
    purchase.save(force_insert=True)
    bring_up_to_date(wallet, purchase.lot)
    mail_receipt(purchase)
    return purchase


def grant_order(
    payment: Payment, order: Order, *, cents: int, bought_at: datetime, **details: Any
) -> Outcome:
    """Grants a pack that was paid for on the site, once. The payment is locked."""
    row = Order.objects.filter(pk=order.pk)
    if locked(row).get().status == Order.Status.PAID:
        return Outcome(_("Already granted."), order.wallet)
    row.update(status=Order.Status.PAID)
    grant_purchase(
        payment,
        lock_holder(order.wallet_id),
        order.product,
        order.credits,
        purchase_id=order.pk,
        name=order.name,
        provider=order.provider,
        store=order.provider,
        cents=cents,
        bought_at=bought_at,
        **details,
    )
    return granted_to(order.credits, settle(payment))


def settle(payment: Payment) -> Wallet | None:
    """Takes back, or restores, whatever a locked payment's facts call for. Gives its wallet."""
    facts, wallet = list(payment.facts.all()), None
    for purchase in payment.purchases.select_related("lot", "product"):
        withdrawn = _reckon(purchase, facts)
        if _ends_its_pass(purchase, facts):
            running = Subscription.objects.exclude(status=Subscription.Status.ENDED)
            why = (
                Subscription.Why.DISPUTED if reckoning.is_lost(facts) else Subscription.Why.REFUNDED
            )
            running.filter(purchases=purchase).update(must_cancel=True, why_stopped=why)
            nudge("wallet.tasks.run_errands")
        wallet = lock_holder(purchase.wallet_id)
        if purchase.disputed_cents:
            purchase.status = Purchase.Status.DISPUTED
        purchase.save(update_fields=["status", "refunded_cents", "disputed_cents"])
        label = labels.DISPUTED if purchase.disputed_cents else labels.REFUNDED
        take_back(wallet, purchase.lot, withdrawn, label=label % {"product": purchase})
    return wallet


def _ends_its_pass(purchase: Purchase, facts: list[Fact]) -> bool:
    """A seller would charge again after a lost dispute, or a whole refund made on its own site."""
    if purchase.subscription is None or not purchase.subscription.is_sold_here:
        return False
    if reckoning.is_lost(facts):
        return True
    # Staff who refund in our admin choose there whether the pass goes on.
    ours = purchase.refund_requests.filter(
        status__in=[RefundRequest.Status.SENDING, RefundRequest.Status.REFUNDED]
    )
    return (
        purchase.status == Purchase.Status.REFUNDED
        and sum(request.cents for request in ours) < purchase.refunded_cents
        and not purchase.subscription.purchases.filter(paid_until__gt=purchase.paid_until).exists()
    )


def _reckon(purchase: Purchase, facts: list[Fact]) -> int:
    """Sets the purchase's figures, and gives the credits that it no longer pays for."""
    price, granted, statuses = purchase.cents, purchase.lot.granted, Purchase.Status
    if reckoning.is_revoked(facts, is_pass=purchase.paid_until is not None):
        purchase.refunded_cents, purchase.status = price, statuses.REFUNDED
        return granted
    refunded = purchase.refunded_cents = min(price, reckoning.refunded_cents(facts))
    purchase.disputed_cents = min(price, reckoning.disputed_cents(facts))
    how_much = statuses.REFUNDED if refunded == price else statuses.PARTLY_REFUNDED
    purchase.status = how_much if refunded else statuses.PAID
    return reckoning.credits_for(refunded + purchase.disputed_cents, price=price, granted=granted)
