"""Money that isn't real buys credits only for testers, or on a local site."""

from django.conf import settings
from django.utils.translation import gettext as _

from wallet.models import Wallet
from wallet.registry import ProviderOff, open_seller
from wallet.store.incoming.messages import Unusable
from wallet.store.provider import Seller


def seller_for(wallet: Wallet) -> Seller:
    """The one that takes this player's new orders."""
    seller = open_seller()
    if seller.is_in_test_mode() and not _may_test(wallet):
        message = _("%(name)s is in test mode, so only testers can buy.")
        raise ProviderOff(message % {"name": seller.label})
    return seller


def check_test_payment(wallet: Wallet) -> None:
    if not _may_test(wallet):
        raise Unusable(_("It is a test payment, and %s is not a tester.") % wallet, wallet)


def _may_test(wallet: Wallet) -> bool:
    return settings.GRIDLOCK_IS_LOCAL or wallet.holder.is_tester
