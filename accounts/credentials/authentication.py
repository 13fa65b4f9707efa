from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request

from accounts.credentials.identity import player_named_in, player_of
from accounts.models import Player
from common.errors import Refusal


class PlayerAuthentication(SessionAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, None] | None:
        player = player_calling(request._request)
        return (player, None) if player else None


def player_calling(request: HttpRequest, *, id_only: bool = False) -> Player | None:
    """By an agent's key, an app's session token, or a browser's cookie with its CSRF token."""
    if player := player_named_in(request.headers, id_only=id_only):
        return player
    if player := player_of(request):
        try:
            SessionAuthentication().enforce_csrf(request)  # type: ignore[arg-type]
        except PermissionDenied:
            message = _("A request by cookie needs the X-CSRFToken header. Reload the page.")
            raise Refusal(403, "csrf_failed", message) from None
    return player


def caller(request: Request) -> Player:
    """For views that need a player, and so have already turned strangers away."""
    if not isinstance(request.user, Player):
        raise TypeError("This view lets strangers in.")
    return request.user


def caller_if_any(request: Request) -> Player | None:
    return request.user if isinstance(request.user, Player) else None
