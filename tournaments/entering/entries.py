"""Entering an event, and leaving it."""

from collections.abc import Mapping
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.suspensions import check_not_suspended, suspended_one
from common.errors import Refusal
from matches.models import Series
from matches.play.causes import SUSPENDED, WITHDREW, Why
from matches.setup import eligibility
from matches.setup.entrants import entrant_asking
from matches.setup.forfeits import forfeit_series
from tournaments.access import check_may_see, may_see
from tournaments.changes import changing, check_is_not_over, no_such_tournament, not_entered, wake
from tournaments.entering.codes import code_fits, guessing, wrong_code
from tournaments.entering.fees import charge_fee, return_fee
from tournaments.entering.nicknames import give_nickname, make_way_for
from tournaments.entering.pauses import set_paused
from tournaments.entering.waiting_list import add_to_list
from tournaments.models import Entry, Pairing, Tournament
from tournaments.running.playoff import final_is_paired, seed_playoff, third_place_is_next
from tournaments.running.results import drop_out, outcome_so_far, record_result

Status = Entry.Status


def join(
    tournament_id: str,
    player: Player,
    *,
    pay: int | None = None,
    entry_code: str = "",
    nickname: str = "",
    picks: Mapping[str, Any] | None = None,
    wait: bool = False,
) -> Entry:
    """Joining again changes nothing. Whoever left after the start comes back with no second fee.

    If it is full, whoever will `wait` goes on its waiting list, and anybody else is refused.
    """
    with changing(tournament_id) as tournament:
        entry = tournament.entries.filter(player=player).first()
        if entry is None:
            _check_knows_of(tournament, player, entry_code)
        if entry and entry.is_active and not tournament.is_over:
            set_paused(tournament, entry, False)
            return entry
        if entry and entry.waiting_since and wait:
            return entry
        check_not_suspended(player)
        check_may_play(tournament, player)
        if entry and (entry.barred or entry.status == Status.DISQUALIFIED):
            message = (
                _("The host has taken you out of this event.")
                if tournament.is_hosted
                else _("The organiser has taken you out of this event.")
            )
            raise Refusal(403, "removed", message)
        if entry and entry.status != Status.LEFT:
            if not may_come_back(tournament, entry):
                raise Refusal(409, "entry_closed", _("There is no round left to come back for."))
        else:
            check_takes_entries(tournament)
            _check_host_is_not_suspended(tournament)
            has_given_code = entry and (player.only_event_id or entry.left_because)
            if not has_given_code:
                _check_code(tournament, player, entry_code)
            if player.is_guest:
                give_nickname(tournament, player, nickname or player.nickname)
            else:
                make_way_for(tournament, player)
            entry = entry or Entry(tournament=tournament, player=player)
            entry.picks = dict(entrant_asking(player, tournament.rules, picks or {}).picks)
            _take_a_place(tournament, entry, pay, wait=wait)
        if not entry.waiting_since:
            entry.status, entry.withdrew_after_round = Status.ACTIVE, None
        entry.paused, entry.changed_at = False, timezone.now()
        entry.save()
        if tournament.is_coming or tournament.system.is_continuous:
            wake(tournament)  # The start may be near enough to tell them of it, or somebody free.
        return entry


def _take_a_place(tournament: Tournament, entry: Entry, pay: int | None, *, wait: bool) -> None:
    if wait and tournament.is_coming and not room_in(tournament):
        add_to_list(tournament, entry, pay)
    else:
        check_has_room(tournament)
        charge_fee(tournament, entry, pay)
        entry.waiting_since = None
    entry.left_because, entry.was_promoted = "", False
    # Whoever joins in the last minutes is plainly there. With no set time, it may be days ahead.
    is_present = tournament.check_in_is_open and tournament.check_in_opened_at is not None
    entry.checked_in_at = timezone.now() if is_present else None


def leave(tournament_id: str, player: Player) -> bool:
    """False if they have played their last match: they stay in, and keep their place."""
    with changing(tournament_id) as tournament:
        entry = tournament.entries.filter(player=player).first()
        if entry is None:
            check_may_see(player, tournament)
            raise not_entered()
        check_is_not_over(tournament)
        if may_leave(tournament, entry):
            take_out(tournament, entry, SUSPENDED if suspended_one(entry.player) else WITHDREW)
        return not entry.is_active


def may_leave(tournament: Tournament, entry: Entry) -> bool:
    """True while they are in, and there is still a match that they could play."""
    if entry.waiting_since:
        return True
    if tournament.is_over or not entry.is_active:
        return False
    if tournament.playoff_has_started:
        if entry.seed is None or (pairing := _latest_pairing(tournament, entry)) is None:
            return False
        if not pairing.result:
            return True
        if pairing.goes_through == entry.pk:
            return not final_is_paired(tournament)
        return pairing.goes_through is not None and third_place_is_next(tournament)
    if not tournament.is_in_table_rounds or tournament.playoff_size or may_come_back(tournament):
        return True
    if tournament.system.is_continuous:
        return False  # Its time is up.
    pairing = _latest_pairing(tournament, entry)
    return pairing is not None and pairing.b_id is not None and not pairing.result


