from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce, Greatest, Least
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from matches.models import Game, Series
from tournaments.models import Entry

MOST_REPORT_CHARACTERS = 1000


class Dossier(models.Model):
    """Locked while a player's match is looked at, so that two which end at once see each other."""

    player = models.OneToOneField(Player, models.PROTECT, primary_key=True, related_name="+")

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return str(self.pk)


class Showing(models.Model):
    """How one side played a rated or tournament match, read once from its log."""

    series = models.ForeignKey(Series, models.PROTECT, related_name="+", db_index=False)
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    rank = models.PositiveSmallIntegerField()
    gave_up_early = models.BooleanField(default=False)
    drew_early = models.BooleanField(default=False, db_default=False)
    answered_nobody = models.BooleanField(default=False)
    silent_from = models.DateTimeField(null=True)
    silent_until = models.DateTimeField(null=True)

    class Meta:
        default_permissions = []
        constraints = [models.UniqueConstraint(fields=["series", "side"], name="shown_once")]
        indexes = [models.Index(fields=["player", "id"], name="latest_showings")]

    def __str__(self) -> str:
        return f"Side {self.side} of {self.series_id}"


class FlagQuerySet(models.QuerySet["Flag"]):
    def naming(self, *players: Player) -> "FlagQuerySet":
        return self.filter(Q(player__in=players) | Q(other__in=players))

    def open(self) -> "FlagQuerySet":
        return self.filter(status=Flag.Status.OPEN)


class Flag(models.Model):
    class Rule(models.TextChoices):
        SAME_OWNER = "same_owner", _("same owner")
        THROWN_GAMES = "thrown_games", _("thrown games")
        FEEDING = "feeding", _("feeding")
        SELECTIVE_TIMEOUTS = "selective_timeouts", _("selective timeouts")
        ARRANGED_DRAWS = "arranged_draws", _("arranged draws")
        BY_STAFF = "by_staff", _("raised by staff")

    class Status(models.TextChoices):
        OPEN = "open", _("open")
        DISMISSED = "dismissed", _("dismissed")
        CONFIRMED = "confirmed", _("confirmed")

    rule = models.CharField(_("rule"), max_length=24, choices=Rule)
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("player"))
    other = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    # The sentence is made when it is read, so it keeps no name that has since been changed.
    finding = models.CharField(max_length=16)
    figures = models.JSONField(default=dict)
    evidence = models.ManyToManyField(Series, related_name="+")
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.OPEN)
    raised_at = models.DateTimeField(_("raised"), default=timezone.now)
    reviewed_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    reviewed_at = models.DateTimeField(null=True)
    reason = models.CharField(_("reason"), max_length=200, blank=True)

    objects = FlagQuerySet.as_manager()

    class Meta:
        default_permissions = ["view"]
        permissions = [("review_flag", "Can dismiss or confirm a flag, and impose sanctions")]
        constraints = [
            models.UniqueConstraint(
                F("rule"),
                Least("player", Coalesce("other", "player")),
                Greatest("player", Coalesce("other", "player")),
                condition=Q(status="open"),
                name="one_open_flag_per_rule_and_pair",
            )
        ]
        indexes = [models.Index(fields=["status", "id"], name="flags_by_status")]

    def __str__(self) -> str:
        names = ", ".join(player.name for player in self.players)
        return f"{self.get_rule_display().capitalize()}: {names}"

    def get_absolute_url(self) -> str:
        return reverse("admin:fairplay_flag_change", args=[self.pk])

    @property
    def players(self) -> list[Player]:
        return [self.player, self.other] if self.other else [self.player]

    @property
    def suspects(self) -> list[Player]:
        """Its players, and their owners."""
        owners = [player.owner for player in self.players if player.owner]
        return list(dict.fromkeys([*self.players, *owners]))


class Sanction(models.Model):
    """The log of what staff did to a player, with what it takes to undo it."""

    class Kind(models.TextChoices):
        VOID_EVIDENCE = "void_evidence", _("voided the matches in evidence")
        VOID_GAINS = "void_gains", _("voided their gains")
        DISQUALIFY = "disqualify", _("disqualified")
        TAKE_PRIZE = "take_prize", _("took back a prize")
        SUSPEND = "suspend", _("suspended")
        RENAME = "rename", _("renamed")

    kind = models.CharField(_("what"), max_length=16, choices=Kind)
    flag = models.ForeignKey(Flag, models.PROTECT, null=True, related_name="sanctions")
    player = models.ForeignKey(
        Player, models.PROTECT, related_name="sanctions", verbose_name=_("player")
    )
    # An entry that was left before its event began may be deleted in a merge.
    entry = models.ForeignKey(Entry, models.SET_NULL, null=True, related_name="+")
    series_ids = models.JSONField(default=list, help_text=_("The matches that it voided."))
    entry_ids = models.JSONField(default=list, help_text=_("The entries that it withdrew."))
    until = models.DateTimeField(null=True)
    old_name = models.TextField(blank=True)
    reason = models.CharField(_("reason"), max_length=200)
    imposed_by = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("by"))
    imposed_at = models.DateTimeField(_("when"), default=timezone.now)
    undone_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    undone_at = models.DateTimeField(_("undone"), null=True)
    undone_because = models.CharField(max_length=200, blank=True)

    class Meta:
        default_permissions = ["view"]
        permissions = [("rename_player", "Can rename a player")]
        constraints = [
            models.UniqueConstraint(
                F("flag"),
                F("kind"),
                F("player"),
                Coalesce("entry", 0, output_field=models.BigIntegerField()),
                condition=Q(undone_at=None),
                name="imposed_once",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.get_kind_display()}"

    @property
    def key(self) -> str:
        return f"sanction:{self.pk}"


class Report(models.Model):
    """A player's word about a game or a name. Unlike a flag, it holds up no prize."""

    class Reason(models.TextChoices):
        STALLING = "stalling", _("Stalling: letting the clock run on purpose")
        ARRANGED = "arranged", _("The result was thrown or arranged")
        CHEATING = "cheating", _("Cheating")
        OTHER = "other", _("Something else")

    reporter = models.ForeignKey(
        Player, models.PROTECT, related_name="reports", verbose_name=_("reporter")
    )
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="+")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    reason = models.CharField(
        _("reason"), max_length=16, choices=Reason, blank=True, default="", db_default=""
    )
    text = models.TextField(_("what they wrote"), blank=True)
    made_at = models.DateTimeField(_("made"), default=timezone.now)
    is_open = models.BooleanField(_("open"), default=True)
    closed_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    outcome = models.CharField(_("outcome"), max_length=200, blank=True)

    class Meta:
        default_permissions = ["view"]
        permissions = [("close_report", "Can close a report")]
        constraints = [
            models.CheckConstraint(
                condition=Q(game=None) ^ Q(player=None), name="of_a_game_or_a_name"
            ),
            models.UniqueConstraint(
                fields=["reporter", "game"], condition=Q(is_open=True), name="game_reported_once"
            ),
            models.UniqueConstraint(
                fields=["reporter", "player"], condition=Q(is_open=True), name="name_reported_once"
            ),
        ]
        indexes = [models.Index(fields=["id"], condition=Q(is_open=True), name="open_reports")]

    def __str__(self) -> str:
        if self.player:
            return str(_("The name “%s”") % self.player.name)
        return str(_("Game %s") % self.game_id)

    def get_absolute_url(self) -> str:
        return reverse("admin:fairplay_report_change", args=[self.pk])
