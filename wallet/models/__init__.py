from wallet.models.ads import AdKeys, AdSlot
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
from wallet.models.store import Order, Product, Purchase, RefundRequest, Subscription
from wallet.models.tariff import Tariff

__all__ = [
    "EXPIRING_BUCKETS",
    "Account",
    "AdKeys",
    "AdSlot",
    "Bucket",
    "Entry",
    "Fact",
    "FormerAddress",
    "Handover",
    "Lot",
    "Order",
    "Outage",
    "Payment",
    "Product",
    "ProviderEvent",
    "ProviderFault",
    "Purchase",
    "Reconciled",
    "RefundRequest",
    "Subscription",
    "TakeBack",
    "Tariff",
    "Transfer",
    "Wallet",
]
