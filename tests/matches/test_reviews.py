from concurrent.futures import BrokenExecutor
from unittest.mock import patch

import pytest

import engine
from engine.review import findings_in, judging
from gridlock.viewer.playback import Playback
from gridlock.viewer.records import Record
from matches import limits
from matches.bots import spare_time
from matches.models import Game, Review, Split, Tally
from matches.play.moves import resign
from matches.replay import positions
from matches.review import steps
from matches.review.asking import ask_for_review
from matches.tasks import move_for_bot
from tests.support.api import Api, refusal
from tests.support.cast import register
from tests.support.games import CLASSIC, Match, challenge, do_due_work, practice
from tests.support.races import race


@pytest.fixture(autouse=True)
def _no_puzzles_to_mine(monkeypatch):
    monkeypatch.delitem(spare_time.jobs, "puzzles")


@pytest.fixture(autouse=True)
def _quick_looks(monkeypatch):
    monkeypatch.setattr(judging, "FIRST_LOOK", 0.01)
    monkeypatch.setattr(judging, "SECOND_LOOK", 0.03)


def finished(player, actions=4, game="laundry", **terms):
    match = practice(player, "self", game, **terms)
    match.play_on(actions)
    resign(player, match.id)
    return match


def finish_reviews():
    while steps.take_step():
        pass


def done(*games):
    return [len(Review.objects.get(game=game.id).findings) for game in games]


class TestAReview:
    @pytest.mark.parametrize("name", engine.games)
    def test_is_what_the_engine_finds_in_the_replay(self, alice, name):
        game, stranger = finished(alice, 10, name), Api()
        path = f"{game.path}/review"
        assert stranger.get(path).json()["status"] == "unasked"
        asked = stranger.post(path)
        assert (asked.status_code, asked.json()["status"]) == (202, "queued")
        assert spare_time.take_step()
        assert stranger.get(path).json()["status"] == "working"
        finish_reviews()

        review = stranger.get(path).json()
        assert (review["status"], review["done"], review["of"]) == ("ready", 11, 11)
        assert review["actions"] == [*findings_in(stranger.get(f"{game.path}/replay").json())]
        assert all(0 <= accuracy <= 1 for accuracy in review["accuracy"])
        assert Api(alice).post(path).json() == review
        assert not steps.take_step()
        assert Review.objects.get().share == ""

    def test_is_refused_for_a_live_a_large_or_a_hidden_game(self, alice, bob):
        large = practice(alice, players=3)
        resign(alice, large.id)
        cases = [
            (practice(alice), (409, "game_in_progress")),
            (large, (409, "not_two_players")),
            (finished(alice, is_private=True), (404, "not_found")),
        ]
        for game, why in cases:
            assert refusal(Api(bob).post(f"{game.path}/review")) == why
            assert refusal(Api(bob).get(f"{game.path}/review")) == why
            assert (
                refusal(Api(bob).post(f"{game.path}/try", {"at": 0, "opponent": "casual"})) == why
            )
        assert not Review.objects.exists()

    def test_covers_a_series_finished_game_and_not_the_one_in_play(self, alice, bob):
        first = challenge(alice, bob, best_of=3)
        resign(alice, first.id)
        assert refusal(Api(alice).post(f"{first.next().path}/review"))[1] == "game_in_progress"
        assert Api(alice).post(f"{first.path}/review").status_code == 202

    def test_of_a_game_with_no_action_is_ready_at_once(self, alice, bob):
        game = challenge(alice, bob)
        Api(alice).post(f"{game.path}/abort")
        review = Api(alice).post(f"{game.path}/review").json()
        assert (review["status"], review["accuracy"]) == ("ready", [None, None])

    def test_goes_on_after_its_worker_is_killed(self, alice, monkeypatch):
        game = finished(alice)
        ask_for_review(alice, game.id, None)
        while done(game) < [2]:
            steps.take_step()

        def die(*_job):
            raise BrokenExecutor

        with monkeypatch.context() as killed:
            killed.setattr(steps, "compute", die)
            assert not spare_time.take_step()
        finish_reviews()
        assert [each["number"] for each in Review.objects.get().findings] == [1, 2, 3, 4, 5]

    def test_stores_a_step_once_though_two_workers_take_it(self, alice, monkeypatch):
        game = finished(alice)
        ask_for_review(alice, game.id, None)

        def overtaken(function, *args):
            monkeypatch.setattr(steps, "compute", lambda function, *args: function(*args))
            while done(game) < [3]:
                steps.take_step()
            return function(*args)

        monkeypatch.setattr(steps, "compute", overtaken)
        steps.take_step()
        assert done(game) == [3]

    def test_that_keeps_failing_is_given_up_and_can_be_asked_for_again(self, alice, monkeypatch):
        game = finished(alice)
        ask_for_review(alice, game.id, None)
        with monkeypatch.context() as broken:
            broken.setattr(steps, "compute", lambda *_: 1 / 0)
            finish_reviews()
        assert Api().get(f"{game.path}/review").json()["status"] == "failed"
        ask_for_review(alice, game.id, None)
        finish_reviews()
        assert done(game) == [5]

    def test_waits_for_a_live_bots_move(self, alice, bob):
        ask_for_review(alice, finished(alice).id, None)
        live = practice(bob)
        live.play(0)
        move_for_bot()
        assert (live.row.action_count, Review.objects.get().steps) == (2, 0)
        move_for_bot()
        assert Review.objects.get().steps == 1

    @pytest.mark.postgres
    @pytest.mark.django_db(transaction=True)
    def test_is_made_once_for_two_who_ask_at_once(self, alice, bob):
        game = finished(alice)
        askers = [lambda who=who: ask_for_review(who, game.id, None) for who in (alice, bob) * 3]
        assert {reply["status"] for reply in race(*askers)} == {"queued"}
        race(finish_reviews, finish_reviews)
        assert [each["number"] for each in Review.objects.get().findings] == [1, 2, 3, 4, 5]


