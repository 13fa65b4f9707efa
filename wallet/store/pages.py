from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.credentials.identity import player_of, signed_in
from accounts.models import Player
from common.errors import Refusal
from common.web import rate_limits
from wallet.ledger.wallets import wallet_of, with_merged
from wallet.models import Order, Product
from wallet.registry import ad_provider, providers
from wallet.store import records
from wallet.store.buying import checkout
from wallet.store.buying.receipts import receipt_behind
from wallet.store.buying.testers import seller_for
from wallet.store.incoming.reconciling import check_order
from wallet.store.passes.cancellations import stop_passes
from wallet.store.passes.held import cancel_own_pass, own_pass
from wallet.store.refund_requests import LONGEST_REASON, ask_for_refund, usage_of
from wallet.store.wording import news_of, standing_on_a_page

PURCHASES_SHOWN = 5


class RefundRequestForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("What went wrong?"),
        max_length=LONGEST_REASON,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )


def store_context(player: Player, cursor: str | None) -> dict[str, Any]:
    """The store's part of the wallet page."""
    seller, why_closed = None, ""
    try:
        seller = seller_for(wallet_of(player))
    except Refusal as refused:
        why_closed = str(refused)
    reporters = [each for each in providers().values() if each.reports_purchases]
    return {
        "products": Product.objects.filter(is_on_sale=True),
        "why_closed": why_closed,
        "apps_are_on": any(each.is_on() and not each.as_seller() for each in reporters),
        "ads_are_on": ad_provider() is not None,
        "has_billing": seller is not None and bool(checkout.customer_of(player.pk, seller)),
        "purchases": records.purchases_of(player, cursor, PURCHASES_SHOWN),
        "unpaid_orders": [] if cursor else records.unpaid_orders(player.pk),
    }


@require_POST
@login_required(redirect_field_name=None)
def buy(request: HttpRequest) -> HttpResponse:
    code = request.POST.get("product", "").replace("\0", "")
    return _off_to_seller(request, lambda: checkout.start_checkout(signed_in(request), code))


@require_POST
@login_required(redirect_field_name=None)
def billing(request: HttpRequest) -> HttpResponse:
    return _off_to_seller(request, lambda: checkout.open_billing_portal(signed_in(request)))


def _off_to_seller(request: HttpRequest, address: Callable[[], str]) -> HttpResponse:
    try:
        return HttpResponseRedirect(address(), status=303)
    except Refusal as refused:
        messages.error(request, refused.message)
        return redirect("wallet")


@require_safe
@never_cache
def back_from_checkout(request: HttpRequest, order_id: str) -> HttpResponse:
    """Coming here proves nothing: we ask the seller. An app's buyer may not be signed in here."""
    order = get_object_or_404(Order, pk=order_id)
    if order.status in (Order.Status.OPEN, Order.Status.PENDING):
        with suppress(Refusal):
            checkout.count_provider_call(order.wallet_id)
            check_order(order)
        order.refresh_from_db()
    player = player_of(request)
    if player is None or order.wallet_id not in with_merged(player.pk):
        return render(request, "wallet/back_from_checkout.html")
    messages.add_message(request, *news_of(order))
    return redirect("wallet")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def cancel_pass(request: HttpRequest, pass_id: str) -> HttpResponse:
    player = signed_in(request)
    held = own_pass(player, pass_id)
    if request.method != "POST":
        return render(request, "wallet/cancel_pass.html", {"held": held})
    checkout.count_provider_call(player.pk)
    stop_passes(Q(pk=cancel_own_pass(player, pass_id).pk))
    held.refresh_from_db()
    level = messages.INFO if held.is_stopping else messages.SUCCESS
    messages.add_message(request, level, format_html("{}. {}", held.name, standing_on_a_page(held)))
    return redirect("wallet")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def purchase_page(request: HttpRequest, purchase_id: str) -> HttpResponse:
    player = signed_in(request)
    is_own = records.purchases_in(player.pk).filter(pk=purchase_id).exists()
    if not is_own and player.has_perm("wallet.view_purchase"):
        # The admin shows a player's history with the player's own links.
        return redirect("admin:wallet_purchase_change", purchase_id)
    purchase = records.find_purchase(player, purchase_id)
    form = RefundRequestForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            ask_for_refund(player, purchase_id, form.cleaned_data["reason"])
            messages.success(request, _("We have your request, and will e-mail you the decision."))
        except Refusal as refused:
            messages.info(request, refused.message)
        return redirect(purchase)
    context = {"purchase": purchase, "usage": usage_of(purchase), "form": form}
    return render(request, "wallet/purchase.html", context)


@require_safe
@never_cache
def receipt(request: HttpRequest, token: str) -> HttpResponse:
    rate_limits.limit(f"receipts:{token[:80]}", checkout.CALLS)
    return HttpResponseRedirect(receipt_behind(token))


urlpatterns = [
    path("wallet/checkout", buy, name="checkout"),
    path("wallet/billing", billing, name="billing"),
    path("wallet/orders/<slug:order_id>", back_from_checkout, name="order"),
    path("wallet/passes/<slug:pass_id>/cancel", cancel_pass, name="cancel-pass"),
    path("wallet/purchases/<slug:purchase_id>", purchase_page, name="purchase"),
    path("wallet/receipts/<str:token>", receipt, name="receipt"),
]
