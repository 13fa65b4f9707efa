"""Leaderboards to look at on a first visit: a few house bots play real ladder matches."""

from itertools import combinations

from django.conf import settings

import engine
from accounts.models import Player
from accounts.players import free_name
from matches.exhibitions import play_out
from matches.models import Series
from matches.series import drawn_by_lot, start_series
from matches.terms import Entrant, Proposal, agree_terms
from ratings.pools import POOLS

# Six, so that meeting each other once is five placement matches.
NAMES = ("DemoAmber", "DemoCobalt", "DemoJade", "DemoCoral", "DemoSlate", "DemoViolet")
# Long enough that no worker moves for a bot while its game is being played out here.
BOT_PAUSE_SECONDS = 30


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
            entrants = drawn_by_lot([Entrant(bot) for bot in pair])
            started = start_series(
                entrants, **terms, is_demo=True, bot_pause_seconds=BOT_PAUSE_SECONDS
            )
            play_out(started.game.pk)
