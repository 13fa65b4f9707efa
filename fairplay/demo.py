"""A flag and a report for the work queue. One demo agent really does throw games to another."""

from django.conf import settings

from accounts.models import Agent, Player
from accounts.players import free_name
from fairplay.models import Report
from fairplay.reports import report
from fairplay.rules import EARLY_LOSSES
from matches.models import Series
from matches.play.moves import resign
from matches.setup.entrants import entrant_for
from matches.setup.series import start_series
from matches.setup.terms import Proposal, agree_terms


def fill_demo_flags(reporter: Player) -> None:
    if Report.objects.filter(reporter=reporter).exists():
        return
    farmer, feeder = _agent("DemoFarmer"), _agent("DemoFeeder")
    proposal = Proposal(settings.GRIDLOCK_DEFAULT_GAME, rated=True)
    terms = agree_terms(proposal, Series.Kind.CHALLENGE)
    for _match in range(EARLY_LOSSES):
        game = start_series([entrant_for(farmer), entrant_for(feeder)], **terms, is_demo=True).game
        resign(feeder, game.pk)
    report(reporter, game, "Demo: DemoFeeder gave up without making a move.")


def _agent(name: str) -> Player:
    """It has no key, so nobody can play as it."""
    player = Player.objects.create_user(free_name(name), kind=Player.Kind.AGENT, is_demo=True)
    Agent.objects.create(player=player, auto_join=False)
    return player
