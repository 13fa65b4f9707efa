from datetime import timedelta

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


def _figure(
    name: StrOrPromise, default: int, least: int = 1, most: int = 1000
) -> "models.PositiveIntegerField[int, int]":
    bounds = [MinValueValidator(least), MaxValueValidator(most)]
    return models.PositiveIntegerField(name, default=default, validators=bounds)


class Tariff(models.Model):
    """The figures that staff edit. There is one row; until it is made, the defaults hold."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    utility_price = _figure(_("utility special"), 5)
    tactical_price = _figure(_("tactical special"), 10)
    spectacle_price = _figure(_("spectacle special"), 20)
    sign_up_bonus = _figure(_("sign-up bonus"), 50, least=0, most=10_000)
    daily_base = _figure(_("daily reward"), 10)
    daily_step = _figure(_("extra for each day of a streak"), 2, least=0)
    daily_most = _figure(_("largest daily reward"), 20)
    ad_reward = _figure(_("rewarded ad"), 5)
    ads_per_day = _figure(_("rewarded ads a day"), 6, least=0, most=100)
    earned_lifetime_days = _figure(_("days that earned credits last"), 90, most=3650)

    class Meta:
        verbose_name = verbose_name_plural = _("prices and rewards")
        default_permissions = ["view", "change"]
        constraints = [
            models.CheckConstraint(condition=Q(id=1), name="one_tariff"),
            models.CheckConstraint(
                condition=Q(daily_most__gte=F("daily_base")),
                name="daily_cap_covers_the_base",
                violation_error_message=_("The largest daily reward is below the daily reward."),
            ),
        ]

    def __str__(self) -> str:
        return str(_("Prices and rewards"))

    @classmethod
    def current(cls) -> "Tariff":
        return cls.objects.first() or cls()

    @property
    def special_prices(self) -> dict[str, int]:
        return {
            "utility": self.utility_price,
            "tactical": self.tactical_price,
            "spectacle": self.spectacle_price,
        }

    @property
    def earned_lifetime(self) -> timedelta:
        return timedelta(days=self.earned_lifetime_days)

    def daily_reward(self, streak_before: int) -> int:
        return min(self.daily_base + self.daily_step * streak_before, self.daily_most)
