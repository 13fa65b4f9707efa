"""Whom to ask RevenueCat about. It has no list of purchases, only an answer for each player."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Exists, F, Max, Min, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from wallet.models import AdSlot, Outage, Purchase, Reconciled, Subscription, Wallet
from wallet.providers.revenuecat.api import NAME
from wallet.providers.revenuecat.differences import REFUNDED_WITHIN
from wallet.providers.revenuecat.packs import check_packs
from wallet.providers.revenuecat.subscribers import sync_subscriber, unclaimed_sales
from wallet.store.incoming.reconciling import note_answer
from wallet.store.provider import Check

RENEWAL_AWAITED_FOR = timedelta(days=3)
APP_USED_WITHIN = timedelta(days=30)
# RevenueCat's first retry comes after this long.
SHORTEST_OUTAGE = timedelta(minutes=5)
# An app logs in to RevenueCat some time after its player has signed in here.
LOGS_IN_WITHIN = timedelta(hours=1)
MOST_ASKED_AT_ONCE = 500
# A row of `Reconciled` under this name says when a wallet's app last asked us to sync.
APP = "app"


def checks(wallet: Wallet | None) -> Iterator[Check]:
    for each in [wallet] if wallet else _wallets_to_ask():
        yield Check(f"subscriber {each.pk}", partial(_ask_fully, each))


def sync_for_app(wallet: Wallet) -> None:
    note_answer(APP, wallet.pk, timezone.now())
    _ask(wallet)


def _ask_fully(wallet: Wallet) -> None:
    _ask(wallet)
    check_packs(wallet)


def _ask(wallet: Wallet) -> None:
    asked_at = timezone.now()
    sync_subscriber(wallet)
    note_answer(NAME, wallet.pk, asked_at)


def _wallets_to_ask() -> list[Wallet]:
    """Those who may be owed credits come first, and recent buyers take turns after them."""
    now = timezone.now()
    answers = Reconciled.objects.filter(provider=NAME, subject=OuterRef("pk"))
    wallets = (
        Wallet.objects.filter(closed_at=None, merged_into=None)
        .annotate(asked_at=Subquery(answers.values("at")))
        .order_by(F("asked_at").asc(nulls_first=True))
    )
    sales = Purchase.objects.filter(provider=NAME, bought_at__gt=now - REFUNDED_WITHIN)
    chosen: dict[str, Wallet] = {}
    for which in (*_awaiting_renewal(now), _through_an_outage(now), _newly_signed_in(), _of(sales)):
        if which:
            for wallet in wallets.filter(which)[:MOST_ASKED_AT_ONCE]:
                chosen.setdefault(wallet.pk, wallet)
    return list(chosen.values())[:MOST_ASKED_AT_ONCE]


def _of(rows: QuerySet[Purchase] | QuerySet[Subscription] | QuerySet[AdSlot]) -> Q:
    return Q(pk__in=rows.values(holder=Coalesce("wallet__merged_into", "wallet")))


def _unasked_since(moment: object) -> Q:
    return Q(asked_at=None) | Q(asked_at__lt=moment)


def _awaiting_renewal(now: datetime) -> tuple[Q, Q]:
    statuses = Subscription.Status
    renewing = Subscription.objects.filter(provider=NAME, renews=True)
    lapsed = Q(status=statuses.ACTIVE, ends_at__range=(now - RENEWAL_AWAITED_FOR, now))
    held_up = Q(status__in=[statuses.PAST_DUE, statuses.PAUSED], ends_at__gt=now)
    renewed = renewing.filter(wallet=OuterRef("pk"), status=statuses.ACTIVE, ends_at__gt=now)
    return (
        _of(renewing.filter(lapsed)) & ~Q(Exists(renewed)),
        _of(renewing.filter(held_up)) & _unasked_since(now - timedelta(days=1)),
    )


def _through_an_outage(now: datetime) -> Q:
    long = Outage.objects.filter(
        ended_at__gt=now - APP_USED_WITHIN, ended_at__gte=F("began_at") + SHORTEST_OUTAGE
    )
    span = long.aggregate(began=Min("began_at"), ended=Max("ended_at"))
    if span["ended"] is None:
        return Q()
    since = span["began"] - APP_USED_WITHIN
    synced = Reconciled.objects.filter(provider=APP, at__gt=since).values("subject")
    app_users = Q(pk__in=synced) | _of(AdSlot.objects.filter(reserved_at__gt=since))
    return app_users & _unasked_since(span["ended"])


def _newly_signed_in() -> Q:
    """No webhook tells of an anonymous buyer's signing in, so we ask about all who have since."""
    first = unclaimed_sales().aggregate(at=Min("received_at"))["at"]
    if first is None:
        return Q()
    signed_in = Q(player__last_login__gt=first - LOGS_IN_WITHIN)
    return signed_in & _unasked_since(F("player__last_login") + LOGS_IN_WITHIN)
