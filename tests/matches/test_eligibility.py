"""Every way to start a game asks who may play, when it is offered and again when it starts."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from accounts.models import Agent, Player
from matches.models import Game
from matches.play.moves import resign
from matches.setup import challenges
from matches.setup.terms import Entrant, Proposal
from ratings.ladder import queue, sweep
from ratings.models import Ticket
from ratings.pools import pool_named
from tests.matches.test_races import hold_before, refusals, unlock
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.events import Event, people
from tests.support.games import challenge, do_due_work, practice
from tests.support.races import race


def offer(host, *opponents, players=3):
    return challenges.issue_challenge(Entrant(host), opponents, Proposal("ultimate", players))


def accept(api, player, offered):
    return api(player).post(f"/challenges/{offered.pk}/accept")


def test_three_challenges_for_three_seats_start_one_game_of_an_agent_that_takes_one(
    api, alice, bob
):
    agent = register("December", acceptChallenges=True, maxGames=1)
    offers = [offer(alice, agent, bob) for _each in range(3)]

    first, *others = [accept(api, bob, each) for each in offers]

    assert Game.objects.count() == 1
    assert [refusal(each) for each in others] == [(409, "player_unavailable")] * 2
    for player in (agent, alice):
        resign(player, first.json()["gameId"])
    assert accept(api, bob, offers[1]).json()["status"] == "started"


def test_max_games_holds_for_an_agents_own_links_but_not_for_what_it_starts_itself(api, alice):
    agent = register("December", maxGames=1)
    links = [offer(agent, players=2) for _each in range(2)]

    assert [accept(api, alice, link).status_code for link in links] == [200, 409]
    assert accept(api, agent, offer(alice, agent, players=2)).json()["status"] == "started"
    practice(agent)
    assert Game.objects.count() == 3


def test_whoever_waits_at_a_table_keeps_the_limit_on_open_games(
    api, alice, bob, rate_limits, monkeypatch
):
    monkeypatch.setattr("matches.limits.MOST_OPEN_GAMES", 1)
    link = offer(alice, players=2)
    practice(alice)

    assert refusal(accept(api, bob, link)) == (409, "player_unavailable")


@pytest.mark.parametrize(
    "change", [{"is_active": False}, {"suspended_until": timezone.now() + timedelta(days=999)}]
)
def test_nobody_who_has_gone_is_offered_a_rematch_or_seated(api, alice, bob, change):
    game, link = challenge(alice, bob), offer(bob, players=2)
    resign(bob, game.id)
    do_due_work()
    Player.objects.filter(pk=bob.pk).update(**change)

    assert refusal(api(alice).post(f"{game.path}/rematch")) == (409, "player_unavailable")
    assert refusal(accept(api, alice, link)) == (409, "player_unavailable")


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("locks", "games"), [(True, 1), (False, 2)])
def test_two_last_acceptances_cannot_both_take_an_agents_last_game(
    alice, bob, charlie, monkeypatch, locks, games
):
    agent = register("December", acceptChallenges=True, maxGames=1)
    last = {each: offer(alice, agent, each).pk for each in (bob, charlie)}
    if not locks:
        unlock(monkeypatch, "matches.setup.eligibility")
    hold_before(monkeypatch, challenges, "start_series")

    outcomes = race(*(partial(challenges.accept_challenge, *each, {}) for each in last.items()))

    assert Game.objects.count() == games
    assert refusals(outcomes) == ["player_unavailable"] * (2 - games)


def test_an_entrant_who_may_no_longer_play_is_not_seated(alice, bob):
    event = Event([alice, bob])
    Player.objects.filter(pk=bob.pk).update(suspended_until=timezone.now() + timedelta(days=1))

    event.next_round()

    assert not Game.objects.exists()
    assert event.table()[alice].points > event.table()[bob].points


def test_a_full_agent_still_plays_the_event_that_it_entered(alice):
    agent = register("December", maxGames=1)
    practice(agent)

    assert Event([alice, agent]).next_round().pairing_of(agent).series


def test_an_agent_is_entered_unasked_in_no_more_events_than_it_takes_games(alice, bob):
    agent = register("December", maxGames=1)
    Agent.objects.update(last_reachable_at=timezone.now())
    first = Event([alice, bob, *people(1)]).next_round()
    first.lose(first.pairing_of(agent).a.player)

    Event([alice, bob]).next_round()

    assert agent.entries.count() == 1


def test_the_ladder_asks_again_as_it_seats(alice, bob):
    for player in (alice, bob):
        queue.join(player, pool_named("ultimate"), {})
    planned = list(Ticket.objects.all())
    Player.objects.filter(pk=bob.pk).update(suspended_until=timezone.now() + timedelta(days=1))

    assert not sweep._seat(planned)