class TestSharing:
    def test_askers_take_turns_and_each_ones_reviews_come_in_order(self, alice, bob):
        games = [finished(alice) for _game in range(4)]
        for asker, game in zip((alice, alice, alice, bob), games, strict=True):
            ask_for_review(asker, game.id, None)
        for _step in range(4):
            steps.take_step()
        assert [Review.objects.get(game=game.id).steps for game in games] == [2, 0, 0, 2]

    def test_a_review_cannot_be_buried_in_anothers_queue(self, alice, bob):
        first, buried = finished(alice), finished(bob)
        for asker, game in ((alice, first), (alice, buried), (bob, buried)):
            ask_for_review(asker, game.id, None)
        steps.take_step(), steps.take_step()
        assert Review.objects.get(game=buried.id).steps == 1

    def test_one_asker_waits_for_only_so_many(self, alice, bob, rate_limits, monkeypatch):
        monkeypatch.setattr(limits, "MOST_WAITING_REVIEWS", 1)
        first, second = (f"{finished(alice).path}/review" for _game in range(2))
        assert [Api(alice).post(first).status_code for _click in range(2)] == [202, 202]
        assert refusal(Api(alice).post(second)) == (429, "too_many_reviews")
        assert Api(bob).post(second).status_code == 202


class TestATry:
    """`tests/conftest.py` audits every game that a test leaves."""

    @pytest.mark.parametrize("name", engine.games)
    def test_starts_there_and_has_a_whole_replay(self, alice, bob, name):
        source = finished(alice, 8, name)
        turn = Api(bob).post(f"{source.path}/try", {"at": 5, "opponent": "level-1"}).json()
        record = Api().get(f"{source.path}/replay").json()
        there = engine.replay({**record, "actions": record["actions"][:5]})
        assert (turn["actionCount"], turn["seat"]) == (5, there.to_move[0])
        assert (turn["board"], turn["rated"]) == (there.view(turn["seat"]), False)

        tried = Match(turn["gameId"])
        for _action in range(4):
            tried.play(turn["seat"]) if "validMoves" in tried.turn(turn["seat"]) else do_due_work()
        resign(bob, tried.id)
        replay = Api(bob).get(f"{tried.path}/replay").json()
        assert [each.get("opening", False) for each in replay["actions"]] == [True] * 5 + [
            False
        ] * 5
        assert engine.replay(replay).dump()["state"] == tried.row.state["state"]
        assert Playback(Record.model_validate(replay)).count == 10
        ask_for_review(bob, tried.id, None)
        finish_reviews()
        assert Review.objects.get().findings == [*findings_in(replay)]

    def test_is_private_and_counts_in_no_tally(self, alice, bob):
        source = finished(alice)
        body = {"at": 2, "opponent": "level-2", "seat": 1}
        tried = Match(Api(bob).post(f"{source.path}/try", body).json()["gameId"])
        assert tried.players[1] == bob
        do_due_work()
        assert tried.row.action_count == 3
        resign(bob, tried.id)
        do_due_work()
        assert refusal(Api(alice).get(f"{tried.path}/replay")) == (404, "not_found")
        assert Tally.objects.count() == Split.objects.count() == 0

    def test_keeps_the_prices_and_forgets_the_strikes(self, alice, bob):
        source = practice(alice, "self", turn_seconds=60)
        source.time_out()
        resign(alice, source.id)
        turn = Api(bob).post(f"{source.path}/try", {"at": 1, "opponent": "level-1"}).json()
        assert turn["prices"] == source.turn(0)["prices"] is not None
        assert [player["strikes"] for player in turn["players"]] == [0, 0]

    @pytest.mark.parametrize(
        ("body", "why"),
        [
            ({"at": 5}, (409, "game_over")),
            ({"at": 6}, (400, "malformed")),
            ({"at": 1, "opponent": "self"}, (400, "malformed")),
            ({"at": 1, "seat": 2}, (400, "malformed")),
        ],
    )
    def test_needs_a_position_that_is_still_on(self, alice, body, why):
        path = f"{finished(alice).path}/try"
        assert refusal(Api(alice).post(path, {"opponent": "level-1", **body})) == why
        assert Game.objects.count() == 1


