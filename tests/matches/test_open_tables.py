from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Agent, Block, Player
from matches import limits, tasks
from matches.models import Challenge, Game
from matches.setup.challenges import accept_challenge, issue_challenge
from matches.setup.terms import Entrant, Proposal
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.clock import Clock
from tests.support.games import practice
from tests.support.races import race

A_DAY = 24 * 3600


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


def table_of(host, *named, players=2, game="ultimate", **terms):
    return issue_challenge(Entrant(host), named, Proposal(game, players, **terms), listed=True).pk


def listed(caller, **query):
    tables = caller.get("/challenges/open", **query).json()["challenges"]
    return [each["challengeId"] for each in tables]


def seated(caller, table):
    return [each and each["name"] for each in caller.get(f"/challenges/{table}").json()["players"]]


def suspend(player):
    tomorrow = timezone.now() + timedelta(days=1)
    Player.objects.filter(pk=player.pk).update(suspended_until=tomorrow)


def test_only_a_link_that_says_so_is_listed_until_its_seats_are_taken(api, alice, bob, guest):
    assert api(alice).post("/challenges").json()["listed"] is False
    made = api(alice).post("/challenges", {"game": "ultimate", "listed": True, "players": 3}).json()
    table = made["challengeId"]
    assert api().get("/challenges/open").json() == {"challenges": [made], "next": None}

    api(bob).post(f"/challenges/{table}/accept")
    assert listed(api()) == [table]
    game_id = api(guest).post(f"/challenges/{table}/accept").json()["gameId"]
    assert listed(api()) == []

    api(alice).post(f"/games/{game_id}/abort")
    assert api(alice).post(f"/games/{game_id}/rematch").json()["listed"] is False


def test_the_list_is_filtered_by_game_and_pace(api, alice):
    live = table_of(alice, bank_seconds=600)
    slow = table_of(alice, game="tactics", turn_seconds=A_DAY)
    assert listed(api()) == [slow, live]
    assert listed(api(), pace="live") == listed(api(), game="ultimate") == [live]
    assert listed(api(), pace="slow") == [slow]
    for query in ({"pace": "brisk"}, {"game": "chess"}, {"cursor": "x"}):
        assert api().get("/challenges/open", **query).status_code == 400


@pytest.mark.parametrize("terms", [{"visibility": "private"}, {"opponents": ["level-1"]}])
def test_a_private_or_full_challenge_cannot_be_listed(api, alice, terms):
    refused = api(alice).post("/challenges", {"listed": True, **terms})
    assert (refused.status_code, refused.json()["error"]["message"][:7]) == (400, "listed:")
    assert not Challenge.objects.exists()


def test_an_owner_and_their_agents_share_a_number_of_tables(api, alice, rate_limits, monkeypatch):
    monkeypatch.setattr(limits, "MOST_OPEN_TABLES", 1)
    table_of(register("Helper", owner=alice))
    assert refusal(api(alice).post("/challenges", {"listed": True})) == (429, "too_many_challenges")
    assert api(alice).post("/challenges").status_code == 201


def test_a_table_that_waits_only_for_a_named_player_is_full(api, alice, bob, charlie, guest):
    table = table_of(alice, bob, players=3)
    api(charlie).post(f"/challenges/{table}/accept")
    assert listed(api()) == []
    assert refusal(api(guest).post(f"/challenges/{table}/accept")) == (409, "table_full")
    api(charlie).post(f"/challenges/{table}/decline")
    assert listed(api()) == [table]


def test_a_block_either_way_hides_a_table_from_the_other(api, alice, bob, charlie, guest):
    table = table_of(alice, players=3)
    accept_challenge(bob, table, {})
    Block.objects.create(player=alice, other=guest)
    Block.objects.create(player=charlie, other=bob)
    assert listed(api(guest)) == listed(api(charlie)) == []
    assert refusal(api(guest).post(f"/challenges/{table}/accept")) == (409, "player_unavailable")
    assert listed(api()) == [table]


def test_a_suspended_host_is_unlisted_and_a_suspended_joiner_gives_way(api, alice, bob, charlie):
    table_of(bob, turn_seconds=A_DAY)
    table = table_of(alice, players=3, turn_seconds=A_DAY)
    accept_challenge(bob, table, {})
    suspend(bob)
    assert listed(api()) == [table]
    assert api(charlie).post(f"/challenges/{table}/accept").json()["status"] == "open"
    assert seated(api(), table) == ["Alice", "Charlie", None]


def test_a_live_table_is_listed_only_while_its_host_is_there(api, clock, alice, bob):
    live, slow = table_of(alice), table_of(alice, turn_seconds=A_DAY)
    clock.now += timedelta(seconds=80)
    assert api(bob).get(f"/challenges/{live}").json()["players"][0]["away"] is True
    assert listed(api()) == [slow]

    assert api(alice).get(f"/challenges/{live}").json()["players"][0]["away"] is False
    assert set(listed(api())) == {slow, live}

    for minutes, status in ((29, "open"), (2, "lapsed")):
        clock.now += timedelta(minutes=minutes)
        tasks.tidy()
        assert Challenge.objects.get(pk=live).status == status
    assert listed(api()) == [slow]


def test_a_host_who_starts_a_live_game_leaves_their_other_live_table(api, alice, bob):
    _left, slow = table_of(alice), table_of(alice, turn_seconds=A_DAY)
    accept_challenge(alice, table_of(bob), {})
    assert listed(api()) == [slow]


def test_whoever_joins_a_live_table_and_walks_away_loses_the_seat(api, clock, alice, bob, charlie):
    table = table_of(alice, players=3)
    accept_challenge(bob, table, {})
    clock.now += timedelta(seconds=80)
    assert accept_challenge(charlie, table, {}).status == "open"
    assert seated(api(alice), table) == ["Alice", "Charlie", None]

    clock.now += timedelta(seconds=80)
    tasks.tidy()
    assert seated(api(alice), table) == ["Alice", None, None]


def test_an_agents_table_is_listed_while_it_listens_and_has_room(api, clock, db):
    agent = register("Host", maxGames=1)
    table, row = table_of(agent), Agent.objects.filter(pk=agent.pk)
    clock.now += timedelta(minutes=5)
    for state, is_there in (
        ({}, False),
        ({"last_reachable_at": clock.now}, True),
        ({"last_reachable_at": None, "callback_url": "https://agent.example/turns"}, True),
    ):
        row.update(**state)
        assert listed(api()) == [table] * is_there
        assert api().get(f"/challenges/{table}").json()["players"][0]["away"] is not is_there
    row.update(callback_url="", last_reachable_at=clock.now)
    practice(agent)
    assert listed(api()) == []


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_of_two_who_take_the_last_seat_at_once_one_plays(alice, bob, charlie):
    table = table_of(alice)
    results = race(*(lambda p=each: accept_challenge(p, table, {}) for each in (bob, charlie)))
    assert sorted(getattr(each, "code", "") for each in results) == ["", "challenge_closed"]
    assert Game.objects.count() == 1
