from datetime import timedelta

import pytest
from django.db import connection
from pytest_django.asserts import assertContains, assertNotContains

from accounts.models import Block, Player
from matches.play.moves import resign
from matches.setup.challenges import issue_challenge
from matches.setup.terms import Entrant, Proposal
from portal.pages import own_front
from puzzles.models import Attempt, Puzzle
from puzzles.streaks import daily_standing, today
from tests.support.clock import Clock
from tests.support.events import Event, people
from tests.support.games import challenge, do_due_work, practice
from tests.support.pages import browsing_as

HOUR = 3600


def to_move(player, opponent, **terms):
    game = challenge(player, opponent, **terms)
    if game.players[0] != player:
        game.play(0)
    return game


def solved(player, *days_ago):
    for ago in days_ago:
        puzzle = Puzzle.objects.create(
            form="classic", rules_version=2, turns=2, position={}, script=[], rating=1500
        )
        day = today() - timedelta(days=ago)
        Attempt.objects.create(player=player, puzzle=puzzle, streak_day=day)


def test_games_that_await_the_player_come_first_by_the_time_left(alice, bob, monkeypatch):
    clock = Clock(monkeypatch)
    soon = to_move(alice, bob, turn_seconds=3 * HOUR)
    theirs = to_move(bob, alice, turn_seconds=HOUR)
    late = to_move(alice, bob, bank_seconds=48 * HOUR, is_private=True)
    untimed = practice(alice)
    unstarted = challenge(alice, bob, wait_for_all=True)
    clock.now += timedelta(minutes=30)

    page = browsing_as(alice).get("/")

    awaiting = [row.game.pk for row in page.context["awaiting"]]
    assert awaiting == [game.id for game in (unstarted, soon, late, untimed)]
    assert [row.game.pk for row in page.context["playing"]] == [theirs.id]
    for words in ("2\xa0hours, 30\xa0minutes left", "1\xa0day, 23\xa0hours left", "Ready to start"):
        assertContains(page, words)
    assert unstarted.row.seats.get(player=alice).is_expected
    assert "no-store" in page["Cache-Control"]


def test_a_guest_has_their_games_above_the_strangers_page(guest, client):
    game = practice(guest)
    page = browsing_as(guest).get("/")
    assertContains(page, "Small boards.")
    assert [row.game.pk for row in page.context["awaiting"]] == [game.id]
    assertNotContains(client.get("/"), "Waiting for you")


def test_the_next_event_and_the_days_reward_are_there(alice):
    visitor = browsing_as(alice)
    assertContains(visitor.get("/"), "You have none coming up")
    Event([alice], name="Club Night")
    page = visitor.post("/wallet/daily", {"from": "front"}, follow=True)
    assert page.context["event"]["name"] == "Club Night"
    assertContains(page, "Claimed. Come back in")


def test_recent_opponents_are_those_who_can_be_challenged_again(alice, bob, charlie):
    blocker, closed = people(2)
    for opponent, game in ((bob, "ultimate"), (charlie, "ultimate"), (bob, "laundry")):
        challenge(alice, opponent, game=game)
    challenge(alice, blocker, closed)
    practice(alice)
    practice(alice, "self")
    Block.objects.create(player=blocker, other=alice)
    Player.objects.filter(pk=closed.pk).update(is_active=False)
    assert own_front.recent_opponents(alice) == [("Bob", "laundry"), ("Charlie", "ultimate")]


@pytest.mark.parametrize(
    ("days_ago", "standing"),
    [([2, 3], (False, 0)), ([1, 2, 4], (False, 2)), ([-1, 0, 1, 2, 4, 5], (True, 3))],
)
def test_the_streak_is_the_latest_run_of_days(alice, days_ago, standing):
    solved(alice, *days_ago)
    assert daily_standing(alice) == standing


def cost_of(visit):
    """Queries, the rows that they give, and on SQLite the steps that it takes to find them."""
    queries = []

    def note(execute, sql, params, *rest):
        queries.append((sql, params))
        return execute(sql, params, *rest)

    with connection.execute_wrapper(note):
        visit()
    steps, rows = [], 0
    if connection.vendor == "sqlite":
        connection.connection.set_progress_handler(lambda: steps.append(None), 1)
    with connection.cursor() as cursor:
        for query in queries:
            rows += len(cursor.execute(*query).fetchall())
    if connection.vendor == "sqlite":
        connection.connection.set_progress_handler(None, 1)
    return len(queries), rows, len(steps)


def test_a_long_history_costs_the_page_nothing(alice, bob, monkeypatch):
    monkeypatch.setattr(own_front, "GAMES_LOOKED_BACK", 2)
    visitor = browsing_as(alice)
    to_move(alice, bob)
    issue_challenge(Entrant(bob), [alice], Proposal("ultimate"))
    solved(alice, 0, 1)

    def cost_after(days_ago):
        for _day in days_ago:
            resign(alice, challenge(alice, bob).id)
        do_due_work()
        solved(alice, *days_ago)
        return cost_of(lambda: visitor.get("/"))

    visitor.get("/")
    queries, rows, steps = cost_after(range(3, 5))
    assert queries <= 12
    assert cost_after(range(5, 15)) == (queries, rows, pytest.approx(steps, abs=25))
