"""Staff give or take credits, and say why."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal, malformed
from wallet import labels
from wallet.ledger.drawing import draw
from wallet.ledger.granting import grant
from wallet.ledger.posting import Memo, check_amount, fingerprint_of, is_repeat, post
from wallet.ledger.wallets import lock_wallet
from wallet.models import Account, Bucket, Transfer, Wallet

LONGEST_LIFETIME = timedelta(days=3650)


@transaction.atomic
def adjust(
    player: Player,
    amount: int,
    bucket: Bucket,
    *,
    key: str,
    reason: str,
    staff: Player | None,
    expires_at: datetime | None = None,
) -> Transfer | None:
    """A plus opens a lot, and a minus draws on that bucket alone. None for a repeat."""
    if fault := _fault_in(amount, bucket, reason, expires_at):
        raise malformed(fault)
    wallet = lock_wallet(player)
    label = labels.ADJUSTMENT % {"reason": reason.strip()}
    memo = Memo(key=key, kind=Transfer.Kind.ADJUSTMENT, label=label, actor=staff)
    if amount < 0:
        return _take(wallet, -amount, bucket, memo)
    return grant(wallet, amount, bucket, memo, out_of=Account.ADJUSTMENTS, expires_at=expires_at)


def _fault_in(amount: int, bucket: Bucket, reason: str, expires_at: datetime | None) -> str | None:
    if not reason.strip():
        return _("An adjustment needs a reason.")
    if amount == 0:
        return _("An adjustment of 0 would change nothing.")
    if expires_at is None:
        needs_one = amount > 0 and bucket == Bucket.SUBSCRIPTION
        return _("Subscription credits need an expiry.") if needs_one else None
    if amount < 0:
        return _("An expiry applies only when adding credits.")
    if bucket == Bucket.PURCHASED:
        return _("Purchased credits never expire.")
    if expires_at > timezone.now() + LONGEST_LIFETIME:
        return _("An expiry must be within ten years.")
    return _("That expiry has already passed.") if expires_at <= timezone.now() else None


def _take(wallet: Wallet, amount: int, bucket: Bucket, memo: Memo) -> Transfer | None:
    check_amount(amount)
    fingerprint = fingerprint_of(wallet, memo, -amount, bucket)
    if is_repeat(memo, fingerprint):
        return None
    moves, found = draw(wallet, amount, [bucket])
    if found < amount:
        message = _("That would take %(amount)d from a bucket that holds %(found)d.")
        raise Refusal(402, "insufficient_credits", message % {"amount": amount, "found": found})
    return post(wallet, memo, moves, against=Account.ADJUSTMENTS, fingerprint=fingerprint)
