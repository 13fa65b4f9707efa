from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

import engine
from common.db.ids import ID_LENGTH
from common.models import PublicModel
from engine.rules import Rules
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
