"""Leaderboards to look at on a first visit: a few house bots play real ladder matches."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from django.conf import settings
from django.db import transaction

import engine
from accounts.models import Player
from accounts.players import free_name
from matches.bots.processes import think
from matches.models import Series
from matches.play.table import Table
from matches.setup.series import drawn_by_lot, start_series
from matches.setup.terms import Entrant, Proposal, agree_terms
from ratings.pools import POOLS

# Six, so that meeting each other once is five placement matches.
NAMES = ("DemoAmber", "DemoCobalt", "DemoJade", "DemoCoral", "DemoSlate", "DemoViolet")
ACTIONS_PLAYED = 30


def fill_demo_leaderboards() -> None:
    if Series.objects.filter(is_demo=True, kind=Series.Kind.LADDER).exists():
        return
    bots = [
        Player.objects.create_user(
            free_name(name), kind=Player.Kind.BOT, bot_level=engine.BOT_LEVELS[0], is_demo=True
        )
        for name in NAMES
    ]
    for pool in sorted(POOLS.values(), key=lambda each: each.key != settings.GRIDLOCK_DEFAULT_GAME):
        field = bots if pool.key == settings.GRIDLOCK_DEFAULT_GAME else bots[:3]
        proposal = Proposal(pool.rules.name, options=pool.options, rated=True)
        terms = agree_terms(proposal, Series.Kind.LADDER)
        for pair in combinations(field, 2):
            _play_briefly(pair, terms)


@transaction.atomic
def _play_briefly(bots: Sequence[Player], terms: dict[str, Any]) -> None:
    """Random play can go on for hundreds of turns, so whoever is behind soon resigns."""
    entrants = drawn_by_lot([Entrant(bot) for bot in bots])
    table = Table.lock(start_series(entrants, **terms, is_demo=True).game.pk)
    position = table.position
    while position.to_move and table.game.action_count < ACTIONS_PLAYED:
        seat = table.seats[position.to_move[0]]
        table.play(seat, think(seat.player.bot_level, position.turn(seat.number)))
    if position.to_move:
        shares = position.rules.evaluate(position.view(None))
        table.resign(table.seats[shares.index(min(shares))])
    table.save()
