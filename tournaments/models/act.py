"""An event's log."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.db.append_only import AppendOnlyModel
from tournaments.models.tournament import Tournament


class Act(AppendOnlyModel):
    """Something that staff did to an event."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, "acts")
    actor = models.ForeignKey(Player, models.PROTECT, "+", null=True, verbose_name=_("by"))
    what = models.TextField(_("what"))
    reason = models.TextField(_("reason"), blank=True)
    at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("act")
        verbose_name_plural = _("log")
        ordering = ["-id"]
        default_permissions = []

    def __str__(self) -> str:
        return self.what
