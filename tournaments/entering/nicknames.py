"""A guest's nickname follows the site's rules for names, but is unique only within the event."""

from itertools import count

from django.utils.translation import gettext as _

from accounts import names
from accounts.models import Player
from common.errors import Refusal
from tournaments.models import Tournament


def give_nickname(tournament: Tournament, guest: Player, typed: str) -> None:
    """The caller holds the event's lock."""
    nickname, taken = names.normalised(typed.strip()), _names_in(tournament, but=guest)
    if not nickname:
        raise Refusal(400, "nickname_required", _("Choose a nickname for this event."))
    if fault := names.fault_in(nickname):
        raise _refused(400, "malformed", fault, _free(nickname, taken))
    if names.name_key(nickname) in taken:
        fault = _(
            "Somebody here is called that. If it is you, ask the host to let you back in. "
            "If not, choose another name."
        )
        raise _refused(409, "name_taken", fault, _free(nickname, taken))
    guest.nickname = nickname
    guest.save(update_fields=["nickname"])


def make_way_for(tournament: Tournament, player: Player) -> None:
    """An account's or an agent's name is its own, so a guest who has it too is given a number."""
    if not tournament.takes_guests:
        return
    for guest in Player.objects.filter(entries__tournament=tournament).exclude(nickname=""):
        if names.name_key(guest.nickname) == player.name_key:
            taken = _names_in(tournament, but=guest) | {player.name_key}
            give_nickname(tournament, guest, _free(guest.nickname, taken))


def _names_in(tournament: Tournament, *, but: Player) -> set[str]:
    """The host's too. Whoever was removed keeps theirs, since they may be let back."""
    others = Player.objects.exclude(pk=but.pk).values_list("nickname", "username")
    # Joined by OR, these two would read every player of the site.
    entrants = others.filter(pk__in=tournament.entries.concerned().values("player"))
    host = others.filter(pk=tournament.organiser_id)
    return {names.name_key(nickname or username) for nickname, username in (*entrants, *host)}


def _free(wanted: str, taken: set[str]) -> str:
    tries = (names.nearest_name(wanted, str(number) if number > 1 else "") for number in count(1))
    return next(name for name in tries if names.name_key(name) not in taken)


def _refused(status: int, code: str, fault: str, suggestion: str) -> Refusal:
    message = names.name_refused(fault, code, suggestion).messages[0]
    return Refusal(status, code, message, details={"suggestion": suggestion})
