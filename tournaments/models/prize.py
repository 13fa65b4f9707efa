"""What an event pays."""

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from tournaments.models.entry import Entry
from tournaments.models.tournament import Tournament
from wallet import labels


class Prize(models.Model):
    """Paid at most once, and taken back at most once. A corrected result makes a new row."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("waiting")
        PAID = "paid", _("paid")
        TAKEN_BACK = "taken_back", _("taken back")

    tournament = models.ForeignKey(Tournament, models.PROTECT, "awards")
    entry = models.ForeignKey(Entry, models.PROTECT, "prizes", verbose_name=_("winner"))
    number = models.PositiveSmallIntegerField(_("prize"), help_text=_("1 is the first prize."))
    amount = models.PositiveIntegerField(_("credits"))
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.WAITING)
    held_by = models.CharField(max_length=32, blank=True, help_text=_("Why it waits."))
    due_at = models.DateTimeField(null=True, default=timezone.now)
    paid_to = models.ForeignKey(Player, models.PROTECT, "+", null=True, verbose_name=_("paid to"))
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("prize")
        verbose_name_plural = _("prizes")
        ordering = ["number", "id"]
        default_permissions = []
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "number"],
                condition=~Q(status="taken_back"),
                name="each_prize_is_given_once",
            )
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="prizes_due")
        ]

    def __str__(self) -> str:
        if self.is_share:
            return labels.SHARED_PRIZE % {"event": self.tournament}
        return labels.PRIZE % {"number": self.number, "event": self.tournament}

    @property
    def is_share(self) -> bool:
        """Level players split their prizes, so this is not the amount on the event's list."""
        return self.amount not in self.tournament.prizes[self.number - 1 : self.number]

    @property
    def key(self) -> str:
        return f"prize:{self.tournament_id}:{self.pk}"
