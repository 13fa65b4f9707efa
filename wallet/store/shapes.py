"""The store's rows as JSON, for the API and for an export."""

from wallet.models import Order, Product, Purchase, RefundRequest
from wallet.models.store import CURRENCY
from wallet.shapes import Price, ProductOnSale, PurchaseLine, RequestedRefund, Sale
from wallet.store.buying.receipts import receipt_link
from wallet.store.buying.storefronts import where_to_ask
from wallet.store.refund_requests import why_not_refundable


def product_as_json(product: Product) -> ProductOnSale:
    ids = product.store_ids
    return {
        "code": product.code,
        "name": product.name,
        "kind": product.kind,
        "credits": product.credits,
        "price": {"cents": product.cents, "currency": CURRENCY},
        "storeIds": {"appStore": ids["appStore"], "playStore": ids["playStore"]},
    }


def order_as_json(order: Order) -> PurchaseLine:
    """In a purchase's shape. Once it is paid, its purchase has the same id."""
    return {
        **_shared(order),
        "name": order.name,
        "credits": order.credits,
        "store": order.provider,
        "paid": None,
        "refundedCents": 0,
        "time": order.created_at,
        "receiptUrl": None,
        "canRequestRefund": False,
        "refundUrl": None,
        "refundRequest": None,
    }


def purchase_as_json(purchase: Purchase) -> PurchaseLine:
    request, paid = purchase.latest_request, purchase.paid_amount
    return {
        **_shared(purchase),
        "name": str(purchase),
        "credits": purchase.lot.granted,
        "store": purchase.store,
        "paid": None if paid is None else {"amount": paid, "currency": purchase.currency},
        "refundedCents": purchase.refunded_cents,
        "time": purchase.bought_at,
        "receiptUrl": receipt_link(purchase),
        "canRequestRefund": why_not_refundable(purchase) is None,
        "refundUrl": where_to_ask(purchase),
        "refundRequest": request_as_json(request) if request else None,
    }


def request_as_json(request: RefundRequest) -> RequestedRefund:
    is_open = request.status == RefundRequest.Status.OPEN
    is_granted = not is_open and request.status != RefundRequest.Status.DECLINED
    return {
        "id": request.pk,
        "status": request.status,
        "reason": request.reason,
        "note": None if is_open else request.note,
        "cents": request.cents if is_granted else None,
        "time": request.created_at,
    }


def _shared(row: Order | Purchase) -> Sale:
    price = Price(cents=row.cents, currency=CURRENCY)
    return {"id": row.pk, "product": row.product.code, "price": price, "status": row.status}
