"""An exam from its request to its score."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

import engine
from exams.demo import demo_exams
from exams.models import Exam, ExamGame
from exams.running.advancing import advance, exams_due
from fairplay.models import Flag
from gateway.agents import change_agent
from matches.bots import turns
from matches.models import MatchEnded
from matches.play.moves import abort_as_staff, resign
from ratings.models import Rating
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.exams import Sitting, decide, settle
from tests.support.games import Match, do_due_work, due_bot_seats, practice
from tests.support.pushes import UNCALLED, answer, next_parcel
from toolkit.exam import Outcome, score_of


def test_one_request_leads_to_a_score(api, agent, settings):
    started = api(agent).post("/exams", {"game": "laundry", "games": 12})
    assert started.status_code == 201
    exam_id = started.json()["examId"]
    assert started.json()["url"] == f"{settings.GRIDLOCK_URL}/exams/{exam_id}"
    assert api().get(f"/exams/{exam_id}").json()["rating"] is None

    while entry := ExamGame.objects.filter(result="playing").first():
        assert Match(entry.game_id).turn(entry.seat)["examId"] == exam_id
        decide(entry, won=entry.number % 3)
        settle()

    report = api().get(f"/exams/{exam_id}").json()
    entries = list(ExamGame.objects.all())
    outcomes = [Outcome(each.level, float(each.number % 3 > 0)) for each in entries]
    fit = score_of(outcomes, engine.level_ratings("laundry"))
    assert (report["status"], report["played"], report["of"]) == ("finished", 12, 12)
    assert (report["rating"], report["low"], report["high"]) == fit[:3]
    assert (report["version"], report["scale"]) == ("1", engine.level_scale("laundry"))
    assert report["rulesVersion"] == engine.games["laundry"].version
    assert report["games"] == [each.game_id for each in entries]
    assert [sum(each[key] for each in report["opponents"]) for key in ("won", "lost")] == [8, 4]
    assert api(agent).get("/exams").json()["exams"] == [report]
    told = agent.notices.get(event="exam_over").details
    assert (told["examId"], told["status"], told["rating"]) == (exam_id, "finished", fit.rating)
    assert not Rating.objects.exists()
    assert not Flag.objects.exists()


def test_games_come_in_pairs_through_the_maps_against_the_nearest_level(agent):
    commander = next(o for o in engine.games["tactics"].options if o.source == "profile")
    own = commander.choices[1].value(2)
    change_agent(agent.pk, {commander.profile_key: own})
    entries = list(Sitting(agent, "tactics").play("W" * 12).row.games.all())
    states = [each.game.state for each in entries]
    for first, second in zip(entries[::2], entries[1::2], strict=True):
        assert (first.level, first.map) == (second.level, second.map)
        assert Match(first.game_id).players == Match(second.game_id).players[::-1]
    assert {s["options"]["commanders"][n % 2] for n, s in enumerate(states)} == {own}
    assert len({s["options"]["commanders"][1 - n % 2] for n, s in enumerate(states)}) > 2
    assert len({state["options"]["map"] for state in states}) > 2
    assert len({state["seed"] for state in states}) == 12
    ratings = engine.level_ratings("tactics")
    assert ratings[entries[0].level] == 1500 < ratings[entries[-1].level]


def test_a_game_is_public_unpaid_unrated_and_cannot_be_aborted(api, agent):
    match = Sitting(agent, "ultimate").matches[0]
    turn = match.turn(0)
    assert (turn["turnSeconds"], turn["prices"], turn["rated"]) == (600, None, False)
    assert not any(move.get("pay") for move in turn["validMoves"])
    assert api().get(f"{match.path}/state").json()["examId"] == turn["examId"]
    assert refusal(api(agent).post(f"{match.path}/abort")) == (409, "cannot_abort")


def test_a_rematch_is_no_part_of_the_exam(api, agent):
    sitting = Sitting(agent)
    match = sitting.matches[0]
    sitting.play("L")
    rematch = Match(api(agent).post(f"{match.path}/rematch").json()["gameId"])
    assert "examId" not in rematch.turn(None)


def test_pushes_carry_the_exam_and_its_end(api, db):
    agent = register("Hook", callbackUrl=UNCALLED, maxGames=1)
    answer(next_parcel())
    sitting = Sitting(agent)
    parcel = next_parcel()
    assert json.loads(parcel.body)["examId"] == sitting.id
    answer(parcel)
    api(agent).delete(sitting.path)
    told = json.loads(next_parcel().body)
    assert (told["event"], told["examId"], told["reason"]) == ("exam_over", sitting.id, "withdrawn")


def test_the_referee_counts_and_the_agent_declares(api, agent):
    sitting = Sitting(agent, "classic")
    match, usage = sitting.matches[0], {"inputTokens": 100, "cost": 0.25}
    for cell in (999, 40):
        move = {"type": "standard", "cell": cell, "nonce": 1, "usage": usage}
        api(agent).post(f"{match.path}/move", move)
    match.play(1)
    match.time_out()
    report = api().get(sitting.play("L").path).json()
    assert (report["refusals"], report["timeouts"]) == (1, 1)
    assert report["usage"] == {"inputTokens": 200, "cost": 0.5}
    seconds = match.row.actions.first().seconds
    assert report["medianSeconds"] == pytest.approx(seconds, rel=0.06)


@pytest.mark.parametrize(("max_games", "at_once"), [(1, 1), (3, 3), (10, 4)])
def test_it_has_as_many_games_at_once_as_the_agent_allows(db, max_games, at_once):
    sitting = Sitting(register("Pupil", maxGames=max_games))
    assert len(sitting.playing) == len(sitting.play("W").playing) == at_once


def test_it_waits_for_room_beside_other_games(db):
    agent = register("Busy", maxGames=1)
    other, sitting = practice(agent), Sitting(agent)
    assert sitting.playing == []
    resign(agent, other.id)
    advance(sitting.id)
    assert len(sitting.playing) == 1


def test_the_sweep_carries_on_whatever_was_lost(agent):
    sitting = Sitting(agent)
    decide(sitting.playing[0], won=True)
    assert exams_due() == []
    for due_at in (timezone.now(), timezone.now() + timedelta(days=9)):
        Exam.objects.update(due_at=due_at)
        assert exams_due() == [sitting.id]
    advance(sitting.id)
    settle()
    assert (sitting.row.played, sitting.row.score.games, len(sitting.playing)) == (1, 1, 4)
    assert not MatchEnded.objects.exists()


def test_a_game_that_staff_abort_is_void_and_played_again(api, agent):
    sitting = Sitting(agent)
    void = sitting.playing[1]
    abort_as_staff(void.game_id)
    settle()
    again = sitting.playing[1]
    assert (again.number, again.level) == (void.number, void.level)
    report = api().get(sitting.play("W" * 12).path).json()
    assert (report["status"], len(report["games"])) == ("finished", 12)
    assert void.game_id not in report["games"]


def test_a_level_that_keeps_failing_ends_the_exam_and_costs_nothing(agent, monkeypatch):
    monkeypatch.setattr(turns, "think", lambda *_turn: 1 / 0)
    monkeypatch.setattr("exams.limits.MOST_VOID_GAMES", 3)
    sitting = Sitting(agent)
    while sitting.row.is_running:
        assert due_bot_seats() or MatchEnded.objects.exists() or "playing" in sitting.results
        do_due_work()
    assert (sitting.row.reason, sitting.row.score.rating) == ("house_failed", None)
    assert set(sitting.results) == {"void"}


@pytest.mark.parametrize(
    "body", [{"games": 13}, {"games": 10}, {"games": 402}, {"games": "12"}, {"game": "chess"}]
)
def test_bad_terms_are_refused(api, agent, body):
    assert refusal(api(agent).post("/exams", body)) == (400, "malformed")


def test_null_terms_are_the_defaults(api, agent, settings):
    assert api(agent).post("/exams", {"game": None, "games": None}).status_code == 201
    (exam,) = api(agent).get("/exams").json()["exams"]
    assert (exam["game"], exam["of"]) == (settings.GRIDLOCK_DEFAULT_GAME, 48)


def test_only_an_agent_sits_one_and_one_at_a_time(api, agent, alice):
    assert refusal(api(alice).post("/exams")) == (403, "agent_required")
    first = api(agent).post("/exams", {"game": "laundry"}).json()
    assert api().get(f"/exams/{first['examId']}").json()["of"] == 48
    second = api(agent).post("/exams", {"game": "classic"})
    assert refusal(second) == (409, "exam_running")
    assert second.json()["error"]["examId"] == first["examId"]


@pytest.mark.usefixtures("rate_limits")
def test_an_exam_must_fit_in_the_days_games(api, agent, monkeypatch):
    monkeypatch.setattr("exams.limits.MOST_GAMES_A_DAY", 16)
    for _exam in range(2):
        api(agent).delete(Sitting(agent).path)
    refused = api(agent).post("/exams", {"game": "laundry", "games": 12})
    assert refusal(refused) == (429, "too_many_exam_games")
    assert 86_000 < int(refused["Retry-After"]) <= 86_400
    ExamGame.objects.update(started_at=timezone.now() - timedelta(days=1))
    assert api(agent).post("/exams", {"game": "laundry", "games": 12}).status_code == 201


def test_the_demo_sits_real_exams_and_goes_on_after_a_restart(api, db, monkeypatch):
    monkeypatch.setattr("exams.demo.POOLS", ["laundry"])
    monkeypatch.setattr("exams.demo.LEVEL_BY_NAME", {"DemoMole": "level-1"})
    next(demo_exams())
    assert len(list(demo_exams())) == 23
    assert list(demo_exams()) == []
    (row,) = api().get("/benchmark", game="laundry").json()["players"]
    assert (row["name"], row["games"], row["demo"]) == ("DemoMole", 24, True)
