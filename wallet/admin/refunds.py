"""Reviewing a refund request."""

from decimal import Decimal
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.identity import player_of
from common.errors import Refusal
from wallet.admin.searching import MoneyList
from wallet.models import RefundRequest
from wallet.store import errands, refund_requests
from wallet.store.calls import ProviderDown
from wallet.store.money import dollars
from wallet.store.records import purchases_in
from wallet.store.refund_requests import Usage, usage_of

EARLIER_SHOWN = 20


class DecisionForm(forms.Form):
    how_much = forms.ChoiceField(widget=forms.RadioSelect, initial="unspent")
    amount = forms.DecimalField(
        widget=forms.NumberInput({"aria-label": gettext_lazy("Another amount, in dollars")}),
        required=False,
        min_value=Decimal("0.01"),
        max_digits=9,
        decimal_places=2,
    )
    cancel_pass = forms.BooleanField(
        label=gettext_lazy("Cancel the pass too"), required=False, initial=True
    )
    note = forms.CharField(
        label=gettext_lazy("Reason, which the player is sent"),
        max_length=refund_requests.LONGEST_REASON,
        widget=forms.Textarea({"rows": 2}),
    )
    debt_seen = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, usage: Usage, data: dict[str, Any] | None) -> None:
        super().__init__(data)
        self.usage = usage
        self.offers = {"unspent": usage.unspent_cents, "all": usage.purchase.refundable_cents}
        self.fields["how_much"].choices = [  # type: ignore[attr-defined]
            ("unspent", _("The unspent share: %s") % self._effect(self.offers["unspent"])),
            ("all", _("All of it: %s") % self._effect(self.offers["all"])),
            ("amount", _("Another amount")),
        ]

    def _effect(self, cents: int) -> str:
        if cents == 0:
            return _("nothing")
        figures = {
            "price": dollars(cents),
            "credits": self.usage.credits_for(cents),
            "others": self.usage.shortfall_for(cents) - self.usage.debt_for(cents),
            "debt": self.usage.debt_for(cents),
        }
        parts = [_("%(price)s, taking back %(credits)d credits")]
        parts += (
            [_("%(others)d of them from the player's other credits")] if figures["others"] else []
        )
        parts += [_("leaving a debt of %(debt)d")] if figures["debt"] else []
        return ", ".join(parts) % figures

    def clean(self) -> None:
        if "decline" in self.data or self.errors:
            return
        given = self.cleaned_data
        if (given["how_much"] == "amount") != (given["amount"] is not None):
            raise forms.ValidationError(_("Choose “Another amount” and fill it in, or do neither."))
        cents = given["cents"] = self.offers.get(
            given["how_much"], int((given["amount"] or 0) * 100)
        )
        debt = self.usage.debt_for(cents)
        if debt > (given["debt_seen"] or 0):
            self.data = {**self.data, "debt_seen": debt}
            raise forms.ValidationError(
                _("That is %s. Press Refund again to go ahead.") % self._effect(cents)
            )


@admin.register(RefundRequest)
class RefundRequestAdmin(MoneyList):
    wallet_field = "purchase__wallet"
    list_display = ["__str__", "created_at", "status", "decided_by"]
    list_select_related = ["purchase__wallet__player", "purchase__product", "decided_by"]
    list_filter = ["status"]
    ordering = ["-created_at"]
    search_fields = ["id", "purchase__id"]

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **options: Any
    ) -> HttpResponse:
        may_decide = request.user.has_perm("wallet.decide_refundrequest")
        is_deciding = request.method == "POST"
        if not (may_decide if is_deciding else self.has_view_permission(request)):
            raise PermissionDenied
        asked = get_object_or_404(RefundRequest, pk=object_id)
        usage = usage_of(asked.purchase)
        form = DecisionForm(usage, request.POST.dict() if is_deciding else None)
        # A second click, or "Send again", only finishes what was decided.
        if is_deciding and (
            asked.status != RefundRequest.Status.OPEN or self._decide(request, asked, form)
        ):
            self._carry_out(request, asked)
            return redirect("admin:wallet_refundrequest_change", asked.pk)
        theirs = purchases_in(asked.purchase.lot.wallet_id).exclude(pk=asked.purchase_id)
        troubled = theirs.exclude(status="paid", refund_requests=None).order_by("-bought_at")
        context = {
            **self.admin_site.each_context(request),
            "opts": self.opts,
            "title": _("Refund request"),
            "asked": asked,
            "purchase": asked.purchase,
            "wallet": asked.purchase.lot.wallet,
            "usage": usage,
            "form": form,
            "may_decide": may_decide,
            "earlier_requests": asked.purchase.refund_requests.exclude(pk=asked.pk),
            "earlier": troubled[:EARLIER_SHOWN],
        }
        return TemplateResponse(request, "admin/wallet/refundrequest/review.html", context)

    def _decide(self, request: HttpRequest, asked: RefundRequest, form: DecisionForm) -> bool:
        if not form.is_valid():
            return False
        given, staff = form.cleaned_data, player_of(request)
        try:
            if "decline" in form.data:
                refund_requests.decline(asked, staff=staff, note=given["note"])
                self.log_change(request, asked, f"Declined: {given['note']}")
            else:
                refund_requests.approve(
                    asked,
                    given["cents"],
                    staff=staff,
                    note=given["note"],
                    cancel_pass=given["cancel_pass"],
                )
                self.log_change(
                    request, asked, f"Approved {dollars(given['cents'])}: {given['note']}"
                )
        except Refusal as refused:
            form.add_error(None, refused.message)
            return refused.code == "already_decided"
        return True

    def _carry_out(self, request: HttpRequest, asked: RefundRequest) -> None:
        seller = asked.purchase.get_provider_display()
        try:
            errands.carry_out(asked)
        except ProviderDown:
            message = (
                _("%s did not answer. We ask again each minute, and refund only once.") % seller
            )
            self.message_user(request, message, messages.WARNING)
            return
        asked.refresh_from_db()
        if asked.status == RefundRequest.Status.OPEN:
            self.message_user(request, _("%s made no refund.") % seller, messages.ERROR)
        else:
            self.message_user(request, _("The request is %s.") % asked.get_status_display())
