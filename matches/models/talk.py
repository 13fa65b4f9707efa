"""What passes between a game's players, beside their moves."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.db.append_only import AppendOnlyModel
from matches.models.games import Game, Seat
from toolkit.shapes import DrawStep


class DrawOffer(AppendOnlyModel):
    """The part of a game's log that has offers and answers. A move that declines is only a move."""

    class Kind(models.TextChoices):
        OFFER = "offer"
        ACCEPT = "accept"
        DECLINE = "decline"
        WITHDRAW = "withdraw"

    game = models.ForeignKey(Game, on_delete=models.PROTECT, related_name="draw_offers")
    seat = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=8, choices=Kind)
    action_count = models.PositiveIntegerField()
    turn_number = models.PositiveIntegerField()
    at = models.DateTimeField()

    class Meta:
        ordering = ["id"]
        default_permissions = []

    def __str__(self) -> str:
        return f"Draw {self.kind} after action {self.action_count} of {self.game_id}"

    def as_json(self) -> DrawStep:
        return {"type": str(self.kind), "seat": self.seat, "actionCount": self.action_count}


class Phrase(models.Model):
    """One reader's copy of a set phrase. Its speaker has one too."""

    class Key(models.TextChoices):
        HELLO = "hello", _("Hello")
        GOOD_LUCK = "good_luck", _("Good luck")
        NICE_MOVE = "nice_move", _("Nice move")
        OOPS = "oops", _("Oops")
        BACK_SOON = "back_soon", _("Back soon")
        THANKS = "thanks", _("Thanks")
        WELL_PLAYED = "well_played", _("Well played")
        GOOD_GAME = "good_game", _("Good game")

    speaker = models.ForeignKey(Seat, on_delete=models.PROTECT, related_name="+")
    reader = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+", db_index=False)
    key = models.CharField(max_length=16, choices=Key)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = []
        indexes = [models.Index(fields=["reader", "at"], name="latest_phrases")]

    def __str__(self) -> str:
        return f"{self.key} for {self.reader_id}"
