from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Agent, Player
from matches.models import Game, Series
from ratings.ladder.pairing import Seeker, pair_off
from ratings.ladder.sweep import sweep
from ratings.models import Outcome, Ticket
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.games import Match, do_due_work, practice
from tests.support.rated import beat, give_up, rating, values


def seeker(name, rating=1500, waited=0, owner=None, **more):
    return Seeker(name, owner or name, "a queue", rating, waited, **more)


def paired(*seekers):
    return [one.player + other.player for one, other in pair_off(seekers)]


def ago(**time):
    return timezone.now() - timedelta(**time)


@pytest.fixture
def join(api):
    def queue_up(*players, game="ultimate", **picks):
        return [api(each).post("/ladder/join", {"game": game, **picks}) for each in players][-1]

    return queue_up


def in_play():
    return Match(Game.objects.get(status="active", series__kind="ladder").pk)


def test_the_longest_wait_gets_the_nearest_rating():
    assert paired(seeker("a", 1590), seeker("b", 1500, 1), seeker("c", 1450)) == ["bc"]


def test_both_windows_must_have_widened_enough():
    assert paired(seeker("a", 1500, 60), seeker("b", 1900, 11)) == []
    assert paired(seeker("a", 1500, 60), seeker("b", 1900, 12)) == ["ab"]


def test_one_owners_players_never_meet():
    assert paired(seeker("a", waited=999), seeker("b", waited=999, owner="a")) == []


def test_a_rematch_waits_a_little_for_somebody_new():
    assert paired(seeker("a", last_opponent="b"), seeker("b")) == []
    assert paired(seeker("a", waited=5, last_opponent="b"), seeker("b", waited=4)) == ["ab"]


def test_a_person_gets_one_match_and_an_agent_stays_queued(alice, api, join):
    agent = register("December")
    assert join(alice, agent).json()["queues"][0]["status"] == "waiting"
    assert (sweep(), sweep()) == (1, 0)
    match = in_play()
    assert api(alice).get("/ladder").json()["queues"][0]["gameId"] == match.id
    assert join(alice).status_code == 200
    assert refusal(join(alice, game="tactics")) == (409, "already_playing")
    assert refusal(api(alice).post(f"{match.path}/abort")) == (409, "cannot_abort")
    give_up(match, alice)
    assert values(agent, alice) == [1520, 1480]
    assert list(Ticket.objects.values_list("player", "series")) == [(agent.pk, None)]
    assert api(agent).post("/ladder/leave").json() == {"queues": []}


def test_joining_again_before_the_last_match_is_settled_keeps_the_new_place(alice, bob, api, join):
    join(alice, bob)
    sweep()
    api(alice).post(f"{in_play().path}/resign")
    join(alice)
    do_due_work()
    assert Ticket.objects.get().player == alice


def test_the_match_is_of_the_form_queued_for(alice, bob, join):
    join(alice, bob, game="classic")
    sweep()
    assert in_play().row.series.options == {"variant": "classic"}


def test_what_cannot_be_played_is_refused(charlie, join):
    assert refusal(join(charlie, game="tactics", commander="nobody")) == (400, "malformed")
    assert refusal(join(charlie, game="chess")) == (400, "malformed")
    assert refusal(join(register("Narrow", games=["laundry"]))) == (409, "game_not_played")


def test_a_person_is_paired_only_while_their_page_asks(alice, bob, api, join):
    join(alice, bob)
    alice.tickets.update(asked_at=ago(seconds=20))
    assert sweep() == 0
    bob.tickets.update(asked_at=ago(minutes=3))
    api(alice).get("/ladder")
    assert sweep() == 0
    assert api(bob).get("/ladder").json() == {"queues": []}
    join(bob)
    assert sweep() == 1


def test_an_agent_is_never_seated_past_its_most_games(alice, join):
    agent = register("December", maxGames=1)
    busy = practice(agent)
    join(alice, agent)
    assert sweep() == 0
    give_up(busy, agent)
    assert sweep() == 1


def test_an_agent_in_several_queues_has_one_match_at_a_time(alice, bob, api, join):
    agent = register("December")
    join(agent, alice)
    join(agent, bob, game="classic")
    assert (sweep(), sweep()) == (1, 0)
    api(agent).post("/ladder/leave")
    join(agent, game="classic")
    assert sweep() == 0


def test_an_agent_that_stops_answering_loses_and_leaves_every_queue(join):
    dead, live = register("Dead"), register("Live")
    join(dead, live)
    join(dead, game="classic")
    sweep()
    match = in_play()
    while not match.row.is_over:
        [seat] = match.turn(None)["toMove"]
        match.play(seat) if match.players[seat] == live else match.time_out()
    do_due_work()
    assert values(live, dead) == [1520, 1480]
    assert Ticket.objects.get().player == live


def test_a_polling_agent_that_has_gone_is_dropped_before_it_costs_anyone_time(join):
    gone, here = register("Gone"), register("Here")
    join(gone, here)
    Ticket.objects.update(waiting_since=ago(minutes=11))
    Agent.objects.update(last_reachable_at=ago(minutes=11))
    Agent.objects.filter(pk=here.pk).update(last_reachable_at=timezone.now())
    assert sweep() == 0
    assert Ticket.objects.get().player == here


def test_guests_meet_only_guests_and_are_unrated(alice, guest, join):
    join(alice, guest)
    assert sweep() == 0
    join(Player.objects.create_user("Guest2", kind=Player.Kind.GUEST))
    assert sweep() == 1
    assert not give_up(in_play(), guest).rated
    assert Ticket.objects.get().player == alice


def test_five_ladder_matches_earn_a_league_and_promotion_is_recorded(alice, bob):
    beat(alice, bob)
    for _match in range(5):
        assert rating(alice).league is None
        beat(alice, bob, kind=Series.Kind.LADDER)
    assert [rating(each).league.key for each in (alice, bob)] == ["gold", "bronze"]
    assert Outcome.objects.exclude(promoted_to="").count() == 2


@pytest.mark.parametrize(
    "asked",
    [
        {"players": 4, "paid": True},
        {"paid": True},
        {"rated": False},
        {"bestOf": 3},
        {"turnSeconds": 600},
        {"options": {"variant": "classic"}},
    ],
)
def test_terms_that_the_ladder_does_not_play_are_refused(alice, join, asked):
    answer = join(alice, **asked)
    assert refusal(answer) == (400, "malformed")
    assert answer.json()["error"]["message"].startswith(next(iter(asked)))
    assert not Ticket.objects.exists()


def test_a_refusal_of_terms_gives_the_value_to_send(alice, join):
    assert "it must be false." in join(alice, paid=True).json()["error"]["message"]


def test_the_ladders_own_terms_may_be_named(alice, guest, join):
    terms = {"players": 2, "paid": False, "rated": True, "bestOf": 1, "turnSeconds": 60}
    assert join(alice, game="classic", options={"variant": "classic"}, **terms).status_code == 200
    assert refusal(join(guest, **terms)) == (400, "malformed")
