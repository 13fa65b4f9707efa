"""One reward for each UTC day, which grows while no day is missed."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal
from wallet import labels
from wallet.ledger.granting import grant
from wallet.ledger.posting import Memo
from wallet.ledger.wallets import lock_wallet
from wallet.models import Account, Bucket, Tariff, Transfer, Wallet
from wallet.shapes import DailyReward

ONE_DAY = timedelta(days=1)


def end_of(day: date) -> datetime:
    return datetime.combine(day + ONE_DAY, time.min, UTC)


@dataclass(frozen=True)
class DailyStatus:
    day: date
    claimed: bool
    streak: int
    """Days in a row claimed so far, up to today or yesterday."""
    next_amount: int
    """What the next claim pays: today's, or tomorrow's once today's is claimed."""

    @property
    def resets_at(self) -> datetime:
        return end_of(self.day)

    def as_json(self) -> DailyReward:
        return {
            "claimed": self.claimed,
            "streak": self.streak,
            "nextAmount": self.next_amount,
            "resetsAt": self.resets_at,
        }


def daily_status(wallet: Wallet, tariff: Tariff) -> DailyStatus:
    today = timezone.now().astimezone(UTC).date()
    last = wallet.daily_claimed_on or date.min
    streak = wallet.daily_streak if last >= today - ONE_DAY else 0
    # Another server's clock may already be in tomorrow.
    return DailyStatus(today, last >= today, streak, tariff.daily_reward(streak))


@transaction.atomic
def claim_daily(player: Player) -> int:
    """Gives the number of credits granted."""
    wallet = lock_wallet(player)
    status = daily_status(wallet, Tariff.current())
    if status.claimed:
        message = _("You have claimed today's reward. The next is ready in %(time)s.") % {
            "time": timeuntil(status.resets_at, timezone.now())
        }
        raise Refusal(409, "already_claimed", message, details={"resetsAt": status.resets_at})
    wallet.daily_claimed_on, wallet.daily_streak = status.day, status.streak + 1
    wallet.save(update_fields=["daily_claimed_on", "daily_streak"])
    memo = Memo(
        key=f"daily:{wallet.pk}:{status.day}",
        kind=Transfer.Kind.DAILY,
        label=labels.DAILY % {"day": wallet.daily_streak},
    )
    grant(wallet, status.next_amount, Bucket.EARNED, memo, out_of=Account.REWARDS)
    return status.next_amount
