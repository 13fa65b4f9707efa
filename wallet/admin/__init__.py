from wallet.admin import codes, events, ledger, refunds, selling, store, tariff, wallets

__all__ = ["codes", "events", "ledger", "refunds", "selling", "store", "tariff", "wallets"]
