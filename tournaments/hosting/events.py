"""Making an event, for any account."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.locks import locked
from common.errors import Refusal, malformed
from common.web import rate_limits
from matches.play.time_control import TimeControl
from matches.setup.terms import check_clock
from tournaments.entering.codes import new_entry_code
from tournaments.formats import FORMATS
from tournaments.hosting.fit import GAMES, check_fits
from tournaments.models import Tournament
from tournaments.planning.plans import create_tournament
from tournaments.planning.rights import HOSTS_CAPACITY, check_may_host

MOST_OPEN = 5
NEW_EVENTS = rate_limits.Rate(per_second=1 / 300, burst=30)
FURTHEST_AHEAD = timedelta(days=365)
# The caller's clock may be a little behind ours.
GRACE = timedelta(minutes=1)


@transaction.atomic
def host_event(
    host: Player, *, starts_at: datetime | None = None, entrants: int | None = None, **plan: Any
) -> Tournament:
    """`plan` has fields of a Tournament. With no time to start at, it waits for its host."""
    # The lock keeps two requests from both being the fifth.
    host = locked(Player.objects.filter(pk=host.pk)).get()
    check_may_host(host)
    check_clock(TimeControl(plan.get("turn_seconds"), plan.get("bank_seconds")))
    now = timezone.now()
    if starts_at and starts_at < now - GRACE:
        raise malformed(_("That start has passed. Is the time zone right?"))
    if starts_at and starts_at > now + FURTHEST_AHEAD:
        raise malformed(_("The start can be a year ahead at most."))
    if open_events_of(host).count() >= MOST_OPEN:
        message = _("You have %d events open, which is the most. Finish or cancel one first.")
        raise Refusal(409, "too_many_tournaments", message % MOST_OPEN)
    capacity = min(HOSTS_CAPACITY, FORMATS[plan["format"]].most_entrants)
    usual = {"rated": False, "best_of": 1, "playoff_size": 0, "capacity": capacity}
    form = GAMES[plan["game_name"]]
    event = create_tournament(
        host,
        **usual | plan | {"game_name": form.game, "options": dict(form.options)},
        is_hosted=True,
        entry_code=new_entry_code(),
        # The admin's form shows whole seconds, and would take a fraction for a change.
        starts_at=starts_at or now.replace(microsecond=0),
        waits_for_host=starts_at is None,
    )
    check_fits(event, entrants)
    rate_limits.limit(f"new-events:{host.pk}", NEW_EVENTS)
    return event


def open_events_of(host: Player) -> QuerySet[Tournament]:
    hosted = Tournament.objects.filter(organiser=host, is_hosted=True)
    return hosted.not_over()