def test_the_turn_to_copy_is_the_one_that_was_sent(db):
    agent = register("Author")
    game, sent = practice(agent, "self", options=CLASSIC), []
    for action in range(4):
        seat = game.turn(None)["toMove"][0]
        sent.append(Api(agent).get(f"{game.path}/state", seat=seat).json())
        game.time_out() if action == 1 else game.play(seat)
    assert refusal(Api().get(f"{game.path}/turn", number=1))[1] == "game_in_progress"
    resign(agent, game.id)
    for number, turn in enumerate(sent, 1):
        copied = Api().get(f"{game.path}/turn", number=number).json()
        assert copied | {"revision": 0} == turn | {"timeoutAt": None, "revision": 0}
    assert [Api().get(f"{game.path}/turn", number=n).status_code for n in (0, 6)] == [404, 404]


def test_copying_one_turn_after_another_does_not_replay_the_game_for_each(db, monkeypatch):
    monkeypatch.setattr(positions, "RUN_LENGTH", 4)
    agent = register("Author")
    game = practice(agent, "self", options=CLASSIC)
    game.time_out()
    game.play_on(11)
    resign(agent, game.id)
    Api().get(f"{game.path}/turn", number=9)

    with patch.object(engine.Game, "play", autospec=True, side_effect=engine.Game.play) as play:
        assert Api().get(f"{game.path}/turn", number=10).json()["actionCount"] == 9

    assert play.call_count == 1
