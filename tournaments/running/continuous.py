"""An event with no breaks: one round that gains boards until its time is up. Under its lock."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from tournaments.models import Round, Tournament
from tournaments.running import rounds
from tournaments.running.cancellation import call_off
from tournaments.running.results import ended_in_time, outcome_so_far
from tournaments.running.round_clock import served_until

MOST_BOARDS = 50_000
WAIT_FOR_RESULTS = timedelta(seconds=1)


def keep_playing(tournament: Tournament, now: datetime) -> datetime | None:
    """Returns when to look again. Each result, and each player who comes or goes, wakes it too."""
    current = tournament.rounds.first() or rounds.add_round(tournament)
    if tournament.time_is_up:
        # An outage that has yet to be counted may give it more time.
        is_sure = served_until(tournament, now) >= min(tournament.ends_at or now, now)
        return _end(tournament, current, now) if is_sure else now + WAIT_FOR_RESULTS
    if rounds.start_some_matches(tournament, current):
        return now
    boards = rounds.draft_round(tournament).boards
    if max(boards, default=0) > MOST_BOARDS:
        tournament.ends_at = now
        tournament.note = _("It ended early, at its limit of %d matches.") % MOST_BOARDS
        return now
    if not boards:
        return tournament.ends_at
    rounds.add_boards(current, boards)
    rounds.start_some_matches(tournament, current)
    # A board with no match is either yet to start, or a walkover whose winner is free again.
    walkovers = current.pairings.filter(board__gte=min(boards), series=None).exclude(result="")
    has_more = walkovers.exists() or rounds.ready_boards(tournament, current).exists()
    return now if has_more else tournament.ends_at


def _end(tournament: Tournament, current: Round, now: datetime) -> datetime | None:
    """Matches in play go on, and never get a result here."""
    current.pairings.filter(series=None, result="").delete()
    for pairing in current.pairings.unfinished().select_related("series"):
        if pairing.series and ended_in_time(tournament, pairing.series) and outcome_so_far(pairing):
            return now + WAIT_FOR_RESULTS  # It counts, however late a worker is in recording it.
    if rounds.has_had_play(tournament):
        rounds.close_round(tournament, current, now)
    else:
        call_off(tournament, _("Its time ran out before any match was finished."))
    return now
