from typing import Any

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

import engine
from accounts.models import Player
from common.db.append_only import AppendOnlyModel
from common.db.ids import ID_LENGTH
from common.models import PublicModel, Pushable
from engine.rules import Rules
from matches.play.causes import By, Cause
from matches.play.time_control import TimeControl


class Terms(PublicModel):
    """What the players of a match agree on."""

    class Kind(models.TextChoices):
        PRACTICE = "practice", _("practice")
        CHALLENGE = "challenge", _("challenge")
        EVENT = "event", _("event")
        LADDER = "ladder", _("ladder")
        EXAM = "exam", _("exam")

    PRACTICE_KINDS = (Kind.PRACTICE, Kind.EXAM)
    """An exam's games keep practice's pace, and like it count for no rating and raise no flag."""

    kind = models.CharField(max_length=16, choices=Kind)
    game_name = models.CharField(_("game"), max_length=32)
    players = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    best_of = models.PositiveSmallIntegerField(default=1)
    turn_seconds = models.PositiveIntegerField(null=True)
    bank_seconds = models.PositiveIntegerField(
        null=True, help_text=_("Each seat's time for a game, in place of a limit for each turn.")
    )
    increment_seconds = models.PositiveIntegerField(default=0, db_default=0)
    wait_for_all = models.BooleanField(
        default=False, db_default=False, help_text=_("No clock runs until everyone has come.")
    )
    rated = models.BooleanField(default=False)
    is_private = models.BooleanField(_("private"), default=False)
    prices = models.JSONField(null=True, help_text=_("Of paid specials; empty if they are off."))
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=models.Q(rated=False) | models.Q(prices__isnull=True),
                name="%(class)s_never_rated_and_paid",
            ),
        ]

    @property
    def rules(self) -> Rules[Any]:
        return engine.games[self.game_name]

    @property
    def form_title(self) -> str:
        """Untranslated: the game's, or that of its form which is rated apart."""
        for form in self.rules.rated_apart:
            if all(self.options.get(name) == value for name, value in form.options.items()):
                return form.title
        return self.rules.title

    @property
    def time_control(self) -> TimeControl:
        return TimeControl(self.turn_seconds, self.bank_seconds, self.increment_seconds)

    @property
    def is_practice(self) -> bool:
        return self.kind in self.PRACTICE_KINDS

    @property
    def visibility(self) -> str:
        return "private" if self.is_private else "public"

    def terms(self) -> dict[str, Any]:
        """As keywords for another row with the same terms."""
        names = {field.name for field in Terms._meta.fields} - {"id", "created_at"}
        return {name: getattr(self, name) for name in names}


class Series(Terms):
    """A match: one game or more between the same *sides*, which change seats between games."""

    is_demo = models.BooleanField(_("demo"), default=False)
    bot_pause_seconds = models.FloatField(default=0)
    extra_games = models.PositiveSmallIntegerField(
        default=0, help_text=_("Played only while the match is level after its last game.")
    )
    forfeited_by = models.JSONField(
        default=list, help_text=_("Sides that lose whatever the score: they left, or never came.")
    )
    no_show = models.BooleanField(
        default=False, help_text=_("Those sides never made a move, so nothing was really played.")
    )
    called_off = models.BooleanField(
        default=False, help_text=_("It was ended with no result, whatever the score.")
    )
    options_in_turn = models.JSONField(
        default=list, help_text=_("Options that its games take one after another, round and round.")
    )
    ends_at = models.DateTimeField(null=True, help_text=_("When its round's time is up, if ever."))
    exam_id = models.CharField(
        max_length=ID_LENGTH, blank=True, default="", db_default="", help_text=_("If it is in one.")
    )
    tried_from = models.ForeignKey(
        "Game", null=True, on_delete=models.PROTECT, related_name="+", db_index=False
    )
    tried_at = models.PositiveIntegerField(
        default=0,
        db_default=0,
        help_text=_("How many of that game's actions its own log begins with."),
    )
    finished_at = models.DateTimeField(null=True)

    class Meta(Terms.Meta):
        verbose_name_plural = _("series")
        indexes = [
            models.Index(
                fields=["created_at"],
                condition=models.Q(is_demo=True, finished_at=None),
                name="running_demos",
            ),
            models.Index(fields=["kind"], name="series_by_kind"),
            models.Index(fields=["id"], condition=models.Q(is_demo=True), name="demo_series"),
        ]

    def __str__(self) -> str:
        return self.pk

    @property
    def most_games(self) -> int:
        return self.best_of + self.extra_games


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
