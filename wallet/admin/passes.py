"""One pass, as staff see and cancel it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin import ModelAdmin, SimpleListFilter
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.rights import staff_who_may
from common.errors import Refusal
from common.staff.admin_tools import ReasonForm
from wallet.models import Subscription, Wallet
from wallet.store.passes.cancellations import stop_passes, troubled_passes
from wallet.store.passes.held import CANCEL_PERMISSION, cancel_as_staff, live_passes, mark_reviewed

PERIODS_SHOWN = 12


class TroubledPassFilter(SimpleListFilter):
    title = gettext_lazy("passes")
    parameter_name = "passes"

    def lookups(self, request: HttpRequest, model_admin: ModelAdmin[Any]) -> list[tuple[str, str]]:
        return [("troubled", _("To look at"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Wallet]) -> QuerySet[Wallet]:
        holders = troubled_passes().values(holder=Coalesce("wallet__merged_into", "wallet"))
        return queryset.filter(pk__in=holders) if self.value() else queryset


class PassForm(ReasonForm):
    act = forms.ChoiceField(widget=forms.RadioSelect)

    def __init__(self, held: Subscription, data: Any) -> None:
        super().__init__(data)
        is_ours = held.is_sold_here and held.status != Subscription.Status.ENDED
        is_renewing = held.renews and held.status == Subscription.Status.ACTIVE
        self.offers = [
            (name, label)
            for name, label, is_offered in [
                ("stop", gettext_lazy("Stop its renewal"), is_ours and is_renewing),
                ("cancel", gettext_lazy("End it now"), is_ours),
                ("dismiss", gettext_lazy("Take it off the work queue"), held.needs_review),
            ]
            if is_offered
        ]
        self.fields["act"].choices = self.offers  # type: ignore[attr-defined]
        self.initial["act"] = self.offers[0][0] if len(self.offers) == 1 else None


def pass_page(wallets: ModelAdmin[Any], request: HttpRequest, pk: int) -> HttpResponse:
    staff = staff_who_may(request, CANCEL_PERMISSION)
    held = get_object_or_404(Subscription, pk=pk)
    wallet = held.wallet.holder
    form = PassForm(held, request.POST or None)
    if form.is_valid():
        act, reason = form.cleaned_data["act"], form.cleaned_data["reason"]
        try:
            if act == "dismiss":
                mark_reviewed(held, staff=staff)
            else:
                cancel_as_staff(held, staff=staff, at_once=act == "cancel")
                _tell_seller(request, held)
        except Refusal as refused:
            form.add_error(None, str(refused))
        else:
            wallets.log_change(request, wallet, f"Pass {held}, {act}: {reason}")
            return redirect("admin:wallet_wallet_pass", held.pk)
    context = {
        **wallets.admin_site.each_context(request),
        "opts": wallets.opts,
        "title": held.name,
        "held": held,
        "wallet": wallet,
        "others": [each for each in live_passes(wallet.pk) if each != held],
        "purchases": held.purchases.order_by("-bought_at")[:PERIODS_SHOWN],
        "form": form,
    }
    return TemplateResponse(request, "admin/wallet/pass.html", context)


def _tell_seller(request: HttpRequest, held: Subscription) -> None:
    stop_passes(Q(pk=held.pk))
    held.refresh_from_db()
    if held.is_stopping:
        message = _("%s has not confirmed it. We ask again each minute.")
        messages.warning(request, message % held.get_provider_display())
    else:
        messages.success(request, _("The pass will not be charged for again."))
