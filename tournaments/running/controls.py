"""What an organiser may do to an event once it is made. Each act is logged with its reason.

An act's `check_can_...` says whether it can be done now, so that a page offers nothing else.
"""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.suspensions import check_not_suspended
from common.errors import Refusal
from matches.play.causes import By, Cause, Why
from tournaments.changes import (
    changing,
    check_is_not_cancelled,
    check_is_not_over,
    lock_tournament,
    log,
    wake,
)
from tournaments.entering import check_in
from tournaments.entering.entries import check_has_room, may_leave, take_out
from tournaments.entering.notices import tell_postponed
from tournaments.models import FEWEST_ENTRANTS, Entry, Tournament
from tournaments.planning.plans import plan_repeat
from tournaments.planning.rights import changing_as, check_may_approve, check_may_run
from tournaments.running import round_clock, sanctions
from tournaments.running.cancellation import call_off
from tournaments.running.idle_rounds import undo_if_idle

Status = Tournament.Status


def pause(tournament_id: str, actor: Player, reason: str) -> None:
    """Matches in play go on, and count. No other starts, and the event's time stands still."""
    with changing_as(actor, tournament_id) as tournament:
        check_is_not_over(tournament)
        if tournament.status != Status.PAUSED:
            tournament.paused_from, tournament.status = tournament.status, Status.PAUSED
            tournament.note = reason
            round_clock.stop_clocks(tournament, timezone.now())
            tell_postponed(tournament)
            log(tournament, actor, _("Paused"), reason)


def resume(tournament_id: str, actor: Player, reason: str = "") -> None:
    with changing_as(actor, tournament_id) as tournament:
        check_is_not_over(tournament)
        if tournament.status == Status.PAUSED:
            tournament.status, tournament.paused_from = tournament.paused_from, ""
            tournament.note, tournament.is_idle = "", False
            round_clock.restart_clocks(tournament, timezone.now())
            undo_if_idle(tournament)  # A round that lapsed in the pause must not pause it again.
            wake(tournament)
            log(tournament, actor, _("Resumed"), reason)


def start_round_now(
    tournament_id: str, actor: Player | None, number: int, reason: str = ""
) -> None:
    """Does nothing if round `number` is already paired, by the timer or by an earlier click."""
    with changing_as(actor, tournament_id) as tournament:
        if number <= tournament.rounds_paired:
            return
        check_can_start_round(tournament, number)
        check_in.close_for_start(tournament)
        tournament.next_round_at = timezone.now()
        if tournament.is_coming:
            if tournament.is_hosted and actor:
                check_not_suspended(actor)
            tournament.waits_for_host = False
            plan_repeat(tournament, keep_approval=actor is None or actor.is_superuser)
            tournament.status, tournament.starts_at = Status.OPEN, tournament.next_round_at
        wake(tournament)
        log(tournament, actor, _("Started round %d early") % number, reason)


def check_can_start_round(tournament: Tournament, number: int) -> None:
    check_is_not_over(tournament)
    if tournament.status == Status.PAUSED:
        raise Refusal(409, "paused", _("The event is paused. Resume it first."))
    is_waiting = tournament.next_round_at is not None or tournament.waits_for_host
    if not is_waiting or number > tournament.rounds_paired + 1:
        raise Refusal(409, "round_in_play", _("The round before it is still being played."))
    # A click too soon would otherwise cancel the event.
    if tournament.is_hosted and tournament.is_coming:
        entered = tournament.entries.active().count()
        if entered < FEWEST_ENTRANTS:
            raise Refusal(409, "too_few_entrants", _("It takes two entrants to start."))


def cancel(tournament_id: str, actor: Player | None, reason: str) -> None:
    with changing_as(actor, tournament_id) as tournament:
        check_is_not_over(tournament)
        call_off(tournament, reason)
        log(tournament, actor, _("Cancelled"), reason)


def approve_prizes(tournament_id: str, actor: Player, total: int, reason: str = "") -> None:
    """`total` is what the approver was shown, in case the organiser has raised it since."""
    check_may_approve(actor)
    with changing(tournament_id) as tournament:
        check_is_not_cancelled(tournament)
        if total != tournament.prize_total:
            raise Refusal(409, "prizes_changed", _("The prizes have changed. Look at them again."))
        tournament.approved_prizes = total
        tournament.awards.filter(due_at__isnull=False).update(due_at=timezone.now())
        log(tournament, actor, _("Approved prizes of %d credits") % total, reason)


def withdraw(entry: Entry, actor: Player, reason: str) -> None:
    """As if they had left, but they can't come back by themselves."""
    with changing_as(actor, entry.tournament_id) as tournament:
        entry.refresh_from_db()
        check_can_withdraw(tournament, entry)
        entry.barred, entry.why_out = True, reason
        by = By.ORGANISER if actor == tournament.organiser else By.STAFF
        take_out(tournament, entry, Why(Cause.WITHDRAWN, by, actor))
        log(tournament, actor, _("Withdrew %s") % entry, reason)


def check_can_withdraw(tournament: Tournament, entry: Entry) -> None:
    check_is_not_over(tournament)
    if entry.waiting_since:
        return
    if not entry.is_active:
        raise Refusal(409, "not_entered", _("%s is out of the event already.") % entry)
    if not may_leave(tournament, entry):
        raise Refusal(409, "too_late", _("%s has no match left to play.") % entry)


@transaction.atomic
def disqualify(entry: Entry, actor: Player, reason: str) -> None:
    check_can_disqualify(_lock_to_judge(entry, actor), entry)
    sanctions.disqualify(entry, actor, reason, shown=True)


def check_can_disqualify(tournament: Tournament, entry: Entry) -> None:
    check_is_not_cancelled(tournament)
    if entry.status == Entry.Status.LEFT:
        raise Refusal(409, "not_entered", _("%s is out of the event already.") % entry)


@transaction.atomic
def reinstate(entry: Entry, actor: Player, reason: str) -> None:
    tournament = _lock_to_judge(entry, actor)
    if entry.status == Entry.Status.DISQUALIFIED:
        check_can_reinstate(tournament, entry, actor)
        sanctions.reinstate(entry, actor, reason)


def check_can_reinstate(tournament: Tournament, entry: Entry, actor: Player) -> None:
    """An organiser can't undo what fair play has done."""
    if entry.disqualified_by_id != actor.pk and not actor.is_superuser:
        raise Refusal(403, "not_yours", _("Only whoever disqualified %s can undo it.") % entry)
    if not (entry.takes_room or tournament.is_over):
        check_has_room(tournament)


def _lock_to_judge(entry: Entry, actor: Player) -> Tournament:
    """Only locks the event, since the sanction saves it."""
    tournament = lock_tournament(entry.tournament_id)
    check_may_run(actor, tournament)
    entry.refresh_from_db()
    return tournament
