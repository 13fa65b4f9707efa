import pytest

from matches.models import Game, MatchEnded, Series
from matches.play.moves import abort_as_staff, resign
from matches.setup import listeners
from matches.setup.series import settle_game
from tests.support.api import refusal
from tests.support.games import CLASSIC, Match, challenge, practice


def test_seats_swap_between_games_and_the_score_follows_its_player(alice, bob):
    first = challenge(alice, bob, best_of=3, options=CLASSIC)
    resign(first.players[1], first.id)
    assert first.turn(0)["series"]["score"] == [1, 0]

    second = first.next()

    assert second.players == first.players[::-1]
    assert second.turn(0)["board"]["variant"] == "classic"
    assert second.turn(0)["series"] == {
        "bestOf": 3,
        "score": [0, 1],
        "games": [first.id, second.id],
        "nextGameId": None,
        "over": False,
        "calledOff": False,
        "forfeitedBy": [],
    }
    assert second.row.state["seed"] != first.row.state["seed"]


def test_a_series_ends_when_the_leader_cannot_be_caught(alice, bob):
    game = challenge(alice, bob, best_of=5)
    for loser in (bob, alice, bob, bob):
        resign(loser, game.id)
        last, game = game, game.next()
    assert game is None
    assert sorted(last.turn(None)["series"]["score"]) == [1, 3]
    assert last.turn(None)["series"]["over"]


def test_an_aborted_game_ends_its_series(alice, bob):
    game = challenge(alice, bob, best_of=3)
    abort_as_staff(game.id)
    assert game.next() is None
    assert game.turn(None)["series"]["over"]


def test_settling_twice_starts_one_game(alice, bob):
    game = challenge(alice, bob, best_of=3)
    resign(alice, game.id)
    settle_game(game.id)
    settle_game(game.id)
    assert Game.objects.count() == 2


def test_a_later_app_hears_once_that_a_match_ended_even_if_it_first_fails(alice, bob, monkeypatch):
    heard = []

    def act(series):
        heard.append(series)
        assert len(heard) > 1

    monkeypatch.setattr(
        listeners, "listeners", {"x": listeners.Listener([Series.Kind.CHALLENGE], act)}
    )
    for game in (practice(alice), challenge(alice, bob)):
        resign(alice, game.id)
        settle_game(game.id)
    ending = MatchEnded.objects.get()

    with pytest.raises(AssertionError):
        listeners.pass_on(ending.pk)
    listeners.pass_on(ending.pk)
    listeners.pass_on(ending.pk)

    assert heard == [game.row.series] * 2


def test_a_rematch_needs_both_players_and_swaps_seats(alice, bob, api):
    game = challenge(alice, bob, turn_seconds=300)
    assert refusal(api(alice).post(f"{game.path}/rematch")) == (409, "match_in_progress")
    resign(alice, game.id)

    offer = api(alice).post(f"{game.path}/rematch").json()
    assert offer["gameId"] is None
    assert api(alice).post(f"{game.path}/rematch").json() == offer
    rematch = Match(api(bob).post(f"{game.path}/rematch").json()["gameId"])

    assert rematch.players == game.players[::-1]
    assert rematch.turn(0)["turnSeconds"] == 300
    assert api(alice).post(f"{game.path}/rematch").json()["gameId"] == rematch.id


def test_a_bot_takes_a_rematch_at_once(alice, api):
    game = practice(alice)
    resign(alice, game.id)
    rematch = Match(api(alice).post(f"{game.path}/rematch").json()["gameId"])
    assert rematch.players == game.players[::-1]
    assert rematch.turn(1)["practice"]
