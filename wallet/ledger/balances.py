"""Reading a wallet. Nothing here costs more as its history grows."""

from django.db.models import F, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import Player
from common.db.paging import PAGE_SIZE, Page, page_of
from wallet.ledger.sums import sum_of
from wallet.ledger.wallets import wallet_id_of
from wallet.models import EXPIRING_BUCKETS, Bucket, Lot, Transfer, Wallet
from wallet.wording import WORDING_READS

EXPIRING_LOTS_LISTED = 20


def with_spendable(wallets: QuerySet[Wallet]) -> QuerySet[Wallet]:
    """Readies wallets for `buckets_in`: each bucket's total, less its lots that have lapsed."""
    lapsed = Lot.objects.filter(wallet=OuterRef("pk")).lapsed(timezone.now())
    spendable = {
        f"spendable_{bucket}": F(bucket) - sum_of(lapsed.filter(bucket=bucket), "remaining")
        for bucket in EXPIRING_BUCKETS
    }
    return wallets.annotate(**spendable, spendable_purchased=F("purchased"))


def buckets_in(wallet: Wallet) -> dict[str, int]:
    return {bucket: getattr(wallet, f"spendable_{bucket}") for bucket in Bucket.values}


def buckets_of(player: Player) -> dict[str, int]:
    """What can be spent now, in one query."""
    wallet = with_spendable(Wallet.objects.filter(pk=wallet_id_of(player))).first()
    return buckets_in(wallet) if wallet else dict.fromkeys(Bucket.values, 0)


def balance_of(player: Player) -> int:
    return sum(buckets_of(player).values())


def expiring_lots(player: Player) -> list[Lot]:
    """The next lots of each bucket to expire, soonest first."""
    now = timezone.now()
    lots = Lot.objects.filter(wallet=wallet_id_of(player))
    soonest = [
        lot
        for bucket in EXPIRING_BUCKETS
        for lot in lots.spendable(bucket, now)[:EXPIRING_LOTS_LISTED]
    ]
    return sorted(soonest, key=lambda lot: lot.expires_at or now)


def history_of(player: Player, cursor: str | None, size: int = PAGE_SIZE) -> Page[Transfer]:
    transfers = Transfer.objects.filter(wallet=wallet_id_of(player))
    return page_of(transfers.select_related(*WORDING_READS), cursor, size=size)
