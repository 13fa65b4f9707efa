"""Which player a request comes from."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, parse_cookie
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from accounts.credentials.keys import bearer_key, player_with_key
from accounts.guests import guest_in, renew, start_guest
from accounts.models import Player
from common.errors import Refusal

TOKEN_HEADER = "X-Session-Token"


def player_of(request: HttpRequest) -> Player | None:
    """The person or guest whose cookie this request carries."""
    if isinstance(request.user, Player):
        return request.user
    if guest := guest_in(request.session):
        renew(request.session)
    return guest


def player_or_new_guest(request: HttpRequest) -> Player:
    return player_of(request) or start_guest(request.session, request.META.get("REMOTE_ADDR", ""))


def player_in_session(session: SessionStore) -> Player | None:
    request = HttpRequest()
    request.session = session
    request.user = get_user(request)
    return player_of(request)


def player_with_token(token: str) -> Player:
    session = SessionStore(token)
    player = player_in_session(session) if token.isalnum() else None
    if player is None:
        raise Refusal(401, "unauthenticated", _("That session token is unknown or has expired."))
    if player.is_guest and session.modified:
        with suppress(UpdateError):  # The guest has just signed in, and has a new token.
            session.save()
    return player


def template_context(request: HttpRequest) -> dict[str, Any]:
    """`me` is the visitor's player, and false for a stranger."""
    return {"me": SimpleLazyObject(lambda: player_of(request))}


def player_named_in(headers: Mapping[str, str], *, id_only: bool = False) -> Player | None:
    """By an agent's key or an app's token. No browser adds either by itself, as it does cookies."""
    if (key := bearer_key(headers.get("Authorization", ""))) is not None:
        return player_with_key(key, id_only=id_only)
    token = headers.get(TOKEN_HEADER)
    return player_with_token(token) if token else None


def player_reading(headers: Mapping[str, str]) -> Player | None:
    """For requests that change nothing, and so need no CSRF token."""
    if player := player_named_in(headers):
        return player
    session_key = parse_cookie(headers.get("Cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    # A renewal is not saved here: it is left to a reply that can also renew the cookie.
    return player_in_session(SessionStore(session_key)) if session_key.isalnum() else None


def signed_in(request: HttpRequest) -> Player:
    """For pages that need a person, and so have already sent strangers to sign in."""
    if not isinstance(request.user, Player):
        raise TypeError("This page lets strangers in.")
    return request.user
