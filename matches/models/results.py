from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player


class Tally(models.Model):
    """A player's settled games of one kind. A house bot has too many to count at each visit."""

    player = models.ForeignKey(
        Player, on_delete=models.PROTECT, related_name="tallies", db_index=False
    )
    game_name = models.CharField(max_length=32)
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = []
        constraints = [
            models.UniqueConstraint(fields=["player", "game_name"], name="one_tally_per_game")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.game_name}"


class Split(models.Model):
    """The part of a tally that shares one thing. It changes only under that tally's lock."""

    class By(models.TextChoices):
        VERSION = "version", _("Version")
        OPPONENT = "opponent", _("Opponent")
        MAP = "map", _("Map")
        SEAT = "seat", _("Seat")
        ENDING = "ending", _("Ending")

    player = models.ForeignKey(
        Player, on_delete=models.PROTECT, related_name="splits", db_index=False
    )
    game_name = models.CharField(max_length=32)
    by = models.CharField(max_length=8, choices=By)
    value = models.TextField(blank=True)
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)

    opponent_name: str
    """Added by `splits_of`."""

    class Meta:
        default_permissions = []
        constraints = [
            models.UniqueConstraint(
                fields=["player", "game_name", "by", "value"], name="one_split_each"
            )
        ]
        indexes = [
            models.Index(fields=["player", "game_name", "by", "played"], name="largest_splits")
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.game_name}, by {self.by}"
