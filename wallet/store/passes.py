"""The monthly pass: its status, and the periods of one bought in an app store."""

from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from wallet.ledger.expiry import move_expiry
from wallet.ledger.wallets import lock_holders, with_merged
from wallet.models import Fact, Handover, Purchase, Subscription, Wallet
from wallet.store import reckoning

Kind = Fact.Kind
Status = Subscription.Status


def current_pass(wallet: Wallet) -> Subscription | None:
    """Of those that have not ended, the one that lasts longest."""
    lasts = Q(ends_at__gt=timezone.now()) | Q(order__isnull=False, renews=True)
    theirs = Subscription.objects.filter(lasts, wallet__in=with_merged(wallet.pk))
    return (
        theirs.exclude(status=Status.ENDED).select_related("product").order_by("-ends_at").first()
    )


def refresh_periods(purchase: Purchase) -> None:
    """Brings an app-store period up to date, and the one before, which it may have cut short."""
    chain = Purchase.objects.filter(chain=purchase.chain).exclude(chain="").order_by("bought_at")
    holders = lock_holders([purchase.wallet_id, *chain.values_list("wallet", flat=True)])
    earlier = chain.filter(bought_at__lt=purchase.bought_at, wallet__in=holders).last()
    following = chain.filter(bought_at__gt=purchase.bought_at).first()
    _refresh(holders[purchase.wallet_id], purchase, following)
    if earlier:
        _refresh(holders[earlier.wallet_id], earlier, purchase)


def _refresh(wallet: Wallet, period: Purchase, following: Purchase | None) -> None:
    if period.paid_until is None:
        return
    facts = list(period.payment.facts.all())
    # Grace is for a renewal that hasn't come. A change of plan ends the old one as the new begins.
    end = reckoning.period_end(facts, period.paid_until, with_grace=following is None)
    if following and following.product_id != period.product_id:
        end = min(end, following.bought_at)
    move_expiry(wallet, period.lot, end)
    status = Status.ACTIVE
    if reckoning.is_revoked(facts, is_pass=True):
        status = Status.ENDED
    elif following is None and reckoning.stands(
        facts, [Kind.BILLING_ISSUE], unless=[Kind.EXTENDED]
    ):
        status = Status.PAST_DUE
    subscription, _is_new = Subscription.objects.update_or_create(
        reference=period.payment.reference,
        defaults={
            "provider": period.provider,
            "wallet_id": _held_by(period.wallet_id, period.bought_at),
            "product_id": period.product_id,
            "store": period.store,
            "status": status,
            "renews": not reckoning.stands(facts, [Kind.CANCELLED], unless=[Kind.UNCANCELLED]),
            "ends_at": end,
        },
    )
    Purchase.objects.filter(pk=period.pk).update(subscription=subscription)


def hand_over(sources: list[Wallet], target: Wallet, at: datetime) -> None:
    """The pass moves. Credits already granted stay, and so does the burden of their refund."""
    lock_holders([target.pk, *(source.pk for source in sources)])
    Handover.objects.bulk_create(
        Handover(source=source, target=target, at=at) for source in sources
    )
    ids = [each for source in sources for each in with_merged(source.pk)]
    periods = Purchase.objects.filter(subscription__order=None, subscription__wallet__in=ids)
    for period in periods:
        holder = _held_by(period.wallet_id, period.bought_at)
        Subscription.objects.filter(purchases=period).update(wallet=holder)


def _held_by(wallet_id: str, since: datetime) -> str:
    """Follows each handover made since, whether we heard of it before the purchase or after."""
    heir = Wallet.objects.filter(pk=wallet_id).values_list("merged_into", flat=True).get()
    later = Handover.objects.filter(source__in=with_merged(heir or wallet_id), at__gt=since)
    step = later.order_by("at").first()
    return _held_by(step.target_id, step.at) if step else wallet_id
