"""A link that stops a player's mail about games. It needs no sign-in, and can do nothing else."""

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import not_found
from notifications.preferences import SWITCHES, set_switches


def unsubscribe_url(player: Player) -> str:
    return settings.GRIDLOCK_URL + reverse("unsubscribe", args=[_signer().sign(player.pk)])


def player_leaving(token: str) -> Player:
    """An address follows its account into a merge, and so does its link."""
    try:
        player = Player.objects.select_related("merged_into").get(pk=_signer().unsign(token))
    except (BadSignature, Player.DoesNotExist):
        message = _("That link is not whole. Sign in to choose what mail you get.")
        raise not_found(message) from None
    return player.merged_into or player


def unsubscribe(player: Player) -> None:
    if player.is_active:
        set_switches(player, {"mail": dict.fromkeys(SWITCHES["mail"], False)})


def _signer() -> Signer:
    return Signer(salt="notifications.unsubscribe", sep=".")
