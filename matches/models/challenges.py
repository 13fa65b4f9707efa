from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from matches.models.games import Game
from matches.models.series import Series, Terms


class ChallengeQuerySet(models.QuerySet["Challenge"]):
    def still_open(self) -> "ChallengeQuerySet":
        return self.filter(status=Challenge.Status.OPEN, expires_at__gt=timezone.now())

    def listed(self) -> "ChallengeQuerySet":
        return self.still_open().exclude(listed_as="")


class Challenge(Terms):
    class Status(models.TextChoices):
        OPEN = "open", _("open")
        STARTED = "started", _("started")
        DECLINED = "declined", _("declined")
        WITHDRAWN = "withdrawn", _("withdrawn")
        LAPSED = "lapsed", _("lapsed")

    class Pace(models.TextChoices):
        LIVE = "live", _("live")
        SLOW = "slow", _("slow")

    challenger = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="+")
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    expires_at = models.DateTimeField()
    rematch_of = models.ForeignKey(
        Series, null=True, on_delete=models.PROTECT, related_name="rematches"
    )
    first_game = models.OneToOneField(Game, null=True, on_delete=models.PROTECT, related_name="+")
    listed_as = models.CharField(
        max_length=4, choices=Pace, blank=True, db_default="", default="", help_text=_("If at all.")
    )

    objects = ChallengeQuerySet.as_manager()

    class Meta(Terms.Meta):
        indexes = [
            models.Index(
                fields=["expires_at"], condition=models.Q(status="open"), name="open_challenges"
            ),
            models.Index(
                fields=["created_at", "id"],
                condition=models.Q(status="open") & ~models.Q(listed_as=""),
                name="open_tables",
            ),
        ]

    def __str__(self) -> str:
        return self.pk

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.pk])

    @property
    def is_listed(self) -> bool:
        return bool(self.listed_as)

    @property
    def status_now(self) -> str:
        """It lapses on time, whether or not that has been recorded."""
        if self.status == self.Status.OPEN and self.expires_at <= timezone.now():
            return self.Status.LAPSED
        return self.status


class Place(models.Model):
    """A side of a challenge. One with no player goes to whoever accepts first."""

    challenge = models.ForeignKey(Challenge, on_delete=models.CASCADE, related_name="places")
    player = models.ForeignKey(
        Player, null=True, on_delete=models.PROTECT, related_name="places", db_index=False
    )
    accepted = models.BooleanField(default=False)
    by_link = models.BooleanField(
        default=False, help_text=_("Its player came by the link, and was not named.")
    )
    picks = models.JSONField(default=dict)
    seen_at = models.DateTimeField(null=True, help_text=_("Kept only at a live, listed table."))

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["player", "challenge"], name="places_by_player")]

    def __str__(self) -> str:
        return f"Place in {self.challenge_id}"

    def vacate(self) -> None:
        self.player, self.accepted, self.by_link = None, False, False
        self.picks, self.seen_at = {}, None
        self.save()
