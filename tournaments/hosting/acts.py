"""A host's acts, beyond those in `running.controls`. Each checks who may, and is logged."""

from collections.abc import Collection

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.locks import locked
from common.errors import Refusal, malformed, not_found
from tournaments.access import access_tournament
from tournaments.changes import check_is_not_over, log, wake
from tournaments.entering import entries
from tournaments.entering.codes import new_entry_code
from tournaments.entering.nicknames import give_nickname
from tournaments.hosting.fit import check_fits
from tournaments.models import MOST_MINUTES, Entry, Pairing, Tournament
from tournaments.planning.plans import change_plan
from tournaments.planning.rights import changing_as, check_may_run
from tournaments.running import rounds


def event_run_by(actor: Player, tournament_id: str) -> Tournament:
    tournament = access_tournament(actor, tournament_id)
    check_may_run(actor, tournament)
    return tournament


def entry_in(tournament: Tournament, player_id: str) -> Entry:
    if entry := tournament.entries.filter(player=player_id).select_related("player").first():
        return entry
    raise not_found(_("That player has not entered this event."))


def match_in(tournament: Tournament, match_id: str) -> Pairing:
    matches = Pairing.objects.filter(round__tournament=tournament)
    is_a_number = match_id.isascii() and match_id.isdigit() and len(match_id) < 19
    if is_a_number and (pairing := matches.filter(pk=int(match_id)).first()):
        return pairing
    raise not_found(_("There is no such match in this event."))


@transaction.atomic
def rename_guest(entry: Entry, actor: Player, nickname: str) -> None:
    guest = locked(Player.objects.filter(pk=entry.player_id)).get()
    with changing_as(actor, entry.tournament_id) as tournament:
        if not (guest.is_guest and guest.is_active):
            raise Refusal(409, "not_a_guest", _("Only a guest can be renamed."))
        before = guest.name
        give_nickname(tournament, guest, nickname)
        if guest.name != before:
            log(tournament, actor, _("Renamed %(old)s to %(new)s") % {"old": before, "new": guest})


@transaction.atomic
def enter_own_agents(tournament_id: str, actor: Player, agent_ids: Collection[str]) -> None:
    """All of them, or none."""
    tournament = event_run_by(actor, tournament_id)
    agents = actor.agents.filter(is_active=True, pk__in=agent_ids).order_by("name_key")
    if not agents:
        raise malformed(_("Tick the agents to enter."))
    for agent in agents:
        entries.join(tournament.pk, agent, entry_code=tournament.entry_code)


def finish_after_this_round(tournament_id: str, actor: Player) -> None:
    """In a break it ends at once, by what has been played. So does one that has no rounds."""
    with changing_as(actor, tournament_id) as tournament:
        check_can_finish(tournament)
        if not tournament.is_finishing:
            tournament.is_finishing, tournament.note = True, ""  # Any note was a pause's.
            if tournament.system.is_continuous:
                tournament.ends_at = timezone.now()
            elif tournament.next_round_at:
                rounds.finish(tournament, timezone.now())
            wake(tournament)
            log(tournament, actor, _("Made this round the last"))


def check_can_finish(tournament: Tournament) -> None:
    check_is_not_over(tournament)
    if not tournament.rounds_paired:
        raise Refusal(409, "not_started", _("No round has begun. Cancel the event instead."))
    is_in_a_break = tournament.next_round_at and not tournament.system.is_continuous
    if tournament.status == Tournament.Status.PAUSED and not is_in_a_break:
        raise Refusal(409, "paused", _("The event is paused. Resume it first."))


@transaction.atomic
def allow_minutes(tournament_id: str, actor: Player, minutes: int) -> None:
    """Before the start, for a host who finds that more have come than were planned for."""
    if not 1 <= minutes <= MOST_MINUTES:
        raise malformed(_("Give from 1 to %d minutes.") % MOST_MINUTES)
    change_plan(tournament_id, actor, {"minutes": minutes})
    check_fits(event_run_by(actor, tournament_id), None)


def change_code(tournament_id: str, actor: Player) -> None:
    """For a code that has got out. Those who are in stay in."""
    with changing_as(actor, tournament_id) as tournament:
        check_is_not_over(tournament)
        tournament.entry_code = new_entry_code()
        log(tournament, actor, _("Changed the entry code"))
