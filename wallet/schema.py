"""How the API describes the wallet."""

from accounts.schema import ACCOUNT_REQUIRED
from common.openapi.routes import CURSOR, Refused, Route, Serialized
from common.openapi.shapes import (
    choice,
    flag,
    list_of,
    moment,
    paged,
    record,
    text,
    whole,
)
from wallet.models import (
    AdSlot,
    Bucket,
    Order,
    Product,
    Purchase,
    RefundRequest,
    Subscription,
    Transfer,
)
from wallet.providers.schema import WEBHOOKS
from wallet.store.api import CheckoutBody, RefundRequestBody

_STORE = text("stripe", "Or `app_store`, `play_store`, or another of RevenueCat's stores.")
_WALLET_FIELDS = {
    "balance": whole(30, "In credits."),
    "buckets": record(**dict.fromkeys(Bucket.values, whole(10))),
    "debt": whole(0, "Owed after a refund of credits that were already spent."),
    "appUserId": text("9b2f6c1e4d7a", "What an app tells its store that this wallet is called."),
    "adSlots": record(limit=whole(6), granted=whole(1), reserved=whole(0), resetsAt=moment()),
    "pass": record(
        product=text("pass_monthly"),
        status=choice([each for each in Subscription.Status.values if each != "ended"]).like(
            "active"
        ),
        store=_STORE,
        renews=flag(True),
        endsAt=moment("The end of this period, or of its grace."),
    ).usually_null,
    "daily": record(claimed=flag(True), streak=whole(2), nextAmount=whole(5), resetsAt=moment()),
    "expiring": list_of(record(amount=whole(10), bucket=choice(Bucket.values), expiresAt=moment())),
}
_LINE = record(
    id=text("41"),
    kind=choice(Transfer.Kind.values),
    amount=whole(20, "Below 0 if credits left the wallet."),
    label=text("Sign-up bonus"),
    link=text("/wallet", "The page of what it was for.").usually_null,
    time=moment(),
)
_SLOT = record(
    token=text("5f0c9a7be2d14c68a3b1e07d9f426c15", "AdMob's `custom_data`."),
    status=choice(AdSlot.Status.values),
    expiresAt=moment(),
).named("AdSlot")
_PRICE = record(cents=whole(99), currency=text("usd"))
_PRODUCT = record(
    code=text("credits_100"),
    name=text("100 credits"),
    kind=choice(Product.Kind.values),
    credits=whole(100, "For a pass, in each period."),
    price=_PRICE.about("On the web. An app shows its store's own price."),
    storeIds=record(appStore=text("credits_100"), playStore=text("credits_100")),
)
_REFUND_REQUEST = record(
    id=text("Vn4tQ8sLk2Xa"),
    status=choice(RefundRequest.Status.values),
    reason=text("I chose the wrong pack."),
    note=text("Sorry about that.", "From staff, once they have decided.").usually_null,
    cents=whole(99, "What is refunded.").usually_null,
    time=moment(),
).named("RefundRequest")
_PURCHASE = record(
    id=text("k3Jq9xTaW7cd"),
    product=text("credits_100"),
    name=text("100 credits"),
    credits=whole(100),
    price=_PRICE,
    store=_STORE,
    status=choice([*Purchase.Status.values, Order.Status.PENDING.value, Order.Status.FAILED.value]),
    refundedCents=whole(0),
    time=moment(),
    receiptUrl=text("https://gridlock.example/wallet/receipts/k3Jq9xTaW7cd:aGk").or_null,
    canRequestRefund=flag(True),
    refundUrl=text("", "Where to ask, if an app store took the payment.").usually_null,
    refundRequest=_REFUND_REQUEST.usually_null,
)
_AT_STRIPE = record(
    url=text("https://checkout.stripe.com/c/pay/cs_test_a1", "Open it in a browser.")
)
_NO_SLOT = Refused(404, "not_found", "You have no such ad slot.")
_OFF = Refused(409, "provider_off", "Stripe is not connected to this site.")
_DOWN = Refused(503, "provider_unavailable", "The provider could not be reached.")

