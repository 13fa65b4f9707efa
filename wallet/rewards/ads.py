"""Reserve, then show: two devices that both see one ad left must not both show it."""

import math
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal, malformed, not_found
from common.spans import span_until
from common.web import rate_limits
from wallet import labels
from wallet.ledger.granting import grant
from wallet.ledger.posting import Memo
from wallet.ledger.wallets import lock_wallet, wallet_id_of, with_merged
from wallet.models import Account, AdSlot, Bucket, Tariff, Transfer, Wallet
from wallet.models.ads import SLOT_LIFETIME
from wallet.registry import ad_provider
from wallet.rewards.daily import end_of

LATEST_CALLBACK = timedelta(hours=1)
CLOCKS_DIFFER_BY = timedelta(minutes=1)
LONGEST_KEY = 255
NEW_SLOTS = rate_limits.Rate(per_second=1 / 10, burst=200)


class NoReward(Exception):
    """Why an ad that was watched is not paid for."""


@dataclass(frozen=True)
class AdDay:
    day: date
    limit: int
    granted: int
    reserved: int

    @property
    def resets_at(self) -> datetime:
        return end_of(self.day)

    @property
    def has_room(self) -> bool:
        return self.granted + self.reserved < self.limit


def ad_day(wallet: Wallet, tariff: Tariff, day: date | None = None) -> AdDay:
    day = day or timezone.now().astimezone(UTC).date()
    slots, live = _slots_of(wallet.pk).filter(day=day), is_live(timezone.now())
    counts = slots.aggregate(granted=Count("transfer"), reserved=Count("pk", filter=live))
    return AdDay(day, tariff.ads_per_day, **counts)


@transaction.atomic
def reserve_slot(player: Player, key: str = "") -> AdSlot:
    if len(key) > LONGEST_KEY or not key.isprintable():
        raise malformed(_("An Idempotency-Key is up to %d printable characters.") % LONGEST_KEY)
    wallet = lock_wallet(player)
    if key and (earlier := _slots_of(wallet.pk).filter(key=key).exclude(key="").first()):
        return earlier
    provider = ad_provider()
    if provider is None:
        raise Refusal(409, "provider_off", _("Rewarded ads are off on this site."))
    now = timezone.now()
    today = ad_day(wallet, Tariff.current(), now.astimezone(UTC).date())
    if not today.has_room:
        raise _cap_reached(wallet, today)
    # With two, we couldn't tell which of them a reward was for.
    if not provider.names_ad_slots and (held := _oldest_live(wallet)):
        message = _("An ad is reserved already. Finish or release it first.")
        raise _wait_until(held.expires_at, today, message)
    rate_limits.limit(f"ad-slots:{wallet.pk}", NEW_SLOTS)
    return AdSlot.objects.create(wallet=wallet, day=today.day, key=key, reserved_at=now)


def live_slots(player: Player) -> list[AdSlot]:
    return list(_live_at(wallet_id_of(player), timezone.now()))


def find_slot(player: Player, token: str) -> AdSlot:
    slot = _slots_of(wallet_id_of(player)).filter(token=token).first()
    if slot is None:
        raise not_found(_("You have no such ad slot."))
    return slot


@transaction.atomic
def slot_for_a_test(player: Player) -> AdSlot:
    """The one that the player's app holds, or a new one. It needs no provider to be on."""
    wallet = lock_wallet(player)
    if held := _oldest_live(wallet):
        return held
    today = ad_day(wallet, Tariff.current())
    if not today.has_room:
        raise _cap_reached(wallet, today)
    now = timezone.now()
    return AdSlot.objects.create(wallet=wallet, day=today.day, reserved_at=now, is_test=True)


@transaction.atomic
def release_slot(player: Player, token: str, reason: str = "") -> None:
    """A slot that was paid for stays so, and one that was released keeps its first reason."""
    if reason and reason not in AdSlot.Reason.values:
        raise malformed(_("The reason is one of: %s.") % ", ".join(AdSlot.Reason.values))
    lock_wallet(player)
    slot = find_slot(player, token)
    if not (slot.transfer_id or slot.is_released):
        slot.is_released, slot.release_reason = True, reason
        slot.save(update_fields=["is_released", "release_reason"])


def reward_slot(
    wallet: Wallet, slot: AdSlot, signed_at: datetime, *, key: str, is_test: bool = False
) -> int:
    """Pays for a slot of a locked wallet, once. `key` names the provider's reward."""
    slot.refresh_from_db()
    key = f"ad:{sha256(key.encode()).hexdigest()}"
    if slot.transfer_id or Transfer.objects.filter(key=key).exists():
        raise NoReward(_("That ad has already been paid for."))
    if wallet.closed_at:
        raise NoReward(_("The account was deleted."))
    tariff = Tariff.current()
    its_day = ad_day(wallet, tariff, slot.day)
    is_reserved = slot.status == AdSlot.Status.RESERVED
    if not is_reserved and abs(signed_at - slot.reserved_at) > LATEST_CALLBACK:
        raise NoReward(_("The ad was watched over an hour after its slot was reserved."))
    # A live slot has its place, unless a merge or a lower cap has since filled the day.
    if its_day.granted >= its_day.limit or not (is_reserved or its_day.has_room):
        raise NoReward(_("That day's ads were used up."))
    memo = Memo(key=key, kind=Transfer.Kind.AD, label=labels.AD)
    slot.transfer = grant(wallet, tariff.ad_reward, Bucket.EARNED, memo, out_of=Account.REWARDS)
    slot.cap, slot.is_test = its_day.limit, slot.is_test or is_test
    slot.save(update_fields=["transfer", "cap", "is_test"])
    return tariff.ad_reward


def reward_slot_live_at(wallet: Wallet, at: datetime, *, key: str, is_test: bool) -> int:
    """For a provider that can't carry a slot's token. Its word may come long after the ad."""
    slot = _live_at(wallet.pk, at).filter(reserved_at__lte=at + CLOCKS_DIFFER_BY).first()
    if slot is None:
        raise NoReward(_("The player had no live ad slot."))
    return reward_slot(wallet, slot, at, key=key, is_test=is_test)


def _slots_of(wallet_id: str) -> QuerySet[AdSlot]:
    return AdSlot.objects.filter(wallet__in=with_merged(wallet_id))


def is_live(at: datetime) -> Q:
    return Q(transfer=None, is_released=False, reserved_at__gt=at - SLOT_LIFETIME)


def _live_at(wallet_id: str, at: datetime) -> QuerySet[AdSlot]:
    first_day = (at - SLOT_LIFETIME).astimezone(UTC).date()
    return (
        _slots_of(wallet_id).filter(is_live(at), day__gte=first_day).order_by("reserved_at", "id")
    )


def _oldest_live(wallet: Wallet) -> AdSlot | None:
    return _live_at(wallet.pk, timezone.now()).first()


def _cap_reached(wallet: Wallet, today: AdDay) -> Refusal:
    soonest = today.resets_at
    message = _("That is all of today's ads. There are more in %s.") % span_until(soonest)
    if today.granted < today.limit and (held := _oldest_live(wallet)):
        soonest = min(soonest, held.expires_at)
        message = _("The rest of today's ads are reserved. Finish or release one first.")
    return _wait_until(soonest, today, message)


def _wait_until(soonest: datetime, today: AdDay, message: str) -> Refusal:
    wait = max(1, math.ceil((soonest - timezone.now()).total_seconds()))
    return Refusal(
        429, "ad_cap_reached", message, details={"resetsAt": today.resets_at}, retry_after=wait
    )
