from wallet.admin.codes import CodeAdmin
from wallet.admin.events import ProviderEventAdmin
from wallet.admin.ledger import LotAdmin, TransferAdmin
from wallet.admin.refunds import RefundRequestAdmin
from wallet.admin.selling import AgreementAdmin, FraudWarningAdmin, ShopAdmin
from wallet.admin.store import OrderAdmin, ProductAdmin, PurchaseAdmin
from wallet.admin.tariff import TariffAdmin
from wallet.admin.wallets import WalletAdmin

__all__ = [
    "AgreementAdmin",
    "CodeAdmin",
    "FraudWarningAdmin",
    "LotAdmin",
    "OrderAdmin",
    "ProductAdmin",
    "ProviderEventAdmin",
    "PurchaseAdmin",
    "RefundRequestAdmin",
    "ShopAdmin",
    "TariffAdmin",
    "TransferAdmin",
    "WalletAdmin",
]
