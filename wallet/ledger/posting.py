"""The only code that writes to the ledger. Its callers hold the wallet's lock."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from django.db import IntegrityError
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal
from wallet.models import Account, Entry, Lot, Transfer, Wallet

MOST_CREDITS_AT_ONCE = 1_000_000

Move = tuple[Lot, int]
"""A lot, and what it gains or loses."""


@dataclass(frozen=True, kw_only=True)
class Memo:
    """What a transfer is for."""

    key: str
    kind: Transfer.Kind
    label: str
    link: str = ""
    reference: str = ""
    actor: Player | None = None
    reverses: Transfer | None = None


class KeyReused(Refusal):
    def __init__(self) -> None:
        super().__init__(409, "key_reused", _("That key was already used for something else."))


def check_amount(amount: int) -> None:
    if type(amount) is not int or not 0 < amount <= MOST_CREDITS_AT_ONCE:
        raise ValueError(f"Credits are whole, from 1 to {MOST_CREDITS_AT_ONCE}: not {amount!r}.")


def fingerprint_of(wallet: Wallet, memo: Memo, *terms: object) -> str:
    """Leaves out the label, which a retry may have in another language."""
    parts = [wallet.pk, memo.kind, memo.link, memo.reference, *terms]
    return sha256(repr([str(part) for part in parts]).encode()).hexdigest()[:32]


def is_repeat(memo: Memo, fingerprint: str) -> bool:
    """True if this very operation is done. Another one under its key is an error."""
    earlier = Transfer.objects.filter(key=memo.key).values_list("fingerprint", flat=True).first()
    if earlier not in (None, fingerprint):
        raise KeyReused
    return earlier is not None


def post(
    wallet: Wallet, memo: Memo, fingerprint: str, moves: Sequence[Move], against: Account
) -> Transfer:
    """Moves credits between a wallet's lots and a house account. Unsaved lots are opened."""
    total = sum(amount for _lot, amount in moves)
    transfer = _insert_transfer(wallet, memo, fingerprint, total)
    by_bucket: Counter[str] = Counter()
    for lot, amount in moves:
        by_bucket[lot.bucket] += amount
        lot.remaining += amount
        if lot.pk is None:
            lot.source = transfer
            lot.save()
        else:
            # Relative, so that the table's constraints would stop even a caller with no lock.
            Lot.objects.filter(pk=lot.pk).update(remaining=F("remaining") + amount)
    Wallet.objects.filter(pk=wallet.pk).update(
        **{bucket: F(bucket) + amount for bucket, amount in by_bucket.items()}
    )
    wallet_side = [
        Entry(transfer=transfer, account=Account.LOT, lot=lot, amount=amount)
        for lot, amount in moves
    ]
    house_side = Entry(transfer=transfer, account=against, amount=-total)
    Entry.objects.bulk_create([*wallet_side, house_side])
    return transfer


def _insert_transfer(wallet: Wallet, memo: Memo, fingerprint: str, total: int) -> Transfer:
    try:
        return Transfer.objects.create(
            wallet=wallet,
            amount=total,
            fingerprint=fingerprint,
            created_at=timezone.now(),
            **vars(memo),
        )
    except IntegrityError as error:
        # A wallet's lock can't keep another wallet from taking the key at the same instant.
        if "unique" in str(error).lower():
            raise KeyReused from error
        raise
