"""What an organiser may do to an event once it is made. Each act is logged with its reason."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal, malformed
from ratings.corrections import correct_match, void_match
from tournaments.cancelling import call_off
from tournaments.changes import changing, check_is_not_over, lock_tournament, log, wake
from tournaments.entries import take_out
from tournaments.models import Entry, Pairing, Tournament
from tournaments.planning import plan_repeat
from tournaments.prizes import award_prizes
from tournaments.sanctions import reinstate

Status = Tournament.Status


def pause(tournament_id: str, actor: Player, reason: str) -> None:
    """Matches in play go on, and count. No other starts."""
    with changing(tournament_id) as tournament:
        check_is_not_over(tournament)
        if tournament.status != Status.PAUSED:
            tournament.paused_from, tournament.status = tournament.status, Status.PAUSED
            tournament.note = reason
            log(tournament, actor, _("Paused"), reason)


def resume(tournament_id: str, actor: Player, reason: str = "") -> None:
    with changing(tournament_id) as tournament:
        check_is_not_over(tournament)
        if tournament.status == Status.PAUSED:
            tournament.status, tournament.paused_from = tournament.paused_from, ""
            tournament.note = ""
            wake(tournament)
            log(tournament, actor, _("Resumed"), reason)


def start_round_now(
    tournament_id: str, actor: Player | None, number: int, reason: str = ""
) -> None:
    """Does nothing if round `number` is already paired, by the timer or by an earlier click."""
    with changing(tournament_id) as tournament:
        if number <= tournament.rounds_paired:
            return
        check_is_not_over(tournament)
        if tournament.status == Status.PAUSED:
            raise Refusal(409, "paused", _("The tournament is paused. Resume it first."))
        if tournament.next_round_at is None or number > tournament.rounds_paired + 1:
            raise Refusal(409, "round_in_play", _("The round before it is still being played."))
        tournament.next_round_at = timezone.now()
        if tournament.is_coming:
            plan_repeat(tournament, keep_approval=actor is None or actor.is_superuser)
            tournament.status, tournament.starts_at = Status.OPEN, tournament.next_round_at
        wake(tournament)
        log(tournament, actor, _("Started round %d early") % number, reason)


def cancel(tournament_id: str, actor: Player | None, reason: str) -> None:
    with changing(tournament_id) as tournament:
        check_is_not_over(tournament)
        call_off(tournament, reason)
        log(tournament, actor, _("Cancelled"), reason)


def approve_prizes(tournament_id: str, actor: Player, total: int, reason: str = "") -> None:
    """`total` is what the approver was shown, in case the organiser has raised it since."""
    if not actor.is_superuser:
        raise Refusal(403, "superuser_required", _("Only a superuser can approve prizes."))
    with changing(tournament_id) as tournament:
        if total != tournament.prize_total:
            raise Refusal(409, "prizes_changed", _("The prizes have changed. Look at them again."))
        tournament.approved_prizes = total
        tournament.awards.filter(due_at__isnull=False).update(due_at=timezone.now())
        log(tournament, actor, _("Approved prizes of %d credits") % total, reason)


def withdraw(entry: Entry, actor: Player, reason: str) -> None:
    """As if they had left, but they can't come back by themselves."""
    with changing(entry.tournament_id) as tournament:
        check_is_not_over(tournament)
        entry.refresh_from_db()
        if not entry.is_active:
            raise Refusal(409, "not_entered", _("%s is out of the tournament already.") % entry)
        entry.barred = True
        take_out(tournament, entry)
        log(tournament, actor, _("Withdrew %s") % entry, reason)


def reinstate_own(entry: Entry, actor: Player, reason: str) -> None:
    """An organiser can't undo what fair play has done."""
    with transaction.atomic():
        lock_tournament(entry.tournament_id)
        entry.refresh_from_db()
        if entry.disqualified_by != actor and not actor.is_superuser:
            raise Refusal(403, "not_yours", _("Only whoever disqualified %s can undo it.") % entry)
        reinstate(entry, actor, reason)


def correct_result(pairing: Pairing, result: str, actor: Player, reason: str) -> None:
    """Standings, places, prizes and ratings follow. Rounds that are already paired stand."""
    if not reason.strip() or result not in Pairing.Outcome.values:
        raise malformed(_("A correction needs a result and a reason."))
    with changing(pairing.round.tournament_id) as tournament:
        pairing.refresh_from_db()
        _check_may_correct(tournament, pairing)
        if result == (before := pairing.result):
            return
        pairing.result, pairing.corrected = result, True
        pairing.save(update_fields=["result", "corrected"])
        _correct_ratings(pairing, reason)
        award_prizes(tournament)
        what = _("Corrected %(match)s in round %(round)s, from %(before)s to %(after)s")
        words = {"match": pairing, "round": pairing.round, "before": before, "after": result}
        log(tournament, actor, what % words, reason)


def _check_may_correct(tournament: Tournament, pairing: Pairing) -> None:
    if tournament.status == Status.CANCELLED:
        raise Refusal(409, "tournament_over", _("The tournament was cancelled."))
    is_settling = pairing.series is not None and pairing.series.finished_at is None
    if pairing.b_id is None or not pairing.result or is_settling:
        raise Refusal(409, "no_result", _("Only a match that is over can be corrected."))
    if pairing.round.is_playoff:
        if pairing.round.number < tournament.rounds_paired:
            raise Refusal(409, "too_late", _("The next round of the playoff is already paired."))
    elif tournament.entries.filter(seed__isnull=False).exists():
        raise Refusal(409, "too_late", _("The Swiss table was frozen at the cut."))


def _correct_ratings(pairing: Pairing, reason: str) -> None:
    if pairing.series is None:
        return
    if pairing.result == Pairing.Outcome.BOTH_LOST:
        void_match(pairing.series, reason)
    else:
        correct_match(pairing.series, {"1-0": 0, "0-1": 1}.get(pairing.result), reason)
