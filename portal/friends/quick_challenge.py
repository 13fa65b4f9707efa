"""A challenge in one tap: the game that the two last played, now or over days."""

from typing import Any, NamedTuple

from django.conf import settings

import engine
from accounts.models import Player
from engine.rules import Rules
from matches.models import Challenge
from matches.setup.challenges import issue_challenge, open_challenges
from matches.setup.entrants import entrant_asking
from matches.setup.named_clocks import NAMED_CLOCKS, USUAL_LIVE_CLOCK, USUAL_SLOW_CLOCK, NamedClock
from matches.setup.terms import Proposal
from portal.friends.acquaintances import Acquaintance

AGENTS_CLOCK = NAMED_CLOCKS["minute"]
"""An agent that knows nothing of banks would spend a whole one on its first move."""


class QuickTerms(NamedTuple):
    rules: Rules[Any]
    clock: NamedClock
    is_private: bool


def quick_terms(known: Acquaintance) -> QuickTerms:
    """Somebody who isn't online couldn't come to a live game. An agent may be only asleep."""
    other, score = known.player, known.score
    wanted = [*filter(None, [score.last_game_name]), settings.GRIDLOCK_DEFAULT_GAME, *engine.games]
    name = next((n for n in wanted if not other.is_agent or other.agent.plays(n)), wanted[0])
    persons_clock = USUAL_LIVE_CLOCK if known.is_online else USUAL_SLOW_CLOCK
    clock = AGENTS_CLOCK if other.is_agent else persons_clock
    return QuickTerms(engine.games[name], clock, score.last_was_private)


def challenge_quickly(player: Player, other: Player, terms: QuickTerms) -> Challenge:
    """A second tap leads to the challenge that the first one sent."""
    control = terms.clock.control
    sent = open_challenges(player).filter(
        challenger=player,
        places__player=other,
        players=2,
        game_name=terms.rules.name,
        is_private=terms.is_private,
        rated=False,
        **control._asdict(),
    )
    if standing := sent.first():
        return standing
    waits = control.is_live and not other.is_agent
    proposal = Proposal(terms.rules.name, is_private=terms.is_private, wait_for_all=waits)
    host = entrant_asking(player, terms.rules, {})
    return issue_challenge(host, [other], proposal.with_clock(control))
