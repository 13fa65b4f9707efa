"""A wallet at a glance, and a line of its history, for the API, its page and an export."""

from dataclasses import dataclass

from accounts.models import Player
from wallet.ledger.balances import buckets_of, expiring_lots
from wallet.ledger.wallets import wallet_of
from wallet.models import Lot, Subscription, Tariff, Transfer, Wallet
from wallet.rewards.ads import AdDay, ad_day
from wallet.rewards.daily import DailyStatus, daily_status
from wallet.shapes import CurrentPass, WalletLine, WalletSummary
from wallet.store.buying.storefronts import where_to_cancel
from wallet.store.passes.held import live_passes
from wallet.wording import in_words


@dataclass(frozen=True)
class Summary:
    wallet: Wallet
    buckets: dict[str, int]
    expiring: list[Lot]
    daily: DailyStatus
    ads: AdDay
    passes: list[Subscription]

    @property
    def subscription(self) -> Subscription | None:
        return self.passes[0] if self.passes else None

    @property
    def balance(self) -> int:
        return sum(self.buckets.values())

    def as_json(self) -> WalletSummary:
        return {
            "balance": self.balance,
            "buckets": self.buckets,
            "debt": self.wallet.debt,
            "appUserId": str(self.wallet.app_user_id),
            "adSlots": {
                "limit": self.ads.limit,
                "granted": self.ads.granted,
                "reserved": self.ads.reserved,
                "resetsAt": self.ads.resets_at,
            },
            "pass": _pass_as_json(self.subscription) if self.subscription else None,
            "passes": [_pass_as_json(held) for held in self.passes],
            "daily": self.daily.as_json(),
            "expiring": [
                {"amount": lot.remaining, "bucket": lot.bucket, "expiresAt": lot.expires_at}
                for lot in self.expiring
                if lot.expires_at
            ],
        }


def summary_of(player: Player) -> Summary:
    wallet, tariff = wallet_of(player), Tariff.current()
    return Summary(
        wallet,
        buckets_of(player),
        expiring_lots(player),
        daily_status(wallet, tariff),
        ad_day(wallet, tariff),
        live_passes(wallet.pk),
    )


def _pass_as_json(subscription: Subscription) -> CurrentPass:
    return {
        "id": str(subscription.pk),
        "name": subscription.name,
        "product": subscription.product.code,
        "status": subscription.status,
        "store": subscription.store,
        "renews": subscription.renews,
        "endsAt": subscription.ends_at,
        "cancelling": subscription.is_stopping,
        "cancelUrl": None if subscription.is_sold_here else where_to_cancel(subscription),
    }


def line_as_json(transfer: Transfer) -> WalletLine:
    return {
        "id": str(transfer.pk),
        "kind": transfer.kind,
        "amount": transfer.amount,
        "label": in_words(transfer),
        "link": transfer.link or None,
        "time": transfer.created_at,
    }
