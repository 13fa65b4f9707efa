from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.db.append_only import AppendOnlyModel
from common.models import PublicModel, Pushable
from matches.models.series import Series
from matches.play.causes import By, Cause


class Game(PublicModel):
    class Status(models.TextChoices):
        ACTIVE = "active", _("active")
        FINISHED = "finished", _("finished")
        ABORTED = "aborted", _("aborted")

    series = models.ForeignKey(Series, on_delete=models.PROTECT, related_name="games")
    number = models.PositiveSmallIntegerField(help_text=_("In its series, from 1."))
    status = models.CharField(max_length=8, choices=Status, default=Status.ACTIVE)
    state = models.JSONField(
        help_text=_("The engine's dump, with the seed and all that is hidden.")
    )
    action_count = models.PositiveIntegerField(_("actions"), default=0)
    revision = models.PositiveIntegerField(default=0, help_text=_("Rises with every change."))
    amended = models.BooleanField(default=False, help_text=_("Changed since its last action."))
    deadline = models.DateTimeField(null=True)
    banks = models.JSONField(
        null=True, help_text=_("By seat: its seconds, and when they run out if they are running.")
    )
    waits_until = models.DateTimeField(
        null=True, help_text=_("It is waiting for somebody to come, and is called off then.")
    )
    flags = models.JSONField(default=dict, help_text=_("When each flag of the board was raised."))
    endings = models.JSONField(
        default=list, help_text=_("Its logged endings, as all may see them.")
    )
    draw_offered_by = models.PositiveSmallIntegerField(
        null=True, help_text=_("The seat whose offer of a draw stands.")
    )
    bot_failed = models.BooleanField(
        default=False, help_text=_("At least once, a house bot could not choose a move.")
    )
    result = models.JSONField(null=True)
    winning_side = models.PositiveSmallIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["series", "number"], name="one_game_per_number"),
            models.CheckConstraint(
                condition=models.Q(status="active", result__isnull=True, ended_at=None)
                | ~models.Q(status="active") & models.Q(result__isnull=False, deadline=None),
                name="a_result_exactly_when_over",
            ),
        ]
        indexes = [
            models.Index(
                fields=["deadline"],
                condition=models.Q(deadline__isnull=False),
                name="running_clocks",
            ),
            models.Index(
                fields=["waits_until"],
                condition=models.Q(waits_until__isnull=False),
                name="waiting_games",
            ),
            models.Index(fields=["status", "created_at", "id"], name="games_by_status"),
            models.Index(fields=["created_at", "id"], name="games_by_age"),
            models.Index(
                fields=["ended_at", "id"],
                condition=models.Q(status="finished"),
                name="finished_games",
            ),
        ]
        permissions = [("abort_game", "Can abort a game")]

    def __str__(self) -> str:
        return self.pk

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.pk])

    @property
    def is_over(self) -> bool:
        return self.status != self.Status.ACTIVE

    @property
    def topic(self) -> str:
        """Its name in live announcements and in the ledger."""
        return f"game:{self.pk}"


class SeatQuerySet(models.QuerySet["Seat"]):
    def in_play(self) -> "SeatQuerySet":
        return self.filter(unsettled=True, is_out=False, game__status=Game.Status.ACTIVE)

    def needed(self) -> "SeatQuerySet":
        """It is their move, or the clock waits for their players to come."""
        is_called = models.Q(awaited_since__isnull=False) | models.Q(is_expected=True)
        return self.filter(is_called, unsettled=True, is_out=False)


