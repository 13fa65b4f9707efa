"""What entrants are told by poll and by push when an event, or their part in it, is off."""

from collections.abc import Iterable
from typing import Unpack

from accounts.notices import SentDetails, notify
from tournaments.models import Entry, Tournament


def tell_cancelled(tournament: Tournament) -> None:
    entries = tournament.entries.in_or_waiting().select_related("player")
    tell(entries, tournament, "tournament_cancelled")


def tell_removed(tournament: Tournament, entry: Entry) -> None:
    tell([entry], tournament, "tournament_left", reason=entry.status)


def tell_postponed(tournament: Tournament) -> None:
    """Takes back word of the start. Whoever had it gets it again when the start is near."""
    told = tournament.entries.filter(told_of_start=True)
    if tournament.is_coming:
        tell(told.active().select_related("player"), tournament, "tournament_postponed")
        told.update(told_of_start=False)


def tell(
    entries: Iterable[Entry], tournament: Tournament, event: str, **more: Unpack[SentDetails]
) -> None:
    details: SentDetails = {
        "tournamentId": tournament.pk,
        "name": tournament.name,
        "game": tournament.game_name,
        "url": tournament.url,
        **more,
    }
    notify([entry.player for entry in entries], event, **details)
