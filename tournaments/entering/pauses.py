"""An entrant's own pause, in an event that pairs whoever is free. Joining again ends it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal
from tournaments.access import check_may_see
from tournaments.changes import changing, check_is_not_over, not_entered, wake
from tournaments.models import Entry, Tournament


def pause_entry(tournament_id: str, player: Player) -> None:
    """They finish any match in play, keep their points and their place, and are not paired."""
    with changing(tournament_id) as tournament:
        entry = tournament.entries.active().filter(player=player).first()
        if entry is None:
            check_may_see(player, tournament)
            raise not_entered()
        check_is_not_over(tournament)
        if not tournament.system.is_continuous:
            message = _("This event is played in rounds, so an entrant can't pause.")
            raise Refusal(409, "cannot_pause", message)
        set_paused(tournament, entry, True)


def set_paused(tournament: Tournament, entry: Entry, paused: bool) -> None:
    if entry.paused != paused:
        entry.paused, entry.changed_at = paused, timezone.now()
        entry.save(update_fields=["paused", "changed_at"])
        wake(tournament)
