"""All that an app's store screen needs."""

from django.conf import settings
from django.db.models import Q
from django.urls import reverse
from rest_framework.request import Request

from accounts.credentials.authentication import caller
from accounts.shapes import ACCOUNT_REQUIRED
from common.api import fields
from common.api.bodies import Body, checked_body
from common.api.routes import Refused, Section
from common.api.shapes import CURSOR
from wallet.models import Product, Tariff
from wallet.registry import ad_provider, providers
from wallet.shapes import ProviderPage, PurchasePage, RequestedRefund, Storefront, WalletSummary
from wallet.store import records
from wallet.store.buying import checkout
from wallet.store.incoming.reconciling import sync_wallet
from wallet.store.passes.cancellations import stop_passes
from wallet.store.passes.held import cancel_own_pass
from wallet.store.refund_requests import LONGEST_REASON, ask_for_refund
from wallet.store.shapes import order_as_json, product_as_json, purchase_as_json, request_as_json
from wallet.summary import summary_of

STORE = Section("Store")

_DOWN = Refused(503, "provider_unavailable", "The provider could not be reached.")
_AT_THE_SELLER = [ACCOUNT_REQUIRED, Refused(409, "provider_off", "No seller is connected."), _DOWN]


class CheckoutBody(Body):
    product = fields.Text(max_length=50, help_text="A product's `code`.")
    example = {"product": "credits_100"}


class RefundRequestBody(Body):
    reason = fields.Text(max_length=LONGEST_REASON, allow_blank=True, default="")
    example = {"reason": "I chose the wrong pack."}


@STORE.route("GET /wallet/products", "listProducts", is_public=True)
def products(request: Request) -> Storefront:
    """What is on sale, and how it can be paid for."""
    return {
        "products": [product_as_json(each) for each in Product.objects.filter(is_on_sale=True)],
        "providers": {
            **{name: it.is_on() for name, it in providers().items() if it.reports_purchases},
            "ads": ad_provider() is not None,
        },
        "adReward": Tariff.current().ad_reward,
        "termsUrl": settings.GRIDLOCK_URL + reverse("terms"),
        "refundPolicyUrl": settings.GRIDLOCK_URL + reverse("refunds"),
        "privacyUrl": settings.GRIDLOCK_URL + reverse("privacy"),
    }


@STORE.route(
    "POST /wallet/checkout",
    "startCheckout",
    body=CheckoutBody,
    refusals=[*_AT_THE_SELLER, Refused(409, "already_subscribed", "You already have a pass.")],
)
def start_checkout(request: Request) -> ProviderPage:
    """Buy on the payment provider's page."""
    code = checked_body(request, CheckoutBody)["product"]
    return {"url": checkout.start_checkout(caller(request), code)}


@STORE.route(
    "POST /wallet/billing-portal",
    "openBillingPortal",
    refusals=[*_AT_THE_SELLER, Refused(409, "no_billing", "You have bought nothing there yet.")],
)
def billing_portal(request: Request) -> ProviderPage:
    """Manage a pass or a card at the payment provider."""
    return {"url": checkout.open_billing_portal(caller(request))}


@STORE.route(
    "POST /wallet/passes/{passId}/cancel",
    "cancelPass",
    refusals=[
        ACCOUNT_REQUIRED,
        Refused(404, "not_found", "You have no such pass."),
        Refused(409, "ask_the_store", "Only its app store can cancel this pass."),
    ],
)
def cancel_pass(request: Request, pass_id: str) -> WalletSummary:
    """Stop a pass from renewing.

    It runs to the end of the period that was paid for, and an unpaid one ends now. If its seller
    can't be reached, the pass is `cancelling` until it can.
    """
    checkout.count_provider_call(caller(request).pk)
    stop_passes(Q(pk=cancel_own_pass(caller(request), pass_id).pk))
    return summary_of(caller(request)).as_json()


@STORE.route("POST /wallet/sync", "syncWallet", refusals=[ACCOUNT_REQUIRED, _DOWN])
def sync(request: Request) -> WalletSummary:
    """Ask the providers now, and grant what is missing.

    Call it after a purchase or a restore. It never grants twice.
    """
    sync_wallet(caller(request))
    return summary_of(caller(request)).as_json()


@STORE.route("GET /wallet/purchases", "listPurchases", query=CURSOR, refusals=[ACCOUNT_REQUIRED])
def purchases(request: Request) -> PurchasePage:
    """The caller's purchases, newest first.

    The first page starts with payments that are pending or have just failed.
    """
    player, cursor = caller(request), request.query_params.get("cursor")
    page = records.purchases_of(player, cursor)
    unpaid = [] if cursor else records.unpaid_orders(player.pk)
    rows = [*map(order_as_json, unpaid), *map(purchase_as_json, page.rows)]
    return {"purchases": rows, "next": page.next}


@STORE.route(
    "POST /wallet/purchases/{purchaseId}/refund-request",
    "askForRefund",
    status=201,
    body=RefundRequestBody,
    refusals=[
        ACCOUNT_REQUIRED,
        Refused(404, "not_found", "You have no such purchase."),
        Refused(409, "ask_the_store", "The app store took this payment."),
        Refused(409, "already_requested", "A refund of this is being looked at."),
        Refused(409, "not_refundable", "Nothing is left to refund of this purchase."),
    ],
)
def refund_request(request: Request, purchase_id: str) -> RequestedRefund:
    """Ask staff for a refund."""
    reason = checked_body(request, RefundRequestBody)["reason"]
    return request_as_json(ask_for_refund(caller(request), purchase_id, reason))
