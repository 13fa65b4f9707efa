"""The sandbox events that RevenueCat would send of an app store's sale."""

import json
from datetime import datetime, timedelta
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from wallet.ledger.wallets import with_merged
from wallet.models import Product, Purchase
from wallet.providers.revenuecat.api import NAME
from wallet.providers.revenuecat.objects import Transaction
from wallet.store.incoming.messages import Envelope
from wallet.store.incoming.simulating import cannot_simulate
from wallet.store.provider import Simulation

MARK = "simulated-"
PERIOD = timedelta(days=30)


def is_simulated(event: Transaction) -> bool:
    """Its buyer need not be a tester."""
    is_marked = event.environment == "SANDBOX" and event.transaction_id.startswith(MARK)
    return bool(settings.GRIDLOCK_IS_LOCAL) and is_marked


def messages_for(wanted: Simulation, stores: list[str]) -> list[Envelope]:
    if wanted.store and wanted.store not in stores:
        raise cannot_simulate(_("The stores are: %s.") % ", ".join(stores))
    if wanted.what == "refund":
        return _refund(wanted)
    store = wanted.store or stores[0]
    if wanted.what == "purchase":
        return [_sale(wanted, wanted.product or _cheapest(Product.Kind.PACK), store)]
    if wanted.product and not wanted.product.is_pass:
        raise cannot_simulate(_("%s is a pack, and only a pass renews.") % wanted.product.code)
    last = _simulated(wanted).exclude(paid_until=None).last()
    if last and last.subscription and last.subscription.renews:
        return [_sale(wanted, last.product, last.store, after=last)]
    return [_sale(wanted, wanted.product or _cheapest(Product.Kind.PASS), store)]


def _simulated(wanted: Simulation) -> QuerySet[Purchase]:
    theirs = Purchase.objects.filter(
        provider=NAME,
        wallet__in=with_merged(wanted.wallet.pk),
        payment__reference__contains=f":SANDBOX:{MARK}",
    )
    if wanted.product:
        theirs = theirs.filter(product=wanted.product)
    if wanted.store:
        theirs = theirs.filter(store=wanted.store)
    return theirs.order_by("bought_at", "lot")


def _cheapest(kind: Product.Kind) -> Product:
    if product := Product.objects.filter(kind=kind, is_on_sale=True).first():
        return product
    raise cannot_simulate(_("No %s is on sale.") % kind.label)


def _sale(
    wanted: Simulation, product: Product, store: str, after: Purchase | None = None
) -> Envelope:
    transaction = f"{MARK}{uuid4().hex}"
    kind, at, first, end = "NON_RENEWING_PURCHASE", wanted.at, transaction, None
    if after and after.paid_until:
        # Periods are told apart by when they were bought.
        at = max(at, after.bought_at + timedelta(milliseconds=1))
        kind, first, end = "RENEWAL", _id_in(after.chain), max(at, after.paid_until) + PERIOD
    elif product.is_pass:
        kind, end = "INITIAL_PURCHASE", at + PERIOD
    return _message(
        wanted,
        kind,
        store,
        transaction_id=transaction,
        original_transaction_id=first,
        product_id=product.store_ids["playStore" if store == "play_store" else "appStore"],
        period_type="NORMAL",
        purchased_at_ms=_ms(at),
        expiration_at_ms=_ms(end) if end else None,
        currency="USD",
        price=product.cents / 100,
        price_in_purchased_currency=product.cents / 100,
    )


def _refund(wanted: Simulation) -> list[Envelope]:
    purchase = _simulated(wanted).filter(status=Purchase.Status.PAID).last()
    if purchase is None:
        raise cannot_simulate(_("%s has no simulated purchase to refund.") % wanted.wallet)
    # A refund leaves a pass renewing, so its buyer turns that off too.
    reasons = ["CUSTOMER_SUPPORT", "UNSUBSCRIBE"] if purchase.paid_until else ["CUSTOMER_SUPPORT"]
    transaction = _id_in(purchase.payment.reference)
    return [
        _message(
            wanted, "CANCELLATION", purchase.store, transaction_id=transaction, cancel_reason=reason
        )
        for reason in reasons
    ]


def _message(wanted: Simulation, kind: str, store: str, **fields: Any) -> Envelope:
    event_id = f"{MARK}{uuid4().hex}"
    event = {
        "id": event_id,
        "type": kind,
        "event_timestamp_ms": _ms(wanted.at),
        "app_user_id": str(wanted.wallet.app_user_id),
        "store": store.upper(),
        "environment": "SANDBOX",
        **fields,
    }
    body = json.dumps({"api_version": "1.0", "event": event}).encode()
    return Envelope(body, event_id, f"{kind} (simulated)")


def _id_in(reference: str) -> str:
    return reference.rpartition(":")[2]


def _ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
