"""A private event's viewing link, and who has opened it."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse

from accounts.models import Player
from tournaments.models.tournament import Tournament


def new_key() -> str:
    return secrets.token_urlsafe(16)


class ViewingLink(models.Model):
    """Changing it replaces the row, and its viewers go with the old one."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="viewing_link")
    key = models.CharField(max_length=32, default=new_key)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Viewing link of {self.tournament_id}"

    @property
    def url(self) -> str:
        path = reverse("viewing_link", args=[self.tournament_id, self.key])
        return f"{settings.GRIDLOCK_URL}{path}"


class Viewer(models.Model):
    link = models.ForeignKey(ViewingLink, models.CASCADE, "viewers")
    player = models.ForeignKey(Player, models.CASCADE, "+", db_index=False)

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["player", "link"], name="one_viewer_each")]

    def __str__(self) -> str:
        return f"Viewer {self.player_id}"
