from functools import partial

import pytest
from django.db.models import F

from matches.models import MatchEnded, Series
from matches.play.moves import resign
from matches.setup import listeners
from matches.setup.series import settle_game
from ratings import seasons
from ratings.ladder import queue, sweep
from ratings.models import Change, Placing, Ticket
from ratings.pools import POOLS
from ratings.scoring.verdicts import rate_match
from tests.support.cast import register
from tests.support.races import race
from tests.support.rated import beat, rating, seated

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def ended(winner, loser):
    match = seated(winner, loser)
    resign(loser, match.id)
    settle_game(match.id)
    return match.row.series


def test_matches_that_end_at_once_each_count_once(alice, bob, charlie):
    matches = [ended(alice, bob), ended(bob, charlie), ended(charlie, alice)]
    heard = [
        partial(listeners.pass_on, pk) for pk in MatchEnded.objects.values_list("pk", flat=True)
    ]
    race(*heard, *(partial(rate_match, series) for series in matches))
    assert [rating(each).matches for each in (alice, bob, charlie)] == [2, 2, 2]
    assert Change.objects.count() == 6


def test_sweeps_at_once_seat_each_player_once(alice, bob):
    agent = register("December")
    for player, game in [
        (agent, "ultimate"),
        (agent, "classic"),
        (alice, "ultimate"),
        (bob, "classic"),
    ]:
        queue.join(player, POOLS[game], {})
    of = {name: list(Ticket.objects.filter(pool=name)) for name in ("ultimate", "classic")}
    seating = [partial(sweep._seat, tickets) for tickets in of.values()]
    assert sum(race(sweep.sweep, sweep.sweep, *seating, *seating)) == 1
    assert Series.objects.count() == 1


def test_a_level_and_a_rival_never_both_get_a_player(alice, bob):
    queue.join(alice, POOLS["classic"], {}, takes_bots=True)
    queue.join(bob, POOLS["classic"], {})
    Ticket.objects.update(waiting_since=F("waiting_since") - sweep.LEVEL_STEPS_IN_AFTER)
    with_level = partial(sweep.seat_with_level, Ticket.objects.get(player=alice))
    assert sum(race(with_level, with_level, partial(sweep._seat, list(Ticket.objects.all())))) == 1
    assert Series.objects.count() == 1


def test_a_season_turns_once(alice, bob):
    beat(alice, bob)
    race(*[partial(seasons.close_season, 1)] * 3)
    race(*[seasons.carry_over_some] * 3)
    assert (rating(alice).shown, rating(alice).season_id, Placing.objects.count()) == (1510, 2, 2)
