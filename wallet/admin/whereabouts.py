"""What a wallet's page needs to answer "where did my credits go?"."""

from typing import Any

from allauth.account.models import EmailAddress
from django.db.models import Count, Sum

from wallet.ledger.wallets import with_merged
from wallet.models import ProviderEvent, Tariff, Transfer, Wallet
from wallet.rewards.ads import ad_day
from wallet.store.passes.held import live_passes
from wallet.store.records import purchases_in, unpaid_orders

ROWS_SHOWN = 10


def whereabouts(wallet: Wallet) -> dict[str, Any]:
    ids = with_merged(wallet.pk)
    sums = wallet.transfers.values("kind").annotate(total=Sum("amount"), lines=Count("pk"))
    totals: list[dict[str, Any]] = [
        {**row, "label": Transfer.Kind(row["kind"]).label}
        for row in sums.order_by("-total")
        if row["total"]
    ]
    lapsed = sum(
        getattr(wallet, name) - getattr(wallet, f"spendable_{name}")
        for name in ("earned", "subscription")
    )
    events = ProviderEvent.objects.filter(wallet__in=ids).defer("body").order_by("-id")
    return {
        "totals": totals,
        "just_lapsed": lapsed,
        "net": sum(row["total"] for row in totals) - lapsed,
        "passes": live_passes(wallet.pk),
        "other_addresses": EmailAddress.objects.filter(user=wallet.pk).exclude(
            email=wallet.player.email.lower()
        ),
        "predecessors": Wallet.objects.filter(former_addresses__successor__in=ids).distinct(),
        "ads": ad_day(wallet, Tariff.current()),
        "merged": Wallet.objects.filter(merged_into=wallet).select_related("player"),
        "unpaid_orders": unpaid_orders(wallet.pk),
        "purchases": purchases_in(wallet.pk).order_by("-bought_at")[:ROWS_SHOWN],
        "events": events[:ROWS_SHOWN],
    }
