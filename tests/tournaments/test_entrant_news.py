"""An entrant knows what is next on whatever page they are, and from the poll that it makes."""

import html
import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from tests.support.events import Event, do_event_work, people, players_in
from tests.support.games import practice
from tests.tournaments.test_pages import event_after_one_round
from tournaments.entering import entries
from tournaments.models import Tournament
from tournaments.news.entrants import news_for
from tournaments.running import controls

pytestmark = pytest.mark.django_db


def browser_of(player):
    client = Client()
    client.force_login(player)
    return client


def bar_on(page):
    inside = re.search(r"data-entrant-bar[^>]*>(.*?)</aside>", page.text, re.DOTALL)[1]
    return " ".join(html.unescape(re.sub("<[^>]+>", "", inside)).split())


def told(player, path="/rules"):
    """The words on a page, which the inbox must have too."""
    client = browser_of(player)
    words = bar_on(client.get(path))
    for news in client.get("/api/v1/me/inbox").json()["tournaments"]:
        assert news["message"] in words
    return words


def test_an_entrant_is_told_each_step_through_to_their_place():
    players = people(4)
    first = players[0]
    event = Event(players, rounds_wanted=2)
    assert told(first).startswith("Test Cup You are in. It starts in ")
    event.next_round()
    assert told(first) == "Test Cup Round 1 of 2: your game is on. Go to your game"
    game = f"/games/{event.game_of(first).id}"
    assert told(first, game) == "Test Cup Round 1 of 2: your game is on."

    (rival,) = set(players_in(event.pairing_of(first))) - {first}
    event.lose(rival)
    assert "you won. Next: Round 2, once the other matches have ended." in told(first, game)
    event.finish_round(players)
    assert "Round 1 of 2: you lost. Next: Round 2, in 59" in told(rival, game)
    assert news_for(first)[0]["startsAt"] == event.row.next_round_at

    event.next_round()
    assert news_for(first)[0]["game"]["gameId"] == event.game_of(first).id
    event.finish(players)
    for path in (game, "/", "/wallet", f"/tournaments/{event.id}/broadcast", "/nowhere"):
        assert told(first, path) == "Test Cup It has finished. Your place: 1."


def test_a_bye_and_a_late_entrant_are_told_when_they_play(alice):
    players = people(3)
    event = Event(players, rounds_wanted=4).next_round()
    resting = event.pairings()[-1].a.player
    assert "Round 1 of 4: you have a bye, which counts as a win. Next: Round 2" in told(resting)
    assert "begins in the next round" in browser_of(alice).get(f"/tournaments/{event.id}").text
    entries.join(event.id, alice)
    assert "You begin in Round 2, once the matches in play have ended." in told(alice)
    event.finish_round(players)
    assert "You begin in Round 2, in 59" in told(alice)


def test_the_cut_and_the_playoff_say_who_is_out():
    players = people(6)
    event = Event(players, rounds_wanted=1, playoff_size=4).next_round().finish_round(players)
    unseeded = event.row.entries.filter(seed=None).first().player
    assert "outside the playoff, unless somebody drops out before it starts in 59" in told(unseeded)
    # A tab in the background goes on asking only while it is waiting for a game.
    assert news_for(unseeded)[0]["state"] == "waiting"
    assert "Next: Semi-finals, in 59" in told(players[0])
    event.next_round()
    assert "you are not in the playoff" in told(unseeded)
    winner, loser = players_in(event.pairings()[0])
    event.lose(loser)
    assert "Semi-finals: you lost, and are out." in told(loser)
    assert "Semi-finals: you won. Next: Final, once" in told(winner)


def test_the_last_one_left_for_a_playoff_is_not_told_that_they_missed_it():
    players = people(2)
    event = Event(players, playoff_size=4).next_round().finish_round(players)
    entries.leave(event.id, players[1])
    assert "Too few players are left for a playoff. The places are settled in" in told(players[0])


def test_a_drawn_playoff_match_is_told_as_neither_won_nor_lost():
    players = people(4)
    event = Event(players, rounds_wanted=1, playoff_size=4).next_round().finish_round(players)
    higher, lower = players_in(event.next_round().pairings()[0])
    event.draw_games(higher)
    do_event_work()
    assert "Semi-finals: you drew, and go through as the higher seed." in told(higher)
    assert "Semi-finals: you drew, and the higher seed goes through." in told(lower)


def test_a_no_show_in_the_last_round_is_told_why_they_have_no_place():
    event = Event(players := people(2)).next_round()
    event.stay_away(players[0])
    assert "It has finished. You were withdrawn, because you made no move" in told(players[0])


def test_somebody_taken_out_while_suspended_is_not_told_that_they_left():
    players = people(4)
    event = Event(players).next_round().finish_round(players)
    tomorrow = timezone.now() + timedelta(days=1)
    Player.objects.filter(pk=players[0].pk).update(suspended_until=tomorrow)
    event.next_round()
    assert news_for(players[0])[0]["message"].startswith("You are no longer in it.")


def test_a_no_show_is_told_why_and_of_the_way_back():
    players = people(4)
    event = Event(players, rounds_wanted=3).next_round()
    event.stay_away(absent := players[0])
    assert "because you made no move in your game. You can come back" in told(absent)


def test_a_removal_a_pause_and_a_cancellation_come_with_their_reasons(staff):
    players = withdrawn, disqualified, other = people(3)
    event = Event(players, staff)
    controls.withdraw(event.entry(withdrawn), staff, "Not in this class")
    controls.disqualify(event.entry(disqualified), staff, "<b>Two accounts")
    assert "You are out. Withdrawn by the organiser. Not in this class." in told(withdrawn)
    assert "You are out. Disqualified by staff. <b>Two accounts." in told(disqualified)
    assert "Two accounts" not in browser_of(other).get(f"/tournaments/{event.id}").text
    controls.pause(event.id, staff, "Fire drill")
    assert "The organiser has paused it. Fire drill." in told(other)
    controls.cancel(event.id, staff, "A real fire")
    assert told(other) == "Test Cup It was cancelled. A real fire."


def test_an_ending_is_news_until_it_is_dismissed_or_old(alice, bob, staff):
    event, client = Event([alice, bob]), browser_of(alice)
    client.cookies["dismissed_news"] = news_for(alice)[0]["noticeId"]
    assert bar_on(client.get("/rules")) == ""
    controls.cancel(event.id, staff, "Snow")
    assert "Snow" in bar_on(client.get("/rules"))
    long_ago = timezone.now() - timedelta(days=2)
    Tournament.objects.update(ended_at=long_ago)
    assert "Snow" in told(alice)
    Tournament.objects.update(starts_at=long_ago)
    assert told(alice) == ""


def test_whoever_left_before_the_start_hears_no_more(alice):
    entries.leave(Event([alice]).id, alice)
    assert told(alice) == ""


def test_a_game_names_the_players_other_games_so_that_none_is_interrupted(alice, bob):
    other = practice(alice)
    event = Event([alice, bob]).next_round()
    game = event.game_of(alice)
    assert news_for(alice)[0]["game"]["otherGameIds"] == [other.id]
    assert not news_for(game.players[0])[0]["game"]["hasMoved"]
    game.play(0)
    assert news_for(game.players[0])[0]["game"]["hasMoved"]


def test_it_costs_one_query_and_four_in_a_running_event_of_any_size(alice):
    def queries(player):
        with CaptureQueriesContext(connection) as seen:
            news_for(player)
        return len(seen)

    assert queries(alice) == 1
    assert queries(event_after_one_round(200).row.entries.first().player) == 4
