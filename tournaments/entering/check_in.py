"""With check-in, only those who are present at the start are paired."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.errors import Refusal
from tournaments.access import check_may_see
from tournaments.changes import changing, check_is_not_over, log, not_entered, wake
from tournaments.entering.fees import return_fee
from tournaments.entering.notices import tell, tell_postponed
from tournaments.entering.waiting_list import turn_away
from tournaments.models import FEWEST_ENTRANTS, Entry, Tournament
from tournaments.planning.rights import changing_as

OPENS_BEFORE = timedelta(minutes=15)
LEAST_TIME_TO_ANSWER = timedelta(minutes=2)
DROPPED_AT_ONCE = 250


def present(tournament: Tournament) -> QuerySet[Entry]:
    """An agent that has lately polled, or taken a push, has shown that it is there."""
    is_heard = Q(player__agent__last_reachable_at__gte=timezone.now() - OPENS_BEFORE)
    has_said_so = Q(checked_in_at__isnull=False)
    is_bot = Q(player__kind=Player.Kind.BOT)
    return tournament.entries.in_or_waiting().filter(has_said_so | is_heard | is_bot)


def absent(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.in_or_waiting().exclude(pk__in=present(tournament).values("pk"))


def must_check_in(entry: Entry) -> bool:
    tournament = entry.tournament
    return tournament.check_in_is_open and not present(tournament).filter(pk=entry.pk).exists()


def check_in(tournament_id: str, player: Player) -> None:
    """A second time changes nothing, even after the start."""
    with changing(tournament_id) as tournament:
        check_may_see(player, tournament)
        _mark_present(tournament, tournament.entries.filter(player=player).first())


def check_in_for(entry: Entry, actor: Player) -> None:
    """The host vouches for somebody who is in the room."""
    with changing_as(actor, entry.tournament_id) as tournament:
        entry.refresh_from_db()
        check_is_open(tournament)
        if _mark_present(tournament, entry):
            log(tournament, actor, _("Checked in %s") % entry)


def call_the_roll(tournament_id: str, actor: Player, reason: str = "") -> None:
    """Opens check-in now. If it was open, everybody is asked afresh."""
    with changing_as(actor, tournament_id) as tournament:
        check_can_call_the_roll(tournament)
        _open(tournament, timezone.now())
        wake(tournament)
        log(tournament, actor, _("Asked everybody to check in"), reason)


def check_can_call_the_roll(tournament: Tournament) -> None:
    check_is_not_over(tournament)
    if not (tournament.check_in and tournament.is_coming):
        raise Refusal(409, "check_in_closed", _("This event has no check-in to come."))


def check_is_open(tournament: Tournament) -> None:
    check_can_call_the_roll(tournament)
    if not tournament.check_in_is_open:
        raise Refusal(409, "check_in_closed", _("Check-in opens 15 minutes before the start."))


def close_for_start(tournament: Tournament) -> None:
    """Before a host starts it by hand. It refuses if it would be cancelled for too few."""
    if not (tournament.check_in and tournament.is_coming):
        return
    if not tournament.check_in_is_open:
        message = _("Check-in has not opened. Ask everybody to check in first.")
        raise Refusal(409, "check_in_closed", message)
    if present(tournament).count() < FEWEST_ENTRANTS:
        raise Refusal(409, "too_few_present", _("Fewer than two have checked in."))
    tournament.check_in_opened_at = tournament.check_in_opened_at or timezone.now()


def open_when_due(tournament: Tournament, now: datetime) -> datetime | None:
    """Returns when it will open, if that is still to come."""
    if not tournament.check_in or tournament.check_in_is_open:
        return None
    if now < tournament.starts_at - OPENS_BEFORE:
        return tournament.starts_at - OPENS_BEFORE
    _open(tournament, now)
    return None


def drop_absent(tournament: Tournament) -> bool:
    """At the start, some at a time, with their fees returned. False once none is left."""
    if not tournament.check_in:
        return False
    missing = absent(tournament).select_related("player")
    # The waiting list goes first, so that no place is given to somebody who is not there.
    entries = list(missing.filter(waiting_since__isnull=False))
    entries = entries or list(missing[: 1 if tournament.fee else DROPPED_AT_ONCE])
    for entry in entries:
        return_fee(tournament, entry)
    turn_away(tournament, entries, Entry.LeftBecause.ABSENT)
    return bool(entries)


def _open(tournament: Tournament, now: datetime) -> None:
    tournament.check_in_opened_at = now
    tournament.entries.in_or_waiting().update(checked_in_at=None)
    is_too_soon = tournament.starts_at < now + LEAST_TIME_TO_ANSWER
    if is_too_soon and not tournament.waits_for_host and absent(tournament).exists():
        tournament.starts_at = tournament.next_round_at = now + LEAST_TIME_TO_ANSWER
        tell_postponed(tournament)
    asked = tournament.entries.in_or_waiting().select_related("player")
    tell(asked, tournament, "tournament_check_in", startsAt=tournament.next_round_at)


def _mark_present(tournament: Tournament, entry: Entry | None) -> bool:
    check_is_not_over(tournament)
    if entry and entry.left_because == Entry.LeftBecause.ABSENT:
        advice = _("Join again, as a latecomer.") if tournament.takes_entries else ""
        raise Refusal(409, "check_in_closed", (_("Check-in has closed.") + f" {advice}").strip())
    if entry is None or not entry.is_in_or_waiting:
        raise not_entered()
    if entry.checked_in_at or (tournament.check_in and tournament.is_running):
        return False
    check_is_open(tournament)
    entry.checked_in_at = entry.changed_at = timezone.now()
    entry.save(update_fields=["checked_in_at", "changed_at"])
    return True
