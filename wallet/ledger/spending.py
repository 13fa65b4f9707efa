"""Paying for things, and getting the credits back."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import ngettext

from accounts.models import Player
from common.errors import Refusal
from wallet import labels
from wallet.ledger.allowances import check_allowance, payer_for
from wallet.ledger.drawing import draw
from wallet.ledger.expiry import record_expiry
from wallet.ledger.posting import Memo, check_amount, fingerprint_of, is_repeat, post
from wallet.ledger.wallets import lock_holders, lock_wallet
from wallet.models import Account, Bucket, Transfer, Wallet


@transaction.atomic
def spend(
    player: Player,
    amount: int,
    *,
    key: str,
    label: str,
    link: str,
    reference: str,
    into: Account = Account.SPENT,
) -> None:
    """Stands or falls with the caller's transaction, which takes its other locks first."""
    check_amount(amount)
    wallet = lock_wallet(payer_for(player))
    if player.is_agent:
        label = labels.BY_AGENT % {"label": label, "agent": player.name}
    memo = Memo(
        key=key, kind=Transfer.Kind.SPEND, label=label, link=link, reference=reference, actor=player
    )
    fingerprint = fingerprint_of(wallet, memo, amount)
    if is_repeat(memo, fingerprint):
        return
    if player.is_agent:
        check_allowance(player, amount)
    moves, found = draw(wallet, amount, Bucket)
    if found < amount:
        raise _insufficient(price=amount, balance=found)
    post(wallet, memo, moves, against=into, fingerprint=fingerprint)


def return_spending(reference: str, *, label: str) -> None:
    """Gives back each spend under `reference` that has not been given back yet."""
    if not reference:
        raise ValueError("Spends with no reference are not a group.")
    return_spends(Transfer.objects.filter(reference=reference), label=label)


@transaction.atomic
def return_spends(transfers: QuerySet[Transfer], *, label: str) -> None:
    spends = transfers.filter(kind=Transfer.Kind.SPEND, reversal__isnull=True)
    # All the locks first. The spends are read again under them, as a rival may have gone before.
    holders = lock_holders(spends.values_list("wallet", flat=True))
    for spent in spends.filter(wallet__in=holders).order_by("id"):
        _give_back(holders[spent.wallet_id], spent, label)


def _give_back(wallet: Wallet, spent: Transfer, label: str) -> None:
    memo = Memo(
        key=f"return:{spent.pk}",
        kind=Transfer.Kind.RETURN,
        label=label,
        link=spent.link,
        reference=spent.reference,
        reverses=spent,
    )
    entries = spent.entries.select_related("lot").order_by("id")
    moves = [(entry.lot, -entry.amount) for entry in entries if entry.lot]
    house = next(Account(entry.account) for entry in entries if not entry.lot)
    post(wallet, memo, moves, against=house)
    # An expired lot's share comes back and expires at once, so that the history explains it.
    for lot, _amount in moves:
        if lot.is_past_its_time(timezone.now()):
            record_expiry(wallet, lot)


def _insufficient(*, price: int, balance: int) -> Refusal:
    figures = {"price": price, "balance": balance}
    message = ngettext(
        "That costs %(price)d credit, and you have %(balance)d.",
        "That costs %(price)d credits, and you have %(balance)d.",
        price,
    )
    return Refusal(402, "insufficient_credits", message % figures, details=figures)
