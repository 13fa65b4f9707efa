"""One player's part in an event."""

import secrets

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from tournaments.models.tournament import Tournament


def draw_lot() -> int:
    return secrets.randbits(62)


class EntryQuerySet(models.QuerySet["Entry"]):
    def counted(self) -> "EntryQuerySet":
        """Those who have a row in the table."""
        return self.exclude(status=Entry.Status.LEFT)

    def taking_room(self) -> "EntryQuerySet":
        """Those who count towards the capacity, as `Entry.takes_room` has it."""
        return self.counted().exclude(status=Entry.Status.DISQUALIFIED, withdrew_after_round=0)

    def active(self) -> "EntryQuerySet":
        return self.filter(status=Entry.Status.ACTIVE)

    def in_or_waiting(self) -> "EntryQuerySet":
        return self.filter(Q(status=Entry.Status.ACTIVE) | Q(waiting_since__isnull=False))

    def concerned(self) -> "EntryQuerySet":
        """All but those who chose to leave before the start."""
        return self.exclude(
            status=Entry.Status.LEFT, barred=False, waiting_since=None, left_because=""
        )

    def waiting(self) -> "EntryQuerySet":
        """The waiting list, in order. Like those who left, they have no room and no row."""
        return self.filter(waiting_since__isnull=False).order_by("waiting_since", "pk")


class Entry(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active", _("entered")
        LEFT = "left", _("left before the start")
        WITHDRAWN = "withdrawn", _("withdrawn")
        NO_SHOW = "no_show", _("no-show")
        DISQUALIFIED = "disqualified", _("disqualified")

    class LeftBecause(models.TextChoices):
        ABSENT = "absent", _("did not check in")
        NO_PLACE = "no_place", _("no place came free")
        NOT_ADMITTED = "not_admitted", _("could not be entered")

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
    paused = models.BooleanField(default=False, help_text=_("It is in, but not to be paired."))
    return_code = models.CharField(
        max_length=16, blank=True, help_text=_("Lets a guest back in, once, on any device.")
    )
    return_code_expires_at = models.DateTimeField(null=True)
    waiting_since = models.DateTimeField(null=True, help_text=_("It is on the waiting list."))
    agreed_fee = models.PositiveIntegerField(default=0, help_text=_("Due when it gets a place."))
    was_promoted = models.BooleanField(default=False, help_text=_("From the waiting list."))
    checked_in_at = models.DateTimeField(_("checked in"), null=True)
    left_because = models.CharField(
        max_length=16, choices=LeftBecause, blank=True, help_text=_("If not by its own choice.")
    )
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
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_each"),
            models.CheckConstraint(
                condition=Q(waiting_since=None) | Q(status="left", fee_key=""),
                name="who_waits_is_not_in_and_has_not_paid",
            ),
        ]
        indexes = [
            models.Index(fields=["tournament"], condition=Q(place=1), name="champions"),
            models.Index(fields=["status", "id"], name="entries_by_status"),
            models.Index(fields=["return_code"], condition=~Q(return_code=""), name="return_codes"),
        ]

    def __str__(self) -> str:
        return self.player.name

    @property
    def is_active(self) -> bool:
        return self.status == self.Status.ACTIVE

    @property
    def is_in_or_waiting(self) -> bool:
        return self.is_active or self.waiting_since is not None

    @property
    def standing(self) -> str:
        """Its status in words, which tells apart those who have no place."""
        if self.waiting_since:
            return str(_("on the waiting list"))
        return self.get_left_because_display() or self.get_status_display()

    @property
    def takes_room(self) -> bool:
        """False if it left, or was disqualified, before the first round."""
        if self.status == self.Status.DISQUALIFIED:
            return self.withdrew_after_round != 0
        return self.status != self.Status.LEFT
