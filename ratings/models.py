from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.db.append_only import AppendOnlyModel
from matches.models import Series
from ratings import leagues
from ratings.scoring import elo, intervals


class Season(models.Model):
    number = models.PositiveIntegerField(primary_key=True)
    started_at = models.DateTimeField(_("started"))
    ends_at = models.DateTimeField(_("ends"))
    is_closed = models.BooleanField(_("closed"), default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_closed"], condition=Q(is_closed=False), name="one_open_season"
            )
        ]
        permissions = [("close_season", "Can close a season early")]

    def __str__(self) -> str:
        return gettext("Season %d") % self.number


class Figures(models.Model):
    """What a leaderboard shows of one player. Wins, draws and losses are the season's."""

    season = models.ForeignKey(Season, on_delete=models.PROTECT, related_name="+")
    pool = models.CharField(_("game"), max_length=32)
    is_person = models.BooleanField(help_text=_("Copied here, so that one index serves a filter."))
    value = models.FloatField(_("rating"), default=elo.START)
    matches = models.PositiveIntegerField(default=0)
    ladder_matches = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)
    lost = models.PositiveIntegerField(default=0)
    weight = models.FloatField(null=True, help_text=_("Of the evidence. Old seasons kept none."))
    lead = models.FloatField(null=True, help_text=_("Where that evidence points."))

    class Meta:
        abstract = True

    @property
    def shown(self) -> int:
        return round(self.value)

    @property
    def estimate(self) -> intervals.Estimate:
        return intervals.estimate_from(self.weight or 0, self.lead or 0)

    @property
    def interval(self) -> intervals.Interval | None:
        return None if self.weight is None else intervals.interval_around(self.value, self.estimate)

    @property
    def is_provisional(self) -> bool:
        return self.matches < elo.PROVISIONAL_MATCHES

    @property
    def league(self) -> leagues.League | None:
        return leagues.league_of(self.value, self.ladder_matches)

    @property
    def placements_left(self) -> int:
        return max(leagues.PLACEMENT_MATCHES - self.ladder_matches, 0)


class Rating(Figures):
    """Its value is always the start plus the sum of its changes.

    A house level's is only there for its outcomes to name. It is never changed, locked or shown.
    """

    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="ratings")
    is_listed = models.BooleanField(_("on the leaderboard"), default=False)
    is_retired = models.BooleanField(
        _("retired"), default=False, help_text=_("After a merge, another rating took its place.")
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "pool"], condition=Q(is_retired=False), name="one_rating_each"
            )
        ]
        indexes = [
            models.Index(
                fields=["pool", "value", "id"], condition=Q(is_listed=True), name="leaderboard"
            ),
            models.Index(
                fields=["pool", "is_person", "value", "id"],
                condition=Q(is_listed=True),
                name="leaderboard_by_kind",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} · {self.pool}"


class Placing(Figures, AppendOnlyModel):
    """A row of a closed season's table."""

    rating = models.ForeignKey(Rating, on_delete=models.PROTECT, related_name="placings")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rating", "season"], name="placed_once")]
        indexes = [
            models.Index(fields=["season", "pool", "value", "id"], name="season_table"),
            models.Index(
                fields=["season", "pool", "is_person", "value", "id"], name="season_table_by_kind"
            ),
        ]

    def __str__(self) -> str:
        return f"Rating {self.rating_id} in season {self.season_id}"

    @property
    def player(self) -> Player:
        return self.rating.player


class Change(AppendOnlyModel):
    """The ledger. A mistake is put right by another row."""

    class Kind(models.TextChoices):
        MATCH = "match", _("match")
        REVERSAL = "reversal", _("reversal")
        SEASON = "season", _("new season")

    rating = models.ForeignKey(
        Rating, on_delete=models.PROTECT, related_name="changes", db_index=False
    )
    kind = models.CharField(max_length=8, choices=Kind)
    series = models.ForeignKey(Series, null=True, on_delete=models.PROTECT, related_name="+")
    amount = models.FloatField()
    after = models.FloatField()
    reason = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["rating", "id"], name="changes_in_order")]

    def __str__(self) -> str:
        return f"{self.amount:+.1f}"


