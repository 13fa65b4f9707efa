"""Punishments, each logged and each with its undoing. `controls` or fair play checks who may."""

from django.utils.translation import gettext as _

from accounts.models import Player
from matches.play.causes import By, Cause, Why
from tournaments.changes import changing, log, wake
from tournaments.entering.entries import may_come_back, take_out
from tournaments.models import Entry
from tournaments.prizes.awards import award_places_and_prizes, award_prizes
from tournaments.prizes.places import vacate_place
from tournaments.running.playoff import seed_playoff

Status = Entry.Status


def disqualify(entry: Entry, actor: Player | None, reason: str, *, shown: bool = False) -> None:
    """Forfeits a match in play; results so far stand. After the end, everyone below moves up.

    The reason is for staff alone, unless it is to be `shown` to the player.
    """
    with changing(entry.tournament_id) as tournament:
        entry.refresh_from_db()
        if entry.status == Status.DISQUALIFIED:
            if actor != tournament.organiser:  # It is no longer the organiser's to undo.
                entry.disqualified_by = actor
                entry.save(update_fields=["disqualified_by"])
            return
        entry.status_before, entry.disqualified_by = entry.status, actor
        entry.why_out = reason if shown else ""
        if tournament.is_over:
            entry.status = Status.DISQUALIFIED
            entry.save()
            vacate_place(entry)
            award_prizes(tournament)
        else:
            by = By.ORGANISER if actor == tournament.organiser else By.STAFF
            take_out(tournament, entry, Why(Cause.DISQUALIFIED, by, actor), Status.DISQUALIFIED)
        log(tournament, actor, _("Disqualified %s") % entry, reason)


def reinstate(entry: Entry, actor: Player | None, reason: str) -> None:
    """Undoes a disqualification. A match that it forfeited stays lost until it is corrected."""
    with changing(entry.tournament_id) as tournament:
        entry.refresh_from_db()
        if entry.status != Status.DISQUALIFIED:
            return
        entry.status, entry.status_before = entry.status_before, ""
        entry.why_out = ""
        # Once the rounds for the table are all paired, the ones it missed stay missed as they were.
        if entry.is_active and (tournament.is_coming or may_come_back(tournament, entry)):
            entry.withdrew_after_round = None
        entry.save()
        seed_playoff(tournament)
        award_places_and_prizes(tournament)
        wake(tournament)  # A cancelled event now owes this fee.
        log(tournament, actor, _("Reinstated %s") % entry, reason)


def take_back_prize(entry: Entry, actor: Player | None, reason: str) -> None:
    """Whether it is paid, waiting or yet to be won. The place stands, and nobody else gets it."""
    _withhold_prize(entry, True, actor, _("Took back the prize of %s") % entry, reason)


def restore_prize(entry: Entry, actor: Player | None, reason: str) -> None:
    _withhold_prize(entry, False, actor, _("Restored the prize of %s") % entry, reason)


def _withhold_prize(
    entry: Entry, withheld: bool, actor: Player | None, what: str, reason: str
) -> None:
    with changing(entry.tournament_id) as tournament:
        entry.refresh_from_db()
        if entry.prize_withheld != withheld:
            entry.prize_withheld = withheld
            entry.save(update_fields=["prize_withheld"])
            award_prizes(tournament)
            log(tournament, actor, what, reason)
