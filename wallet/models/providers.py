"""What providers have told us."""

from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.db.append_only import AppendOnlyModel
from wallet.models.ledger import Wallet

STUCK_AFTER = timedelta(minutes=1)


class Provider(models.TextChoices):
    STRIPE = "stripe", "Stripe"
    REVENUECAT = "revenuecat", "RevenueCat"
    ADMOB = "admob", "AdMob"


class ProviderEventQuerySet(models.QuerySet["ProviderEvent"]):
    def unfinished(self) -> "ProviderEventQuerySet":
        return self.filter(status__in=["received", "waiting"])

    def stuck(self) -> "ProviderEventQuerySet":
        """Leaves out those that are being acted on at this moment."""
        fresh = Q(status="received", received_at__gt=timezone.now() - STUCK_AFTER)
        return self.unfinished().exclude(fresh)


class ProviderEvent(models.Model):
    """An authentic message. It is committed before anything is done about it."""

    class Status(models.TextChoices):
        RECEIVED = "received", _("not finished")
        WAITING = "waiting", _("waiting for staff")
        DONE = "done", _("done")
        DISMISSED = "dismissed", _("dismissed")

    provider = models.CharField(_("provider"), max_length=16, choices=Provider)
    event_id = models.CharField(_("provider's id"), max_length=255)
    type = models.CharField(_("type"), max_length=255, blank=True)
    body = models.BinaryField()
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.RECEIVED)
    note = models.TextField(_("outcome"), blank=True)
    wallet = models.ForeignKey(
        Wallet,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="events",
        verbose_name=_("wallet"),
    )
    received_at = models.DateTimeField(_("received"), default=timezone.now)

    objects = ProviderEventQuerySet.as_manager()

    class Meta:
        verbose_name = _("provider event")
        verbose_name_plural = _("provider events")
        default_permissions = ["view"]
        permissions = [("replay_providerevent", "Can replay or dismiss a provider event")]
        constraints = [
            models.UniqueConstraint(fields=["event_id", "provider"], name="one_row_per_event")
        ]
        indexes = [models.Index(fields=["status", "id"], name="events_by_status")]

    def __str__(self) -> str:
        return f"{self.get_provider_display()}: {self.type or self.event_id}"

    @property
    def is_finished(self) -> bool:
        return self.status in (self.Status.DONE, self.Status.DISMISSED)


class Payment(models.Model):
    """One thing paid for. News of it takes this row's lock, before any wallet's.

    It may have facts and no purchase: a refund can arrive first.
    """

    reference = models.CharField(
        max_length=300,
        unique=True,
        help_text=_("Stripe's invoice or payment intent; or store:environment:transaction."),
    )
    intent = models.CharField(_("payment intent"), max_length=255, blank=True, db_index=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.reference


class Fact(AppendOnlyModel):
    """Something that a provider said of a payment. Credits follow from the whole set of these."""

    class Kind(models.TextChoices):
        # Stripe's. The subject is a refund or a dispute.
        TOTAL_REFUNDED = "total_refunded"
        REFUND = "refund"
        REFUND_FAILED = "refund_failed"
        DISPUTED = "disputed"
        DISPUTE_LOST = "dispute_lost"
        DISPUTE_WON = "dispute_won"
        # RevenueCat's.
        REVOKED = "revoked"
        REINSTATED = "reinstated"
        CANCELLED = "cancelled"
        UNCANCELLED = "uncancelled"
        EXTENDED = "extended"
        BILLING_ISSUE = "billing_issue"
        EXPIRED = "expired"

    payment = models.ForeignKey(Payment, models.PROTECT, related_name="facts")
    kind = models.CharField(max_length=16, choices=Kind)
    at = models.DateTimeField(help_text=_("By the provider's clock."))
    subject = models.CharField(max_length=255, blank=True)
    cents = models.PositiveBigIntegerField(default=0)
    until = models.DateTimeField(null=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.kind} at {self.at}"


class Handover(AppendOnlyModel):
    """RevenueCat moved one player's app-store subscriptions to another."""

    source = models.ForeignKey(Wallet, models.PROTECT, related_name="+")
    target = models.ForeignKey(Wallet, models.PROTECT, related_name="+")
    at = models.DateTimeField()

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.source_id} to {self.target_id}"
