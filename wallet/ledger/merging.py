"""Two wallets become one. The lots themselves move, so that a later return or refund finds them."""

from datetime import date, timedelta
from typing import Any

from django.db.models import Q, Sum
from django.utils import timezone

from accounts.models import Player
from wallet import labels
from wallet.ledger.drawing import Move
from wallet.ledger.expiry import record_expiry
from wallet.ledger.posting import Memo, pay_debt, write
from wallet.ledger.wallets import has_wallet, lock_holders, wallet_of
from wallet.models import Account, Entry, PassChange, Transfer, Wallet


def merge_wallets(source: Player, target: Player, **_signal: Any) -> None:
    if not has_wallet(source):
        return
    holders = lock_holders([wallet_of(source).pk, wallet_of(target).pk])
    old, kept = holders[source.pk], holders[target.pk]
    if old == kept:
        return
    for wallet in (old, kept):
        for lot in wallet.lots.lapsed(timezone.now()):
            record_expiry(wallet, lot)
    _move_everything(old, kept)
    _keep_one_bonus(kept, key=f"merge:{old.pk}:bonus")
    _join_streaks(old, kept)
    pay_debt(kept)


def _move_everything(old: Wallet, kept: Wallet) -> None:
    held = [(lot, lot.remaining) for lot in old.lots.holding()]
    if held or old.debt:
        reference = f"merge:{old.pk}"
        for wallet, sign, label in [(old, -1, labels.MOVED_AWAY), (kept, 1, labels.MOVED_HERE)]:
            key = f"{reference}:{wallet.pk}"
            memo = Memo(key=key, kind=Transfer.Kind.MERGE, label=label, reference=reference)
            moves = [(lot, sign * amount) for lot, amount in held]
            write(wallet, memo, moves, Account.CLEARING, sign * old.debt)
    old.lots.update(wallet=kept)
    old.take_backs.update(wallet=kept)
    Wallet.objects.filter(Q(pk=old.pk) | Q(merged_into=old)).update(merged_into=kept)
    PassChange.objects.create(wallet=kept)


def _keep_one_bonus(wallet: Wallet, key: str) -> None:
    """Removes what is beyond one bonus, as far as it is unspent. It makes no debt."""
    bonuses = list(
        wallet.lots.filter(source__kind=Transfer.Kind.SIGN_UP).order_by("expires_at", "id")
    )
    lost = Entry.objects.filter(
        lot__in=bonuses, transfer__kind__in=[Transfer.Kind.EXPIRY, Transfer.Kind.EXTRA_BONUS]
    ).aggregate(total=Sum("amount", default=0))["total"]
    grants = [lot.granted for lot in bonuses]
    extra = sum(grants) + lost - max(grants, default=0)
    moves: list[Move] = []
    for lot in bonuses:
        if (share := min(extra, lot.remaining)) > 0:
            moves.append((lot, -share))
            extra -= share
    if moves:
        memo = Memo(key=key, kind=Transfer.Kind.EXTRA_BONUS, label=labels.EXTRA_BONUS)
        write(wallet, memo, moves, Account.REWARDS)


def _join_streaks(old: Wallet, kept: Wallet) -> None:
    """A day on which either claimed counts as claimed."""
    runs: list[tuple[date, date]] = [
        (wallet.daily_claimed_on, wallet.daily_claimed_on - timedelta(days=wallet.daily_streak))
        for wallet in (old, kept)
        if wallet.daily_claimed_on
    ]
    if runs:
        (other_last, other_eve), (last, eve) = min(runs), max(runs)
        if other_last >= eve:
            eve = min(eve, other_eve)
        kept.daily_claimed_on, kept.daily_streak = last, (last - eve).days
    kept.is_tester |= old.is_tester
    kept.save(update_fields=["daily_claimed_on", "daily_streak", "is_tester"])
