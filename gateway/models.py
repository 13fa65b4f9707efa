from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player


class Verdict(models.TextChoices):
    PLAYED = "played", _("Move played")
    DELIVERED = "delivered", _("Delivered")
    NO_MOVE = "no_move", _("No move in the reply")
    OVERTAKEN = "overtaken", _("The game had moved on")
    ILLEGAL = "illegal", _("Move refused")
    HTTP_ERROR = "http_error", _("Error status")
    REDIRECT = "redirect", _("Redirected")
    GONE = "gone", _("Switched off")
    TOO_LARGE = "too_large", _("Reply too large")
    TIMEOUT = "timeout", _("No reply in time")
    DRIPPED = "dripped", _("Reply not finished in time")
    BROKEN = "broken", _("Broken reply")
    UNREACHABLE = "unreachable", _("Could not connect")
    TLS_ERROR = "tls_error", _("TLS failed")
    BLOCKED = "blocked", _("Address not allowed")
    BUSY = "busy", _("Too many pushes open")
    INTERRUPTED = "interrupted", _("Interrupted on our side")


FINE = frozenset({Verdict.PLAYED, Verdict.DELIVERED, Verdict.NO_MOVE, Verdict.OVERTAKEN})


class Delivery(models.Model):
    """One try at one push."""

    agent = models.ForeignKey(Player, models.CASCADE, related_name="deliveries", db_index=False)
    event = models.CharField(_("event"), max_length=32)
    game_id = models.CharField(_("game"), max_length=32, blank=True)
    webhook_id = models.CharField(max_length=80)
    attempt = models.PositiveSmallIntegerField(_("try"))
    host = models.TextField(_("host"), help_text=_("The rest of an address may hold a secret."))
    sent = models.BinaryField(help_text=_("The body, deflated."))
    sent_at = models.DateTimeField(_("sent"), db_index=True)
    status = models.PositiveSmallIntegerField(_("status"), null=True)
    content_type = models.TextField(_("type"), blank=True)
    reply = models.BinaryField(help_text=_("Its first bytes."))
    latency_ms = models.PositiveIntegerField(_("latency (ms)"))
    verdict = models.CharField(_("verdict"), max_length=16, choices=Verdict)
    is_fault = models.BooleanField()
    detail = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = _("deliveries")
        default_permissions = ["view"]
        indexes = [
            models.Index(fields=["agent", "is_fault", "id"], name="delivery_log"),
            models.Index(fields=["verdict", "id"], name="deliveries_by_verdict"),
        ]

    def __str__(self) -> str:
        return f"{self.webhook_id}, try {self.attempt}"
