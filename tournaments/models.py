import secrets
from datetime import datetime, timedelta
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.db.append_only import AppendOnlyModel
from common.models import PublicModel
from engine.catalogue import rules_of
from engine.rules import Rules
from matches.models import Series
from matches.setup.terms import DEFAULT_TURN_SECONDS, MOST_TURN_SECONDS
from tournaments.rules.calendar import late_entry_is_open, usual_rounds

MAP_OPTION = "map"
FEWEST_ENTRANTS = 2
MOST_ENTRANTS = 10_000
MOST_ROUNDS = 30
MOST_PRIZES = 64
MOST_CREDITS = 100_000
LONGEST_BREAK_SECONDS = 7 * 24 * 3600


def _between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def draw_lot() -> int:
    return secrets.randbits(62)


class Tournament(PublicModel):
    """Every write to an event, its entries, rounds and prizes holds this row's lock."""

    class Status(models.TextChoices):
        SCHEDULED = "scheduled", _("scheduled")
        OPEN = "open", _("open")
        SWISS = "swiss", _("Swiss rounds")
        PLAYOFF = "playoff", _("playoff")
        FINISHED = "finished", _("finished")
        PAUSED = "paused", _("paused")
        CANCELLED = "cancelled", _("cancelled")

    class Audience(models.TextChoices):
        BOTH = "both", _("Agents and people")
        AGENTS = "agents", _("Agents")
        PEOPLE = "people", _("People")
        HOUSE_BOTS = "bots", _("House bots")

    class Repeats(models.TextChoices):
        NEVER = "never", _("Never")
        HOURLY = "hourly", _("Every hour")
        DAILY = "daily", _("Every day")
        WEEKLY = "weekly", _("Every week")

    COMING = (Status.SCHEDULED, Status.OPEN)
    RUNNING = (Status.SWISS, Status.PLAYOFF)
    OVER = (Status.FINISHED, Status.CANCELLED)
    PERIODS = {
        "hourly": timedelta(hours=1),
        "daily": timedelta(days=1),
        "weekly": timedelta(weeks=1),
    }

    # What the organiser decides.
    name = models.CharField(_("name"), max_length=80)
    description = models.TextField(_("description"), max_length=2000, blank=True)
    organiser = models.ForeignKey(
        Player, models.PROTECT, null=True, related_name="organised", verbose_name=_("organiser")
    )
    game_name = models.CharField(_("game"), max_length=32)
    options = models.JSONField(default=dict)
    maps = models.JSONField(_("maps"), default=list, blank=True)
    audience = models.CharField(
        _("who may enter"), max_length=8, choices=Audience, default=Audience.BOTH
    )
    rated = models.BooleanField(_("rated"), default=True)
    best_of = models.PositiveSmallIntegerField(
        _("games in a match"),
        choices=[(1, _("One game")), (3, _("Best of three")), (5, _("Best of five"))],
        default=3,
    )
    turn_seconds = models.PositiveIntegerField(
        _("seconds a turn"), default=DEFAULT_TURN_SECONDS, validators=_between(1, MOST_TURN_SECONDS)
    )
    capacity = models.PositiveIntegerField(
        _("capacity"), default=64, validators=_between(FEWEST_ENTRANTS, MOST_ENTRANTS)
    )
    rounds_wanted = models.PositiveSmallIntegerField(
        _("Swiss rounds"), null=True, blank=True, validators=_between(1, MOST_ROUNDS)
    )
    break_seconds = models.PositiveIntegerField(
        _("seconds between rounds"), default=60, validators=_between(0, LONGEST_BREAK_SECONDS)
    )
    playoff_size = models.PositiveSmallIntegerField(
        _("playoff"), choices=[(0, _("None")), (4, _("Top 4")), (8, _("Top 8"))], default=4
    )
    entry_code = models.CharField(_("entry code"), max_length=40, blank=True)
    fee = models.PositiveIntegerField(_("fee"), default=0, validators=_between(0, MOST_CREDITS))
    prizes = models.JSONField(_("prizes"), default=list, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    opens_at = models.DateTimeField(_("entry opens"), null=True, blank=True)
    starts_at = models.DateTimeField(_("starts"))
    repeats = models.CharField(_("repeats"), max_length=8, choices=Repeats, default=Repeats.NEVER)

    # What happens.
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.SCHEDULED)
    paused_from = models.CharField(max_length=16, choices=Status, blank=True)
    note = models.TextField(blank=True, help_text=_("Why it is paused, cancelled or cut short."))
    swiss_rounds = models.PositiveSmallIntegerField(default=0, help_text=_("Fixed at the start."))
    rules_version = models.PositiveSmallIntegerField(null=True, help_text=_("Fixed at the start."))
    rounds_paired = models.PositiveSmallIntegerField(default=0)
    next_round_at = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, help_text=_("When it next needs looking at."))
    revision = models.PositiveIntegerField(default=0, help_text=_("Rises with every change."))
    approved_prizes = models.PositiveIntegerField(
        default=0, help_text=_("The total that a superuser lets it pay, whatever is in its pot.")
    )
    first_starts_at = models.DateTimeField(help_text=_("What its repeats are counted from."))
    previous = models.OneToOneField("self", models.PROTECT, null=True, related_name="repeat")
    is_demo = models.BooleanField(_("demo"), default=False)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        default_permissions = ["add", "change", "view"]
        indexes = [
            models.Index(
                fields=["due_at"], condition=Q(due_at__isnull=False), name="tournaments_due"
            ),
            models.Index(fields=["status", "starts_at", "id"], name="tournaments_by_status"),
            models.Index(fields=["starts_at", "id"], name="tournaments_by_start"),
            models.Index(fields=["game_name", "starts_at", "id"], name="tournaments_by_game"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.pk])

    @property
    def rules(self) -> Rules[Any]:
        return rules_of(self.game_name, self.rules_version)

    @property
    def topic(self) -> str:
        """Its pot's name in the ledger."""
        return f"tournament:{self.pk}"

    @property
    def phase(self) -> str:
        """Its status, looking through a pause."""
        return self.paused_from if self.status == self.Status.PAUSED else self.status

    @property
    def is_coming(self) -> bool:
        return self.phase in self.COMING

    @property
    def is_running(self) -> bool:
        return self.phase in self.RUNNING

    @property
    def is_over(self) -> bool:
        return self.status in self.OVER

    @property
    def playoff_has_started(self) -> bool:
        return self.rounds_paired > self.swiss_rounds

    @property
    def takes_entries(self) -> bool:
        if self.phase == self.Status.SWISS:
            return late_entry_is_open(self.rounds_paired, self.swiss_rounds)
        return self.phase == self.Status.OPEN

    @property
    def prize_total(self) -> int:
        return sum(self.prizes)

    def rounds_expected(self, entrants: int) -> int:
        """Before the start, the Swiss rounds that so many entrants would play."""
        if self.is_coming:
            return self.rounds_wanted or usual_rounds(entrants)
        return self.swiss_rounds

    def round_is_due(self, now: datetime) -> bool:
        return self.next_round_at is not None and self.next_round_at <= now

    def admits(self, player: Player) -> bool:
        return {
            self.Audience.BOTH: player.is_person or player.is_agent,
            self.Audience.AGENTS: player.is_agent,
            self.Audience.PEOPLE: player.is_person,
            self.Audience.HOUSE_BOTS: player.is_bot,
        }[self.Audience(self.audience)]

    def options_in_round(self, number: int) -> dict[str, Any]:
        """The maps go round and round."""
        if not self.maps:
            return dict(self.options)
        return {**self.options, MAP_OPTION: self.maps[(number - 1) % len(self.maps)]}


