from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.credentials.identity import player_of
from common.errors import Refusal
from wallet.ledger.balances import history_of
from wallet.ledger.wallets import has_wallet
from wallet.models import EXPIRING_BUCKETS, Shop, Tariff
from wallet.rewards import codes
from wallet.rewards.daily import DailyStatus, claim_daily
from wallet.store.pages import store_context
from wallet.summary import summary_of

HISTORY_LINES = 20
EXPIRING_LOTS_SHOWN = 5
STREAK_DAYS_SHOWN = 7


@require_safe
@never_cache
def wallet_page(request: HttpRequest) -> HttpResponse:
    player, tariff = player_of(request), Tariff.current()
    if player is None or not has_wallet(player):
        return render(request, "wallet/invitation.html", {"tariff": tariff})
    summary, cursor = summary_of(player), request.GET.get("cursor")
    expiring = summary.expiring[:EXPIRING_LOTS_SHOWN]
    will_expire = sum(summary.buckets[bucket] for bucket in EXPIRING_BUCKETS)
    context = {
        "tariff": tariff,
        "summary": summary,
        "shop": Shop.current(),
        "expiring": expiring,
        "expiring_later": max(0, will_expire - sum(lot.remaining for lot in expiring)),
        "streak_days": _streak_days(summary.daily, tariff),
        "history": history_of(player, cursor, HISTORY_LINES),
        **store_context(player, request.GET.get("purchases")),
    }
    return render(request, "wallet/wallet.html", context)


@require_POST
def claim(request: HttpRequest) -> HttpResponse:
    if player := player_of(request):
        try:
            amount = claim_daily(player)
        except Refusal as refused:
            messages.info(request, refused.message)
        else:
            news = ngettext("You claimed %(n)d credit.", "You claimed %(n)d credits.", amount)
            messages.success(request, news % {"n": amount})
    return redirect("front" if request.POST.get("from") == "front" else "wallet")


@require_POST
def redeem(request: HttpRequest) -> HttpResponse:
    if player := player_of(request):
        typed = request.POST.get("code", "")[: codes.LONGEST_TYPED]
        try:
            amount = codes.redeem(player, typed, request.META.get("REMOTE_ADDR", ""))
        except Refusal as refused:
            messages.error(request, refused.message)
        else:
            news = ngettext("The code gave %(n)d credit.", "The code gave %(n)d credits.", amount)
            messages.success(request, news % {"n": amount})
    return redirect("wallet")


def _streak_days(daily: DailyStatus, tariff: Tariff) -> list[dict[str, Any]]:
    """A week of the streak that has today in it."""
    today = daily.streak if daily.claimed else daily.streak + 1
    first = max(1, today - STREAK_DAYS_SHOWN + 2)
    return [
        {
            "number": number,
            "amount": tariff.daily_reward(number - 1),
            "is_claimed": number <= daily.streak,
            "is_today": number == today,
        }
        for number in range(first, first + STREAK_DAYS_SHOWN)
    ]


urlpatterns = [
    path("wallet", wallet_page, name="wallet"),
    path("wallet/daily", claim, name="wallet-daily"),
    path("wallet/redeem", redeem, name="wallet-redeem"),
]
