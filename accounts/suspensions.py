"""A suspended player can read and sign in, but not play. Nor can their agents."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal
from common.spans import span_until


def suspended_one(player: Player) -> Player | None:
    """The player or its owner, if either is suspended now; of both, whoever is for longer."""
    now = timezone.now()
    ends = {each: each.suspended_until or now for each in (player, player.owner) if each}
    longest = max(ends, key=ends.__getitem__)
    return longest if ends[longest] > now else None


def is_suspended(path: str = "") -> Q:
    """For queries. `path` leads to the player, as in "player__"."""
    now = timezone.now()
    own, owners = f"{path}suspended_until__gt", f"{path}owner__suspended_until__gt"
    return Q(**{own: now}) | Q(**{owners: now})


def suspension_notice(player: Player) -> str:
    """What the player is told, or nothing."""
    barred = suspended_one(player)
    if barred is None or barred.suspended_until is None:
        return ""
    sentence = (
        _("You are suspended from play for %(span)s more. The reason: %(reason)s")
        if barred == player
        else _("Your owner is suspended from play for %(span)s more. The reason: %(reason)s")
    )
    return sentence % {
        "span": span_until(barred.suspended_until),
        "reason": barred.suspension_reason,
    }


def check_not_suspended(player: Player) -> None:
    if barred := suspended_one(player):
        until = barred.suspended_until and barred.suspended_until.isoformat()
        raise Refusal(403, "suspended", suspension_notice(player), details={"until": until})
