"""Who has a wallet, and its lock."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.locks import locked
from common.errors import Refusal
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
        return lock_holder(wallet.pk) if wallet.merged_into_id else wallet
    wallet_of(player)  # A player who was inserted in bulk has none yet.
    return row.get()


def lock_holders(wallet_ids: Iterable[str]) -> dict[str, Wallet]:
    """For each id, the wallet that holds its credits: itself, or the one it was merged into."""
    wanted = set(wallet_ids)
    heirs = Wallet.objects.filter(pk__in=wanted).exclude(merged_into=None)
    ids = wanted | set(heirs.values_list("merged_into", flat=True))
    held = {wallet.pk: wallet for wallet in locked(Wallet.objects.filter(pk__in=ids))}

    def holder(wallet: Wallet) -> Wallet:
        heir = wallet.merged_into_id
        # A merge may have committed while we waited for the lock.
        return wallet if heir is None else holder(held.get(heir) or lock_holder(heir))

    return {wallet_id: holder(held[wallet_id]) for wallet_id in wanted}


def lock_holder(wallet_id: str) -> Wallet:
    return lock_holders([wallet_id])[wallet_id]


def with_merged(wallet_id: str) -> list[str]:
    """Its id, and those of the wallets merged into it, whose records stay where they were made."""
    return [wallet_id, *Wallet.objects.filter(merged_into=wallet_id).values_list("pk", flat=True)]


def wallets_known_as(app_user_ids: Iterable[str]) -> list[Wallet]:
    """The holders of those of a provider's ids that are ours."""
    ours = []
    for text in app_user_ids:
        with suppress(ValueError):
            ours.append(UUID(text))
    found = Wallet.objects.filter(app_user_id__in=ours).select_related("merged_into")
    return list({wallet.holder for wallet in found})


def open_wallet(instance: Player, created: bool, raw: bool, **_signal: Any) -> None:
    """Staff can find every person's wallet, even if that person never went through sign-up."""
    if created and not raw and instance.is_person:
        Wallet.objects.create(pk=instance.pk)


def mark_tester(wallet: Wallet, is_tester: bool) -> None:
    Wallet.objects.filter(pk=wallet.pk).update(is_tester=is_tester)
