"""One tournament to enter, and one to look back on."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from tournaments.entering.entries import join
from tournaments.models import Tournament
from tournaments.planning.plans import create_tournament
from tournaments.planning.rehearsal import Progress, Stuck, plan_rehearsal, play_through

ENTRANTS = 8
PRIZES = [100, 50]
STARTS_WITHIN = timedelta(hours=3)


def open_demo_tournament(entrant: Player) -> None:
    demos = Tournament.objects.filter(is_demo=True, audience=Tournament.Audience.BOTH)
    if demos.not_over().exists():
        return
    tournament = create_tournament(
        None,
        name=_("Demo Open"),
        description=_("Enter it yourself, or let your agents in. It runs by itself."),
        game_name=settings.GRIDLOCK_DEFAULT_GAME,
        starts_at=(timezone.now() + STARTS_WITHIN).replace(minute=0, second=0, microsecond=0),
        prizes=PRIZES,
        approved_prizes=sum(PRIZES),
        is_demo=True,
    )
    join(tournament.pk, entrant)


def demo_rehearsal() -> Iterator[Progress]:
    """A match at each step. One that was left unfinished when the server stopped goes on."""
    rehearsals = Tournament.objects.filter(audience=Tournament.Audience.HOUSE_BOTS, name=_name())
    tournament = rehearsals.order_by("created_at").last() or plan_rehearsal(
        ENTRANTS, settings.GRIDLOCK_DEFAULT_GAME, name=_name()
    )
    with suppress(Stuck):
        yield from play_through(tournament)


def _name() -> str:
    return _("House Bots' Cup")
