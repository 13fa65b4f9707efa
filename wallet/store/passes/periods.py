"""A pass that was bought in an app store: its periods, its status and who holds it."""

from datetime import datetime, timedelta

from django.db.models import Q

from wallet.ledger.expiry import move_expiry
from wallet.ledger.wallets import lock_holders, with_merged
from wallet.models import Fact, Handover, Product, Purchase, Subscription, Wallet
from wallet.store import reckoning

Kind = Fact.Kind
Status = Subscription.Status
# An app store charges for the next period up to this long before it begins.
RENEWED_AHEAD = timedelta(days=1)


def terms_of_period(
    product: Product, wallet: Wallet, store: str, chain: str, bought_at: datetime
) -> tuple[str, int]:
    """A renewal has the name and credits of the period before. Any other sale has today's."""
    # A period that we had to ask for has no chain.
    theirs = Q(wallet__in=with_merged(wallet.pk), store=store)
    unbroken = Purchase.objects.filter(
        Q(chain=chain) | (theirs & Q(chain="")) if chain else theirs,
        product=product,
        bought_at__lt=bought_at,
        lot__expires_at__gte=bought_at - RENEWED_AHEAD,
    )
    if before := unbroken.order_by("bought_at").last():
        return before.name, before.lot.granted // before.quantity
    return product.name, product.credits


def refresh_periods(purchase: Purchase) -> None:
    """Brings an app-store period up to date, and the one before, which it may have cut short."""
    holders = lock_holders({purchase.wallet_id, *(each.wallet_id for each in _kin(purchase))})
    earlier = [each for each in _kin(purchase) if _follows(each, purchase)][-1:]
    for period in [purchase, *earlier]:
        if period.wallet_id in holders:
            _refresh(period, holders[period.wallet_id])


def _kin(period: Purchase) -> list[Purchase]:
    """The periods that may be of the same pass. One that we had to ask for has no chain."""
    alike = Q(wallet=period.wallet_id, store=period.store, is_sandbox=period.is_sandbox)
    kin = Purchase.objects.filter(alike | Q(chain=period.chain) if period.chain else alike)
    return list(kin.exclude(paid_until=None).order_by("bought_at"))


def _follows(earlier: Purchase, later: Purchase) -> bool:
    if later.bought_at <= earlier.bought_at or earlier.paid_until is None:
        return False
    is_chained = bool(earlier.chain) and earlier.chain == later.chain
    is_next = later.bought_at >= earlier.paid_until - RENEWED_AHEAD
    return is_chained or (is_next and later.product_id == earlier.product_id)


def _refresh(period: Purchase, locked_wallet: Wallet | None) -> None:
    """With no wallet, only the status is brought up to date."""
    if period.paid_until is None:
        return
    facts = list(period.payment.facts.all())
    following = next((each for each in _kin(period) if _follows(period, each)), None)
    # Grace is for a renewal that hasn't come. A change of plan ends the old one as the new begins.
    end = reckoning.period_end(facts, period.paid_until, with_grace=following is None)
    if following and following.product_id != period.product_id:
        end = min(end, following.bought_at)
    if locked_wallet:
        move_expiry(locked_wallet, period.lot, end)
    renews = not reckoning.stands(facts, [Kind.CANCELLED], unless=[Kind.UNCANCELLED])
    status, until = _standing(facts, period.paid_until, end, renews=renews)
    holder, has_left = _held_by(period, period.wallet_id, period.bought_at)
    subscription, _is_new = Subscription.objects.update_or_create(
        reference=period.payment.reference,
        defaults={
            "provider": period.provider,
            "wallet_id": holder,
            "product_id": period.product_id,
            "store": period.store,
            "status": Status.ENDED if following or has_left else status,
            "renews": renews,
            "ends_at": end if following else until,
        },
    )
    Purchase.objects.filter(pk=period.pk).update(subscription=subscription)


def _standing(
    facts: list[Fact], paid_until: datetime, end: datetime, *, renews: bool
) -> tuple[Status, datetime]:
    """A pass outlasts its credits for as long as its store may charge for it again."""
    may_charge = renews and not reckoning.has_run_out(facts)
    if reckoning.is_revoked(facts, is_pass=True):
        return (Status.ACTIVE, paid_until) if may_charge else (Status.ENDED, end)
    hold = reckoning.stands(facts, [Kind.SUSPENDED], unless=[Kind.EXTENDED])
    if hold and hold.until and may_charge:
        return Status(hold.subject), max(end, hold.until)
    is_overdue = reckoning.stands(facts, [Kind.BILLING_ISSUE], unless=[Kind.EXTENDED])
    return Status.PAST_DUE if is_overdue else Status.ACTIVE, end


def hand_over(
    sources: list[Wallet],
    target: Wallet | None,
    at: datetime,
    *,
    store: str,
    is_sandbox: bool | None,
) -> None:
    """The pass moves. Credits already granted stay, and so does the burden of their refund."""
    lock_holders([wallet.pk for wallet in [target, *sources] if wallet])
    Handover.objects.bulk_create(
        Handover(source=source, target=target, at=at, store=store, is_sandbox=is_sandbox)
        for source in sources
    )
    ids = [each for source in sources for each in with_merged(source.pk)]
    for period in Purchase.objects.filter(subscription__order=None, subscription__wallet__in=ids):
        _refresh(period, None)


def _held_by(period: Purchase, wallet_id: str, since: datetime) -> tuple[str, bool]:
    """The last player to hold it, and whether it then left for somebody we don't know.

    It follows each handover made since, whether we heard of it before the purchase or after.
    """
    has_left = False
    handovers = Handover.objects.filter(
        Q(is_sandbox=None) | Q(is_sandbox=period.is_sandbox), store__in=["", period.store]
    ).order_by("at")
    while True:
        heir = Wallet.objects.filter(pk=wallet_id).values_list("merged_into", flat=True).get()
        step = handovers.filter(source__in=with_merged(heir or wallet_id), at__gt=since).first()
        if step is None:
            return wallet_id, has_left
        wallet_id, since, has_left = step.target_id or wallet_id, step.at, step.target_id is None
