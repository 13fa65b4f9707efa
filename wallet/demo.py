"""A lived-in wallet for the demo player, and test sales for the owner's page."""

import json
from datetime import timedelta
from itertools import cycle

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.players import free_name
from wallet import labels
from wallet.ledger.adjusting import adjust
from wallet.ledger.balances import buckets_of
from wallet.ledger.spending import return_spending, spend
from wallet.ledger.wallets import lock_wallet
from wallet.models import AdSlot, Bucket, Product, Purchase, Tariff
from wallet.rewards.ads import release_slot, slot_for_a_test
from wallet.rewards.sign_up import grant_sign_up_bonus
from wallet.store.incoming import inbox
from wallet.store.incoming.messages import Envelope
from wallet.store.incoming.simulating import simulate
from wallet.store.purchases import grant_purchase, lock_payment
from wallet.store.refund_requests import ask_for_refund

REFILLS = {Bucket.EARNED: 50, Bucket.PURCHASED: 100, Bucket.SUBSCRIPTION: 600}
PASS_PERIOD = timedelta(days=30)
# For each buyer, what happened and how many days ago.
SALES = [
    [("renewal", 33), ("purchase", 19), ("purchase", 8), ("renewal", 3)],
    [("purchase", 26), ("purchase", 15), ("refund", 12), ("purchase", 1)],
    [("purchase", 22), ("renewal", 10), ("purchase", 5), ("purchase", 0)],
]


@transaction.atomic
def fill_demo_wallet(player: Player) -> None:
    """Refills only a bucket that is empty, and leaves the daily reward for the visitor to claim."""
    wallet = lock_wallet(player)
    grant_sign_up_bonus(player)
    lines_so_far = wallet.transfers.count()
    held = buckets_of(player)
    for bucket, amount in REFILLS.items():
        if not held[bucket]:
            adjust(
                player,
                amount,
                bucket,
                key=f"demo:{player.pk}:{bucket}:{lines_so_far}",
                reason=_("demo %(bucket)s credits") % {"bucket": bucket.label},
                staff=None,
                expires_at=timezone.now() + PASS_PERIOD if bucket == Bucket.SUBSCRIPTION else None,
            )
    if not wallet.transfers.filter(reference__startswith="demo:").exists():
        _spend_a_little(player)


def _spend_a_little(player: Player) -> None:
    for name, amount, label in [
        ("kept", 20, labels.DEMO_SPECTACLE),
        ("aborted", 10, labels.DEMO_TACTICAL),
    ]:
        reference = f"demo:{player.pk}:{name}"
        spend(player, amount, key=reference, label=label, link="", reference=reference)
    return_spending(f"demo:{player.pk}:aborted", label=labels.DEMO_RETURNED)


def fill_demo_queue(player: Player) -> None:
    """A refund request and a stuck event, once. No money stands behind either."""
    _buy_and_regret(player)
    event = {
        "type": "NON_RENEWING_PURCHASE",
        "event_timestamp_ms": int(timezone.now().timestamp() * 1000),
        "app_user_id": str(player.wallet.app_user_id),
        "product_id": "demo_mystery_pack",
        "store": "DEMO",
        "environment": "SANDBOX",
        "transaction_id": player.pk,
    }
    body = json.dumps({"event": event}).encode()
    inbox.receive("revenuecat", Envelope(body, f"demo:{player.pk}", "NON_RENEWING_PURCHASE (demo)"))


@transaction.atomic
def _buy_and_regret(player: Player) -> None:
    payment = lock_payment(f"demo:{player.pk}")
    pack = Product.objects.filter(kind=Product.Kind.PACK).first()
    if pack and not payment.purchases.exists():
        purchase = grant_purchase(
            payment,
            lock_wallet(player),
            pack,
            pack.credits,
            provider="stripe",
            store="demo",
            cents=pack.cents,
            is_sandbox=True,
            bought_at=timezone.now(),
        )
        ask_for_refund(player, purchase.pk, _("Demo: I meant to buy the larger pack."))


@transaction.atomic
def fill_demo_sales() -> None:
    """A month of simulated sales, once. The buyers have no address, so no receipt is mailed."""
    products = Product.objects.filter(is_on_sale=True)
    packs = list(products.filter(kind=Product.Kind.PACK))
    is_done = Purchase.objects.filter(wallet__player__is_demo=True, wallet__player__email="")
    if is_done.exists() or not (packs and products.filter(kind=Product.Kind.PASS).exists()):
        return
    next_pack, now = cycle(packs), timezone.now()
    stores = cycle(["app_store", "play_store"])
    for number, (story, reason) in enumerate(zip(SALES, AdSlot.Reason, strict=False), 1):
        buyer = Player.objects.create_user(free_name(f"DemoBuyer{number}"), is_demo=True)
        store = next(stores)
        for what, days_ago in story:
            product = next(next_pack) if what == "purchase" else None
            simulate(what, buyer, product=product, store=store, at=now - timedelta(days=days_ago))
        if ads := min(number, Tariff.current().ads_per_day):
            release_slot(buyer, slot_for_a_test(buyer).token, reason)
            for _ad in range(ads):
                simulate("ad", buyer)
