from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from wallet.ledger.granting import grant
from wallet.ledger.posting import Memo
from wallet.ledger.wallets import lock_wallet
from wallet.models import Account, Bucket, Tariff, Transfer


@transaction.atomic
def grant_sign_up_bonus(user: Player, **_signal: Any) -> None:
    wallet = lock_wallet(user)
    memo = Memo(key=f"sign-up:{wallet.pk}", kind=Transfer.Kind.SIGN_UP, label=_("Sign-up bonus"))
    amount = Tariff.current().sign_up_bonus
    # Staff may have changed the amount since, and a repeat must still be harmless.
    if amount and not Transfer.objects.filter(key=memo.key).exists():
        grant(wallet, amount, Bucket.EARNED, memo, out_of=Account.REWARDS)
