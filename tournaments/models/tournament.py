"""An event: what its organiser decided, and how far it has got."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from common.models import PublicModel
from engine.catalogue import Form, form_of, forms, rules_of
from engine.rules import Rules
from matches.play.time_control import TimeControl
from matches.setup.terms import DEFAULT_TURN_SECONDS, MOST_BANK_SECONDS, MOST_TURN_SECONDS
from tournaments.formats import FORMATS, USUAL_FORMAT
from tournaments.formats.interface import Format, Outlook, Plan
from tournaments.rules import timetable

MAP_OPTION = "map"
FEWEST_ENTRANTS = 2
MOST_ENTRANTS = 10_000
MOST_ROUNDS = 30
MOST_MINUTES = 24 * 60
MOST_PRIZES = 64
MOST_CREDITS = 100_000
LONGEST_BREAK_SECONDS = 7 * 24 * 3600


def _between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def not_over(self) -> "TournamentQuerySet":
        return self.exclude(status__in=Tournament.OVER)


class Tournament(PublicModel):
    """Every write to an event, its entries, rounds and prizes holds this row's lock."""

    class Status(models.TextChoices):
        SCHEDULED = "scheduled", _("scheduled")
        OPEN = "open", _("open")
        SWISS = "swiss", _("Swiss rounds")
        PLAYOFF = "playoff", _("playoff")
        UNDER_WAY = "running", _("under way")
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

    class Visibility(models.TextChoices):
        PUBLIC = "public", _("Public")
        PRIVATE = "private", _("Private")

    COMING = (Status.SCHEDULED, Status.OPEN)
    RUNNING = (Status.SWISS, Status.PLAYOFF, Status.UNDER_WAY)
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
    format = models.CharField(_("format"), max_length=16, default=USUAL_FORMAT)
    minutes = models.PositiveIntegerField(
        _("minutes"), null=True, blank=True, validators=_between(1, MOST_MINUTES)
    )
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
    bank_seconds = models.PositiveIntegerField(
        _("seconds in each bank"), null=True, blank=True, validators=_between(1, MOST_BANK_SECONDS)
    )
    increment_seconds = models.PositiveIntegerField(
        _("seconds added each turn"),
        default=0,
        db_default=0,
        blank=True,
        validators=_between(0, MOST_TURN_SECONDS),
    )
    capacity = models.PositiveIntegerField(
        _("capacity"), default=64, validators=_between(FEWEST_ENTRANTS, MOST_ENTRANTS)
    )
    rounds_wanted = models.PositiveSmallIntegerField(
        _("rounds"), null=True, blank=True, validators=_between(1, MOST_ROUNDS)
    )
    break_seconds = models.PositiveIntegerField(
        _("seconds between rounds"), default=60, validators=_between(0, LONGEST_BREAK_SECONDS)
    )
    playoff_size = models.PositiveSmallIntegerField(
        _("playoff"), choices=[(0, _("None")), (4, _("Top 4")), (8, _("Top 8"))], default=4
    )
    entry_code = models.CharField(_("entry code"), max_length=40, blank=True)
    visibility = models.CharField(
        _("who may see it"), max_length=8, choices=Visibility, default=Visibility.PUBLIC
    )
    check_in = models.BooleanField(_("check-in"), default=False)
    map_bans = models.BooleanField(_("map bans"), default=False)
    fee = models.PositiveIntegerField(_("fee"), default=0, validators=_between(0, MOST_CREDITS))
    prizes = models.JSONField(_("prizes"), default=list, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    opens_at = models.DateTimeField(_("entry opens"), null=True, blank=True)
    starts_at = models.DateTimeField(_("starts"))
    repeats = models.CharField(_("repeats"), max_length=8, choices=Repeats, default=Repeats.NEVER)

    is_hosted = models.BooleanField(
        _("hosted"), default=False, help_text=_("Made on the site or by the API, not in the admin.")
    )
    waits_for_host = models.BooleanField(
        default=False, help_text=_("It has no set time, and its host has yet to start it.")
    )

    # What happens.
    is_finishing = models.BooleanField(default=False, help_text=_("No further round is to start."))
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.SCHEDULED)
    paused_from = models.CharField(max_length=16, choices=Status, blank=True)
    note = models.TextField(blank=True, help_text=_("Why it is paused, cancelled or cut short."))
    table_rounds = models.PositiveSmallIntegerField(
        default=0, help_text=_("The rounds before any bracket. Fixed at the start.")
    )
    rules_version = models.PositiveSmallIntegerField(null=True, help_text=_("Fixed at the start."))
    rounds_paired = models.PositiveSmallIntegerField(default=0)
    next_round_at = models.DateTimeField(null=True)
    ends_at = models.DateTimeField(null=True, help_text=_("Its start and its minutes, if any."))
    round_ends_at = models.DateTimeField(null=True, help_text=_("When scores decide its games."))
    paused_at = models.DateTimeField(null=True, help_text=_("Its clocks have stood still since."))
    is_idle = models.BooleanField(default=False, help_text=_("It paused because nobody moved."))
    check_in_opened_at = models.DateTimeField(null=True)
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

    objects = TournamentQuerySet.as_manager()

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
    def url(self) -> str:
        return settings.GRIDLOCK_URL + self.get_absolute_url()

    @property
    def rules(self) -> Rules[Any]:
        return rules_of(self.game_name, self.rules_version)

    @property
    def form(self) -> Form:
        return forms[form_of(self.game_name, self.options)]

    @property
    def time_control(self) -> TimeControl:
        """A bank takes the place of the seconds a turn."""
        turn_seconds = self.turn_seconds if self.bank_seconds is None else None
        return TimeControl(turn_seconds, self.bank_seconds, self.increment_seconds)

    @property
    def system(self) -> Format:
        """The rules of its format."""
        return FORMATS[self.format]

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
    def is_in_table_rounds(self) -> bool:
        return self.is_running and self.phase != self.Status.PLAYOFF

    @property
    def time_is_up(self) -> bool:
        return self.ends_at is not None and self.ends_at <= (self.paused_at or timezone.now())

    @property
    def shortest_round(self) -> int:
        """In seconds. It is never longer than the whole event."""
        usual = timetable.shortest_round(self.time_control.longest_turn, has_bans=self.map_bans)
        return min(usual, 60 * self.minutes) if self.minutes else usual

    @property
    def shortest_bracket_round(self) -> float:
        """In seconds, once the bracket has begun."""
        return timetable.least_in_a_bracket(self.shortest_round, has_bans=self.map_bans)

    @property
    def organiser_is_called(self) -> str:
        return str(_("host") if self.is_hosted else _("organiser"))

    @property
    def playoff_has_started(self) -> bool:
        return self.rounds_paired > self.table_rounds

    @property
    def takes_entries(self) -> bool:
        if self.is_in_table_rounds:
            is_in_time = self.system.takes_late_entries(self.rounds_paired, self.table_rounds)
            return is_in_time and not (self.time_is_up or self.is_finishing)
        return self.phase == self.Status.OPEN

    @property
    def is_private(self) -> bool:
        return self.visibility == self.Visibility.PRIVATE

    @property
    def check_in_is_open(self) -> bool:
        has_opened = self.waits_for_host or self.check_in_opened_at is not None
        return self.check_in and self.is_coming and has_opened

    @property
    def is_for_fun(self) -> bool:
        """No credits and no ratings depend on it."""
        return not (self.rated or self.fee or self.prizes)

    @property
    def takes_guests(self) -> bool:
        return bool(self.entry_code) and self.is_for_fun

    @property
    def prize_total(self) -> int:
        return sum(self.prizes)

    def outlook(self, entrants: int) -> Outlook:
        return self.system.outlook(Plan(self.rounds_wanted, self.playoff_size), entrants)

    def rounds_expected(self, entrants: int) -> int:
        """The rounds for its table, or its bracket's if that is all it has."""
        outlook = self.outlook(entrants)
        table_rounds = outlook.table_rounds if self.is_coming else self.table_rounds
        return table_rounds if outlook.table_rounds else table_rounds or outlook.bracket_rounds

    def round_is_due(self, now: datetime) -> bool:
        return self.next_round_at is not None and self.next_round_at <= now

    def admits(self, player: Player) -> bool:
        is_human = player.is_person or (player.is_guest and self.takes_guests)
        return {
            self.Audience.BOTH: is_human or player.is_agent,
            self.Audience.AGENTS: player.is_agent,
            self.Audience.PEOPLE: is_human,
            self.Audience.HOUSE_BOTS: player.is_bot,
        }[self.Audience(self.audience)]

    def options_in_round(self, number: int) -> dict[str, Any]:
        """The maps go round and round."""
        if not self.maps:
            return dict(self.options)
        return {**self.options, MAP_OPTION: self.maps[(number - 1) % len(self.maps)]}
