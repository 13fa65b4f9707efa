from wallet.admin.ledger import LotAdmin, TransferAdmin
from wallet.admin.tariff import TariffAdmin
from wallet.admin.wallets import WalletAdmin

__all__ = ["LotAdmin", "TariffAdmin", "TransferAdmin", "WalletAdmin"]
