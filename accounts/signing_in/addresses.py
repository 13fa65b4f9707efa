"""An account's e-mail addresses: which must stay, and who hears of a change."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.http import HttpRequest

from accounts.models import Player

MOST_CHARACTERS = 254


def can_remove(address: EmailAddress) -> bool:
    """An account keeps an address by which its password can be reset."""
    if address.primary or address.email == address.user.email.lower():
        return False
    others = EmailAddress.objects.filter(user=address.user).exclude(pk=address.pk)
    return bool((others.filter(verified=True) if address.verified else others).exists())


def can_reset_password(player: Player, email: str) -> bool:
    """An address that was added and never confirmed may be a mistyped one, and so a stranger's."""
    confirmed = EmailAddress.objects.filter(user=player, verified=True)
    return bool(confirmed.filter(email=email).exists() or not confirmed.exists())


def tell_of_addition(
    request: HttpRequest, user: Player, email_address: EmailAddress, **_signal: Any
) -> None:
    """Once confirmed, it can reset the account's password, so the primary address hears of it."""
    context = {"added_email": email_address.email}
    get_adapter(request).send_notification_mail("account/email/email_added", user, context)


def tell_of_removal(
    request: HttpRequest, user: Player, email_address: EmailAddress, **_signal: Any
) -> None:
    """allauth tells only the primary address, which may by now be a thief's."""
    if email_address.verified:
        removed = email_address.email
        get_adapter(request).send_notification_mail(
            "account/email/email_deleted", user, {"deleted_email": removed}, email=removed
        )
