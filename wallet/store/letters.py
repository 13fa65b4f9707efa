"""Mail to a wallet's holder. It is queued in the caller's transaction, with the act it tells of."""

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import translation
from django_stubs_ext import StrOrPromise

from wallet.models import Wallet


def write_to(wallet_id: str, subject: StrOrPromise, template: str, **context: object) -> None:
    """A deleted account has no address, and gets nothing."""
    player = Wallet.objects.get(pk=wallet_id).holder.player
    if not player.email:
        return
    # The active language may be that of the member of staff who acted.
    with translation.override(settings.LANGUAGE_CODE):
        context |= {"player": player, "site": settings.GRIDLOCK_URL}
        title = f"{settings.ACCOUNT_EMAIL_SUBJECT_PREFIX}{subject}"
        send_mail(title, render_to_string(template, context), None, [player.email])
