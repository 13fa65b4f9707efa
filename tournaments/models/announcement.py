"""What a host says to an event's entrants."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from tournaments.models.tournament import Tournament


class Announcement(models.Model):
    tournament = models.ForeignKey(Tournament, models.PROTECT, "announcements")
    author = models.ForeignKey(Player, models.PROTECT, "+")
    text = models.TextField(_("announcement"))
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-id"]
        default_permissions = []

    def __str__(self) -> str:
        return self.text
