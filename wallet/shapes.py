"""The wallet and the store in the API's replies."""

from datetime import datetime
from typing import Annotated

from typing_extensions import TypedDict

from common.api.shapes import Paged
from engine.shapes import USUALLY_NULL, About
from wallet import models

Store = Annotated[str, About("Such as `app_store` or `play_store`.", example="stripe")]
Code = Annotated[str, About("A product's `code`.", example="credits_100")]
_PASS_STATUSES = [each for each in models.Subscription.Status.values if each != "ended"]
_UNPAID = [models.Order.Status.PENDING.value, models.Order.Status.FAILED.value]
_BY_BUCKET = {bucket: {"type": "integer"} for bucket in models.Bucket.values}
_BY_PROVIDER = {name: {"type": "boolean"} for name in ("stripe", "revenuecat", "ads")}


class AdSlotsToday(TypedDict):
    limit: int
    granted: int
    reserved: int
    resetsAt: datetime


class CurrentPass(TypedDict):
    id: str
    name: Annotated[str, About("As it was sold.", example="Monthly pass")]
    product: Code
    status: Annotated[str, About(enum=_PASS_STATUSES, example="active")]
    store: Store
    renews: bool
    endsAt: Annotated[datetime, About("The end of this period, or of its grace.")]
    cancelling: Annotated[bool, About("Its seller is yet to confirm that.", example=False)]
    cancelUrl: Annotated[str | None, About("Of an app store's own page for it.", example=None)]


class DailyReward(TypedDict):
    claimed: bool
    streak: int
    nextAmount: int
    resetsAt: datetime


class ExpiringCredits(TypedDict):
    amount: int
    bucket: Annotated[str, About(enum=models.Bucket.values)]
    expiresAt: datetime


WalletSummary = TypedDict(
    "WalletSummary",
    {
        "balance": Annotated[int, About("In credits.")],
        "buckets": Annotated[dict[str, int], About(properties=_BY_BUCKET, required=[*_BY_BUCKET])],
        "debt": Annotated[int, About("Owed after a refund of credits that were spent.", example=0)],
        "appUserId": Annotated[str, About("What an app tells its store this wallet is called.")],
        "adSlots": AdSlotsToday,
        "pass": Annotated[CurrentPass | None, USUALLY_NULL],
        "passes": Annotated[list[CurrentPass], About("Every live pass. `pass` is the first.")],
        "daily": DailyReward,
        "expiring": list[ExpiringCredits],
    },
)


class DailyClaim(WalletSummary):
    amount: int


class RedeemedCode(WalletSummary):
    amount: int


class WalletLine(TypedDict):
    id: str
    kind: Annotated[str, About(enum=models.Transfer.Kind.values)]
    amount: Annotated[int, About("Below 0 if credits left the wallet.", example=20)]
    label: Annotated[str, About(example="Sign-up bonus")]
    link: Annotated[str | None, About("The page of what it was for.", example=None)]
    time: datetime


class WalletHistory(Paged):
    history: list[WalletLine]


class ReservedAd(TypedDict):
    token: Annotated[str, About("AdMob's `custom_data`.")]
    status: Annotated[str, About(enum=models.AdSlot.Status.values)]
    expiresAt: datetime


class ReservedAds(TypedDict):
    adSlots: list[ReservedAd]


class Price(TypedDict):
    cents: Annotated[int, About(example=99)]
    currency: Annotated[str, About(example="usd")]


class StoreIds(TypedDict):
    appStore: str
    playStore: str


class ProductOnSale(TypedDict):
    code: Code
    name: Annotated[str, About(example="100 credits")]
    kind: Annotated[str, About(enum=models.Product.Kind.values)]
    credits: Annotated[int, About("For a pass, in each period.", example=100)]
    price: Annotated[Price, About("On the web. An app shows its store's own price.")]
    storeIds: StoreIds


class Storefront(TypedDict):
    products: list[ProductOnSale]
    providers: Annotated[dict[str, bool], About("Which are connected.", properties=_BY_PROVIDER)]
    adReward: int
    termsUrl: str
    refundPolicyUrl: str
    privacyUrl: str


class ProviderPage(TypedDict):
    url: Annotated[str, About("Open it in a browser.")]


class RequestedRefund(TypedDict):
    id: str
    status: Annotated[str, About(enum=models.RefundRequest.Status.values)]
    reason: str
    note: Annotated[str | None, About("From staff, once they have decided.", example=None)]
    cents: Annotated[int | None, About("What is refunded.", example=None)]
    time: datetime


class Sale(TypedDict):
    id: str
    product: Code
    price: Price
    status: Annotated[str, About(enum=[*models.Purchase.Status.values, *_UNPAID])]


class AmountPaid(TypedDict):
    amount: Annotated[int, About("In the currency's minor unit.", example=29900)]
    currency: Annotated[str, About("An ISO 4217 code, in lower case.", example="inr")]


class PurchaseLine(Sale):
    name: str
    credits: int
    store: Store
    paid: Annotated[AmountPaid | None, About("Null until it is paid, or if the store didn't say.")]
    refundedCents: Annotated[int, About(example=0)]
    time: datetime
    receiptUrl: str | None
    canRequestRefund: bool
    refundUrl: Annotated[str | None, About("Where to ask, if an app store took the payment.")]
    refundRequest: Annotated[RequestedRefund | None, USUALLY_NULL]


class PurchasePage(Paged):
    purchases: list[PurchaseLine]


class StoredEvent(TypedDict):
    status: Annotated[str, About(enum=models.ProviderEvent.Status.values, example="done")]


class ExportedPurchase(PurchaseLine):
    refundRequests: list[RequestedRefund]


class ExportedAgreement(TypedDict):
    terms: Annotated[str, About("Their version.", example="f50ee95f904b")]
    minimumAge: int
    way: Annotated[str, About(enum=models.Agreement.Way.values)]
    time: datetime


class ExportedFraudWarning(TypedDict):
    reason: str
    time: datetime


class ExportedBuying(TypedDict):
    agreements: list[ExportedAgreement]
    taxIds: list[str]
    fraudWarnings: list[ExportedFraudWarning]