ROUTES = {
    "Wallet": [
        Route(
            "GET /wallet",
            "getWallet",
            "The caller's credits",
            reply=record(**_WALLET_FIELDS),
            refusals=[ACCOUNT_REQUIRED],
        ),
        Route(
            "GET /wallet/history",
            "getWalletHistory",
            "What came in and went out, newest first",
            query=CURSOR,
            reply=paged("history", _LINE),
            refusals=[ACCOUNT_REQUIRED],
        ),
        Route(
            "POST /wallet/daily",
            "claimDaily",
            "Claim the daily reward",
            status=201,
            reply=record(amount=whole(5), **_WALLET_FIELDS),
            refusals=[ACCOUNT_REQUIRED, Refused(409, "already_claimed", "Come back tomorrow.")],
        ),
        Route(
            "POST /wallet/ad-slots",
            "reserveAdSlot",
            "Reserve a rewarded ad, before showing it",
            status=201,
            headers={
                "Idempotency-Key": text("", "The same key gives the same slot.").usually_absent
            },
            reply=_SLOT,
            refusals=[
                ACCOUNT_REQUIRED,
                Refused(429, "ad_cap_reached", "That is all of today's ads."),
            ],
        ),
        Route(
            "GET /wallet/ad-slots/{token}",
            "getAdSlot",
            "Whether an ad has been paid for",
            reply=_SLOT,
            refusals=[ACCOUNT_REQUIRED, _NO_SLOT],
        ),
        Route(
            "DELETE /wallet/ad-slots/{token}",
            "releaseAdSlot",
            "Give up a slot whose ad was not watched",
            status=204,
            reply=None,
            refusals=[ACCOUNT_REQUIRED, _NO_SLOT],
        ),
    ],
    "Store": [
        Route(
            "GET /wallet/products",
            "listProducts",
            "What is on sale, and how it can be paid for",
            reply=record(
                products=list_of(_PRODUCT),
                providers=record(stripe=flag(True), revenuecat=flag(True), ads=flag(True)),
                adReward=whole(5),
                termsUrl=text("https://gridlock.example/terms"),
                refundPolicyUrl=text("https://gridlock.example/refunds"),
                privacyUrl=text("https://gridlock.example/privacy"),
            ),
        ),
        Route(
            "POST /wallet/checkout",
            "startCheckout",
            "Buy through Stripe Checkout",
            body=Serialized(CheckoutBody, {"product": "credits_100"}),
            reply=_AT_STRIPE,
            refusals=[
                ACCOUNT_REQUIRED,
                _OFF,
                Refused(409, "already_subscribed", "You already have a pass."),
                _DOWN,
            ],
        ),
        Route(
            "POST /wallet/billing-portal",
            "openBillingPortal",
            "Manage a pass or a card at Stripe",
            reply=_AT_STRIPE,
            refusals=[
                ACCOUNT_REQUIRED,
                _OFF,
                Refused(409, "no_billing", "You have bought nothing through Stripe yet."),
                _DOWN,
            ],
        ),
        Route(
            "POST /wallet/sync",
            "syncWallet",
            "Ask the providers now, and grant what is missing",
            about="Call it after a purchase or a restore. It never grants twice.",
            reply=record(**_WALLET_FIELDS),
            refusals=[ACCOUNT_REQUIRED, _DOWN],
        ),
        Route(
            "GET /wallet/purchases",
            "listPurchases",
            "The caller's purchases, newest first",
            about="The first page starts with payments that are pending or have just failed.",
            query=CURSOR,
            reply=paged("purchases", _PURCHASE),
            refusals=[ACCOUNT_REQUIRED],
        ),
        Route(
            "POST /wallet/purchases/{purchaseId}/refund-request",
            "askForRefund",
            "Ask staff for a refund",
            status=201,
            body=Serialized(RefundRequestBody, {"reason": "I chose the wrong pack."}),
            reply=_REFUND_REQUEST,
            refusals=[
                ACCOUNT_REQUIRED,
                Refused(404, "not_found", "You have no such purchase."),
                Refused(409, "ask_the_store", "The app store took this payment."),
                Refused(409, "already_requested", "Your request is being looked at."),
                Refused(409, "not_refundable", "Nothing is left to refund of this purchase."),
            ],
        ),
    ],
    "Providers": WEBHOOKS,
}
