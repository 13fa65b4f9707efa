"""Whether staff may do an act. Its service asks, so no page or route can forget to."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.credentials.identity import signed_in
from accounts.models import Player
from common.errors import Refusal


def check_may(actor: Player | None, permission: str) -> None:
    """An actor of None is Gridlock itself."""
    if actor and not (actor.is_staff and actor.has_perm(permission)):
        raise Refusal(403, "not_permitted", _("You don't have permission to do that."))


def staff_who_may(request: HttpRequest, permission: str) -> Player:
    """For an act's form, which is not shown to those whom its service would refuse."""
    actor = signed_in(request)
    check_may(actor, permission)
    return actor
