"""What a person who finds nobody on the ladder may do instead."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from common.db.locks import locked
from common.errors import Refusal
from matches.models import Challenge
from matches.setup.challenges import issue_challenge
from matches.setup.entrants import entrant_for
from ratings.ladder.sweep import seat_with_level
from ratings.ladder.terms import proposal_for
from ratings.models import Ticket
from ratings.pools import POOLS
from ratings.slow_games import find_slow_game


def play_a_level(player: Player) -> None:
    """At once if they have waited long enough, and otherwise when they have."""
    with transaction.atomic():
        ticket = _waiting_ticket(player)
        ticket.takes_bots = True
        ticket.save(update_fields=["takes_bots"])
    seat_with_level(ticket)


@transaction.atomic
def invite_by_link(player: Player) -> Challenge:
    """The match that they waited for, but unrated, so that a friend needs no account."""
    ticket = _waiting_ticket(player)
    proposal = replace(proposal_for(POOLS[ticket.pool], player), rated=False, wait_for_all=True)
    challenge = issue_challenge(entrant_for(player, ticket.picks), [], proposal)
    ticket.delete()
    return challenge


def play_over_days(player: Player) -> Challenge:
    # Apart, because the sweep locks an agent before a ticket, and the table's host may be one.
    with transaction.atomic():
        ticket = _waiting_ticket(player)
        ticket.delete()
    return find_slow_game(player, POOLS[ticket.pool], ticket.picks)


def _waiting_ticket(player: Player) -> Ticket:
    if ticket := locked(player.tickets.filter(series=None, pool__in=POOLS)).first():
        return ticket
    raise Refusal(409, "not_waiting", _("You are no longer in the queue."))
