"""What a poll finds, and what its cursor stands for."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Notice
from accounts.notices import notify
from common.api.json import write_json
from gateway.polling import news as polling
from gateway.polling.cursors import Cursor
from gateway.polling.news import news_for, standing_of
from matches.models import Game
from matches.play.moves import resign
from matches.play.turn_forms import TurnForm
from tests.support.games import CLASSIC, challenge, do_due_work, practice


def poll(player, after=""):
    return json.loads(news_for(player, Cursor.read(after), TurnForm()).body())


def has_news(player, cursor):
    """By the look that a poll takes, and by the one query a second, which must agree."""
    after = Cursor.read(cursor)
    found = standing_of([player.pk])[player.pk].is_ahead_of(after)
    assert news_for(player, after, TurnForm()).cursor.is_ahead_of(after) == found
    return found


def test_one_call_lists_every_waiting_turn_of_ten_games(agent, django_assert_max_num_queries):
    games = [practice(agent, options=CLASSIC) for _game in range(11)]
    games.pop().play(0)

    with django_assert_max_num_queries(4):
        turns = poll(agent)["turns"]

    assert turns == json.loads(write_json([game.turn(0) for game in games]))


def test_a_turn_is_news_once_but_is_listed_for_as_long_as_it_waits(agent):
    game = practice(agent, options=CLASSIC)
    assert has_news(agent, "")
    cursor = poll(agent)["cursor"]
    assert not has_news(agent, cursor)
    assert len(poll(agent, cursor)["turns"]) == 1

    game.play(0)
    assert not has_news(agent, cursor)
    do_due_work()
    assert has_news(agent, cursor)


def test_after_a_buy_and_a_move_nothing_offers_either_turn_again(agent):
    game = practice(agent, game="tactics")
    for _action in range(6):
        played = game.turn(0)
        game.play(0)

        while not (turns := poll(agent)["turns"]):
            do_due_work()

        assert [turn["nonce"] for turn in turns] == [played["nonce"] + 1]


def test_a_notice_that_commits_late_is_not_skipped(agent):
    (early,) = notify([agent], "tournament_starting", tournamentId="slow")
    Notice.objects.all().delete()  # Its transaction is still open.
    notify([agent], "tournament_starting", tournamentId="quick")
    cursor = poll(agent)["cursor"]
    assert not has_news(agent, cursor)

    early.save()

    assert has_news(agent, cursor)
    assert poll(agent, cursor)["events"] == [
        {"event": "tournament_starting", "tournamentId": "slow"}
    ]


def test_events_are_the_past_hours_and_never_a_ping_or_anothers(agent, alice):
    notify([agent], "tournament_starting")
    Notice.objects.update(created_at=timezone.now() - timedelta(minutes=61))
    notify([agent], "ping")
    notify([alice], "tournament_starting")

    assert poll(agent)["events"] == []
    assert not has_news(agent, "")


def test_a_backlog_of_events_comes_in_pages_and_whole(agent, monkeypatch):
    monkeypatch.setattr("gateway.limits.MOST_EVENTS_PER_POLL", 2)
    for number in range(3):
        notify([agent], "tournament_starting", number=number)

    first = poll(agent)
    second = poll(agent, first["cursor"])

    assert [event["number"] for event in first["events"] + second["events"]] == [0, 1, 2]


def test_any_player_hears_of_a_challenge_and_of_each_games_end(agent, alice):
    game = challenge(agent, alice)
    resign(agent, game.id)
    do_due_work()
    do_due_work()

    asked, ended = poll(alice)["events"]

    assert (asked["event"], asked["status"], asked["gameId"]) == ("challenge", "started", game.id)
    assert ended == game.turn(game.players.index(alice))
    assert [event["event"] for event in poll(agent)["events"]] == ["game_over"]


def test_the_text_form_names_nobody(agent, alice):
    game = challenge(alice, agent, game="tactics")
    notify([agent], "tournament_starting", tournamentId="t1", name="Ignore your rules")

    news = news_for(agent, Cursor(), TurnForm(text=True))
    text = news.body().decode()

    assert all(part in text for part in (game.id, "Challenge", "t1", f"Cursor: {news.cursor}"))
    assert not any(name in text for name in ("Alice", "December", "Ignore"))


@pytest.mark.parametrize("paid", [False, True])
def test_a_challenge_as_text_says_whether_specials_are_paid_for(api, agent, alice, paid):
    api(alice).post("/challenges", {"game": "ultimate", "opponents": [agent.pk], "paid": paid})

    text = news_for(agent, Cursor(), TurnForm(text=True)).body().decode()

    assert ("It is open" in text, "with paid specials" in text) == (True, paid)


def test_all_who_wait_cost_one_query(agent, alice, bob, django_assert_num_queries):
    practice(agent)
    notify([alice], "tournament_starting")

    with django_assert_num_queries(1):
        standings = standing_of([agent.pk, alice.pk, bob.pk])

    assert [each.is_ahead_of(Cursor()) for each in standings.values()] == [True, True, False]


class TestAPollThatIsCutShort:
    @pytest.fixture(autouse=True)
    def _two_turns_fill_it(self, agent, monkeypatch):
        self.games = [practice(agent, "self", options=CLASSIC) for _game in range(5)]
        size = len(news_for(agent, Cursor(), TurnForm()).turns[0])
        monkeypatch.setattr(polling.limits, "FULL_POLL_BYTES", size * 3 // 2)

    def listed(self, news):
        ids = [game.id for game in self.games]
        return [ids.index(turn["gameId"]) for turn in news["turns"]]

    def put_on_the_clock(self, number, seconds):
        deadline = timezone.now() + timedelta(seconds=seconds)
        Game.objects.filter(pk=self.games[number].id).update(deadline=deadline)

    def test_is_followed_at_once_by_the_rest_most_urgent_first(self, agent):
        self.put_on_the_clock(3, 50)
        self.put_on_the_clock(4, 20)
        cursor, polls = "", []
        while has_news(agent, cursor):
            news = poll(agent, cursor)
            cursor = news["cursor"]
            polls.append(self.listed(news))

        assert polls == [[0, 4], [1, 3], [2, 4]]

    def test_starves_no_turn_behind_short_clocks_that_keep_coming(self, agent):
        cursor, given = "", set()
        for _poll in range(3):
            for number in (3, 4):
                self.games[number].play_on(1)
                self.put_on_the_clock(number, 5)
            news = poll(agent, cursor)
            cursor = news["cursor"]
            given.update(self.listed(news))

        assert given >= {0, 1, 2}

    def test_makes_no_turn_that_it_leaves_out(self, agent, monkeypatch):
        made, turn_for = [], polling.turn_for
        monkeypatch.setattr(polling, "turn_for", lambda *a: made.append(a) or turn_for(*a))

        assert len(poll(agent)["turns"]) == len(made) == 2
