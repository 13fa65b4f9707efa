from typing import Any

from allauth.account.models import EmailAddress
from django.db import transaction

from accounts.models import Player
from wallet import labels
from wallet.ledger.former_addresses import recognise
from wallet.ledger.granting import grant
from wallet.ledger.posting import Memo
from wallet.ledger.wallets import has_wallet, lock_wallet, wallet_of
from wallet.models import Account, Bucket, Tariff, Transfer


@transaction.atomic
def grant_sign_up_bonus(user: Player, **_signal: Any) -> None:
    if recognise(wallet_of(user).pk, user.email):
        return
    wallet = lock_wallet(user)
    memo = Memo(key=f"sign-up:{wallet.pk}", kind=Transfer.Kind.SIGN_UP, label=labels.SIGN_UP)
    amount = Tariff.current().sign_up_bonus
    # Staff may have changed the amount since, and a repeat must still be harmless.
    if amount and not Transfer.objects.filter(key=memo.key).exists():
        grant(wallet, amount, Bucket.EARNED, memo, out_of=Account.REWARDS)


def recognise_address(email_address: EmailAddress, **_signal: Any) -> None:
    """A deleted account's address may also be added to another account, and then confirmed."""
    if has_wallet(email_address.user):
        recognise(wallet_of(email_address.user).pk, email_address.email)
