"""Whom to ask RevenueCat about. It has no list of purchases, only an answer for each player."""

from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from wallet.models import Subscription, Wallet
from wallet.providers.revenuecat.api import NAME
from wallet.providers.revenuecat.subscribers import sync_subscriber
from wallet.store.provider import Check

RENEWAL_AWAITED_FOR = timedelta(days=3)


def checks(wallet: Wallet | None) -> Iterator[Check]:
    for each in [wallet] if wallet else _wallets_awaiting_renewal():
        yield Check(f"subscriber {each.pk}", partial(sync_subscriber, each))


def _wallets_awaiting_renewal() -> QuerySet[Wallet]:
    now = timezone.now()
    theirs = Subscription.objects.filter(provider=NAME)
    lapsed = theirs.filter(renews=True, ends_at__range=(now - RENEWAL_AWAITED_FOR, now))
    renewed = theirs.filter(wallet=OuterRef("pk"), ends_at__gt=now)
    return Wallet.objects.filter(~Exists(renewed), pk__in=lapsed.values("wallet"), closed_at=None)
