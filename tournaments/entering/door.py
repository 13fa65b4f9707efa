"""What a typed code opens, for the page and the API alike."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal
from tournaments.entering import codes
from tournaments.hosting.returns import entry_with_code
from tournaments.models import Entry, Tournament


class Opened(NamedTuple):
    event: Tournament
    returning: Entry | None = None
    """Whose place it gives back, if it is a guest's code and not the event's."""


def open_with(
    typed: str, player: Player | None, remote_address: str, event_id: str | None = None
) -> Opened:
    with codes.guessing(typed, player, remote_address):
        if event := codes.event_with_code(typed, event_id):
            return Opened(event)
        if entry := entry_with_code(typed):
            return Opened(entry.tournament, entry)
        raise codes.wrong_code()


def check_may_return(caller: Player | None) -> None:
    if caller and not caller.is_guest:
        message = _("That code is for a guest. Sign out first, or use another browser.")
        raise Refusal(409, "signed_in", message)
