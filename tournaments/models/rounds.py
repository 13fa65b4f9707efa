"""Rounds, and the matches in them."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from matches.models import Series
from tournaments.models.entry import Entry
from tournaments.models.tournament import Tournament


class Round(models.Model):
    tournament = models.ForeignKey(Tournament, models.PROTECT, "rounds", db_index=False)
    number = models.PositiveSmallIntegerField(help_text=_("From 1, and on through the playoff."))
    is_playoff = models.BooleanField(default=False)
    seed = models.CharField(max_length=32, blank=True, help_text=_("Of the pairing's shuffle."))
    rematches = models.PositiveIntegerField(default=0)
    paired_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["number"]
        default_permissions = []
        constraints = [
            models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number")
        ]

    def __str__(self) -> str:
        return str(self.number)


class PairingQuerySet(models.QuerySet["Pairing"]):
    def of(self, entry: Entry) -> "PairingQuerySet":
        return self.filter(Q(a=entry) | Q(b=entry))

    def unfinished(self) -> "PairingQuerySet":
        """A bye is no match. It is scored when its round closes."""
        return self.filter(result="", b__isnull=False)


class Pairing(models.Model):
    """`a` is side 0 of the series and moves first. In a bracket it is the higher seed."""

    class Outcome(models.TextChoices):
        A_WON = "1-0", "1–0"
        B_WON = "0-1", "0–1"
        DRAW = "draw", "½–½"
        BOTH_LOST = "0-0", "0–0"

    round = models.ForeignKey(
        Round, models.PROTECT, "pairings", db_index=False, verbose_name=_("round")
    )
    board = models.PositiveIntegerField(_("board"))
    a = models.ForeignKey(Entry, models.PROTECT, "+", verbose_name=_("first player"))
    b = models.ForeignKey(Entry, models.PROTECT, "+", null=True, verbose_name=_("second player"))
    series = models.OneToOneField(Series, models.PROTECT, null=True, related_name="pairing")
    result = models.CharField(_("result"), max_length=4, choices=Outcome, blank=True)
    played = models.BooleanField(_("played"), default=False, help_text=_("Not a bye or no-show."))
    corrected = models.BooleanField(_("corrected"), default=False)
    absence_is_unjudged = models.BooleanField(
        default=False, help_text=_("Its no-shows stay in until somebody in the round has played.")
    )
    bans_end_at = models.DateTimeField(null=True, help_text=_("Set when its sides may ban maps."))
    bans = models.JSONField(default=dict, help_text=_("The map that side a, and side b, banned."))

    objects = PairingQuerySet.as_manager()

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        default_permissions = []
        constraints = [
            models.UniqueConstraint(fields=["round", "board"], name="one_pairing_per_board"),
            models.UniqueConstraint(
                fields=["round", "a"], condition=Q(result=""), name="first_player_once_at_a_time"
            ),
            models.UniqueConstraint(
                fields=["round", "b"], condition=Q(result=""), name="second_player_once_at_a_time"
            ),
            models.CheckConstraint(condition=~Q(a=F("b")), name="nobody_meets_themselves"),
        ]

    def __str__(self) -> str:
        return f"{self.a} – {self.b or _('bye')}"

    @property
    def goes_through(self) -> int | None:
        """The entry that wins a playoff match: if it is drawn, the higher seed."""
        if self.result in ("", self.Outcome.BOTH_LOST):
            return None
        return self.b_id if self.result == self.Outcome.B_WON else self.a_id
