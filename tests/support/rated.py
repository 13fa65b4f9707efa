"""Rated matches, played just far enough to have a result."""

from itertools import count

from matches.models import Series
from matches.play.moves import resign
from matches.setup.entrants import entrant_for
from matches.setup.series import start_series
from matches.setup.terms import Proposal, agree_terms
from ratings.models import Rating
from tests.support.games import Match, do_due_work

_openings = count()


def seated(*players, game="ultimate", kind=Series.Kind.CHALLENGE, rated=True, **terms):
    """Seats are in the order given."""
    proposal = Proposal(game, len(players), rated=rated, turn_seconds=60, **terms)
    started = start_series([entrant_for(each) for each in players], **agree_terms(proposal, kind))
    return Match(started.game.pk)


def give_up(match, loser):
    resign(loser, match.id)
    do_due_work()
    return match.row.series


def beat(winner, loser, moves=0, **terms):
    """The loser resigns after so many moves, of which the first differs from match to match."""
    match = seated(winner, loser, **terms)
    if moves:
        match.play(0, match.turn(0)["validMoves"][next(_openings) % 40])
        match.play_on(moves - 1)
    return give_up(match, loser)


def rating(player, pool="ultimate"):
    return Rating.objects.filter(player=player, pool=pool, is_retired=False).first() or Rating()


def values(*players, pool="ultimate"):
    return [rating(player, pool).shown for player in players]
