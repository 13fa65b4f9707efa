"""The passes that a player holds, and asking for one to be cancelled.

Asking only marks the row. `cancellations` tells the seller, and then the player.
"""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.rights import check_may
from common.background.due import nudge
from common.errors import Refusal, not_found
from wallet.ledger.wallets import wallet_id_of, with_merged
from wallet.models import Subscription
from wallet.store.buying.storefronts import store_name, where_to_cancel

Status = Subscription.Status
Why = Subscription.Why
CANCEL_PERMISSION = "wallet.cancel_subscription"


def all_live() -> QuerySet[Subscription]:
    """Those that still give credits, or may yet be charged for."""
    lasts = Q(ends_at__gt=timezone.now()) | Q(order__isnull=False, renews=True)
    return Subscription.objects.filter(lasts).exclude(status=Status.ENDED)


def live_passes(wallet_id: str) -> list[Subscription]:
    """Those that will charge again come first."""
    theirs = all_live().filter(wallet__in=with_merged(wallet_id))
    return list(theirs.select_related("product", "order").order_by("-renews", "-ends_at", "pk"))


def own_pass(player: Player, pass_id: str) -> Subscription:
    """One that the player may cancel here."""
    for held in live_passes(wallet_id_of(player)):
        if str(held.pk) == pass_id:
            _check_is_ours_to_stop(held)
            return held
    raise not_found(_("You have no such pass."))


def cancel_own_pass(player: Player, pass_id: str) -> Subscription:
    """It runs to the end of what was paid for. Asking again changes nothing."""
    held = own_pass(player, pass_id)
    mark_to_stop(held, Why.PLAYER)
    return held


def cancel_as_staff(held: Subscription, *, staff: Player | None, at_once: bool) -> bool:
    check_may(staff, CANCEL_PERMISSION)
    _check_is_ours_to_stop(held)
    return mark_to_stop(held, Why.STAFF, at_once=at_once)


def mark_reviewed(held: Subscription, *, staff: Player | None) -> None:
    check_may(staff, CANCEL_PERMISSION)
    Subscription.objects.filter(pk=held.pk).update(needs_review=False)


def mark_to_stop(held: Subscription, why: Why, *, at_once: bool = False) -> bool:
    """False if that was done or under way already."""
    row = Subscription.objects.filter(pk=held.pk, must_cancel=False).exclude(status=Status.ENDED)
    # A seller goes on trying an unpaid invoice for as long as its pass exists.
    if at_once or held.status != Status.ACTIVE:
        marked = row.update(must_cancel=True, why_stopped=why)
    else:
        marked = row.filter(renews=True, must_stop=False).update(must_stop=True, why_stopped=why)
    if marked:
        nudge("wallet.tasks.run_errands")
    return bool(marked)


def _check_is_ours_to_stop(held: Subscription) -> None:
    if not held.is_sold_here:
        message = _("Only its buyer can cancel this pass, in %s.") % store_name(held.store)
        raise Refusal(409, "ask_the_store", message, details={"url": where_to_cancel(held)})
