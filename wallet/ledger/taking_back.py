"""Refunds and chargebacks. Callers say how much of a grant is withdrawn in all, so that neither a
repeat nor the order of their news matters."""

from django.db.models import F, Max, Sum

from wallet import labels
from wallet.ledger.drawing import Move
from wallet.ledger.expiry import bring_up_to_date, expired_unspent
from wallet.ledger.posting import post, take_back_memo
from wallet.ledger.wallets import lock_holder
from wallet.models import Account, Entry, Lot, TakeBack, Transfer, Wallet


def take_back(wallet: Wallet, lot: Lot, total: int, *, label: str) -> None:
    """Takes or restores, in a locked wallet, until `total` of the lot's grant is withdrawn."""
    if not 0 <= total <= lot.granted:
        raise ValueError(f"A grant of {lot.granted} can't have {total} taken back.")
    so_far = TakeBack.objects.filter(lot=lot).first()
    change = total - (so_far.credits if so_far else 0)
    if change == 0:
        return
    # The lot may have been read before a merge that we then waited for.
    lot.refresh_from_db(fields=["wallet"])
    bring_up_to_date(wallet, lot)
    record = so_far or TakeBack.objects.create(lot=lot, wallet=wallet)
    if record.wallet_id != wallet.pk:
        # Its debt has gone to a later account of the same address, which may be paying it now.
        lock_holder(record.wallet_id)
        record.refresh_from_db()
    if change > 0:
        _take(record, lot, change, label)
    else:
        _restore(record, lot, -change)


def _take(record: TakeBack, lot: Lot, amount: int, label: str) -> None:
    """What is left in the lot; then what expired unspent, which isn't owed; the rest is debt."""
    removed = min(amount, lot.remaining)
    forgiven = min(amount - removed, expired_unspent(lot))
    TakeBack.objects.filter(pk=record.pk).update(
        credits=F("credits") + amount, forgiven=F("forgiven") + forgiven
    )
    debt = amount - removed - forgiven
    if debt:
        label = labels.PARTLY_SPENT % {"label": label, "spent": f"{debt:,}"}
    if removed or debt:
        _post(record, Transfer.Kind.TAKE_BACK, label, [(lot, -removed)], debt)


def _restore(record: TakeBack, lot: Lot, amount: int) -> None:
    """The reverse order: the debt, the lots that paid it, what was forgiven, and the lot itself."""
    cancelled = min(amount, record.owed)
    left = amount - cancelled
    moves: list[Move] = []
    for payer, paid in _other_lots_that_paid(record):
        if share := min(left, paid):
            moves.append((payer, share))
            left -= share
    unforgiven = min(left, record.forgiven)
    moves.append((lot, left - unforgiven))
    if amount > unforgiven:
        label = labels.RESTORED % {"source": lot.source.label}
        _post(record, Transfer.Kind.RESTORATION, label, moves, -cancelled)
    TakeBack.objects.filter(pk=record.pk).update(
        credits=F("credits") - amount, forgiven=F("forgiven") - unforgiven
    )
    for each, _amount in moves:
        bring_up_to_date(lock_holder(each.wallet_id), each)


def _post(record: TakeBack, kind: Transfer.Kind, label: str, moves: list[Move], debt: int) -> None:
    """One transfer for each wallet that it touches. Only a carried debt touches more than one."""
    for wallet_id in sorted({record.wallet_id, *(lot.wallet_id for lot, _amount in moves)}):
        own = [(lot, amount) for lot, amount in moves if lot.wallet_id == wallet_id and amount]
        owed = debt if wallet_id == record.wallet_id else 0
        if own or owed:
            wallet, memo = lock_holder(wallet_id), take_back_memo(record, kind, label)
            post(wallet, memo, own, record.house_account, owed)


def _other_lots_that_paid(record: TakeBack) -> list[Move]:
    """With what each is still short by; the last to pay first."""
    entries = Entry.objects.filter(transfer__take_back=record, account=Account.LOT)
    rows = entries.exclude(lot=record.pk).values("lot").annotate(net=Sum("amount"), last=Max("id"))
    short = list(rows.filter(net__lt=0).order_by("-last"))
    lots = Lot.objects.in_bulk([row["lot"] for row in short])
    return [(lots[row["lot"]], -row["net"]) for row in short]