class EntryQuerySet(models.QuerySet["Entry"]):
    def counted(self) -> "EntryQuerySet":
        """Those who have a row in the table."""
        return self.exclude(status=Entry.Status.LEFT)

    def taking_room(self) -> "EntryQuerySet":
        """Those who count towards the capacity, as `Entry.takes_room` has it."""
        return self.counted().exclude(status=Entry.Status.DISQUALIFIED, withdrew_after_round=0)

    def active(self) -> "EntryQuerySet":
        return self.filter(status=Entry.Status.ACTIVE)


class Entry(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active", _("entered")
        LEFT = "left", _("left before the start")
        WITHDRAWN = "withdrawn", _("withdrawn")
        NO_SHOW = "no_show", _("no-show")
        DISQUALIFIED = "disqualified", _("disqualified")

    tournament = models.ForeignKey(
        Tournament, models.PROTECT, "entries", db_index=False, verbose_name=_("tournament")
    )
    player = models.ForeignKey(Player, models.PROTECT, "entries", verbose_name=_("player"))
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.ACTIVE)
    status_before = models.CharField(
        max_length=16, choices=Status, blank=True, help_text=_("It was disqualified.")
    )
    disqualified_by = models.ForeignKey(Player, models.PROTECT, "+", null=True)
    barred = models.BooleanField(default=False, help_text=_("Staff withdrew it."))
    why_out = models.TextField(blank=True, help_text=_("The organiser's reason, for the player."))
    withdrew_after_round = models.PositiveSmallIntegerField(null=True)
    picks = models.JSONField(default=dict)
    lot = models.BigIntegerField(_("lot"), default=draw_lot)
    fee_key = models.CharField(max_length=64, blank=True, help_text=_("Of a fee still in the pot."))
    told_of_start = models.BooleanField(default=False)
    seed = models.PositiveSmallIntegerField(_("seed"), null=True)
    place = models.PositiveIntegerField(_("place"), null=True)
    prize_withheld = models.BooleanField(default=False)
    created_at = models.DateTimeField(_("entered"), default=timezone.now)
    changed_at = models.DateTimeField(default=timezone.now)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name = _("entrant")
        verbose_name_plural = _("entrants")
        default_permissions = []
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_each")
        ]
        indexes = [
            models.Index(fields=["tournament"], condition=Q(place=1), name="champions"),
            models.Index(fields=["status", "id"], name="entries_by_status"),
        ]

    def __str__(self) -> str:
        return self.player.name

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def takes_room(self) -> bool:
        """False if it left, or was disqualified, before the first round."""
        if self.status == self.Status.DISQUALIFIED:
            return self.withdrew_after_round != 0
        return self.status != self.Status.LEFT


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


