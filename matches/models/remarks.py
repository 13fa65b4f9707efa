from django.db import models
from django.utils.translation import gettext_lazy as _

from matches.models.games import Seat


class Remark(models.Model):
    """What came with an action. It stands apart: no turn reads it, and it can be erased."""

    seat = models.ForeignKey(Seat, on_delete=models.PROTECT, related_name="remarks", db_index=False)
    number = models.PositiveIntegerField(help_text=_("Its action's."))
    reasoning = models.TextField(blank=True)
    usage = models.JSONField(null=True)
    is_live = models.BooleanField(help_text=_("Its agent had set reasonLive when it moved."))

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["seat", "number"], name="one_remark_each")]

    def __str__(self) -> str:
        return f"Remark on action {self.number}"
