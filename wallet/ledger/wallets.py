"""Who has a wallet, and its lock."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal
from common.locks import locked
from wallet.models import Wallet


def has_wallet(player: Player) -> bool:
    return player.is_person


def wallet_id_of(player: Player) -> str:
    """This player's own wallet. An agent may spend from its owner's, and do nothing else there."""
    if player.is_agent and player.owner_id is None:
        message = _("An agent spends its owner's credits. Have a person open its claimUrl first.")
        raise Refusal(403, "owner_required", message)
    if player.is_agent:
        raise Refusal(403, "owner_only", _("Only an agent's owner can use the wallet itself."))
    if not has_wallet(player):
        message = _("Credits need an account. Sign up, and your games come with you.")
        raise Refusal(403, "account_required", message)
    return player.pk


def wallet_of(player: Player) -> Wallet:
    return Wallet.objects.get_or_create(pk=wallet_id_of(player))[0]


def lock_wallet(player: Player) -> Wallet:
    """Comes last in the lock order. Read lots, keys and the clock only once it is held."""
    row = locked(Wallet.objects.filter(pk=wallet_id_of(player)))
    if wallet := row.first():
        return wallet
    wallet_of(player)  # A player who was inserted in bulk has none yet.
    return row.get()


def open_wallet(instance: Player, created: bool, raw: bool, **_signal: Any) -> None:
    """Staff can find every person's wallet, even if that person never went through sign-up."""
    if created and not raw and instance.is_person:
        Wallet.objects.create(pk=instance.pk)
