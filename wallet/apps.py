from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_migrate, post_save
from django.utils.translation import gettext_lazy as _


class WalletConfig(AppConfig):
    name = "wallet"
    verbose_name = _("Credits")

    def ready(self) -> None:
        from allauth.account.signals import user_signed_up

        from accounts.lifecycle import merging_players
        from wallet.ledger.merging import merge_wallets
        from wallet.ledger.wallets import open_wallet
        from wallet.rewards.sign_up import grant_sign_up_bonus
        from wallet.store.catalogue import stock_the_store

        post_save.connect(open_wallet, sender=settings.AUTH_USER_MODEL)
        user_signed_up.connect(grant_sign_up_bonus)
        post_migrate.connect(stock_the_store, sender=self)
        merging_players.connect(merge_wallets)
