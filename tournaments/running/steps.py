"""An event runs itself one short step at a time. All that it knows between steps is in rows."""

from datetime import datetime

from django.utils import timezone

from tournaments.changes import changing, find_tournament
from tournaments.entering import check_in, waiting_list
from tournaments.models import Tournament
from tournaments.running import continuous, idle_rounds, map_bans, round_clock, rounds
from tournaments.running.cancellation import wind_up
from tournaments.running.results import judge_absences
from tournaments.running.start import wait_for_start

Status = Tournament.Status


def due_tournaments() -> list[str]:
    due = Tournament.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    return list(due.values_list("pk", flat=True)[:500])


def advance(tournament_id: str) -> bool:
    """Takes one step, and says whether another is due. Any number of workers may call it."""
    seen, draft = find_tournament(tournament_id), None
    if seen.due_at is None or seen.due_at > timezone.now():
        return False
    has_rounds = seen.status == seen.system.status and not seen.system.is_continuous
    if has_rounds and seen.round_is_due(timezone.now()):
        draft = rounds.draft_round(seen)
    with changing(tournament_id) as tournament:
        now = timezone.now()
        tournament.due_at = _soonest(
            _step(tournament, draft, now), map_bans.next_deadline(tournament)
        )
    return tournament.due_at is not None and tournament.due_at <= now


def _step(tournament: Tournament, draft: rounds.Draft | None, now: datetime) -> datetime | None:
    """Returns when to look again."""
    if waiting_list.move_up(tournament):
        return now
    match tournament.status:
        case Status.SCHEDULED if tournament.opens_at and tournament.opens_at > now:
            return tournament.opens_at
        case Status.SCHEDULED:
            tournament.status = Status.OPEN
            return now
        case Status.OPEN:
            opens_at = check_in.open_when_due(tournament, now)
            return _soonest(opens_at, wait_for_start(tournament, now))
        case Status.CANCELLED:
            return wind_up(tournament, now)
        case status if status not in Tournament.RUNNING:
            return None
    if tournament.system.is_continuous:
        return continuous.keep_playing(tournament, now)
    if tournament.next_round_at is None:
        return _see_round_through(tournament, now)
    if not round_clock.next_round_fits(tournament, now):
        rounds.finish_for_lack_of_time(tournament, now)
        return now
    if not tournament.round_is_due(now):
        return tournament.next_round_at
    if tournament.status == Status.PLAYOFF:
        rounds.open_playoff_round(tournament, now)
        return now
    if draft is None or draft.revision != tournament.revision:
        # Somebody came or went meanwhile. Under the lock, nobody can do so again.
        draft = rounds.draft_round(tournament)
    rounds.open_table_round(tournament, draft, now)
    return now


def _see_round_through(tournament: Tournament, now: datetime) -> datetime | None:
    current = tournament.rounds.get(number=tournament.rounds_paired)
    if rounds.start_some_matches(tournament, current):
        return now
    if current.pairings.unfinished().exists():
        return round_clock.enforce(tournament, current, now)  # The last result wakes it too.
    if not tournament.is_finishing and idle_rounds.undo_if_idle(tournament):
        idle_rounds.pause_for_silence(tournament, now)
        return None
    if idle_rounds.somebody_played(current.pk):
        judge_absences(tournament, current.pk)
    rounds.close_round(tournament, current, now)
    return now


def _soonest(*times: datetime | None) -> datetime | None:
    return min(filter(None, times), default=None)
