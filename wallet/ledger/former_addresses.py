"""An address whose account was deleted signs up again. Its debt follows it, and no credit does."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.crypto import salted_hmac

from common.db.ids import new_id
from wallet import labels
from wallet.ledger.posting import Memo, pay_debt, write
from wallet.ledger.wallets import lock_holder, with_merged
from wallet.models import Account, FormerAddress, Transfer


def remember_addresses(wallet_id: str, addresses: Iterable[str]) -> None:
    FormerAddress.objects.bulk_create(
        FormerAddress(wallet_id=wallet_id, digest=digest)
        for digest in {_digest(address) for address in addresses if address}
    )


def recognise(wallet_id: str, address: str) -> bool:
    """Whether a deleted account had this address. If so, this wallet takes on its debt."""
    known = FormerAddress.objects.filter(digest=_digest(address))
    known.update(successor=wallet_id)
    for former in known.order_by("pk"):
        _carry_debt(former.wallet_id, wallet_id)
    return known.exists()


def with_predecessors(wallet_id: str) -> list[str]:
    """Its id, and those of the merged and deleted wallets that were the same person's."""
    own = with_merged(wallet_id)
    closed = FormerAddress.objects.filter(successor__in=own).values_list("wallet", flat=True)
    return [*own, *(each for closed_id in set(closed) for each in with_merged(closed_id))]


def carry_later_debts() -> None:
    """A payment can be disputed long after its buyer has left and come back."""
    for former in FormerAddress.objects.filter(wallet__debt__gt=0, successor__isnull=False):
        _carry_debt(former.wallet_id, str(former.successor_id))


def _digest(address: str) -> str:
    return salted_hmac("wallet.address", address.strip().lower(), algorithm="sha256").hexdigest()


@transaction.atomic
def _carry_debt(closed_id: str, successor_id: str) -> None:
    """The closed wallet is locked first, as it is when one of its payments is settled."""
    closed, successor = lock_holder(closed_id), lock_holder(successor_id)
    if not closed.debt:
        return
    reference = f"carried:{new_id()}"
    for wallet, debt, label in [
        (closed, -closed.debt, labels.DEBT_MOVED_AWAY),
        (successor, closed.debt, labels.DEBT_MOVED_HERE),
    ]:
        key = f"{reference}:{wallet.pk}"
        memo = Memo(key=key, kind=Transfer.Kind.MERGE, label=label, reference=reference)
        write(wallet, memo, [], Account.CLEARING, debt)
    closed.take_backs.filter(owed__gt=0).update(wallet=successor)
    pay_debt(successor)
