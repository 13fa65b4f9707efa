"""What could take an account from its owner needs more than a session, which can be left open."""

import time
from typing import Any

from allauth.account import app_settings
from allauth.account.authentication import get_authentication_records
from allauth.account.internal.flows.login import record_authentication
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.request import Request

from accounts.credentials.authentication import caller
from accounts.credentials.identity import TOKEN_HEADER
from accounts.models import Player
from common.errors import Refusal


def is_recent(request: HttpRequest, player: Player) -> bool:
    """Signing in counts, and so does giving a password or a code again."""
    ages = (time.time() - record["at"] for record in get_authentication_records(request, player))
    # An age is negative once the host's clock has been set back.
    return any(abs(age) < app_settings.REAUTHENTICATION_TIMEOUT for age in ages)


def count_sign_up(request: HttpRequest | None, user: Player, **_signal: Any) -> None:
    """allauth records a sign-up by a linked login, but not one that has just chosen a password."""
    if request and user.has_usable_password():
        record_authentication(request, user, "password", username=user.username)


def recent_caller(request: Request) -> Player:
    """A guest or an agent has nothing more to show than what it has sent."""
    player, holder = caller(request), HttpRequest()
    token = request.headers.get(TOKEN_HEADER)
    holder.session = SessionStore(token) if token else request.session
    if player.is_person and not is_recent(holder, player):
        message = _("Confirm that it is you first: give your password, or sign in again.")
        raise Refusal(403, "reauthentication_required", message)
    return player
