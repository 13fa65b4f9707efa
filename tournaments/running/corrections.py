"""Correcting a match's result. It then counts as any other."""

from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal, malformed
from matches.models import Action, Series
from ratings.scoring.corrections import correct_match, void_match
from tournaments.changes import check_is_not_cancelled, log
from tournaments.models import Entry, Pairing, Tournament
from tournaments.planning.rights import changing_as
from tournaments.prizes.awards import award_places_and_prizes
from tournaments.rules.standings import POINTS
from tournaments.running.playoff import seed_playoff
from tournaments.running.results import drop_out, outcome_of

Status = Entry.Status


def correct_result(pairing: Pairing, result: str, actor: Player, reason: str) -> None:
    """Standings, seeds, places, prizes and ratings follow. Rounds already paired stand."""
    if not reason.strip() or result not in Pairing.Outcome.values:
        raise malformed(_("A correction needs a result and a reason."))
    with changing_as(actor, pairing.round.tournament_id) as tournament:
        pairing.refresh_from_db(from_queryset=Pairing.objects.select_related("a", "b", "series"))
        check_can_be_corrected(tournament, pairing)
        if result == (before := pairing.result):
            return
        pairing.result, pairing.corrected = result, True
        pairing.played = _counts_as_played(pairing)
        pairing.save(update_fields=["result", "corrected", "played"])
        _correct_no_shows(tournament, pairing, before)
        _correct_ratings(pairing, reason)
        seed_playoff(tournament)
        award_places_and_prizes(tournament)
        what = _("Corrected %(match)s in round %(round)s, from %(before)s to %(after)s")
        words = {"match": pairing, "round": pairing.round, "before": before, "after": result}
        log(tournament, actor, what % words, reason)


def check_can_be_corrected(tournament: Tournament, pairing: Pairing) -> None:
    check_is_not_cancelled(tournament)
    is_settling = pairing.series is not None and pairing.series.finished_at is None
    if pairing.b_id is None or not pairing.result or is_settling:
        raise Refusal(409, "no_result", _("Only a match that is over can be corrected."))
    if pairing.round.is_playoff:
        if pairing.round.number < tournament.rounds_paired:
            raise Refusal(409, "too_late", _("The next round is already paired."))
    elif tournament.playoff_has_started:
        raise Refusal(409, "too_late", _("The playoff has started, so earlier results are fixed."))


def _counts_as_played(pairing: Pairing) -> bool:
    """A forfeit stays one only if both lose, or if its own result is put back."""
    series = pairing.series
    if series and not series.no_show:
        return True
    return pairing.result not in (Pairing.Outcome.BOTH_LOST, series and outcome_of(series))


def _correct_no_shows(tournament: Tournament, pairing: Pairing, before: str) -> None:
    """A no-show who is given points is in again, and out again if they are taken away."""
    series = pairing.series
    if series is None or not series.no_show or tournament.system.is_continuous:
        return
    # Where whoever is out is still paired, those walkovers are not a coming back.
    keeps_turns = tournament.system.has_fixed_field
    for side in series.forfeited_by:
        entry = (pairing.a, pairing.b)[side]
        had_points, has_points = (bool(POINTS[each][side]) for each in (before, pairing.result))
        if entry is None or had_points == has_points:
            continue
        since = Pairing.objects.of(entry).filter(round__gt=pairing.round_id)
        since = since.exclude(series=None, played=False) if keeps_turns else since
        if since.exists():
            continue
        if has_points:
            _excuse(entry, pairing.round.number)
        elif not _timed_out(series, side):
            continue  # They left, which is no no-show.
        elif entry.is_active:
            entry.withdrew_after_round = entry.withdrew_after_round or pairing.round.number
            drop_out(tournament, entry, Status.NO_SHOW)
        elif entry.status_before == Status.ACTIVE:
            entry.status_before = Status.NO_SHOW
            entry.save(update_fields=["status_before"])


def _timed_out(series: Series, side: int) -> bool:
    """In the first game, where a side has the seat of its own number."""
    return Action.objects.filter(game__series=series, seat=side, kind=Action.Kind.TIMEOUT).exists()


def _excuse(entry: Entry, round_number: int) -> None:
    if entry.status == Status.NO_SHOW:
        entry.status = Status.ACTIVE
        if entry.withdrew_after_round == round_number:
            entry.withdrew_after_round = None
    elif entry.status_before == Status.NO_SHOW:  # The disqualification stands.
        entry.status_before = Status.ACTIVE
    entry.save()


def _correct_ratings(pairing: Pairing, reason: str) -> None:
    if pairing.series is None:
        return
    if pairing.result == Pairing.Outcome.BOTH_LOST:
        void_match(pairing.series, reason)
    else:
        correct_match(pairing.series, {"1-0": 0, "0-1": 1}.get(pairing.result), reason)