class Seat(Pushable):
    """Changed only under its game's lock, apart from `seen_at`, and a bot's or a push's lease."""

    game = models.ForeignKey(Game, on_delete=models.PROTECT, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField(_("seat"))
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(
        Player, on_delete=models.PROTECT, related_name="seats", db_index=False
    )
    rating = models.IntegerField(null=True, help_text=_("The player's, as the game began."))
    is_provisional = models.BooleanField(default=False)
    version = models.TextField(blank=True, help_text=_("The agent's, as the game began."))
    memo = models.TextField(blank=True, editable=False, help_text=_("For this seat alone."))
    refusals = models.PositiveIntegerField(default=0, help_text=_("Since its last action."))
    refused_usage = models.JSONField(null=True, help_text=_("What those tries cost it."))
    nonce = models.PositiveIntegerField()
    strikes = models.PositiveSmallIntegerField(default=0)
    is_out = models.BooleanField(default=False, help_text=_("It has resigned or forfeited."))
    last_acted_on_turn = models.PositiveIntegerField(null=True)
    awaited_since = models.DateTimeField(null=True)
    is_expected = models.BooleanField(
        default=False, db_default=False, help_text=_("The clock waits for its player to come.")
    )
    seen_at = models.DateTimeField(null=True, help_text=_("Kept only where a win can be claimed."))
    is_gone = models.BooleanField(
        default=False, db_default=False, help_text=_("For long enough that a win can be claimed.")
    )
    bot_due_at = models.DateTimeField(null=True)
    push_owed_since = models.DateTimeField(null=True, help_text=_("Our delay counts from here."))
    push_error = models.JSONField(null=True, help_text=_("Why the last reply was refused."))
    unsettled = models.BooleanField(
        default=True, help_text=_("Finds a player's few current games among all their past ones.")
    )

    objects = SeatQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_seat_each")]
        indexes = [
            models.Index(fields=["player", "id"], name="latest_seats"),
            models.Index(
                fields=["player"], condition=models.Q(unsettled=True), name="unsettled_seats"
            ),
            models.Index(
                fields=["player", "awaited_since"],
                condition=models.Q(awaited_since__isnull=False),
                name="awaited_seats",
            ),
            models.Index(
                fields=["seen_at"],
                condition=models.Q(seen_at__isnull=False, is_gone=False),
                name="attended_seats",
            ),
            models.Index(
                fields=["bot_due_at"],
                condition=models.Q(bot_due_at__isnull=False),
                name="bot_turns_due",
            ),
            models.Index(
                fields=["push_due_at"],
                condition=models.Q(push_due_at__isnull=False),
                name="turns_to_push",
            ),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.game_id}"

    def stop_waiting(self) -> None:
        self.awaited_since = self.bot_due_at = None
        self.push_due_at = self.push_owed_since = self.push_error = None
        self.push_holder, self.push_tries = "", 0


class Action(AppendOnlyModel):
    """With its game's options and seed, this log rebuilds the stored state."""

    class Kind(models.TextChoices):
        MOVE = "move"
        TIMEOUT = "timeout"
        RESIGN = "resign"

    game = models.ForeignKey(Game, on_delete=models.PROTECT, related_name="actions", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=8, choices=Kind)
    move = models.JSONField(null=True)
    seconds = models.FloatField(null=True, help_text=_("How long the seat took."))
    bank = models.FloatField(null=True, help_text=_("The seconds that the seat then had left."))
    refusals = models.PositiveIntegerField(default=0, help_text=_("Of moves that it tried first."))
    at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_action_each")]

    def __str__(self) -> str:
        return f"Action {self.number} of {self.game_id}"

    def as_json(self) -> dict[str, Any]:
        return {"seat": self.seat, self.kind: self.move if self.kind == self.Kind.MOVE else True}


class Ending(AppendOnlyModel):
    """The part of a game's log that says why a seat, the game or its series ended early."""

    class Kind(models.TextChoices):
        RESIGN = "resign", _("A seat left")
        ABORT = "abort", _("Aborted")
        STOP = "stop", _("Ended by the scores")
        DRAW = "draw", _("Drawn by agreement")
        FORFEIT = "forfeit", _("The series was forfeited after this game")
        CALL_OFF = "call_off", _("The series was called off after this game")
        CUT_OFF = "cut_off", _("The series ran out of time after this game")

    game = models.ForeignKey(Game, on_delete=models.PROTECT, related_name="logged_endings")
    action_count = models.PositiveIntegerField(
        _("actions"), help_text=_("So far, with a leaving seat's own resignation.")
    )
    kind = models.CharField(max_length=8, choices=Kind)
    seat = models.PositiveSmallIntegerField(null=True)
    cause = models.CharField(max_length=24, choices=Cause)
    by = models.CharField(max_length=16, choices=By, blank=True)
    actor = models.ForeignKey(Player, null=True, on_delete=models.PROTECT, related_name="+")
    at = models.DateTimeField()

    class Meta:
        ordering = ["id"]
        default_permissions = []

    def __str__(self) -> str:
        return f"Ending after action {self.action_count} of {self.game_id}"

    def as_json(self) -> dict[str, Any]:
        """For anybody. That a player is suspended is not for others to know."""
        return {
            "type": str(self.kind),
            "seat": self.seat,
            "cause": str(Cause.WITHDRAWN if self.cause == Cause.SUSPENDED else self.cause),
            "by": str(self.by) or None,
            "actionCount": self.action_count,
        }


class GameEnded(models.Model):
    """Left by a game's last action. Its series acts on it later, in a transaction of its own."""

    game = models.OneToOneField(Game, on_delete=models.PROTECT, primary_key=True)

    def __str__(self) -> str:
        return f"End of {self.pk}"


class MatchEnded(models.Model):
    """Word of a finished series, for one of the apps that listen. It goes once acted on."""

    series = models.ForeignKey(Series, on_delete=models.PROTECT, related_name="+")
    listener = models.CharField(max_length=32)

    def __str__(self) -> str:
        return f"End of {self.series_id}, for {self.listener}"


class WebProcess(PublicModel):
    """Every move that reached it by `heard_until` has been answered, or is in `waiting`."""

    heard_until = models.DateTimeField()
    waiting = models.JSONField(help_text=_("By game, the earliest that its move may have come."))

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Web process {self.pk}"