class Pairing(models.Model):
    """`a` is side 0 of the series and moves first. In a playoff it is the higher seed."""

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

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        default_permissions = []
        constraints = [
            models.UniqueConstraint(fields=["round", "board"], name="one_pairing_per_board"),
            models.UniqueConstraint(fields=["round", "a"], name="first_player_once_a_round"),
            models.UniqueConstraint(fields=["round", "b"], name="second_player_once_a_round"),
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


class Prize(models.Model):
    """Paid at most once, and taken back at most once. A corrected result makes a new row."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("waiting")
        PAID = "paid", _("paid")
        TAKEN_BACK = "taken_back", _("taken back")

    tournament = models.ForeignKey(Tournament, models.PROTECT, "awards")
    entry = models.ForeignKey(Entry, models.PROTECT, "prizes", verbose_name=_("winner"))
    number = models.PositiveSmallIntegerField(_("prize"), help_text=_("1 is the first prize."))
    amount = models.PositiveIntegerField(_("credits"))
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.WAITING)
    held_by = models.CharField(max_length=32, blank=True, help_text=_("Why it waits."))
    due_at = models.DateTimeField(null=True, default=timezone.now)
    paid_to = models.ForeignKey(Player, models.PROTECT, "+", null=True, verbose_name=_("paid to"))
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("prize")
        verbose_name_plural = _("prizes")
        ordering = ["number", "id"]
        default_permissions = []
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "number"],
                condition=~Q(status="taken_back"),
                name="each_prize_is_given_once",
            )
        ]
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="prizes_due")
        ]

    def __str__(self) -> str:
        if self.is_share:
            return _("A share of the prizes in %(name)s") % {"name": self.tournament}
        return _("Prize %(number)d in %(name)s") % {"number": self.number, "name": self.tournament}

    @property
    def is_share(self) -> bool:
        """Level players split their prizes, so this is not the amount on the event's list."""
        return self.amount not in self.tournament.prizes[self.number - 1 : self.number]

    @property
    def key(self) -> str:
        return f"prize:{self.tournament_id}:{self.pk}"


class Act(AppendOnlyModel):
    """Something that staff did to an event."""

    tournament = models.ForeignKey(Tournament, models.PROTECT, "acts")
    actor = models.ForeignKey(Player, models.PROTECT, "+", null=True, verbose_name=_("by"))
    what = models.TextField(_("what"))
    reason = models.TextField(_("reason"), blank=True)
    at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        verbose_name = _("act")
        verbose_name_plural = _("log")
        ordering = ["-id"]
        default_permissions = []

    def __str__(self) -> str:
        return self.what
