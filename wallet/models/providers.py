"""What providers have told us."""

from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from common.db.append_only import AppendOnlyModel
from wallet.models.ledger import Wallet
from wallet.registry import provider_choices

STUCK_AFTER = timedelta(minutes=1)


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

    provider = models.CharField(_("provider"), max_length=16, choices=provider_choices)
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
        help_text=_("The provider's name for it, which no other provider may use."),
    )
    intent = models.CharField(_("payment intent"), max_length=255, blank=True, db_index=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.reference


class Fact(AppendOnlyModel):
    """Something that a provider said of a payment. Credits follow from the whole set of these."""

    class Kind(models.TextChoices):
        # A seller's. The subject is a refund or a dispute.
        TOTAL_REFUNDED = "total_refunded"
        REFUND = "refund"
        REFUND_FAILED = "refund_failed"
        DISPUTED = "disputed"
        DISPUTE_LOST = "dispute_lost"
        DISPUTE_WON = "dispute_won"
        # An app store's. A suspension's subject is the status that the pass has meanwhile.
        REVOKED = "revoked"
        REINSTATED = "reinstated"
        CANCELLED = "cancelled"
        UNCANCELLED = "uncancelled"
        EXTENDED = "extended"
        BILLING_ISSUE = "billing_issue"
        EXPIRED = "expired"
        SUSPENDED = "suspended"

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
    """One player's app-store subscriptions moved to another: those of one store, if it is named.

    With no target, they moved to somebody who has not signed in.
    """

    source = models.ForeignKey(Wallet, models.PROTECT, related_name="+")
    target = models.ForeignKey(Wallet, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField()
    store = models.CharField(max_length=32, blank=True)
    is_sandbox = models.BooleanField(null=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.source_id} to {self.target_id}"


class ProviderFault(models.Model):
    """Why one kind of call to a provider last failed, in the provider's own words."""

    provider = models.CharField(max_length=16, choices=provider_choices)
    action = models.CharField(max_length=64)
    reason = models.TextField()
    at = models.DateTimeField()

    class Meta:
        default_permissions = []
        constraints = [
            models.UniqueConstraint(fields=["provider", "action"], name="one_fault_per_action")
        ]

    def __str__(self) -> str:
        return f"{self.get_provider_display()}: {self.action}"


class Reconciled(models.Model):
    """When a provider last answered a question, so that the next one reaches back that far."""

    provider = models.CharField(max_length=16, choices=provider_choices)
    subject = models.CharField(max_length=64)
    at = models.DateTimeField()

    class Meta:
        default_permissions = []
        constraints = [
            models.UniqueConstraint(fields=["provider", "subject"], name="one_time_per_subject")
        ]

    def __str__(self) -> str:
        return f"{self.provider}: {self.subject}"


class Outage(models.Model):
    """A time in which no provider could reach the site."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)
    ads_are_settled = models.BooleanField(default=False)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.began_at:%Y-%m-%d %H:%M:%S} to {self.ended_at:%Y-%m-%d %H:%M:%S} UTC"
