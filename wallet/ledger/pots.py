"""An event's pot. Fees go in and prizes come out; below zero, the house has made up the rest.

Like the house's other accounts it stores no balance. Its name is its transfers' reference.
"""

from django.db import transaction
from django.db.models import Sum

from accounts.models import Player
from wallet.ledger import taking_back
from wallet.ledger.granting import grant
from wallet.ledger.posting import Memo
from wallet.ledger.spending import return_spends, spend
from wallet.ledger.wallets import lock_holder, lock_wallet
from wallet.models import Account, Bucket, Entry, Lot, Transfer


def pay_in(player: Player, amount: int, *, key: str, label: str, link: str, pot: str) -> None:
    spend(player, amount, key=key, label=label, link=link, reference=pot, into=Account.POT)


def give_back(key: str, *, label: str) -> None:
    """Returns what was paid in under `key`, once."""
    return_spends(Transfer.objects.filter(key=key), label=label)


@transaction.atomic
def pay_out(player: Player, amount: int, *, key: str, label: str, link: str, pot: str) -> None:
    memo = Memo(key=key, kind=Transfer.Kind.PRIZE, label=label, link=link, reference=pot)
    grant(lock_wallet(player), amount, Bucket.EARNED, memo, out_of=Account.POT)


@transaction.atomic
def take_back(key: str, *, label: str) -> None:
    """Takes back what was paid out under `key`, once. What has been spent becomes debt."""
    wallet = lock_holder(Transfer.objects.values_list("wallet", flat=True).get(key=key))
    lot = Lot.objects.get(source__key=key)
    taking_back.take_back(wallet, lot, lot.granted, label=label)


def balance_of(pot: str) -> int:
    entries = Entry.objects.filter(account=Account.POT)
    moved = entries.filter(transfer__reference=pot)
    taken_back = entries.filter(transfer__take_back__lot__source__reference=pot)
    return sum(rows.aggregate(n=Sum("amount", default=0))["n"] for rows in (moved, taken_back))
