from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_migrate, post_save
from django.utils.translation import gettext_lazy as _

SUPPORT_MAY = [
    "accounts.view_player",
    "wallet.adjust_wallet",
    "wallet.cancel_subscription",
    "wallet.decide_refundrequest",
    "wallet.mark_tester",
    "wallet.merge_accounts",
    "wallet.replay_providerevent",
    "wallet.view_agreement",
    "wallet.view_code",
    "wallet.view_fraudwarning",
    "wallet.view_lot",
    "wallet.view_order",
    "wallet.view_product",
    "wallet.view_providerevent",
    "wallet.view_purchase",
    "wallet.view_refundrequest",
    "wallet.view_tariff",
    "wallet.view_transfer",
    "wallet.view_wallet",
]


class WalletConfig(AppConfig):
    name = "wallet"
    verbose_name = _("Credits")

    def ready(self) -> None:
        from allauth.account.signals import email_confirmed, user_signed_up

        from accounts.lifecycle import deleting_players, exporters, merging_players
        from common.background.host_clock import time_skipped
        from common.staff.groups import ready_made_group
        from common.staff.work_queue import sections
        from wallet import lifecycle, work_queue
        from wallet.ledger.merging import merge_wallets
        from wallet.ledger.wallets import open_wallet
        from wallet.rewards.outages import record_outage
        from wallet.rewards.sign_up import grant_sign_up_bonus, recognise_address
        from wallet.store.buying.catalogue import stock_the_store

        post_save.connect(open_wallet, sender=settings.AUTH_USER_MODEL)
        user_signed_up.connect(grant_sign_up_bonus)
        email_confirmed.connect(recognise_address)
        post_migrate.connect(stock_the_store, sender=self)
        merging_players.connect(merge_wallets)
        deleting_players.connect(lifecycle.close_wallet)
        time_skipped.connect(record_outage)
        exporters.update(wallet=lifecycle.export_wallet, credits=lifecycle.export_history)
        exporters.update(purchases=lifecycle.export_purchases, buying=lifecycle.export_selling)
        sections.update(work_queue.SECTIONS)
        ready_made_group("Support", *SUPPORT_MAY)
