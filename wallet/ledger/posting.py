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
from wallet import labels
from wallet.ledger.drawing import Move, draw
from wallet.models import Account, Bucket, Entry, Lot, TakeBack, Transfer, Wallet

MOST_CREDITS_AT_ONCE = 1_000_000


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
    take_back: TakeBack | None = None


class KeyReused(Refusal):
    def __init__(self) -> None:
        super().__init__(409, "key_reused", _("That key was already used for something else."))


def check_amount(amount: int) -> None:
    if type(amount) is not int or not 0 < amount <= MOST_CREDITS_AT_ONCE:
        raise ValueError(f"Credits are whole, from 1 to {MOST_CREDITS_AT_ONCE}: not {amount!r}.")


def fingerprint_of(wallet: Wallet, memo: Memo, *terms: object) -> str:
    """Leaves out the label, which a retry may word otherwise."""
    parts = [wallet.pk, memo.kind, memo.link, memo.reference, *terms]
    return sha256(repr([str(part) for part in parts]).encode()).hexdigest()[:32]


def is_repeat(memo: Memo, fingerprint: str) -> bool:
    """True if this very operation is done. Another one under its key is an error."""
    earlier = Transfer.objects.filter(key=memo.key).values_list("fingerprint", flat=True).first()
    if earlier not in (None, fingerprint):
        raise KeyReused
    return earlier is not None


def post(
    wallet: Wallet,
    memo: Memo,
    moves: Sequence[Move],
    against: Account,
    debt: int = 0,
    *,
    fingerprint: str = "",
) -> Transfer:
    """Moves credits between a wallet and a house account. Unsaved lots are opened, and the debt
    grows by `debt`. Whatever the wallet then holds pays its debt.

    A caller that asked `is_repeat` passes the same `fingerprint`.
    """
    transfer = write(wallet, memo, moves, against, debt, fingerprint=fingerprint)
    if transfer.amount > 0 or debt > 0:
        pay_debt(wallet)
    return transfer


def pay_debt(wallet: Wallet) -> None:
    """Each payment names its take-back, so that undoing that finds the lots which paid."""
    for owing in TakeBack.objects.filter(wallet=wallet, owed__gt=0).order_by("pk"):
        moves, found = draw(wallet, owing.owed, Bucket)
        if not found:
            return
        label = labels.ONE_PAID_DEBT if found == 1 else labels.PAID_DEBT % {"count": found}
        memo = take_back_memo(owing, Transfer.Kind.DEBT_PAYMENT, label)
        write(wallet, memo, moves, owing.house_account, debt=-found)


def take_back_memo(take_back: TakeBack, kind: Transfer.Kind, label: str) -> Memo:
    return Memo(
        key=f"take-back:{take_back.pk}:{take_back.transfers.count()}",
        kind=kind,
        label=label,
        # A debt that came from a deleted account leads to no page of that account's.
        link=take_back.lot.source.link if take_back.lot.wallet_id == take_back.wallet_id else "",
        take_back=take_back,
    )


def write(
    wallet: Wallet,
    memo: Memo,
    moves: Sequence[Move],
    against: Account,
    debt: int = 0,
    *,
    fingerprint: str = "",
) -> Transfer:
    """As `post`, but leaves `pay_debt` to a caller that has more to write first."""
    total = sum(amount for _lot, amount in moves) - debt
    transfer = _insert_transfer(wallet, memo, fingerprint or fingerprint_of(wallet, memo), total)
    totals: Counter[str] = Counter(debt=debt)
    for lot, amount in moves:
        totals[lot.bucket] += amount
        lot.remaining += amount
        if lot.pk is None:
            lot.source = transfer
            lot.save()
        else:
            # Relative, so that the table's constraints would stop even a caller with no lock.
            Lot.objects.filter(pk=lot.pk).update(remaining=F("remaining") + amount)
    Wallet.objects.filter(pk=wallet.pk).update(
        **{column: F(column) + amount for column, amount in totals.items()}
    )
    if memo.take_back:
        TakeBack.objects.filter(pk=memo.take_back.pk).update(owed=F("owed") + debt)
    entries = [
        *(Entry(transfer=transfer, account=Account.LOT, lot=lot, amount=n) for lot, n in moves),
        Entry(transfer=transfer, account=Account.DEBT, amount=-debt),
        Entry(transfer=transfer, account=against, amount=-total),
    ]
    Entry.objects.bulk_create(entry for entry in entries if entry.amount)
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
