from functools import partial
from typing import Any
from uuid import uuid4

from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.credentials.identity import player_of
from accounts.rights import staff_who_may
from accounts.search import ids_matching
from common.db.paging import page_of
from common.errors import Refusal
from common.staff.admin_tools import (
    LargeTableAdmin,
    ReadOnly,
    ReasonForm,
    WithActs,
    action_form_page,
)
from wallet.admin.outages import outage_page
from wallet.admin.passes import TroubledPassFilter, pass_page
from wallet.admin.whereabouts import whereabouts
from wallet.ledger.adjusting import adjust
from wallet.ledger.balances import buckets_in, with_spendable
from wallet.ledger.posting import MOST_CREDITS_AT_ONCE, KeyReused
from wallet.ledger.wallets import mark_tester, wallets_known_as
from wallet.models import Bucket, Wallet
from wallet.wording import WORDING_READS

ADJUST_PERMISSION = "wallet.adjust_wallet"
LOTS_SHOWN_PER_BUCKET = 20


class AdjustmentForm(ReasonForm):
    # Made when the form is shown, so that sending one form twice is one adjustment.
    token = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    amount = forms.IntegerField(
        label=_("Amount"),
        min_value=-MOST_CREDITS_AT_ONCE,
        max_value=MOST_CREDITS_AT_ONCE,
        help_text=_("Plus adds credits. Minus takes them from the bucket."),
    )
    bucket = forms.TypedChoiceField(
        label=_("Bucket"), choices=Bucket.choices, coerce=Bucket, initial=Bucket.EARNED
    )
    expires_at = forms.DateTimeField(
        label=_("Expires (UTC)"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}),
        help_text=_(
            "Only when adding. Subscription credits need it, earned ones get the usual lifetime "
            "without it, and purchased ones never expire."
        ),
    )
    field_order = ["amount", "bucket", "expires_at", "reason"]


class TesterForm(ReasonForm):
    is_tester = forms.BooleanField(label=_("Tester"), required=False)
    field_order = ["is_tester", "reason"]


@admin.register(Wallet)
class WalletAdmin(ReadOnly, WithActs, LargeTableAdmin):
    acts = ("adjust", "tester")
    id_converter = "slug"
    list_display = ["player", "email", "balance", "debt", "is_tester"]
    list_filter = ["is_tester", TroubledPassFilter]
    linked_by = ["passes"]
    ordering = ["-player__date_joined"]
    search_fields = ["player__username"]
    search_help_text = _("A player's id, app user id, e-mail address, or the start of their name.")
    fields = [
        "player",
        "email",
        "balance",
        "debt",
        "daily_claimed_on",
        "daily_streak",
        "app_user_id",
        "is_tester",
    ]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [
            *self.fields,
            *(name for name in ("merged_into", "closed_at") if getattr(obj, name, None)),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Wallet]:
        return with_spendable(super().get_queryset(request).select_related("player"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Wallet], search_term: str
    ) -> tuple[QuerySet[Wallet], bool]:
        if known := wallets_known_as([search_term.strip()]):
            return queryset.filter(pk=known[0].pk), False
        if search_term:
            queryset = queryset.filter(player__in=ids_matching(request, search_term))
        return queryset, False

    @admin.display(description=_("E-mail"))
    def email(self, wallet: Wallet) -> str:
        return wallet.player.email

    @admin.display(description=_("Balance"))
    def balance(self, wallet: Wallet) -> int:
        return sum(buckets_in(wallet).values())

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        wallet: Wallet = context["original"]
        held, now = buckets_in(wallet), timezone.now()
        lots = wallet.lots.select_related("source")
        context["buckets"] = [
            (bucket.label, held[bucket], lots.spendable(bucket, now)[:LOTS_SHOWN_PER_BUCKET])
            for bucket in Bucket
        ]
        transfers = wallet.transfers.select_related(*WORDING_READS)
        context["history"] = page_of(transfers, request.GET.get("cursor"))
        context |= whereabouts(wallet)
        context["may_adjust"] = request.user.has_perm(ADJUST_PERMISSION)
        return super().render_change_form(request, context, *args, **options)

    def get_urls(self) -> list[URLPattern]:
        held, outage = (
            self.admin_site.admin_view(partial(page, self)) for page in (pass_page, outage_page)
        )
        return [
            path("passes/<int:pk>/", held, name="wallet_wallet_pass"),
            path("outages/<int:pk>/", outage, name="wallet_wallet_outage"),
            *super().get_urls(),
        ]

    def tester_view(self, request: HttpRequest, row_id: str) -> HttpResponse:
        staff_who_may(request, "wallet.mark_tester")
        wallet = get_object_or_404(Wallet, pk=row_id)
        form = TesterForm(request.POST or None, initial={"is_tester": not wallet.is_tester})
        if not form.is_valid():
            note = _("A tester's sandbox purchases, which cost nothing, grant real credits.")
            return action_form_page(self, request, wallet, form, str(_("Save")), str(note))
        mark_tester(wallet, form.cleaned_data["is_tester"])
        self.log_change(
            request, wallet, "Tester: {is_tester} ({reason})".format(**form.cleaned_data)
        )
        return redirect("admin:wallet_wallet_change", wallet.pk)

    def adjust_view(self, request: HttpRequest, row_id: str) -> HttpResponse:
        staff_who_may(request, ADJUST_PERMISSION)
        wallet = get_object_or_404(self.get_queryset(request), pk=row_id)
        form = AdjustmentForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                self._adjust(request, wallet, **form.cleaned_data)
            except KeyReused:
                form = AdjustmentForm({**request.POST.dict(), "token": uuid4()})
                form.add_error(
                    None, _("This form has already made one adjustment. Send it again for another.")
                )
            except Refusal as refused:
                form.add_error(None, refused.message)
            else:
                return redirect("admin:wallet_wallet_change", wallet.pk)
        note = _(
            "%(name)s has %(subscription)d subscription, %(earned)d earned and %(purchased)d "
            "purchased credits, and will see the reason in their history."
        ) % {"name": wallet, **buckets_in(wallet)}
        return action_form_page(self, request, wallet, form, str(_("Adjust")), note)

    @transaction.atomic
    def _adjust(self, request: HttpRequest, wallet: Wallet, token: object, **terms: Any) -> None:
        key = f"adjustment:{token}"
        if transfer := adjust(wallet.player, key=key, staff=player_of(request), **terms):
            self.log_change(request, wallet, f"{transfer} ({terms['bucket']})")
            self.message_user(request, str(transfer), messages.SUCCESS)
        else:
            self.message_user(request, _("That adjustment is made, and was not repeated."))
