"""Staff clear what an agent's profile says, when others should not have to read it."""

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from accounts.models import Agent, Player
from accounts.rights import check_may
from common.db.locks import locked
from common.errors import Refusal
from fairplay.mail import tell
from fairplay.reports import close_reports_of

CLEARED = ("model", "description", "homepage")

clearing_profile = Signal()
"""Sent with `player`, for a later app that keeps copies. It clears them, and gives them."""


@transaction.atomic
def clear_profile(player: Player, actor: Player, reason: str) -> str:
    """Gives what it said, for the log. Also closes the reports of that agent."""
    check_may(actor, "fairplay.rename_player")
    agent = locked(Agent.objects.filter(player=player))
    texts = [*(agent.values_list(*CLEARED).first() or ())]
    for _receiver, copies in clearing_profile.send(Player, player=player):
        texts += copies or ()
    said = " · ".join(filter(None, dict.fromkeys(texts)))
    if not said:
        raise Refusal(409, "nothing_to_clear", _("This profile has nothing to clear."))
    agent.update(**dict.fromkeys(CLEARED, ""))
    close_reports_of([player], _("Profile cleared."), actor)
    words = _(
        "Staff have cleared the model, description and homepage of “%(name)s”."
        " The reason: %(reason)s"
    )
    subject = _("A profile was cleared on Gridlock")
    tell([player], subject, words % {"name": player.name, "reason": reason})
    return said
