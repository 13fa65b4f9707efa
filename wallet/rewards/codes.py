"""Redeeming a code. Locks go: code, wallet."""

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.locks import locked
from common.errors import Refusal
from common.web import rate_limits
from common.web.addresses import address_key
from wallet import labels
from wallet.ledger.former_addresses import with_predecessors
from wallet.ledger.granting import grant
from wallet.ledger.posting import Memo
from wallet.ledger.wallets import lock_wallet, wallet_id_of
from wallet.models import Account, Bucket, Code, Shop, Transfer
from wallet.models.codes import LONGEST_CODE, plain_code

LONGEST_TYPED = 2 * LONGEST_CODE
TRIES = rate_limits.Rate(per_second=1 / 360, burst=10)
# Only misses count here, so that a whole classroom can redeem one code.
MISSES_BY_ADDRESS = rate_limits.Rate(per_second=1 / 60, burst=60)


def redeem(player: Player, typed: str, remote_address: str) -> int:
    """Gives the credits that were granted."""
    rate_limits.limit(f"codes:{wallet_id_of(player)}", TRIES)
    if address := address_key(remote_address):
        rate_limits.check(f"codes-from:{address}")
    if code := _find(plain_code(typed)):
        return _grant(code.pk, player)
    if address:
        rate_limits.count(f"codes-from:{address}", MISSES_BY_ADDRESS)
    raise _unknown()


def _find(text: str) -> Code | None:
    """A code that has not started is still a secret."""
    if not (text.isalnum() and Shop.current().takes_codes):
        return None
    return Code.objects.filter(text=text, is_on=True, starts_at__lte=timezone.now()).first()


def _unknown() -> Refusal:
    return Refusal(404, "unknown_code", _("We don't know that code. Check it, and try again."))


@transaction.atomic
def _grant(code_id: int, player: Player) -> int:
    row = Code.objects.filter(pk=code_id)
    code, wallet = locked(row).get(), lock_wallet(player)
    if not code.is_on:
        raise _unknown()
    if code.redemptions.filter(wallet__in=with_predecessors(wallet.pk)).exists():
        raise Refusal(409, "already_redeemed", _("You have already redeemed that code."))
    if code.ends_at and code.ends_at <= timezone.now():
        raise Refusal(409, "code_expired", _("That code has expired."))
    if code.uses >= code.most_uses:
        raise Refusal(409, "code_used_up", _("That code has been used up."))
    row.update(uses=F("uses") + 1)
    code.redemptions.create(wallet=wallet, at=timezone.now())
    memo = Memo(
        key=f"code:{code.pk}:{wallet.pk}",
        kind=Transfer.Kind.CODE,
        label=labels.CODE % {"code": code},
        reference=f"code:{code.pk}",
    )
    grant(wallet, code.credits, Bucket.EARNED, memo, out_of=Account.REWARDS)
    return code.credits
