from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from wallet.admin.single_row import SingleRowAdmin
from wallet.models import Tariff


@admin.register(Tariff)
class TariffAdmin(SingleRowAdmin):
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
