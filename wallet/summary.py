"""A wallet at a glance, for the API, its page and the admin."""

from dataclasses import dataclass
from typing import Any

from accounts.models import Player
from wallet.ledger.balances import buckets_of, expiring_lots
from wallet.ledger.wallets import wallet_of
from wallet.models import Lot, Tariff, Wallet
from wallet.rewards.daily import DailyStatus, daily_status

ADS_PER_DAY = 6


@dataclass(frozen=True)
class Summary:
    wallet: Wallet
    buckets: dict[str, int]
    expiring: list[Lot]
    daily: DailyStatus

    @property
    def balance(self) -> int:
        return sum(self.buckets.values())

    def as_json(self) -> dict[str, Any]:
        return {
            "balance": self.balance,
            "buckets": self.buckets,
            "debt": self.wallet.debt,
            "appUserId": self.wallet.app_user_id,
            # No provider is connected, so nobody holds an ad slot or a pass.
            "adSlots": {
                "limit": ADS_PER_DAY,
                "granted": 0,
                "reserved": 0,
                "resetsAt": self.daily.resets_at,
            },
            "pass": None,
            "daily": self.daily.as_json(),
            "expiring": [
                {"amount": lot.remaining, "bucket": lot.bucket, "expiresAt": lot.expires_at}
                for lot in self.expiring
            ],
        }


def summary_of(player: Player) -> Summary:
    wallet = wallet_of(player)
    daily = daily_status(wallet, Tariff.current())
    return Summary(wallet, buckets_of(player), expiring_lots(player), daily)
