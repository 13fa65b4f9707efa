"""Whatever an agent does, a bad try stays on its record, and its exam comes to an end."""

from datetime import timedelta

import pytest
from django.utils import timezone

import engine
from accounts.models import Player
from common.errors import Refusal
from exams.models import Exam, Score
from exams.running import controls
from exams.running.advancing import advance
from fairplay.profiles import clear_profile
from gateway.agents import change_agent
from matches.bots.turns import take_bot_turn
from matches.models import Ending, Game
from portal.account.deletion import delete_owned_agent
from tests.support.api import refusal
from tests.support.cast import register
from tests.support.clock import Clock
from tests.support.exams import Sitting, decide, settle
from tests.support.games import due_bot_seats, practice


def listed(api):
    players = api().get("/benchmark", game="laundry").json()["players"]
    return [(each["name"], each["version"], each["games"]) for each in players]


@pytest.fixture
def short_table(monkeypatch):
    monkeypatch.setattr("exams.benchmark.FEWEST_GAMES_LISTED", 4)


def stopped(agent, results=""):
    sitting = Sitting(agent).play(results)
    controls.stop_exam(sitting.id, agent)
    return sitting


def test_stopping_forfeits_the_games_in_play(api, agent, bob):
    sitting = Sitting(agent).play("WW")
    assert refusal(api(bob).delete(sitting.path)) == (403, "not_your_exam")
    report = api(agent).delete(sitting.path).json()
    assert (report["status"], report["played"], report["pooledGames"]) == ("stopped", 6, 6)
    settle()
    assert api(agent).delete(sitting.path).json() == report
    assert sitting.results == ["won"] * 2 + ["lost"] * 4
    assert not Game.objects.filter(status="active").exists()
    assert agent.notices.filter(event="exam_over").count() == 1


def test_stopping_between_a_pairs_games_loses_the_second(api, db):
    agent = register("Sly", maxGames=1)
    sitting = Sitting(agent)
    decide(sitting.playing[0], won=True)
    api(agent).delete(sitting.path)
    assert sitting.results == ["won", "lost"]
    assert Ending.objects.last().cause == "withdrawn"


@pytest.mark.parametrize("how", ["stopped", "new version"])
def test_the_games_that_an_exam_forfeits_are_logged_as_withdrawn(agent, alice, how):
    sitting = Sitting(agent)
    decide(sitting.playing[0], won=True)
    before = list(Ending.objects.values_list("pk", flat=True))
    if how == "stopped":
        controls.stop_exam(sitting.id, alice)
    else:
        change_agent(agent.pk, {"version": "2"})
    logged = Ending.objects.exclude(pk__in=before).values_list("kind", "cause", "by")
    assert list(logged) == [("resign", "withdrawn", "player")] * 3
    assert sitting.results == ["won"] + ["lost"] * 3


def test_stopping_after_the_last_game_is_finishing(api, agent):
    sitting = Sitting(agent).play("W" * 11)
    decide(sitting.playing[0], won=True)
    assert api(agent).delete(sitting.path).json()["status"] == "finished"


@pytest.mark.parametrize("version", ["1", ""])
def test_every_report_of_a_version_gives_the_pooled_score(api, db, version):
    agent = register("Pupil", version=version)
    lucky = stopped(agent, "WWWW")
    alone = api().get(lucky.path).json()["rating"]
    reports = [api().get(each.path).json() for each in (stopped(agent), lucky)]
    assert reports[0]["rating"] == reports[1]["rating"] < alone
    assert [(each["played"], each["pooledGames"]) for each in reports] == [(4, 12), (8, 12)]


@pytest.mark.usefixtures("short_table")
def test_a_new_version_stops_the_exam_and_the_old_one_keeps_its_losses(api, agent, client):
    old = Sitting(agent).play("L")
    api(agent).patch("/agents/me", {"version": "1", "description": "The same version"})
    assert old.row.is_running
    api(agent).patch("/agents/me", {"version": "2"})
    assert (old.row.reason, old.results) == ("new_version", ["lost"] * 5)
    assert listed(api) == []

    new = stopped(agent, "WW")
    assert listed(api) == [("Pupil", "2", 6)]
    assert api().get("/benchmark", game="laundry").json()["players"][0]["versions"] == 2
    assert old.path in client.get(new.path).text

    api(agent).patch("/agents/me", {"version": "1"})
    stopped(agent)
    assert listed(api) == [("Pupil", "1", 9)]


def test_a_score_keeps_the_models_that_earned_it(db, staff):
    agent = register("Pupil")
    sitting = stopped(agent)
    for name in ("named late", "a famous one"):
        change_agent(agent.pk, {"model": name})
    assert sitting.row.score.model == "named late"
    stopped(agent)
    assert sitting.row.score.model == "named late, a famous one"
    assert clear_profile(agent, staff, "Rude") == "a famous one · named late"
    assert sitting.row.score.model == ""
    assert not Exam.objects.exclude(model="").exists()


