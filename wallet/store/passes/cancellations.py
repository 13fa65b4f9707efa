"""Telling sellers to stop passes. The player is mailed once a seller has done it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.errors import Refusal
from wallet.models import Subscription
from wallet.registry import seller_named
from wallet.store.letters import write_to
from wallet.store.passes.held import live_passes

TO_BE_STOPPED = Q(must_cancel=True) | Q(must_stop=True)


def troubled_passes() -> QuerySet[Subscription]:
    """For staff: those that a seller is yet to stop, and second ones."""
    return Subscription.objects.filter(TO_BE_STOPPED | Q(needs_review=True))


def stop_passes(which: Q | None = None) -> None:
    for held in Subscription.objects.filter(which or Q(), TO_BE_STOPPED):
        with suppress(Refusal):
            _stop(held)


def _stop(held: Subscription) -> None:
    # The seller's webhook may have told us already that it has ended.
    if held.status != Subscription.Status.ENDED:
        seller = seller_named(held.provider)
        (seller.cancel if held.must_cancel else seller.stop_renewal)(held)
    row = Subscription.objects.filter(pk=held.pk)
    # With this time on it, an answer that was asked for earlier can't bring the renewal back.
    stopped = {"renews": False, "must_stop": False, "checked_at": timezone.now()}
    with transaction.atomic():
        if held.must_cancel:
            ended = {"must_cancel": False, "status": Subscription.Status.ENDED}
            is_news = row.filter(must_cancel=True).update(**stopped, **ended)
        else:
            is_news = row.filter(must_stop=True).update(**stopped)
        if is_news:
            tell_holder(row.get())


def tell_holder(held: Subscription) -> None:
    """That a pass has stopped, or that only they can stop it; and how their others stand."""
    others = live_passes(held.wallet.holder.pk)
    write_to(
        held.wallet_id,
        _("You have two passes") if held.renews else _("Your pass will not renew"),
        "wallet/mail/pass.txt",
        held=held,
        others=[each for each in others if each != held],
    )
