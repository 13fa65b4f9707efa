"""A merge, a store's late retry or an old payment page can leave a player paying for two passes."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from common.db.batches import in_batches
from wallet.ledger.wallets import with_merged
from wallet.models import PassChange, Subscription
from wallet.store.passes.cancellations import TO_BE_STOPPED, tell_holder
from wallet.store.passes.held import all_live, mark_to_stop

Status = Subscription.Status


def catch_second_passes() -> None:
    for change in in_batches(PassChange.objects.select_related("wallet")):
        theirs = _billing().filter(wallet__in=with_merged(change.wallet.holder.pk))
        for second in sorted(theirs, key=_keeping_order)[1:]:
            _catch(second)
        change.delete()


def _billing() -> QuerySet[Subscription]:
    """A first payment may still fail, and an app store's sandbox charges nothing."""
    renewing = all_live().filter(~TO_BE_STOPPED, renews=True).exclude(status=Status.PENDING)
    return renewing.exclude(order=None, purchases__is_sandbox=True)


def _keeping_order(held: Subscription) -> tuple[bool, bool, int]:
    """We keep one that is paid up; of those, one that we could not stop; and then the oldest."""
    return held.status != Status.ACTIVE, held.is_sold_here, held.pk


@transaction.atomic
def _catch(second: Subscription) -> None:
    row = Subscription.objects.filter(pk=second.pk)
    found = {"doubled_at": timezone.now(), "needs_review": True}
    if second.is_sold_here:
        if mark_to_stop(second, Subscription.Why.SECOND):
            row.update(**found)
    elif row.filter(doubled_at=None).update(**found):
        tell_holder(second)
