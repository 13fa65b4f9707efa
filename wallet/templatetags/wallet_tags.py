from django import template

from accounts.models import Player
from wallet.ledger.balances import balance_of
from wallet.ledger.wallets import has_wallet

register = template.Library()


@register.simple_tag
def wallet_balance(player: Player | None) -> int | None:
    """None for a stranger, whose `me` is lazy and false, and for a player with no wallet."""
    return balance_of(player) if player and has_wallet(player) else None
