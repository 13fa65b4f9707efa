"""How a match's result reaches its event."""

from django.utils import timezone

from matches.models import Series
from matches.play.snapshots import read_snapshot
from matches.setup.series import is_decided, winning_side
from tournaments.changes import changing, wake
from tournaments.entering.notices import tell, tell_removed
from tournaments.models import Entry, Pairing, Tournament
from tournaments.rules.standings import POINTS
from tournaments.running.idle_rounds import somebody_played

Outcome = Pairing.Outcome


def hear_of_ending(series: Series) -> None:
    pairings = Pairing.objects.filter(series=series)
    tournament_id = pairings.values_list("round__tournament", flat=True).first()
    if tournament_id is None:
        return
    with changing(tournament_id) as tournament:
        pairing = pairings.select_related("a", "b").get()
        if pairing.result or tournament.is_over:
            return
        if series.called_off:
            # Staff stopped its first game, so the board waits for a new match.
            pairings.update(series=None)
            wake(tournament)
            return
        record_result(tournament, pairing, series)
        if series.no_show:
            pairings.update(absence_is_unjudged=True)
        if tournament.system.is_continuous or somebody_played(pairing.round_id):
            judge_absences(tournament, pairing.round_id)


def judge_absences(tournament: Tournament, round_id: int) -> None:
    """Takes out the round's no-shows, unless a correction has given them points meanwhile."""
    unjudged = Pairing.objects.filter(round=round_id, absence_is_unjudged=True)
    for pairing in unjudged.select_related("a", "b", "series"):
        absent = pairing.series.forfeited_by if pairing.series else []
        for side, entry in enumerate([pairing.a, pairing.b]):
            is_excused = pairing.corrected and POINTS[pairing.result][side]
            if entry and entry.is_active and side in absent and not is_excused:
                _stop_pairing(tournament, entry)
    unjudged.update(absence_is_unjudged=False)


def _stop_pairing(tournament: Tournament, absent: Entry) -> None:
    """Where players come and go as they please, one who is absent keeps their place."""
    if not tournament.system.is_continuous:
        drop_out(tournament, absent, Entry.Status.NO_SHOW)
    elif not absent.paused and not tournament.time_is_up:
        absent.paused, absent.changed_at = True, timezone.now()
        absent.save(update_fields=["paused", "changed_at"])
        tell([absent], tournament, "tournament_entry_paused")


def ended_in_time(tournament: Tournament, series: Series) -> bool:
    """By when its last game ended, and not by when a worker heard of it."""
    if not tournament.system.is_continuous or not tournament.time_is_up:
        return True
    ended_at = series.games.values_list("ended_at", flat=True).latest("number")
    return bool(ended_at and tournament.ends_at and ended_at <= tournament.ends_at)


def outcome_of(series: Series) -> str:
    level = Outcome.BOTH_LOST if series.forfeited_by else Outcome.DRAW
    return {0: Outcome.A_WON, 1: Outcome.B_WON, None: level}[winning_side(series)]


def outcome_so_far(pairing: Pairing) -> str:
    """Its result, even if no worker has recorded it yet; or nothing, while there is play left."""
    if pairing.result or pairing.series is None:
        return pairing.result
    last = read_snapshot(pairing.series.games.values_list("pk", flat=True).latest("number"))
    has_result = last.game.is_over and is_decided(last) and not last.series_is_called_off
    return outcome_of(pairing.series) if has_result else ""


def record_result(tournament: Tournament, pairing: Pairing, series: Series) -> None:
    if not ended_in_time(tournament, series):
        return
    pairing.result = outcome_of(series)
    pairing.played = not series.no_show
    pairing.save(update_fields=["result", "played"])
    others = Pairing.objects.filter(round=pairing.round_id).unfinished()
    if tournament.system.is_continuous or not others.exists():
        wake(tournament)


def drop_out(tournament: Tournament, entry: Entry, status: Entry.Status) -> None:
    if entry.withdrew_after_round is None:
        entry.withdrew_after_round = tournament.rounds_paired
    entry.status, entry.changed_at = status, timezone.now()
    entry.waiting_since = None
    entry.save()
    if not tournament.is_over:
        tell_removed(tournament, entry)
