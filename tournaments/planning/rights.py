"""Who may make an event, see it in the admin, and run it. An actor of None is Gridlock itself."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.suspensions import check_not_suspended
from common.errors import Refusal
from tournaments.access import check_may_see
from tournaments.changes import changing
from tournaments.models import Tournament

HOSTS_CAPACITY = 256


def events_of(staff: Player) -> QuerySet[Tournament]:
    """An organiser sees only their own."""
    events = Tournament.objects.all()
    return events if staff.is_superuser else events.filter(organiser=staff)


def may_run(player: Player | None, tournament: Tournament) -> bool:
    if player is None or not (player.is_superuser or player.pk == tournament.organiser_id):
        return False
    return player.is_active if tournament.is_hosted else _is_an_organiser(player)


def _is_an_organiser(player: Player) -> bool:
    return player.is_staff and player.has_perm("tournaments.change_tournament")


def check_may_host(player: Player) -> None:
    if not (player.is_person and player.is_active):
        raise Refusal(403, "account_required", _("Hosting an event needs a person's account."))
    check_not_suspended(player)


def check_may_plan(actor: Player | None, tournament: Tournament) -> None:
    """Fees, prizes, ratings, repeats and large fields stay with staff."""
    is_once = tournament.repeats == Tournament.Repeats.NEVER
    is_modest = tournament.is_for_fun and is_once and tournament.capacity <= HOSTS_CAPACITY
    # A host corrects results, so not even staff may hang anything on them.
    has_stakes = tournament.is_hosted and not tournament.is_for_fun
    if has_stakes or (actor and not is_modest and not _is_an_organiser(actor)):
        message = _("A host's event is free and unrated, runs once, and holds %d at most.")
        raise Refusal(403, "not_an_organiser", message % HOSTS_CAPACITY)


def check_may_run(actor: Player | None, tournament: Tournament) -> None:
    if actor and not may_run(actor, tournament):
        check_may_see(actor, tournament)
        message = (
            _("Only its host can run this event.")
            if tournament.is_hosted
            else _("Only its organiser can run this event.")
        )
        raise Refusal(403, "not_yours", message)


@contextmanager
def changing_as(actor: Player | None, tournament_id: str) -> Iterator[Tournament]:
    """`changing`, for somebody who may run the event."""
    with changing(tournament_id) as tournament:
        check_may_run(actor, tournament)
        yield tournament


def check_may_make(actor: Player | None) -> None:
    if actor and not (actor.is_staff and actor.has_perm("tournaments.add_tournament")):
        raise Refusal(403, "not_an_organiser", _("Only an organiser can make a tournament."))


def check_may_approve(actor: Player | None) -> None:
    if actor and not actor.is_superuser:
        raise Refusal(403, "superuser_required", _("Only a superuser can approve prizes."))