@pytest.mark.usefixtures("short_table")
def test_scores_of_two_scales_never_mix(api, agent, monkeypatch, client):
    stopped(agent)
    old = Sitting(agent)
    decide(old.playing[0], won=True)
    scale = engine.level_scale("laundry")
    monkeypatch.setattr(engine, "level_scale", lambda _game: scale + 1)
    settle()
    assert (old.row.reason, old.results) == ("new_scale", ["void"] * 4)
    assert listed(api) == []
    assert "be compared" in client.get(old.path).text
    reports = [api().get(each.path).json() for each in (old, stopped(agent, "W"))]
    assert [(r["scale"], r["pooledGames"]) for r in reports] == [(scale, 4), (scale + 1, 5)]


def let_turns_run_out(clock, matches):
    for seat_id in due_bot_seats():
        take_bot_turn(seat_id)
    clock.now += timedelta(minutes=10)
    for match in matches:
        if match.row.deadline:
            match.time_out()
    settle()


def test_the_exam_of_an_agent_that_has_gone_ends_by_itself(agent, monkeypatch):
    clock, sitting = Clock(monkeypatch), Sitting(agent, "classic", 400)
    for _strike in range(3):
        let_turns_run_out(clock, sitting.matches)
    assert (sitting.row.reason, sitting.results) == ("silent", ["lost"] * 4)


def test_stalling_one_game_loses_it_and_the_exam_goes_on(agent, monkeypatch):
    clock, sitting = Clock(monkeypatch), Sitting(agent, "classic")
    stalled, _second, attended, _fourth = sitting.matches
    for _strike in range(3):
        let_turns_run_out(clock, [])
        attended.play(0)
        stalled.time_out()
    settle()
    assert (sitting.row.status, sitting.results[0]) == ("running", "lost")


def test_an_outage_is_not_taken_for_the_silence_of_an_agent_that_once_timed_out(agent, monkeypatch):
    clock, sitting = Clock(monkeypatch), Sitting(agent, "classic")
    match = sitting.matches[0]
    let_turns_run_out(clock, [match])
    match.play(1)
    match.play(0)
    clock.now += timedelta(hours=1)
    sitting.play("W")
    assert (sitting.row.status, sitting.results) == ("running", ["won", *["playing"] * 4])


def test_an_agent_that_skips_every_turn_loses_at_once_and_is_still_there(api, agent, monkeypatch):
    clock, sitting = Clock(monkeypatch), Sitting(agent, "classic")
    match = sitting.matches[0]

    def skip(nonce, game=match):
        return api(agent).post(f"{game.path}/skip", {"nonce": nonce})

    assert refusal(skip(1, practice(agent))) == (409, "cannot_skip")
    for nonce in (1, 2):
        clock.now += timedelta(minutes=9)
        assert skip(nonce).json()["players"][0]["strikes"] == nonce
        assert refusal(skip(nonce)) == (409, "stale_nonce")
        assert refusal(skip(nonce + 1)) == (409, "not_your_turn")
        clock.now += timedelta(minutes=9)
        match.play(1)
    assert skip(3).json()["result"]["reason"] == "forfeit"
    settle()
    report = api().get(sitting.path).json()
    assert (report["status"], report["played"], report["timeouts"]) == ("running", 1, 3)


def test_an_exam_that_never_gets_room_ends_after_a_day(db, monkeypatch):
    clock, agent = Clock(monkeypatch), register("Busy", maxGames=1)
    practice(agent)
    sitting = Sitting(agent)
    for status in ("running", "stopped"):
        clock.now += timedelta(hours=13)
        advance(sitting.id)
        assert sitting.row.status == status
    assert sitting.row.reason == "no_room"


def test_a_suspension_stops_the_exam_and_stays_private(api, agent, alice, client):
    sitting = Sitting(agent)
    Player.objects.filter(pk=alice.pk).update(suspended_until=timezone.now() + timedelta(days=1))
    advance(sitting.id)
    assert sitting.results == ["lost"] * 4
    assert "suspend" not in api().get(sitting.path).text + client.get(sitting.path).text
    assert refusal(api(agent).post("/exams")) == (403, "suspended")


def test_an_agents_exams_are_exported_and_deleted_with_it(api, agent, client):
    sitting = Sitting(agent).play("W")
    game = sitting.matches[0]
    assert sitting.id.encode() in b"".join(api(agent).get("/me/export"))
    delete_owned_agent(agent)
    settle()
    assert not Score.objects.exists()
    assert not Game.objects.filter(status="active").exists()
    assert refusal(api().get(sitting.path)) == (404, "not_found")
    assert f'href="{sitting.path}"' not in client.get(game.path).text


def test_staff_stop_an_exam_at_no_cost_and_void_it_in_the_open(api, agent, staff, bob, client):
    stopped(agent)
    sitting = Sitting(agent).play("WW")
    with pytest.raises(Refusal):
        controls.set_void(sitting.id, bob, is_void=True)
    controls.stop_as_staff(sitting.id, staff)
    assert sitting.results == ["won"] * 2 + ["void"] * 4
    before = api().get(sitting.path).json()
    controls.set_void(sitting.id, staff, is_void=True)
    assert (before["pooledGames"], sitting.row.score.games) == (6, 4)
    assert "voided this exam" in client.get(sitting.path).text
    controls.set_void(sitting.id, staff, is_void=False)
    assert api().get(sitting.path).json() == before
