"""One piece of news for an entrant."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _

from matches.models import Seat
from tournaments.models import Tournament
from tournaments.pages.entry_wording import as_sentence, joined


class News(NamedTuple):
    state: str
    message: str
    starts_at: datetime | None = None
    """When the start or the round that the message ends by naming is due."""
    seat: Seat | None = None
    ends_at: datetime | None = None
    """The deadline that the message ends by naming."""
    may_check_in: bool = False
    maps_to_ban: Mapping[str, str] = {}


def paused(event: Tournament) -> News:
    by_somebody = _("The %s has paused it.") % event.organiser_is_called
    who = _("It is paused.") if event.is_idle else by_somebody
    return News("paused", joined(who, as_sentence(event.note)))
