"""The clock of an event that has `minutes`, and of its rounds. Writers hold the event's lock."""

from datetime import datetime, timedelta

from django.db.models import F, QuerySet
from django.utils import timezone

from common.background import heartbeats
from common.db.locks import locked
from matches.models import Series
from matches.setup.time_limit import decide_by_score
from tournaments.models import Pairing, Round, Tournament
from tournaments.rules import timetable
from tournaments.running.playoff import rounds_left_in_bracket

DECIDED_AT_ONCE = 10
A_MOMENT = timedelta(seconds=1)


def served_until(tournament: Tournament, now: datetime) -> datetime:
    """The time up to which outages have been added to the clocks. No later deadline is enforced."""
    if tournament.audience == Tournament.Audience.HOUSE_BOTS:
        return now  # A rehearsal needs no server.
    return min(now, heartbeats.last_beat(heartbeats.ACCOUNTED) or now)


def has_round_clock(tournament: Tournament) -> bool:
    return tournament.ends_at is not None and not tournament.system.is_continuous


def start_round_clock(tournament: Tournament, now: datetime) -> None:
    """Does nothing if it is running already."""
    if tournament.round_ends_at or not has_round_clock(tournament):
        return
    start = served_until(tournament, now)
    length = _timetable(tournament, start, tournament.rounds_paired - 1).round_seconds
    tournament.round_ends_at = start + timedelta(seconds=length)


def break_after_round(tournament: Tournament, now: datetime) -> timedelta:
    if not has_round_clock(tournament):
        return timedelta(seconds=tournament.break_seconds)
    planned = _timetable(tournament, served_until(tournament, now), tournament.rounds_paired)
    return timedelta(seconds=planned.break_seconds)


def next_round_fits(tournament: Tournament, now: datetime) -> bool:
    """Asked between rounds. The first always does."""
    if not tournament.ends_at or not tournament.rounds_paired:
        return True
    wait = max((tournament.next_round_at or now) - now, timedelta(0))
    left = (tournament.ends_at - served_until(tournament, now) - wait).total_seconds()
    if tournament.playoff_has_started:
        return left >= tournament.shortest_bracket_round
    is_bracket = tournament.phase == Tournament.Status.PLAYOFF
    needed = max(rounds_left_in_bracket(tournament), 1) if is_bracket else 1
    room = timetable.rounds_that_fit(left, tournament.shortest_round, tournament.break_seconds)
    return room >= needed


def enforce(tournament: Tournament, current: Round, now: datetime) -> datetime | None:
    """Once the round's time is up, decides a few of its matches. Returns when to look again."""
    deadline = tournament.round_ends_at
    if deadline is None or now < deadline:
        return deadline
    if served_until(tournament, now) < deadline:
        return now + A_MOMENT
    going = Series.objects.filter(pairing__round=current, finished_at=None, ends_at__isnull=False)
    decided = 0
    for series_id in list(going.order_by("pk").values_list("pk", flat=True)):
        if decide_by_score(series_id, deadline):
            Series.objects.filter(pk=series_id).update(ends_at=None)
            if (decided := decided + 1) == DECIDED_AT_ONCE:
                return now
    return now + A_MOMENT if going.exists() else None


def stop_clocks(tournament: Tournament, now: datetime) -> None:
    tournament.paused_at = now
    _show_deadline(tournament, None)


def restart_clocks(tournament: Tournament, now: datetime) -> None:
    if tournament.paused_at:
        gap, tournament.paused_at = now - tournament.paused_at, None
        move_clocks(tournament, gap)


def move_clocks(tournament: Tournament, gap: timedelta) -> None:
    """Gives back a pause or an outage."""
    if tournament.ends_at:
        # One that began during an outage is owed only a part of it.
        whole = timezone.now() + timedelta(minutes=tournament.minutes or 0)
        tournament.ends_at = min(tournament.ends_at + gap, max(whole, tournament.ends_at))
    if tournament.round_ends_at and tournament.ends_at:
        tournament.round_ends_at = min(tournament.round_ends_at + gap, tournament.ends_at)
        _show_deadline(tournament, tournament.round_ends_at)
    if tournament.map_bans:
        _unfinished(tournament).filter(series=None).update(bans_end_at=F("bans_end_at") + gap)


def _show_deadline(tournament: Tournament, deadline: datetime | None) -> None:
    """Each match keeps a copy, so that a turn tells of it at no cost."""
    if tournament.round_ends_at:
        going = Series.objects.filter(pk__in=_unfinished(tournament).values("series"))
        ids = list(locked(going.filter(finished_at=None)).values_list("pk", flat=True))
        Series.objects.filter(pk__in=ids).update(ends_at=deadline)


def _unfinished(tournament: Tournament) -> QuerySet[Pairing]:
    return Pairing.objects.filter(round__tournament=tournament, round__closed_at=None, result="")


def _timetable(tournament: Tournament, start: datetime, rounds_done: int) -> timetable.Timetable:
    if tournament.phase == Tournament.Status.PLAYOFF:
        table = 0
        bracket = rounds_left_in_bracket(tournament) + tournament.rounds_paired - rounds_done
    else:
        table = tournament.table_rounds - rounds_done
        bracket = tournament.outlook(tournament.entries.active().count()).bracket_rounds
    left = ((tournament.ends_at or start) - start).total_seconds()
    return timetable.plan(left, table, bracket, tournament.shortest_round, tournament.break_seconds)
