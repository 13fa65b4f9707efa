"""Why a seat left, or a game or a series was ended outside its rules, and who ended it."""

from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Player


class Cause(models.TextChoices):
    RESIGNED = "resigned", _("resigned")
    OUT_OF_TIME = "out_of_time", _("ran out of time")
    NO_SHOW = "no_show", _("never moved")
    ABANDONED = "abandoned", _("left for a week")
    LEFT = "left", _("left, and the win was claimed")
    NEVER_CAME = "never_came", _("never came")
    WITHDRAWN = "withdrawn", _("withdrawn")
    DISQUALIFIED = "disqualified", _("disqualified")
    SUSPENDED = "suspended", _("suspended")
    DELETED = "deleted", _("account deleted")
    ABORTED = "aborted", _("aborted")
    MISSED_FIRST_TURN = "missed_first_turn", _("missed the first turn")
    STOPPED = "stopped", _("stopped")
    CANCELLED = "cancelled", _("tournament cancelled")
    DESERTED = "deserted", _("only bots were left")
    BOT_FAILED = "bot_failed", _("a house bot failed")
    TIME_UP = "time_up", _("the round's time was up")
    AGREEMENT = "agreement", _("agreed a draw")
    UNRECORDED = "unrecorded", _("not recorded")


class By(models.TextChoices):
    PLAYER = "player", _("the player")
    CLOCK = "clock", _("the clock")
    ORGANISER = "organiser", _("the organiser")
    STAFF = "staff", _("staff")


class Why(NamedTuple):
    cause: Cause
    by: By | None
    actor: Player | None = None
    """The organiser or the member of staff. Only staff are shown who it was."""

    @property
    def is_forfeit(self) -> bool:
        """Whether a game that ends so has the reason `forfeit`, and not `resignation`."""
        return self.cause not in (Cause.RESIGNED, Cause.ABANDONED, Cause.DELETED)


RESIGNED = Why(Cause.RESIGNED, By.PLAYER)
AGREED = Why(Cause.AGREEMENT, By.PLAYER)
WITHDREW = Why(Cause.WITHDRAWN, By.PLAYER)
DELETED = Why(Cause.DELETED, By.PLAYER)
SUSPENDED = Why(Cause.SUSPENDED, By.STAFF)
NO_SHOW = Why(Cause.NO_SHOW, By.CLOCK)
TIME_UP = Why(Cause.TIME_UP, By.CLOCK)
CANCELLED = Why(Cause.CANCELLED, By.ORGANISER)
