"""Letting an entrant back in: into the pairings, and for a guest, into their own place."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.guests import end_sessions
from accounts.models import Player
from common.errors import Refusal
from tournaments.changes import check_is_not_over, lock_tournament, log
from tournaments.entering import codes, entries
from tournaments.models import Entry, Tournament, Viewer
from tournaments.planning.rights import check_may_run
from tournaments.running import controls

RETURN_CODE_LENGTH = 8
RETURN_CODE_LASTS = timedelta(minutes=10)


@transaction.atomic
def let_back(entry: Entry, actor: Player) -> Entry:
    """Whoever is out is in again. A guest also gets a code, even with no round left to play."""
    tournament = lock_tournament(entry.tournament_id)
    check_may_run(actor, tournament)
    check_is_not_over(tournament)
    entry.refresh_from_db()
    gets_a_code = may_have_a_code(entry)
    if entry.is_active and not gets_a_code:
        message = _("%s is in, and needs only to sign in, or to use its key.")
        raise Refusal(409, "already_in", message % entry)
    if _chose_to_leave(entry) and not gets_a_code:
        message = _("%s left the event, and only they can enter it again.")
        raise Refusal(409, "left_by_choice", message % entry)
    if not entry.is_active:
        with suppress(*([Refusal] if gets_a_code else [])):
            _enter_again(tournament, entry, actor)
        entry.refresh_from_db()
    if gets_a_code:
        entry.return_code = live_code(entry) or codes.draw_code(RETURN_CODE_LENGTH)
        entry.return_code_expires_at = timezone.now() + RETURN_CODE_LASTS
        entry.save(update_fields=["return_code", "return_code_expires_at"])
    log(tournament, actor, _("Let %s back in") % entry)
    return entry


def may_have_a_code(entry: Entry) -> bool:
    """The host sees the code, so it must open nothing that lies outside their event."""
    guest = entry.player
    return guest.is_guest and guest.is_active and guest.only_event_id == entry.tournament_id


def live_code(entry: Entry) -> str:
    ends = entry.return_code_expires_at
    return entry.return_code if ends and ends > timezone.now() else ""


def entry_with_code(typed: str) -> Entry | None:
    waiting = Entry.objects.exclude(return_code="").filter(return_code=codes.tidied(typed))
    entry = waiting.select_related("player", "tournament").first()
    return entry if entry and live_code(entry) and may_have_a_code(entry) else None


@transaction.atomic
def come_back(entry: Entry) -> Player:
    """Spends its code, and signs the guest out wherever else they were."""
    end_sessions(entry.player)
    unspent = Entry.objects.filter(pk=entry.pk, return_code=entry.return_code)
    if not unspent.update(return_code="", return_code_expires_at=None):
        raise codes.wrong_code(_("That code has been used. Ask your host for another."))
    # The host has seen the code, and must not come by it into other hosts' private events.
    Viewer.objects.filter(player=entry.player).exclude(link__tournament=entry.tournament).delete()
    return entry.player


def _chose_to_leave(entry: Entry) -> bool:
    """A host who could undo that could make a stranger play, and read their announcements."""
    is_gone = entry.status in (Entry.Status.LEFT, Entry.Status.WITHDRAWN)
    is_own = entry.player.controller_id == entry.tournament.organiser_id
    return is_gone and not (is_own or entry.barred or entry.left_because or entry.waiting_since)


@transaction.atomic
def _enter_again(tournament: Tournament, entry: Entry, actor: Player) -> None:
    if entries.missed_the_draw(tournament, entry):
        message = _("%s can't play: the rounds were drawn without them.")
        raise Refusal(409, "entry_closed", message % entry)
    if entry.status == Entry.Status.DISQUALIFIED:
        controls.reinstate(entry, actor, "")
    Entry.objects.filter(pk=entry.pk).update(barred=False, why_out="")
    entries.join(tournament.pk, entry.player, entry_code=tournament.entry_code, picks=entry.picks)
