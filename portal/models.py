from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from wallet.models import AdSlot

LONGEST_PAGE = 100_000


class SitePage(models.Model):
    """A page whose words are the host's."""

    class Slug(models.TextChoices):
        TERMS = "terms", _("Terms of use")
        PRIVACY = "privacy", _("Privacy")
        REFUNDS = "refunds", _("Refund policy")
        CONTACT = "contact", _("Contact")

    slug = models.CharField(_("page"), max_length=16, choices=Slug, primary_key=True)
    text = models.TextField(
        _("text"),
        max_length=LONGEST_PAGE,
        help_text=_("Markdown, with no HTML. {email} stands for the site's address for mail."),
    )
    edited_at = models.DateTimeField(_("edited"), null=True, editable=False)

    class Meta:
        verbose_name = _("site page")
        verbose_name_plural = _("site pages")
        default_permissions = ["view", "change"]

    def __str__(self) -> str:
        return self.get_slug_display()

    def get_absolute_url(self) -> str:
        return reverse(self.slug)


class DailySum(models.Model):
    """One figure of one UTC day. Only `portal.figures.summing` writes these."""

    measure = models.CharField(max_length=16)
    is_test = models.BooleanField()
    day = models.DateField()
    subject = models.CharField(max_length=32, help_text=_("A store, a kind, a reason or the like."))
    product = models.PositiveBigIntegerField(help_text=_("Its id, or 0."))
    currency = models.CharField(max_length=3)
    value = models.BigIntegerField()

    class Meta:
        verbose_name = verbose_name_plural = _("owner's page")
        default_permissions = ["view"]
        constraints = [
            models.UniqueConstraint(
                fields=["measure", "is_test", "day", "subject", "product", "currency"],
                name="one_sum_per_line",
            )
        ]

    def __str__(self) -> str:
        return f"{self.measure} on {self.day}"


class Bookmark(models.Model):
    """How far an append-only table has been summed."""

    table = models.CharField(max_length=32, primary_key=True)
    last_id = models.BigIntegerField(default=0)
    gaps = models.JSONField(default=list, help_text=_("Lower ids that may yet be committed."))

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.table} to {self.last_id}"


class Change(models.Model):
    """A player, or an ad slot, whose part of the sums must be worked out again."""

    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    slot = models.ForeignKey(AdSlot, models.CASCADE, null=True, related_name="+")

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Change of {self.player_id or self.slot_id}"


class Share(models.Model):
    """What one payer, or one ad slot, has put in the sums, so that a change can replace it."""

    source = models.CharField(max_length=32, primary_key=True)
    lines = models.JSONField()

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.source


class ActiveDay(models.Model):
    """A UTC day on which a player made a move. It is read from the games' logs afterwards."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    day = models.DateField()

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="active_once_a_day")]

    def __str__(self) -> str:
        return f"{self.player_id} on {self.day}"
