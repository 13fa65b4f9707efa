from django import template

from accounts.models import Player
from wallet.ledger.balances import balance_of
from wallet.ledger.wallets import has_wallet
from wallet.store.buying.receipts import receipt_link
from wallet.store.buying.storefronts import store_name, where_to_ask, where_to_cancel
from wallet.store.check_list import Line, check_list
from wallet.store.money import dollars, paid_for, part_paid, share_paid
from wallet.store.refund_requests import why_not_refundable
from wallet.store.wording import standing, standing_on_a_page
from wallet.wording import in_words

register = template.Library()


@register.simple_tag
def wallet_balance(player: Player | None) -> int | None:
    """None for a stranger, whose `me` is lazy and false, and for a player with no wallet."""
    return balance_of(player) if player and has_wallet(player) else None


@register.simple_tag
def steps_to_opening() -> dict[str, list[Line]]:
    lines = check_list()
    return {
        "left": [line for line in lines if not line.is_done],
        "done": [line for line in lines if line.is_done],
    }


register.filter(dollars)
register.filter(paid_for)
register.filter(part_paid)
register.filter(share_paid)
register.filter(standing)
register.filter(standing_on_a_page)
register.filter(where_to_cancel)
register.filter(in_words)
register.filter(store_name)
register.filter(receipt_link)
register.filter(where_to_ask)
register.filter(why_not_refundable)
