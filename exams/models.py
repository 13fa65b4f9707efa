"""All of an agent's rows here change under one lock: that of its `Agent` row."""

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

import engine
from accounts.models import Player
from common.db.ids import ID_LENGTH
from common.models import PublicModel
from exams.limits import FEWEST_GAMES_LISTED
from exams.totals import outcomes_in
from matches.models import Game
from ratings.pools import POOLS, Pool
from toolkit import exam as pure


def scale_now(game: str) -> dict[str, int]:
    """Scores can be pooled or compared only if they agree on both of these."""
    return {"rules_version": POOLS[game].rules.version, "scale": engine.level_scale(game)}


class Score(models.Model):
    """Every exam game that one version of an agent has played, in one game and on one scale."""

    player = models.ForeignKey(
        Player, on_delete=models.PROTECT, related_name="scores", db_index=False
    )
    game = models.CharField(_("game"), max_length=32)
    version = models.TextField(_("version"), blank=True)
    rules_version = models.PositiveSmallIntegerField()
    scale = models.PositiveSmallIntegerField()
    levels = models.JSONField(help_text=_("Their ratings on that scale."))
    models_declared = models.JSONField(default=list, help_text=_("At its exams, the latest last."))
    totals = models.JSONField(default=dict)
    games = models.PositiveIntegerField(default=0)
    rating = models.IntegerField(null=True)
    low = models.IntegerField(null=True)
    high = models.IntegerField(null=True)
    is_current = models.BooleanField(default=True, help_text=_("Its version is the agent's now."))
    latest_exam_id = models.CharField(max_length=ID_LENGTH)

    class Meta:
        default_permissions = []
        constraints = [
            models.UniqueConstraint(
                fields=["player", "game", "version", "rules_version", "scale"],
                name="one_score_each",
            )
        ]
        indexes = [
            models.Index(
                fields=["game", "rules_version", "scale", "low", "id"],
                condition=models.Q(is_current=True, games__gte=FEWEST_GAMES_LISTED),
                name="benchmark_table",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.game}"

    def get_absolute_url(self) -> str:
        return reverse("exam", args=[self.latest_exam_id])

    @property
    def pool(self) -> Pool:
        return POOLS[self.game]

    @property
    def ratings(self) -> dict[str, int]:
        """Of the levels, in their order, which PostgreSQL's JSON doesn't promise to keep."""
        return dict(sorted(self.levels.items()))

    @property
    def model(self) -> str:
        return ", ".join(self.models_declared)

    @property
    def fit(self) -> pure.Score | None:
        if self.rating is None or self.low is None or self.high is None:
            return None
        beyond = pure.beyond(self.rating, self.ratings)
        return pure.Score(self.rating, self.low, self.high, self.games, beyond)

    @property
    def is_on_todays_scale(self) -> bool:
        return {"rules_version": self.rules_version, "scale": self.scale} == scale_now(self.game)

    def refit(self) -> None:
        """Call it whenever the totals change."""
        fit = pure.score_of(outcomes_in(self.totals), self.ratings)
        self.games = fit.games
        self.rating, self.low, self.high = fit[:3] if fit.games else (None, None, None)


class Exam(PublicModel):
    class Status(models.TextChoices):
        RUNNING = "running", _("running")
        FINISHED = "finished", _("finished")
        STOPPED = "stopped", _("stopped")

    class Reason(models.TextChoices):
        WITHDRAWN = "withdrawn", _("The agent was withdrawn.")
        NEW_VERSION = "new_version", _("The agent changed its version.")
        SILENT = "silent", _("The agent made no move for half an hour.")
        NO_ROOM = "no_room", _("For a whole day, the agent was too busy with other games.")
        NEW_SCALE = "new_scale", _("The rules or the levels changed.")
        HOUSE_FAILED = "house_failed", _("Too many of its games were void.")
        STAFF = "staff", _("Staff stopped it.")

    player = models.ForeignKey(
        Player,
        on_delete=models.PROTECT,
        related_name="exams",
        db_index=False,
        verbose_name=_("agent"),
    )
    score = models.ForeignKey(Score, on_delete=models.CASCADE, related_name="exams")
    model = models.TextField(_("model"), blank=True, help_text=_("As declared at its start."))
    status = models.CharField(max_length=8, choices=Status, default=Status.RUNNING)
    reason = models.CharField(_("stopped because"), max_length=16, choices=Reason, blank=True)
    length = models.PositiveSmallIntegerField(_("games"))
    played = models.PositiveSmallIntegerField(default=0)
    first_pair = models.PositiveIntegerField(
        help_text=_("Maps and commanders go on in turn from where its version's last exam ended.")
    )
    totals = models.JSONField(default=dict)
    is_void = models.BooleanField(_("void"), default=False, help_text=_("Staff struck it out."))
    revision = models.PositiveIntegerField(default=0, help_text=_("Rises with every change."))
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    heard_at = models.DateTimeField(
        default=timezone.now, help_text=_("Of the agent's last move in a game that has ended.")
    )
    idle_since = models.DateTimeField(null=True, help_text=_("While it waits for room."))
    due_at = models.DateTimeField(null=True, help_text=_("When the sweep next looks at it."))
    ended_at = models.DateTimeField(_("ended"), null=True)

    class Meta:
        default_permissions = ["view"]
        permissions = [
            ("stop_exam", "Can stop an exam"),
            ("void_exam", "Can void an exam, and restore it"),
            ("mark_hosted", "Can mark an agent as run by the host"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(status="running"), name="one_exam_at_a_time"
            )
        ]
        indexes = [
            models.Index(fields=["player", "started_at", "id"], name="exams_of_player"),
            models.Index(fields=["started_at", "id"], name="exams_by_age"),
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="exams_due"
            ),
        ]

    def __str__(self) -> str:
        return self.pk

    def get_absolute_url(self) -> str:
        return reverse("exam", args=[self.pk])

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING


class ExamGame(models.Model):
    class Result(models.TextChoices):
        PLAYING = "playing", _("In play")
        WON = "won", _("Won")
        DRAWN = "drawn", _("Drawn")
        LOST = "lost", _("Lost")
        VOID = "void", _("Void")

    exam = models.ForeignKey(Exam, on_delete=models.CASCADE, related_name="games")
    game = models.OneToOneField(Game, on_delete=models.PROTECT, related_name="+")
    number = models.PositiveSmallIntegerField(help_text=_("From 0. A void game's is used again."))
    level = models.CharField(max_length=16)
    map = models.CharField(max_length=32, blank=True)
    result = models.CharField(max_length=8, choices=Result, default=Result.PLAYING)
    ending = models.CharField(max_length=32, blank=True)
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = []
        ordering = ["number", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["exam", "number"], condition=~models.Q(result="void"), name="played_once"
            )
        ]

    def __str__(self) -> str:
        return f"Game {self.number + 1} of exam {self.exam_id}"

    @property
    def seat(self) -> int:
        """The agent's."""
        return self.number % 2

    @property
    def is_playing(self) -> bool:
        return self.result == self.Result.PLAYING

    @property
    def is_void(self) -> bool:
        return self.result == self.Result.VOID


class HostedAgent(models.Model):
    """Staff say that the site's host runs this agent, and so vouches for what it declares."""

    player = models.OneToOneField(
        Player, on_delete=models.PROTECT, primary_key=True, related_name="hosting"
    )

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"{self.pk}, run by the host"