def take_out(
    tournament: Tournament, entry: Entry, why: Why, status: Entry.Status | None = None
) -> None:
    """Before the start the fee goes back, unless a `status` is imposed. Later, a match is lost."""
    if tournament.is_coming:
        wake(tournament)  # Somebody may be waiting for the place.
    if tournament.is_coming and status is None:
        drop_out(tournament, entry, Status.LEFT)
        return_fee(tournament, entry)
        return
    drop_out(tournament, entry, status or Status.WITHDRAWN)
    seed_playoff(tournament)
    if tournament.system.is_continuous or tournament.map_bans:
        wake(tournament)  # Others may have been waiting for this player.
    for pairing in Pairing.objects.of(entry).unfinished():
        if pairing.series_id is None:
            continue  # It is a walkover when its turn comes to start.
        forfeit_series(pairing.series_id, side=int(pairing.b_id == entry.pk), why=why)
        series = Series.objects.get(pk=pairing.series_id)
        if series.forfeited_by and not series.finished_at:
            record_result(tournament, pairing, series)


def check_may_play(tournament: Tournament, player: Player) -> None:
    eligibility.check_may_play(player, asker=None, needs_room=False)
    if player.only_event_id not in ("", tournament.pk):
        raise eligibility.kept_to_one_event(player)
    if player.is_guest and not (tournament.takes_guests and player.only_event_id):
        raise account_required()
    if not tournament.admits(player):
        audience = tournament.get_audience_display().lower()
        raise Refusal(403, "not_eligible", _("This event is for %s only.") % audience)


def account_required() -> Refusal:
    message = _("This event needs an account. Sign up, and your games come with you.")
    return Refusal(403, "account_required", message)


def check_keeps_picks(tournament_id: str, player: Player, given: Mapping[str, Any]) -> None:
    """Joining again, or coming back, keeps the first picks. So to ask for others is refused."""
    standing = Entry.objects.filter(tournament=tournament_id, player=player)
    if entry := standing.exclude(status=Status.LEFT).select_related("tournament").first():
        asked = entrant_asking(player, entry.tournament.rules, given).picks
        if not player.is_agent and not asked.items() <= entry.picks.items():
            message = _("You entered with another pick. Before the start, leave and join again.")
            raise Refusal(409, "already_set", message)


def _check_knows_of(tournament: Tournament, player: Player, entry_code: str) -> None:
    """Without its code, an outsider doesn't learn that a private event exists."""
    if may_see(player, tournament) or (player.owner and may_see(player.owner, tournament)):
        return
    if not tournament.entry_code:
        raise no_such_tournament()
    try:
        _check_code(tournament, player, entry_code)
    except Refusal:
        raise no_such_tournament() from None


def check_takes_entries(tournament: Tournament) -> None:
    if tournament.phase == Tournament.Status.SCHEDULED:
        raise Refusal(409, "not_open", _("Entry has not opened yet."))
    if not tournament.takes_entries:
        raise Refusal(409, "entry_closed", _("Entry has closed."))


def check_has_room(tournament: Tournament, newcomers: int = 1) -> None:
    if room_in(tournament) < newcomers:
        message = _("The event is full: it takes %d.") % tournament.capacity
        raise Refusal(409, "tournament_full", message)


def room_in(tournament: Tournament) -> int:
    """A place that has come free is kept for the waiting list."""
    taken = (tournament.entries.taking_room() | tournament.entries.waiting()).count()
    return max(tournament.capacity - taken, 0)


def may_come_back(tournament: Tournament, entry: Entry | None = None) -> bool:
    """Whether there is a match left for this entrant, or for any, to come back to."""
    if not tournament.is_in_table_rounds or tournament.is_finishing:
        return False
    if tournament.system.is_continuous:
        return not tournament.time_is_up
    if entry and missed_the_draw(tournament, entry):
        return False
    return tournament.rounds_paired < tournament.table_rounds


def missed_the_draw(tournament: Tournament, entry: Entry) -> bool:
    is_drawn = tournament.system.has_fixed_field and tournament.rounds_paired > 0
    return is_drawn and not Pairing.objects.of(entry).exists()


def _latest_pairing(tournament: Tournament, entry: Entry) -> Pairing | None:
    """Theirs in the latest round, to read. A result that no worker has recorded is filled in."""
    theirs = Pairing.objects.of(entry).filter(round__number=tournament.rounds_paired)
    if pairing := theirs.select_related("series").first():
        pairing.result = outcome_so_far(pairing)
    return pairing


def _check_code(tournament: Tournament, player: Player, code: str) -> None:
    """A host, and their agents, need none."""
    is_hosts_own = tournament.is_hosted and player.controller_id == tournament.organiser_id
    if not tournament.entry_code or is_hosts_own:
        return
    with guessing(code, player, None):
        if not code_fits(tournament, code):
            raise wrong_code(
                _("That is not the entry code.") if code else _("This needs an entry code.")
            )


def _check_host_is_not_suspended(tournament: Tournament) -> None:
    if tournament.is_hosted and tournament.organiser and suspended_one(tournament.organiser):
        raise Refusal(409, "entry_closed", _("This event takes no entries at present."))