class Verdict(models.Model):
    """What became of a match that was to be rated. It changes only under its series' lock."""

    class Unrated(models.TextChoices):
        ABORTED = "aborted", _("It was aborted before any game had a result.")
        NO_SHOW = "no_show", _("A player never turned up.")
        ONE_OWNER = "one_owner", _("Its players belong to one owner.")
        BOT_FAILED = "bot_failed", _("A house bot failed, and had to play a move blindly.")
        REPEAT = "repeat", _("It repeats the winner and opening of one of this pair's last two.")

    series = models.OneToOneField(Series, primary_key=True, on_delete=models.PROTECT)
    season = models.ForeignKey(
        Season, null=True, on_delete=models.PROTECT, related_name="+", db_index=False
    )
    unrated = models.CharField(max_length=16, choices=Unrated, blank=True)
    opening = models.CharField(max_length=32, blank=True, help_text=_("A hash of its first moves."))
    voided_by = models.JSONField(default=list, help_text=_("It counts again once this is empty."))
    is_corrected = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Verdict on {self.pk}"

    @property
    def counts(self) -> bool:
        return not self.unrated and not self.voided_by


class Outcome(models.Model):
    """One side's part in a verdict, with all that is needed to work its change out again."""

    verdict = models.ForeignKey(
        Verdict, on_delete=models.PROTECT, related_name="outcomes", db_index=False
    )
    side = models.PositiveSmallIntegerField()
    rating = models.ForeignKey(
        Rating, on_delete=models.PROTECT, related_name="outcomes", db_index=False
    )
    opponent = models.ForeignKey(
        Rating, null=True, on_delete=models.PROTECT, related_name="+", db_index=False
    )
    rank = models.PositiveSmallIntegerField()
    before = models.FloatField()
    strength = models.FloatField(default=elo.START, help_text=_("As estimated before the match."))
    deviation = models.FloatField(default=intervals.SPREAD_OF_NEWCOMERS)
    k = models.PositiveSmallIntegerField()
    amount = models.FloatField(default=0, help_text=_("The change that stands."))
    promoted_to = models.CharField(max_length=16, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["verdict", "side"], name="rated_once")]
        indexes = [
            models.Index(fields=["rating", "opponent", "id"], name="meetings_of_a_pair"),
            models.Index(fields=["id"], condition=~Q(promoted_to=""), name="promotions"),
        ]

    def __str__(self) -> str:
        return f"Side {self.side} of {self.verdict_id}"

    @property
    def shown_amount(self) -> int:
        """The difference between the two ratings as they are shown."""
        return round(self.before + self.amount) - round(self.before)

    @property
    def new_league(self) -> leagues.League | None:
        return leagues.BY_KEY.get(self.promoted_to)


class Ticket(models.Model):
    """A place in the ladder's queue. An agent keeps it from one match to the next."""

    player = models.ForeignKey(Player, on_delete=models.PROTECT, related_name="tickets")
    pool = models.CharField(_("game"), max_length=32)
    picks = models.JSONField(default=dict)
    takes_bots = models.BooleanField(
        default=False, help_text=_("A house level steps in if nobody else does.")
    )
    is_slow = models.BooleanField(
        default=False, db_default=False, help_text=_("It waits for the language models' clock.")
    )
    waiting_since = models.DateTimeField(default=timezone.now)
    asked_at = models.DateTimeField(null=True, help_text=_("When a person last asked for news."))
    series = models.ForeignKey(Series, null=True, on_delete=models.PROTECT, related_name="+")
    last_opponent = models.ForeignKey(
        Player, null=True, on_delete=models.PROTECT, related_name="+", db_index=False
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "pool"], name="one_ticket_per_game"),
            models.UniqueConstraint(
                fields=["player"], condition=Q(asked_at__isnull=False), name="one_ticket_per_person"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.player} · {self.pool}"
