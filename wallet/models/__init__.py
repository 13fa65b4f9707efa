from wallet.models.ads import AdKeys, AdSlot
from wallet.models.codes import Code, Redemption
from wallet.models.leavers import FormerAddress
from wallet.models.ledger import (
    EXPIRING_BUCKETS,
    Account,
    Bucket,
    Entry,
    Lot,
    TakeBack,
    Transfer,
    Wallet,
)
from wallet.models.providers import (
    Fact,
    Handover,
    Outage,
    Payment,
    ProviderEvent,
    ProviderFault,
    Reconciled,
)
from wallet.models.selling import Agreement, FraudWarning, Shop, Terms
from wallet.models.store import Order, PassChange, Product, Purchase, RefundRequest, Subscription
from wallet.models.tariff import Tariff

__all__ = [
    "EXPIRING_BUCKETS",
    "Account",
    "AdKeys",
    "AdSlot",
    "Agreement",
    "Bucket",
    "Code",
    "Entry",
    "Fact",
    "FormerAddress",
    "FraudWarning",
    "Handover",
    "Lot",
    "Order",
    "Outage",
    "PassChange",
    "Payment",
    "Product",
    "ProviderEvent",
    "ProviderFault",
    "Purchase",
    "Reconciled",
    "Redemption",
    "RefundRequest",
    "Shop",
    "Subscription",
    "TakeBack",
    "Tariff",
    "Terms",
    "Transfer",
    "Wallet",
]
