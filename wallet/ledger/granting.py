from datetime import datetime

from django.utils import timezone

from wallet.ledger.posting import Memo, check_amount, fingerprint_of, is_repeat, post
from wallet.models import Account, Bucket, Lot, Tariff, Transfer, Wallet


def grant(
    wallet: Wallet,
    amount: int,
    bucket: Bucket,
    memo: Memo,
    *,
    out_of: Account,
    expires_at: datetime | None = None,
) -> Transfer | None:
    """Opens a lot in a locked wallet; None for a repeat.

    An earned lot lasts for the tariff's lifetime unless `expires_at` is given.
    """
    check_amount(amount)
    fingerprint = fingerprint_of(
        wallet, memo, amount, bucket, expires_at and expires_at.timestamp()
    )
    if is_repeat(memo, fingerprint):
        return None
    if bucket == Bucket.EARNED and expires_at is None:
        expires_at = timezone.now() + Tariff.current().earned_lifetime
    lot = Lot(wallet=wallet, bucket=bucket, granted=amount, expires_at=expires_at)
    return post(wallet, memo, [(lot, amount)], against=out_of, fingerprint=fingerprint)
