"""Who may make an event, see it in the admin, and run it. An actor of None is Gridlock itself."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal
from tournaments.access import check_may_see
from tournaments.models import Tournament


def events_of(staff: Player) -> QuerySet[Tournament]:
    """An organiser sees only their own."""
    events = Tournament.objects.all()
    return events if staff.is_superuser else events.filter(organiser=staff)


def may_run(player: Player | None, tournament: Tournament) -> bool:
    if player is None or not (player.is_superuser or player.pk == tournament.organiser_id):
        return False
    return player.is_staff and player.has_perm("tournaments.change_tournament")


def check_may_run(actor: Player | None, tournament: Tournament) -> None:
    if actor and not may_run(actor, tournament):
        check_may_see(actor, tournament)
        raise Refusal(403, "not_yours", _("Only its organiser can run this tournament."))


def check_may_make(actor: Player | None) -> None:
    if actor and not (actor.is_staff and actor.has_perm("tournaments.add_tournament")):
        raise Refusal(403, "not_an_organiser", _("Only an organiser can make a tournament."))


def check_may_approve(actor: Player | None) -> None:
    if actor and not actor.is_superuser:
        raise Refusal(403, "superuser_required", _("Only a superuser can approve prizes."))
