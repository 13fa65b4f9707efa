from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.db.ids import ID_LENGTH, new_id
from ratings.scoring import elo


class Puzzle(models.Model):
    """It holds its own position and solution, so no later change of bots or rules can spoil it."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id, editable=False)
    form = models.CharField(max_length=20)
    rules_version = models.PositiveSmallIntegerField()
    turns = models.PositiveSmallIntegerField()
    position = models.JSONField(help_text="A dumped game.")
    script = models.JSONField(help_text="Every winning move, with the defence against it.")
    day = models.DateField(null=True, blank=True, unique=True, help_text="Of a daily puzzle.")
    rating = models.FloatField()
    times_rated = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["form", "rules_version", "rating"])]

    def __str__(self) -> str:
        return self.pk

    def get_absolute_url(self) -> str:
        return reverse("puzzle", args=[self.pk])


class Dig(models.Model):
    """A puzzle that is wanted, and how far the search for it has got."""

    form = models.CharField(max_length=20)
    turns = models.PositiveSmallIntegerField()
    day = models.DateField(null=True, blank=True, unique=True)
    steps = models.PositiveIntegerField(default=0)
    progress = models.JSONField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["form", "turns"], condition=Q(day=None), name="one_dig_of_a_kind"
            )
        ]

    def __str__(self) -> str:
        return f"{self.form} in {self.turns}"


class Solver(models.Model):
    """A player's puzzle rating. Whatever changes their attempts locks this row first."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    rating = models.FloatField(default=elo.START)
    times_rated = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.pk)


class Attempt(models.Model):
    """One player at one puzzle. Only its first miss, or a solve without one, is rated."""

    class Status(models.TextChoices):
        OPEN = "open", _("open")
        MISSED = "missed", _("missed, and still open")
        SOLVED = "solved", _("solved")
        SOLVED_LATE = "solved_after_miss", _("solved after a miss")
        SHOWN = "shown", _("shown the solution")

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="attempts")
    status = models.CharField(max_length=20, choices=Status, default=Status.OPEN)
    moves = models.JSONField(default=list, blank=True, help_text="The right ones so far.")
    nonce = models.PositiveIntegerField(default=0)
    rating_change = models.SmallIntegerField(null=True, blank=True)
    streak_day = models.DateField(null=True, blank=True, help_text="The day that it counts for.")
    started_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_attempt")]
        indexes = [
            models.Index(
                fields=["player", "-streak_day"],
                condition=Q(streak_day__isnull=False),
                name="streak_days",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player_id} at {self.puzzle_id}"

    @property
    def is_over(self) -> bool:
        return self.status not in (self.Status.OPEN, self.Status.MISSED)
