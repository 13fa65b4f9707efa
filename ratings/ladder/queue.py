"""Joining the ladder and leaving it."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.notices import notify
from common.db.locks import locked
from common.errors import Refusal
from matches.models import Game, Series
from matches.setup.eligibility import check_may_play
from matches.setup.entrants import entrant_asking
from ratings.ladder.terms import asks_for_slow
from ratings.models import Ticket
from ratings.pools import Pool
from ratings.scoring.verdicts import games_of, rate_match


@transaction.atomic
def join(player: Player, pool: Pool, given: Mapping[str, Any], *, takes_bots: bool = False) -> None:
    """An agent may wait for several games; a person for one, the last they asked for."""
    check_may_play(player, asker=player)
    picks = dict(entrant_asking(player, pool.rules, given).picks)
    if player.is_agent:
        if not player.agent.plays(pool.rules.name):
            message = _("Add %s to this agent's games first.") % pool.rules.name
            raise Refusal(409, "game_not_played", message)
        wish = {"takes_bots": takes_bots, "is_slow": asks_for_slow(player, given)}
        Ticket.objects.update_or_create(player=player, pool=pool.key, defaults=wish)
        return
    now = timezone.now()
    theirs = locked(Ticket.objects.filter(asked_at__isnull=False))
    ticket = theirs.get_or_create(player=player, defaults={"pool": pool.key, "asked_at": now})[0]
    if game_id := ladder_game_of(player):
        if ticket.series_id and ticket.pool == pool.key:
            return  # A double click.
        message = _("Finish your ladder match first.")
        raise Refusal(409, "already_playing", message, details={"gameId": game_id})
    if ticket.series_id or ticket.pool != pool.key:
        ticket.pool, ticket.series, ticket.waiting_since = pool.key, None, now
    ticket.picks, ticket.asked_at, ticket.takes_bots = picks, now, takes_bots
    ticket.save()


@transaction.atomic
def leave(player: Player, pool: Pool | None = None) -> None:
    """One queue, or all of them. A match that has begun goes on."""
    remove(player.tickets.filter(pool=pool.key) if pool else player.tickets.all())


def remove(tickets: QuerySet[Ticket]) -> None:
    Ticket.objects.filter(pk__in=list(locked(tickets).values_list("pk", flat=True))).delete()


def drop(ticket: Ticket, reason: str) -> None:
    """Of a locked ticket that its player never gave up. An agent would otherwise wait for ever."""
    if ticket.player.is_agent and ticket.player.is_active:
        notify([ticket.player], "ladder_left", game=ticket.pool, reason=reason)
    ticket.delete()


def keep_waiting(player: Player) -> list[Ticket]:
    """A person is paired only while they go on asking for this."""
    if not player.is_agent:
        player.tickets.update(asked_at=timezone.now())
    return list(player.tickets.order_by("pool"))


def ladder_game_of(player: Player) -> str | None:
    theirs = player.seats.in_play().filter(game__series__kind=Series.Kind.LADDER)
    return theirs.values_list("game", flat=True).first()


def hear_of_ending(series: Series) -> None:
    """People go, as do agents that stopped answering. The rest wait again, at their new rating."""
    rate_match(series)
    game = games_of(series)[-1]
    silent = _stopped_answering(game)
    players = {seat.player_id for seat in game.seats.all()}
    theirs = Ticket.objects.filter(Q(series=series) | Q(player__in=silent, asked_at=None))
    for ticket in locked(theirs):
        if ticket.asked_at or ticket.player_id in silent:
            drop(ticket, "silent")
        else:
            ticket.series, ticket.waiting_since = None, timezone.now()
            ticket.last_opponent_id = next(iter(players - {ticket.player_id}), None)
            ticket.save()


def _stopped_answering(game: Game) -> set[str]:
    """Whoever forfeited; and their opponent too, if it let its last turn go by as well."""
    if game.result["reason"] != "forfeit":
        return set()
    return {seat.player_id for seat in game.seats.all() if seat.strikes}
