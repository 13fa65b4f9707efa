"""Unrated games against house bots, or against oneself on one device."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from matches.models import Seat, Series
from matches.play.causes import By, Cause, Why
from matches.play.snapshots import Snapshot
from matches.play.table import Table
from matches.setup.eligibility import check_may_play
from matches.setup.series import drawn_by_lot, start_series
from matches.setup.terms import Entrant, Proposal, agree_terms, rules_named

ABANDONED_AFTER = timedelta(days=7)
AGENT_TURN_SECONDS = 600


def start_practice(
    host: Entrant,
    opponents: Sequence[Entrant],
    proposal: Proposal,
    *,
    by_lot: bool = False,
    **fields: Any,
) -> Snapshot:
    """An opponent is a house bot, or the host again. Unless `by_lot`, the host has seat 0.

    `fields` are the series' own, beyond its terms.
    """
    entrants = [host, *opponents]
    proposal = replace(proposal, players=len(entrants), rated=False, paid=True)
    if host.player.is_agent and proposal.turn_seconds is None and proposal.bank_seconds is None:
        proposal = replace(proposal, turn_seconds=AGENT_TURN_SECONDS)
    if any(entrant.player.is_bot for entrant in opponents):
        proposal = _eased_for_newcomer(proposal, host.player)
    terms = agree_terms(proposal, Series.Kind.PRACTICE)
    check_may_play(host.player, asker=host.player)
    return start_series(drawn_by_lot(entrants) if by_lot else entrants, **terms, **fields)


def resign_abandoned_games() -> None:
    left_before = timezone.now() - ABANDONED_AFTER
    waiting = Seat.objects.filter(
        awaited_since__lt=left_before, game__series__kind=Series.Kind.PRACTICE, bot_due_at=None
    )
    for game_id in set(waiting.values_list("game", flat=True)[:500]):
        with transaction.atomic():
            table = Table.lock(game_id)
            absent = table.seats_of(next((s.player for s in waiting.filter(game=game_id)), None))
            for seat in sorted(absent, key=lambda seat: seat.awaited_since is None):
                if table.position.to_move and not seat.is_out:
                    table.resign(seat, Why(Cause.ABANDONED, By.CLOCK))
            if absent:
                table.save()


def _eased_for_newcomer(proposal: Proposal, player: Player) -> Proposal:
    rules = rules_named(proposal.game)
    if not rules.first_game_options or not player.is_human:
        return proposal
    games_against_bots = Seat.objects.filter(
        game__seats__player=player, game__series__game_name=rules.name, player__kind=Player.Kind.BOT
    )
    if games_against_bots.exists():
        return proposal
    return replace(proposal, options={**rules.first_game_options, **proposal.options})
