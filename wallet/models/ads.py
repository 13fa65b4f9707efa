import secrets
from datetime import datetime, timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from wallet.models.ledger import Transfer, Wallet

SLOT_LIFETIME = timedelta(minutes=15)


def new_token() -> str:
    return secrets.token_hex(16)


class AdSlot(models.Model):
    """Leave to show one rewarded ad. Changed only under the lock of its wallet's holder."""

    class Status(models.TextChoices):
        RESERVED = "reserved", _("reserved")
        GRANTED = "granted", _("granted")
        LAPSED = "lapsed", _("lapsed")
        RELEASED = "released", _("released")

    class Reason(models.TextChoices):
        """Why an app gave a slot up."""

        NO_FILL = "no_fill", _("no ad was available")
        LOAD_FAILED = "load_failed", _("the ad failed to load")
        SHOW_FAILED = "show_failed", _("the ad failed to play")
        CLOSED_EARLY = "closed_early", _("the player closed it early")
        OTHER = "other", _("another reason")

    token = models.CharField(max_length=32, unique=True, default=new_token)
    wallet = models.ForeignKey(Wallet, models.PROTECT, related_name="ad_slots", db_index=False)
    day = models.DateField()
    key = models.CharField(_("idempotency key"), max_length=255, blank=True)
    reserved_at = models.DateTimeField()
    is_released = models.BooleanField(default=False)
    release_reason = models.CharField(
        max_length=16, choices=Reason, blank=True, default="", db_default=""
    )
    is_test = models.BooleanField(default=False, db_default=False)
    transfer = models.OneToOneField(Transfer, models.PROTECT, null=True, related_name="ad_slot")
    cap = models.PositiveSmallIntegerField(default=0, help_text=_("Ads a day, when it was paid."))

    class Meta:
        default_permissions = []
        indexes = [
            models.Index(fields=["wallet", "day"], name="ad_slots_by_day"),
            models.Index(fields=["reserved_at"], name="ad_slots_by_time"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["wallet", "key"], condition=~Q(key=""), name="one_slot_per_key"
            )
        ]

    def __str__(self) -> str:
        return f"Ad slot {self.pk}"

    @property
    def expires_at(self) -> datetime:
        return self.reserved_at + SLOT_LIFETIME

    @property
    def status(self) -> "AdSlot.Status":
        if self.transfer_id:
            return self.Status.GRANTED
        if self.is_released:
            return self.Status.RELEASED
        return self.Status.RESERVED if timezone.now() < self.expires_at else self.Status.LAPSED


class AdKeys(models.Model):
    """Google's public keys as last fetched from one address, for every process to share."""

    url = models.CharField(max_length=500, primary_key=True)
    keys = models.JSONField(help_text=_("Base64 of each key, by its id."))
    fetched_at = models.DateTimeField()
    missed_at = models.DateTimeField(
        null=True, help_text=_("When an unknown id last led to a fetch.")
    )

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.url
