from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from wallet.models import Tariff


@admin.register(Tariff)
class TariffAdmin(admin.ModelAdmin[Tariff]):
    fieldsets = [
        (
            _("Prices"),
            {
                "description": _("In credits. A match keeps the prices it began with."),
                "fields": ["utility_price", "tactical_price", "spectacle_price"],
            },
        ),
        (
            _("Rewards"),
            {
                "description": _("Credits already granted keep their expiry."),
                "fields": [
                    "sign_up_bonus",
                    "daily_base",
                    "daily_step",
                    "daily_most",
                    "ad_reward",
                    "ads_per_day",
                    "earned_lifetime_days",
                ],
            },
        ),
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one row, so the list is its form."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        return redirect("admin:wallet_tariff_change", Tariff.objects.get_or_create(pk=1)[0].pk)

    def construct_change_message(
        self, request: HttpRequest, form: Any, formsets: Any, add: bool = False
    ) -> Any:
        """Django would log which figures changed, but not from what to what."""
        return "; ".join(
            f"{form[name].label}: {form.initial[name]} → {form.cleaned_data[name]}"
            for name in form.changed_data
        )
