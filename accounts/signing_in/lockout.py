"""Wrong passwords are counted for the account, whichever of its names and addresses was typed.

allauth also counts them by the text that was typed, and only that count is admitted to. To admit
to the account's would tell a stranger that a name and an address belong together.
"""

from typing import Any

from allauth.account.utils import filter_users_by_email
from allauth.core import ratelimit
from django.http import HttpRequest

from accounts.models import Player

_BY_ACCOUNT, _BY_TEXT = "login_failed_for_account", "login_failed"


class LockedOut(Exception):
    pass


def count_try(request: HttpRequest, login: str) -> None:
    # An address that nobody has confirmed can be on several accounts, and each is tried.
    by_address = filter_users_by_email(login, prefer_verified=True)
    for player in {*Player.objects.named(login), *by_address}:
        if not ratelimit.consume(request, action=_BY_ACCOUNT, key=player.pk):
            raise LockedOut


def forget_tries(request: HttpRequest, player: Player) -> None:
    ratelimit.clear(request, action=_BY_ACCOUNT, key=player.pk)


def end_lockout(request: HttpRequest, user: Player, **_signal: Any) -> None:
    """After a password reset. allauth clears the counts of the account's addresses itself."""
    forget_tries(request, user)
    ratelimit.clear(request, action=_BY_TEXT, key=user.name_key)
