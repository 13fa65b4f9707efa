"""An ad network retries for only seconds, so an ad that ends while we are down is never told."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from wallet.ledger.wallets import lock_holder
from wallet.models import AdSlot, Outage
from wallet.models.ads import SLOT_LIFETIME
from wallet.rewards.ads import NoReward, reward_slot

RETRIED_FOR = timedelta(seconds=5)


def record_outage(gap: timedelta, now: datetime, **_signal: Any) -> None:
    if gap >= RETRIED_FOR:
        Outage.objects.create(began_at=now - gap, ended_at=now)


def _unpaid(began: Any, ended: Any) -> QuerySet[AdSlot]:
    return AdSlot.objects.filter(
        transfer=None,
        is_released=False,
        reserved_at__gt=began - SLOT_LIFETIME,
        reserved_at__lte=ended,
    )


def unpaid_slots(outage: Outage) -> QuerySet[AdSlot]:
    return _unpaid(outage.began_at, outage.ended_at).order_by("reserved_at", "id")


def outages_to_settle() -> QuerySet[Outage]:
    has_slots = Exists(_unpaid(OuterRef("began_at"), OuterRef("ended_at")))
    return Outage.objects.filter(has_slots, ads_are_settled=False).order_by("ended_at")


def pay_for_ads(outage: Outage) -> int:
    """Gives how many were paid. Each is paid once, and within its day's cap."""
    paid = 0
    for slot in unpaid_slots(outage):
        with suppress(NoReward), transaction.atomic():
            wallet = lock_holder(slot.wallet_id)
            reward_slot(wallet, slot, slot.reserved_at, key=f"outage:{slot.pk}")
            paid += 1
    dismiss(outage)
    return paid


def dismiss(outage: Outage) -> None:
    Outage.objects.filter(pk=outage.pk).update(ads_are_settled=True)
