"""Trying the store with no provider's account. A provider writes what it would send."""

from datetime import datetime

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal
from wallet.ledger.wallets import wallet_of
from wallet.models import Product, ProviderEvent
from wallet.registry import providers
from wallet.store.incoming import inbox
from wallet.store.provider import Simulation

KINDS = ("purchase", "renewal", "refund", "ad")


def cannot_simulate(why: str) -> Refusal:
    return Refusal(409, "cannot_simulate", why)


def check_is_local() -> None:
    if not settings.GRIDLOCK_IS_LOCAL:
        raise cannot_simulate(_("Simulating grants credits for nothing, so it needs local mode."))


def simulate(
    what: str,
    player: Player,
    *,
    product: Product | None = None,
    store: str = "",
    at: datetime | None = None,
) -> list[ProviderEvent]:
    """Gives the events that the inbox stored, each with its outcome."""
    check_is_local()
    if not player.is_person:
        raise cannot_simulate(_("%s has no wallet: only a person's account has one.") % player)
    wanted = Simulation(what, wallet_of(player), at or timezone.now(), product, store)
    for provider in providers().values():
        if messages := provider.simulate(wanted):
            return [inbox.receive(provider.name, message) for message in messages]
    raise cannot_simulate(_("No provider of this site can simulate that."))
