"""Reviewing a refund request, and refunding a purchase without one."""

from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from accounts.credentials.identity import player_of
from accounts.rights import staff_who_may
from common.errors import Refusal
from wallet.admin.refund_form import DecisionForm, NewRefundForm
from wallet.admin.searching import MoneyList
from wallet.models import Purchase, RefundRequest
from wallet.store import errands, refund_requests
from wallet.store.calls import ProviderDown
from wallet.store.money import dollars
from wallet.store.records import purchases_in
from wallet.store.refund_requests import REFUND_PERMISSION, usage_of

EARLIER_SHOWN = 20
REVIEW = "admin:wallet_refundrequest_change"


@admin.register(RefundRequest)
class RefundRequestAdmin(MoneyList):
    wallet_field = "purchase__wallet"
    list_display = ["__str__", "created_at", "status", "decided_by"]
    list_select_related = ["purchase__wallet__player", "decided_by"]
    list_filter = ["status"]
    ordering = ["-created_at"]
    search_fields = ["id", "purchase__id"]

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.start_view)
        starting = path("start/<slug:purchase_id>/", view, name="wallet_refundrequest_start")
        return [starting, *super().get_urls()]

    def start_view(self, request: HttpRequest, purchase_id: str) -> HttpResponse:
        staff = staff_who_may(request, REFUND_PERMISSION)
        # It is read before its requests, so a click that finds it refunded finds the request too.
        purchase = get_object_or_404(Purchase, pk=purchase_id)
        form = NewRefundForm(usage_of(purchase), request.POST.dict() or None)
        for asked in purchase.refund_requests.all():
            if asked.pk == request.POST.get("token"):
                return self._carry_out(request, asked)
            if asked.is_undecided:
                note = _("This purchase has a request already. Decide that one.")
                self.message_user(request, note, messages.WARNING)
                return redirect(REVIEW, asked.pk)
        if form.is_valid():
            given = form.cleaned_data
            try:
                with transaction.atomic():
                    asked, is_new = refund_requests.open_for_staff(purchase, given["token"], staff)
                    if is_new:
                        self._approve(request, asked, form)
                return self._carry_out(request, asked)
            except Refusal as refused:
                form = self._ask_again(request, form, refused)
        return self._page(request, form, None)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **options: Any
    ) -> HttpResponse:
        is_deciding = request.method == "POST"
        may_decide = request.user.has_perm(REFUND_PERMISSION)
        if not (may_decide if is_deciding else self.has_view_permission(request)):
            raise PermissionDenied
        asked = get_object_or_404(RefundRequest, pk=object_id)
        data = request.POST.dict() if is_deciding else None
        form = DecisionForm(usage_of(asked.purchase), data)
        # A second click, or "Send again", only finishes what was decided.
        if is_deciding and asked.status != RefundRequest.Status.OPEN:
            return self._carry_out(request, asked)
        if form.is_valid():
            try:
                (self._decline if "decline" in form.data else self._approve)(request, asked, form)
                return self._carry_out(request, asked)
            except Refusal as refused:
                if refused.code == "already_decided":
                    return self._carry_out(request, asked)
                form = self._ask_again(request, form, refused)
        return self._page(request, form, asked)

    def _ask_again(self, request: HttpRequest, form: Any, refused: Refusal) -> Any:
        """With the figures as they are now."""
        purchase = Purchase.objects.get(pk=form.usage.purchase.pk)
        form = type(form)(usage_of(purchase), request.POST.dict())
        if form.is_valid():
            form.add_error(None, str(refused))
        return form

    def _page(
        self, request: HttpRequest, form: DecisionForm, asked: RefundRequest | None
    ) -> HttpResponse:
        purchase = form.usage.purchase
        theirs = purchases_in(purchase.lot.wallet_id).exclude(pk=purchase.pk)
        troubled = theirs.exclude(status="paid", refund_requests=None).order_by("-bought_at")
        context = {
            **self.admin_site.each_context(request),
            "opts": self.opts,
            "title": _("Refund request") if asked and not asked.is_from_staff else _("Refund"),
            "asked": asked,
            "purchase": purchase,
            "wallet": purchase.lot.wallet,
            "usage": form.usage,
            "form": form,
            "may_decide": request.user.has_perm(REFUND_PERMISSION),
            "earlier_requests": [each for each in purchase.refund_requests.all() if each != asked],
            "earlier": troubled[:EARLIER_SHOWN],
        }
        return TemplateResponse(request, "admin/wallet/refundrequest/review.html", context)

    @transaction.atomic
    def _decline(self, request: HttpRequest, asked: RefundRequest, form: DecisionForm) -> None:
        note = form.cleaned_data["note"]
        refund_requests.decline(asked, staff=player_of(request), note=note)
        self.log_change(request, asked, f"Declined: {note}")

    @transaction.atomic
    def _approve(self, request: HttpRequest, asked: RefundRequest, form: DecisionForm) -> None:
        given = form.cleaned_data
        refund_requests.approve(
            asked,
            given["cents"],
            staff=player_of(request),
            note=given["note"],
            cancel_pass=given["cancel_pass"],
            seen=form.seen,
        )
        self.log_change(request, asked, f"Approved {dollars(given['cents'])}: {given['note']}")

    def _carry_out(self, request: HttpRequest, asked: RefundRequest) -> HttpResponse:
        seller = asked.purchase.get_provider_display()
        try:
            errands.carry_out(asked)
        except ProviderDown:
            message = _("%s did not answer. We ask again each minute, and refund only once.")
            self.message_user(request, message % seller, messages.WARNING)
        except Refusal as refused:
            self.message_user(request, str(refused), messages.ERROR)
        else:
            asked.refresh_from_db()
            if asked.status == RefundRequest.Status.OPEN:
                self.message_user(request, _("%s made no refund.") % seller, messages.ERROR)
            else:
                self.message_user(request, _("The request is %s.") % asked.get_status_display())
        return redirect(REVIEW, asked.pk)
